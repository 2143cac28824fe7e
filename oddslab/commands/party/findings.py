"""What a party's figures mean, and what they rest on, in sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from oddslab.base.money import GP, write_money
from oddslab.base.words import counted, listing
from oddslab.commands.drinks.view import measure_words, save_words, scores
from oddslab.commands.night.evening import Evening
from oddslab.commands.night.exact import SURVIVAL
from oddslab.commands.night.findings import bankroll_words, gain, limit_words, opener_words
from oddslab.commands.night.measuring import has_long_tail
from oddslab.commands.night.metrics import HOUSE, PARTY
from oddslab.commands.party.metrics import REGULARS, is_rounded, table_metric
from oddslab.commands.party.plan import Party, Place, Style, Table
from oddslab.render.findings import bet_name, clearly_apart, open_ended
from oddslab.render.numbers import brief, briefs, rounded
from oddslab.render.odds_blocks import remarks_on_setup, setup_line
from oddslab.simulate.estimates import quantiles_of
from oddslab.simulate.odds import Figure, Odds
from oddslab.simulate.sessions.sizes import DIGITS_KEPT

_MOST_NAMED = 3
_ENOUGH_FOR_A_RANGE = 100


def figures_of(party: Party, odds: Odds, metric: str, who: Sequence[int]) -> list[Figure]:
    return [odds.figures[metric, party.characters[one].name] for one in who]


def party_findings(party: Party, odds: Odds) -> Iterator[str]:
    if gamblers := list(filter(party.gambles, party.everyone)):
        yield _takings(odds)
        yield _ranked(figures_of(party, odds, "ahead", gamblers), "ends ahead", "ended ahead")
        ruined = figures_of(party, odds, "nothing_left", gamblers)
        yield _ranked(ruined, "is left with nothing", "was left with nothing")
    if savers := list(filter(party.saves, party.everyone)):
        yield _ranked(figures_of(party, odds, "pass_out", savers), "passes out", "passed out")
    elif any(table.pours for table in party.tables):
        yield f"The party averages {brief(odds.figures['drinks', PARTY])} drinks in all."
    if (regulars := odds.figures.get(("net", REGULARS))) and _ever_moved(odds, regulars):
        yield f"The regulars average {gain(regulars)}."
    takings = odds.figures["net", HOUSE]
    if any(table.has_house for table in party.tables):
        yield f"The house averages {gain(takings)}{bankroll_words(odds)}."
    elif takings.best > sum(table.plays * table.seats for table in party.tables) / GP:
        yield f"The house rakes in {brief(takings)} gp."


def _ever_moved(odds: Odds, net: Figure) -> bool:
    return any(odds.counts(net.gauge))


def _takings(odds: Odds) -> str:
    net = odds.figures["net", PARTY]
    if not _ever_moved(odds, net):
        evenings = counted(odds.rounds, "evening")
        return f"The party as a whole neither took gold nor left any behind, in {evenings}."
    sentence = (
        f"The party as a whole averages {gain(net)}, and leaves with more gold than it brought "
        f"{brief(odds.figures['ahead', PARTY])} of the time."
    )
    if odds.rounds < _ENOUGH_FOR_A_RANGE:
        return sentence
    low, high = (
        write_money(int(end.value * GP), signed=True)
        for end in quantiles_of(odds.counts(net.gauge), (0.05, 0.95))
    )
    result = low if low == high else f"{low} to {high}"
    return f"{sentence} On nine evenings in ten, its result is about {result}."


def _ranked(figures: Sequence[Figure], does: str, did: str) -> str:
    """Names those to whom it happens, the likeliest first."""
    seen = sorted((figure for figure in figures if figure.best), key=lambda figure: -figure.best)
    if not seen:
        rounds = figures[0].estimate.rounds if figures[0].estimate else 0
        return f"Nobody {did}, in {counted(rounds, 'evening')}."
    if len(seen) > _MOST_NAMED:
        most, least = briefs([seen[0], seen[-1]])
        if len(seen) == len(figures) and not clearly_apart(seen[0], seen[-1]):
            return f"Each character {does} from {least} to {most} of the time."
        return (
            f"{seen[0].subject} {does} {most} of the time, against {least} for {seen[-1].subject}."
        )
    first, *others = zip((figure.subject for figure in seen), briefs(seen), strict=True)
    rest = listing(f"{name} {chance}" for name, chance in others)
    return f"{first[0]} {does} {first[1]} of the time{f'; {rest}' * bool(others)}."


def table_words(party: Party, odds: Odds, number: int) -> str:
    """Who plays at a table and how, with all else that decides its figures."""
    table = party.tables[number]
    names = [party.characters[place.who].name for place in table.places]
    sentences = [f"{table.name}:"]
    alike = groupby(
        zip(names, table.places, strict=True), lambda one: _place_words(party, table, one[1])
    )
    for words, group in alike:
        who = [name for name, _ in group]
        verb, _, rest = words.partition(" ")
        sentences.append(f"{listing(who)} {verb}{'s' * (len(who) == 1)} {rest}.")
    sentences += _company(table, names)
    if table.pours:
        saves = (place.bout.save for place in table.places if place.bout and place.bout.cons)
        if len(different := set(saves)) == 1:
            sentences.append(save_words(different.pop()))
    sentences.append(setup_line(table.setup))
    if table.evening and sum(bool(table.evening) for table in party.tables) > 1:
        net = odds.figures[table_metric(number).name, PARTY]
        sentences.append(f"Here the party averages {gain(net)}.")
    return " ".join(filter(None, sentences))


def _place_words(party: Party, table: Table, place: Place) -> str:
    """It begins with a verb, as for several."""
    words = f"play {counted(place.plays, 'round')}"
    terms = []
    if evening := place.evening:
        words = f"stake {_staking(evening)}, for up to {counted(place.plays, 'play')}"
        terms += [f"at most {write_money(place.brings)} in hand"] if place.brings else []
        terms += limit_words(evening)
    terms += [f"{name} = {_plain(value)}" for name, value in place.skills.settings.items()]
    terms += [f"the strategy {_plain(place.skills.strategy)}"] * bool(place.skills.strategy)
    # The file gives no seat for a character's own dice, so its number would only puzzle.
    owner = f"{table.places.index(place) + 1}=" if table.style is Style.SEATED else "1="
    terms += [f"loaded dice ({die.removeprefix(owner)})" for die in place.skills.loaded]
    if place.bout and place.bout.cons and place.bout.cons[0] != party.characters[place.who].con:
        terms.append(f"Con {place.bout.cons[0]:+}")
    words += f", with {listing(terms)}" * bool(terms)
    if bout := place.bout:
        words += f", where {measure_words(bout)}"
        if len({p.bout.save for p in table.places if p.bout and p.bout.cons}) > 1 and bout.cons:
            words += f". {save_words(bout.save)[:-1]}"
    return words


def _plain(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _staking(evening: Evening) -> str:
    stake = write_money(evening.stake)
    if evening.share:
        stake = f"{rounded(evening.share, True)} of the purse"
    on = f"on {bet_name(evening.bets[0])}" if evening.bets else "a game"
    return f"{stake} {on}{', doubled after each loss' * evening.martingale}"


def _company(table: Table, names: Sequence[str]) -> Iterator[str]:
    evening, regulars = table.evening, counted(table.regulars, "regular")
    if table.style is Style.IN_TURN:
        yield "Each throws for themselves." * (len(names) > 1)
    elif table.style is Style.SEATED:
        seats = "They sit in that order" if names[1:] else f"{names[0]} has the first seat"
        yield seats + f", before {regulars}" * bool(table.regulars) + "."
        if evening:
            yield f"{opener_words(table.setup.game, evening.rotate)}."
    elif evening:
        if table.regulars:
            bet = f"{write_money(max(evening.stake, 1))} on {bet_name(evening.bets[0])}"
            yield f"With them, {regulars} bet{'s' * (table.regulars == 1)} {bet}."
        if table.seats > 1:
            bank = ", and the bank passes left after each" * evening.rotate
            same = "games" if evening.on_the_side else "throws"
            if any(place.skills for place in table.places):
                same += ", as far as their settings, dice and choices allow"
            yield f"All bet on the same {same}{bank}."
        if not (table.has_house or evening.rotate):
            yield "There is no bank: each bets against regulars, as the settings say."


def house_rules(party: Party) -> str:
    """What holds at every table."""
    sentences = ["Whoever cannot cover the stake, or has passed out, sits out."]
    if any(table.style is Style.SEATED for table in party.tables):
        sentences.append(
            "A regular then takes the seat. Regulars have the table's settings, strategy and dice, "
            "and never run short or pass out."
        )
    if any(table.evening for table in party.tables):
        sentences.append("The house, or whoever banks, keeps any fraction of a copper.")
    if is_rounded(party):
        sentences.append(
            "Means are counted to the copper; other profits and losses, as in the d100 tables, "
            f"are rounded to {DIGITS_KEPT} digits."
        )
    return " ".join(sentences)


def cautions(party: Party, odds: Odds) -> list[str]:
    sentences = list(party.remarks)
    named = {who: character.name for who, character in enumerate(party.characters)}
    if sober := [named[who] for who in named if party.drinks(who) and not party.saves(who)]:
        sentences.append(
            f"No con is given for {listing(sober)}, so they make no saves and never pass out."
        )
    sentences += scores([c.con for c in party.characters if c.con is not None])
    if any(table.has_house for table in party.tables):
        sentences += open_ended(odds.rounds, "evening", SURVIVAL, "the simulated bankroll")
    compounding = (
        named[place.who]
        for table in party.tables
        for place in table.places
        if place.evening and has_long_tail(place.setup, place.evening)
    )
    if lucky := list(dict.fromkeys(compounding)):
        sentences.append(
            f"Winnings compound for {listing(lucky)}, so evenings too rare to have come up could "
            "put a mean profit above its interval. Go by the d100 table, or set a limit no higher "
            "than the purse."
        )
    sentences += (remark for table in party.tables for remark in _remarks(party, table))
    return list(dict.fromkeys(sentences))


def _remarks(party: Party, table: Table) -> Iterator[str]:
    """Who cannot afford the table, and what other commands say of its game as it is set up."""
    whose: dict[str, list[str]] = {}
    for place in table.places:
        if (evening := place.evening) and evening.stake > evening.purse:
            remark = f"The stake of {write_money(evening.stake)} is more than they " + (
                "bring, so they never play."
                if evening.purse == place.brings
                else "have at first, so they play only if they have won enough before."
            )
            whose.setdefault(remark, []).append(party.characters[place.who].name)
    for setup, names in party.by_setup(table).items():
        for remark in remarks_on_setup(setup):
            whose.setdefault(remark, []).extend(names)
    for remark, names in whose.items():
        only = f", for {listing(names)}" * (len(names) < len(table.places))
        yield f"At {table.name}{only}: {remark}"
    if not (table.evening or table.pours):
        yield f"Nothing is staked or drunk at {table.name}, so it changes nobody's evening."
    if "con" in table.setup.values and table.pours:
        yield (
            f"{table.name} has a setting of its own called con. A character's con counts only in "
            "the saves against passing out; for the game to use it, put it in their settings too."
        )
