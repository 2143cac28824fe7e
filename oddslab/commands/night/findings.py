"""What an evening's figures mean, in sentences."""

from dataclasses import replace

from oddslab.base.money import GP, MAX_MONEY, write_money
from oddslab.base.words import counted, listing
from oddslab.commands.night.evening import Evening, has_house, money_bets
from oddslab.commands.night.exact import KNACK, SURVIVAL
from oddslab.commands.night.measuring import MeasuredEvening, has_long_tail
from oddslab.commands.night.metrics import HOUSE, NOTHING_LEFT, PARTY, PLAYER
from oddslab.gamefiles import FileGame
from oddslab.model.game import LEFT, Game
from oddslab.render.findings import bet_name, clearly_apart, open_ended, some_of
from oddslab.render.numbers import brief, decimals_for, number, rounded
from oddslab.simulate.estimates import quantile_of
from oddslab.simulate.odds import Figure, Odds
from oddslab.simulate.sessions.sizes import DIGITS_KEPT

_ENOUGH_FOR_A_BANKROLL = 1000
_DUST = 1e-8


def evening_findings(measured: MeasuredEvening) -> list[str]:
    odds, evening = measured.odds, measured.evening
    mine = {name: figure for (name, subject), figure in odds.figures.items() if subject == PLAYER}
    who = "a player" if evening.players == 1 else "seat 1"
    fair = f"; with fair dice, {gain(odds.fair.figures['net', PLAYER])}" if odds.fair else ""
    goes_broke = "goes broke" if measured.broke_is_penniless else "is left short of a stake"
    broke = f"{goes_broke} {brief(mine['broke'])} of the time"
    if not measured.broke_is_penniless and NOTHING_LEFT.name in mine:
        broke += f" (with nothing at all, {brief(mine[NOTHING_LEFT.name])})"
    sentences = [
        f"{staking_words(evening)}, {who} ends ahead {brief(mine['ahead'])} of the time "
        f"and {broke}.",
        f"On average the evening brings {gain(mine['net'])}{fair}.",
    ]
    if (worth := odds.exact.get((KNACK, PLAYER))) is not None:
        sentences.append(f"The knack is worth {rounded(worth)} gp an evening.")
    if evening.seats_differ and odds.rounds:
        nets = [odds.figures["net", str(seat + 1)] for seat in range(evening.players)]
        worst, best = (pick(nets, key=lambda net: net.best) for pick in (min, max))
        if clearly_apart(worst, best):
            sentences.append(
                f"Seat {best.subject} fares best, with {gain(best)}; "
                f"seat {worst.subject} worst, with {gain(worst)}."
            )
    if (party := odds.figures.get(("broke", PARTY))) and party.best > 0 and evening.seats_differ:
        sentences.append(f"The whole party {goes_broke} {brief(party)} of the time.")
    return sentences + _house(odds, evening)


def staking_words(evening: Evening) -> str:
    stake = f"{rounded(evening.share, True)}" if evening.share else write_money(evening.stake)
    on = f"on {bet_name(evening.bets[0])}" if evening.bets else "a game"
    purse = f"{'of' if evening.share else 'from'} a purse of {write_money(evening.purse)}"
    staking = f"{stake} {purse} {on}" if evening.share else f"{stake} {on} {purse}"
    doubling = ", doubled after each loss" * evening.martingale
    return f"Staking {staking}{doubling}, for up to {counted(evening.plays, 'play')}"


def gain(figure: Figure) -> str:
    """'a loss of 2.5 gp', for a mean profit."""
    if abs(figure.best) <= figure.margin + _DUST:
        return f"no clear gain or loss ({brief(figure)} gp)" if figure.margin else "no gain or loss"
    size = brief(replace(figure, exact=abs(figure.best)))
    if figure.exact is None:
        decimals = decimals_for(figure.margin, False)
        size = " ± ".join(number(n, False, decimals) for n in (abs(figure.best), figure.margin))
    return f"a {'gain' if figure.best > 0 else 'loss'} of {size} gp"


def _house(odds: Odds, evening: Evening) -> list[str]:
    takings = odds.figures.get(("net", HOUSE))
    if takings is None or not (takings.estimate or takings.exact is not None):
        return []
    if not has_house(odds.setup, evening):
        odd_coppers = evening.players * odds.figures["plays", PLAYER].best / GP
        return [f"The house rakes in {brief(takings)} gp."] if takings.best > odd_coppers else []
    players = f" from {evening.players} players" * (evening.players > 1)
    return [f"The house averages {gain(takings)}{players}{bankroll_words(odds)}."]


def bankroll_words(odds: Odds) -> str:
    """The end of a sentence about the house, or "" if the evenings are too few to tell."""
    needed, roughly = odds.exact.get(("bankroll", HOUSE)), ""
    if needed is None and odds.rounds >= _ENOUGH_FOR_A_BANKROLL:
        found, low, high = quantile_of(odds.counts(odds.figures["dip", HOUSE].gauge), SURVIVAL)
        needed, roughly = float(found), "about " * (low != high)
    if needed is None:
        return ""
    bankroll = roughly + write_money(round(needed * GP))
    return f", and needs {bankroll} to survive {rounded(SURVIVAL, True)} of evenings"


def cautions(measured: MeasuredEvening) -> list[str]:
    odds, evening = measured.odds, measured.evening
    sentences = open_ended(odds.rounds, "evening", 0.95, "the 5th and 95th percentiles")
    if has_house(odds.setup, evening):
        sentences += open_ended(odds.rounds, "evening", SURVIVAL, "the simulated bankroll")
    if evening.knack and _is_more_than_throws(odds.setup.game):
        sentences.append(
            "In this game the knack takes back a whole round that was lost, with all its cards and "
            "choices, and plays a fresh one. The strategy does not count on that."
        )
    if evening.is_series and (side := money_bets(odds.setup)):
        sentences.append(
            f"This evening is played for the pot. For a side bet, give {some_of(list(side), 'or')} "
            "as the bet."
        )
    if has_long_tail(odds.setup, evening) and not measured.is_solved:
        sentences.append(
            "Winnings compound here, so evenings too rare to have come up could put the mean "
            "profit above its interval. Go by the median, or set a limit no higher than the purse."
        )
    return sentences


def _is_more_than_throws(game: Game) -> bool:
    if not isinstance(game, FileGame):
        return False
    return bool(game.design.has_choices or game.design.decks or game.design.pot)


def limit_words(evening: Evening) -> list[str]:
    terms = {
        "a table limit of {}": evening.limit if evening.limit < MAX_MONEY else 0,
        "a stop-loss of {}": evening.stop_loss,
        "a stop-win of {}": evening.stop_win,
    }
    parts = [text.format(write_money(copper)) for text, copper in terms.items() if copper]
    return parts + [f"a knack of {counted(evening.knack, 'reroll')}"] * bool(evening.knack)


def opener_words(game: Game, rotate: bool) -> str:
    if rotate or game.opens_next == LEFT:
        return "The first seat moves left after each game"
    if game.opens_next:
        return f"Whoever was {game.opens_next.replace('_', ' ')} opens the next game"
    return "Seat 1 opens every game (rotate would pass that left)"


def house_rules(measured: MeasuredEvening) -> str:
    """All that the first finding leaves unsaid about how the evening was played."""
    evening, parts = measured.evening, limit_words(measured.evening)
    sentences = [f"Played with {listing(parts)}."] if parts else []
    if evening.is_series:
        opener = opener_words(measured.odds.setup.game, evening.rotate)
        sentences.append(f"{opener}, and play stops when anyone cannot cover the stake.")
    elif evening.players > 1:
        same = "games" if evening.on_the_side else "throws"
        bank = ", and the bank passes left after each" * evening.rotate
        sentences.append(f"The {evening.players} players bet on the same {same}{bank}.")
    if evening.on_the_side:
        sentences.append("Whoever bets is an onlooker, and has no share in the pot.")
    if not evening.bets:
        sentences.append("The house keeps any fraction of a copper.")
    elif evening.rotate or has_house(measured.odds.setup, evening):
        sentences.append("The bank keeps any fraction of a copper.")
    else:
        sentences.append("Wins are rounded down to the copper, and losses up.")
    if evening.share:
        sentences.append(f"Simulated amounts are tallied to {DIGITS_KEPT} digits, without bias.")
    return " ".join(sentences)
