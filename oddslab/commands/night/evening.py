"""What is played tonight, for how much, and by whom. Money is in copper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from oddslab.base.errors import InputError, unknown
from oddslab.base.money import GP, MAX_MONEY, in_gp, read_money, write_money
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.words import counted, listing, quoted
from oddslab.model.bets import PROFIT, Bet
from oddslab.model.game import Setup
from oddslab.model.metrics import Metric
from oddslab.model.pot import buy_in
from oddslab.rolling.dice import MAX_SEATS

USUAL_STAKE = 5 * GP
USUAL_PLAYS = 40
STAKES_IN_A_PURSE = 10
AT_A_ROTATING_BANK = 4
MAX_PLAYS = 100_000
MAX_GAMES = 10_000
"""The most games in an evening that is played for a pot."""
MAX_TAKINGS = 10**15 * GP
"""The most that could change hands in one evening. Twenty times this fits in 64 bits."""

BetInput = str | Sequence[str] | None


@dataclass(frozen=True)
class Evening:
    purse: int
    stake: int
    """The first stake. In a series for a pot, it is what buys a seat into each game."""
    plays: int = USUAL_PLAYS
    players: int = 1
    bets: tuple[str, ...] = ()
    """One for each player; none in a series for a pot."""
    share: Fraction = Fraction(0)
    """If not 0, each stake is this share of the purse."""
    martingale: bool = False
    limit: int = MAX_MONEY
    stop_loss: int = 0
    stop_win: int = 0
    knack: int = 0
    rotate: bool = False
    on_the_side: bool = False
    """True for side bets. The setting `players` then counts the game's seats, not those who bet."""

    @property
    def is_series(self) -> bool:
        return not self.bets

    @property
    def is_flat(self) -> bool:
        return not self.share and not self.martingale

    @property
    def seats_differ(self) -> bool:
        """Players who make the same bet on the same throws all end alike."""
        return self.is_series or self.rotate or len(set(self.bets)) > 1

    @property
    def text(self) -> str:
        """The options in force, so that the run can be repeated from it."""
        sums = {"purse": self.purse, "stop_loss": self.stop_loss, "stop_win": self.stop_win}
        sums["limit"] = self.limit if self.limit < MAX_MONEY else 0
        one_each = len(set(self.bets)) > 1 or self.on_the_side
        options = {
            "bet": ",".join(self.bets if one_each else self.bets[:1]),
            "stake": write_number(self.share * 100) + "%" if self.share else _gp(self.stake),
            **{name: _gp(copper) for name, copper in sums.items() if copper},
            "plays": self.plays,
            "players": 0 if self.on_the_side else self.players,
            "knack": self.knack,
            "martingale": "true" * self.martingale,
            "rotate": "true" * self.rotate,
        }
        return " ".join(f"{name}={value}" for name, value in options.items() if value)


def _gp(copper: int) -> str:
    return f"{write_number(in_gp(copper))}gp"


def money_bets(setup: Setup) -> dict[str, Bet]:
    """The bets that pay something. A bet without a price has only a chance."""
    return {bet.name: bet for bet in setup.bets if bet.priced or PROFIT in bet.metrics}


def seat_profit(setup: Setup) -> Metric | None:
    """The metric `net` of a game for a pot."""
    return next((m for m in setup.game.metrics if m.name == "net" and m.per_seat), None)


def is_for_money(setup: Setup) -> bool:
    return bool(money_bets(setup) or seat_profit(setup))


def bets_of(setup: Setup, evening: Evening) -> list[Bet]:
    offered = money_bets(setup)
    return [offered[name] for name in evening.bets]


def has_house(setup: Setup, evening: Evening) -> bool:
    """Whether the players bet against a bank that is none of them."""
    bets = bets_of(setup, evening)
    return bool(bets) and not evening.rotate and all(bet.priced for bet in bets)


def find_bet(setup: Setup, given: object) -> Bet:
    offered = money_bets(setup)
    if not offered:
        raise InputError(f"{setup.game.title} has no bets to choose from. Leave bet out.")
    text = str(given).strip()
    for bet in sorted(setup.bets, key=lambda bet: bet.name != text):
        if bet.name.lower() == text.lower():
            if bet.name in offered:
                return bet
            raise InputError(
                f"The bet {quoted(bet.name)} has no price, so it cannot be played for money. "
                "Give it one: 'oddslab rules' lists the game's settings."
            )
    raise unknown("bet", given, offered, f"in {setup.game.id}")


def pot_played(setup: Setup, bet: object) -> Metric | None:
    """As `seat_profit`, unless a side bet is named, which is then played instead of the pot."""
    return None if bet else seat_profit(setup)


def usual_stake(setup: Setup, bet: object = None) -> int:
    """For a pot, what the game's own settings put up, read as gp."""
    if (net := pot_played(setup, bet)) is None:
        return USUAL_STAKE
    return min(ceil(buy_in(setup, net) * GP), MAX_MONEY)


def read_evening(
    setup: Setup,
    *,
    bet: BetInput = None,
    stake: object = None,
    purse: object = None,
    plays: object = None,
    players: object = None,
    martingale: bool = False,
    limit: object = None,
    stop_loss: object = None,
    stop_win: object = None,
    knack: object = None,
    rotate: bool = False,
) -> Evening:
    """Checks all that a user gave. With nothing given, it is the standard evening."""
    if not is_for_money(setup):
        fix = "Choose a betting game or a game for a pot"
        if setup.bets:
            fix = "Give one of its bets a price"
        elif any(metric.drink for metric in setup.game.metrics):
            fix = "Try 'oddslab drinks'"
        raise InputError(f"No money changes hands in {setup.game.title}. {fix}.")
    betting = not pot_played(setup, bet)
    bets = _read_bets(setup, bet, players, rotate) if betting else ()
    share = _read_share(stake)
    first = usual_stake(setup, bet) if stake is None or share else read_money(stake, "stake")
    funds = min(STAKES_IN_A_PURSE * _at_risk(setup, bets, first), MAX_MONEY)
    most_plays = MAX_PLAYS if betting else MAX_GAMES
    evening = Evening(
        funds if purse is None else read_money(purse, "purse"),
        first,
        USUAL_PLAYS if plays is None else read_whole(plays, "plays", 1, most_plays),
        len(bets) or setup.seats,
        bets,
        share,
        bool(martingale),
        MAX_MONEY if limit is None else read_money(limit, "limit"),
        0 if stop_loss is None else read_money(stop_loss, "stop-loss"),
        0 if stop_win is None else read_money(stop_win, "stop-win"),
        0 if knack is None else read_whole(knack, "knack", 0, MAX_PLAYS),
        bool(rotate),
        betting and bool(seat_profit(setup)),
    )
    if share:
        evening = replace(evening, stake=min(int(evening.purse * share), evening.limit))
    _check_ways(setup, evening)
    _check_sums(setup, evening)
    return evening


def _read_bets(setup: Setup, given: BetInput, players: object, rotate: bool) -> tuple[str, ...]:
    texts = given if isinstance(given, list | tuple) else [] if given is None else [given]
    whole = money_bets(setup)
    parts = [part for t in map(str, texts) for part in ([t] if t in whole else t.split(","))]
    names = [find_bet(setup, part).name for part in parts or list(whole)[:1] or [""]]
    for name in names:
        _check_listed(whole[name], whole.values())
    if players is None:
        players = len(names) if len(names) > 1 or not rotate else AT_A_ROTATING_BANK
    count = read_whole(players, "players", 2 if rotate else 1, MAX_SEATS)
    if len(names) not in (1, count):
        raise InputError(
            f"There are {len(names)} bets for {counted(count, 'player')}. "
            "Give one bet for all, or one for each player."
        )
    return tuple(names * (count // len(names)))


def _check_listed(bet: Bet, offered: Iterable[Bet]) -> None:
    if bet.profit_of:
        others = [other.name for other in offered if not other.profit_of]
        raise InputError(
            f"An evening needs the whole pay table, and the bet {quoted(bet.name)} has too many "
            "different payouts to list. Cap its kept values with min, as in "
            'keep = { pot = "min(pot + total, 500)" }'
            + f", or play the bet {listing(others, 'or')}" * bool(others)
            + ". 'oddslab run' gives its edge as it is."
        )


def _read_share(stake: object) -> Fraction:
    if not (isinstance(stake, str) and stake.strip().endswith("%")):
        return Fraction(0)
    share = read_number(stake, "stake")
    if not 0 < share <= 1:
        raise InputError(f"A share of the purse is above 0% and up to 100%, not {quoted(stake)}.")
    return share


def _at_risk(setup: Setup, bets: Sequence[str], stake: int) -> int:
    """What a purse must hold to place the stake. Some bets can lose more than the stake."""
    profits = (line.profit for name in bets for line in money_bets(setup)[name].lines)
    return ceil(stake * -min([*profits, Fraction(-1)]))


def _check_ways(setup: Setup, evening: Evening) -> None:
    title = setup.game.title
    stops = evening.stop_loss or evening.stop_win
    if evening.is_series:
        if not evening.is_flat or stops or evening.knack or evening.limit < MAX_MONEY:
            raise InputError(
                f"{title} is played for a pot, where everyone stakes alike. Give the stake as an "
                "amount, and leave out martingale, limit, stop-loss, stop-win and knack."
                + " For a side bet, give its name as the bet."
                * bool(money_bets(setup))
            )
    elif evening.players > 1 and not all(bet.priced for bet in bets_of(setup, evening)):
        raise InputError(
            f"{title} has no bank, and its own settings say who else is betting. "
            "Follow one player: give one bet, and leave out players and rotate."
        )
    if evening.share and evening.martingale:
        raise InputError("A Martingale doubles a fixed stake. Give the stake as an amount.")
    if evening.rotate and stops:
        raise InputError(
            "Whoever holds a rotating bank must pay what the dice say, so no stop can be kept. "
            "Leave out stop-loss and stop-win, or rotate."
        )


def most_at_stake(setup: Setup, evening: Evening) -> Fraction:
    """The most that one player could win or lose, if every play paid its highest."""
    profits = [abs(line.profit) for bet in bets_of(setup, evening) for line in bet.lines]
    highest = evening.stake if evening.is_flat else evening.limit
    return highest * max([*profits, Fraction(1)]) * evening.plays


def _check_sums(setup: Setup, evening: Evening) -> None:
    stake, purse = write_money(evening.stake), write_money(evening.purse)
    if not evening.stake:
        raise InputError(f"That share of {purse} is less than 1cp. Raise the stake or the purse.")
    if evening.stake > evening.limit:
        raise InputError(f"The stake of {stake} is over the table's limit. Raise the limit.")
    if evening.stop_loss >= evening.purse:
        raise InputError(f"The stop-loss must be less than the purse of {purse}. Lower it.")
    at_risk = _at_risk(setup, evening.bets, evening.stake)
    if at_risk > evening.purse:
        risk = f", which can lose {write_money(at_risk)}" * (at_risk > evening.stake)
        raise InputError(
            f"A purse of {purse} cannot cover a stake of {stake}{risk}. "
            "Raise the purse or lower the stake."
        )
    if most_at_stake(setup, evening) > MAX_TAKINGS:
        raise InputError(
            f"More than {write_money(MAX_TAKINGS)} could change hands, which is too much to "
            f"count. Give {'a lower stake' if evening.is_flat else 'a low limit'} or fewer plays."
        )
