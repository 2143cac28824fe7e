"""From the plan of an evening to the job that plays it.

A job pairs dealers, which play the game's rounds into a shoe, with the kernel that settles an
evening from those rounds, and gives that kernel its `Terms`.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from oddslab.base.money import write_money
from oddslab.commands.night import kernels
from oddslab.commands.night.evening import MAX_TAKINGS, Evening, bets_of, seat_profit
from oddslab.commands.night.metrics import cells_of, mark_cell
from oddslab.commands.night.terms import IS_NAMED, KNACK, MOVES_LEFT, STAYS, Rate, Terms
from oddslab.model.bets import Bet
from oddslab.model.game import LEFT, Setup, gauges_of
from oddslab.model.metrics import Cell
from oddslab.model.pot import buy_in
from oddslab.rolling.loading import Loading
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.dealer import dealer_for
from oddslab.simulate.sessions.job import SessionJob, Settle, Sitting
from oddslab.simulate.sessions.reading import Reading
from oddslab.simulate.sessions.tab import NO_TAB

_OUT_OF_REACH = 2**62
_NOT_MONEY = ("plays", "ending", "ruined")


def evening_job(setup: Setup, evening: Evening, marks: Sequence[int] = ()) -> SessionJob:
    """`marks` are the plays, in rising order, after which the first player's profit is noted."""
    bets = bets_of(setup, evening)
    counters = list(dict.fromkeys(bet.counter for bet in bets))
    columns = [(counters.index(bet.counter), 0) for bet in bets] or [(0, 0)] * evening.players
    terms = terms_of([evening] * evening.players, bets, columns)
    terms = terms._replace(
        purse=evening.purse,
        marks=np.array([*marks, evening.plays + 1], np.int64),
        opener=next_opener(setup, evening.rotate),
    )
    terms.seats[1:, KNACK] = 0
    settle: Settle = kernels.play_together if evening.seats_differ else kernels.play_alone
    if evening.is_series:
        settle, seatings = kernels.play_series, [setup]
        # The odds may depend on who opens, and each possible opener then has a dealer.
        if terms.opener != STAYS and not all_alike(setup):
            seatings += [opened_by(setup, first) for first in range(1, setup.seats)]
        pots = (pot_columns(one, evening.stake, terms.opener, evening.plays) for one in seatings)
        dealers = [dealer_for(one, *pot) for one, pot in zip(seatings, pots, strict=True)]
    else:
        dealers = [dealer_for(setup, [Cell(counter) for counter in counters])]
    cells = (*cells_of(evening), *map(mark_cell, marks))
    # Staking a share of the purse gives too many different sums to tally one by one. They are
    # rounded, but never across the purse or a stop, where a metric changes its meaning.
    coarse = frozenset(c for c in cells if evening.share and c.counter not in _NOT_MONEY)
    edges = (evening.purse, evening.stop_loss, evening.stop_win)
    anchors = tuple(sign * edge for edge in edges if edge for sign in (1, -1))
    return SessionJob(Sitting(dealers, settle, terms, most_rounds(terms)), cells, coarse, anchors)


def terms_of(
    evenings: Sequence[Evening], bets: Sequence[Bet], columns: Sequence[tuple[int, int]]
) -> Terms:
    """For players who each have an evening and a bet of their own, and bring their own purses.

    `columns` has each one's COLUMN and DRINKS.
    """
    wholes, parts, lowest = _rates_of(bets, [evening.share for evening in evenings])
    block, plays = wholes.shape[1], max(evening.plays for evening in evenings)
    seats = [
        (
            *(evening.stake, evening.martingale, evening.limit),
            *(evening.stop_loss or _OUT_OF_REACH, evening.stop_win or _OUT_OF_REACH),
            *(evening.knack, evening.plays, seat * block - lowest, *columns[seat]),
        )
        for seat, evening in enumerate(evenings)
    ]
    return Terms(
        purse=0,
        plays=plays,
        players=len(evenings),
        seats=np.array(seats, np.int64),
        marks=np.array([plays + 1], np.int64),
        rotate=evenings[0].rotate,
        opener=STAYS,
        wholes=wholes.ravel(),
        parts=parts.ravel(),
        block=block,
        some_leave=any(evening.plays < plays for evening in evenings),
        tab=NO_TAB,
    )


def most_rounds(terms: Terms) -> int:
    """Each reroll uses up one more round."""
    return terms.plays + min(int(terms.seats[:, KNACK].sum()), terms.plays)


def _as_rate(multiplier: Fraction) -> Rate:
    whole = floor(multiplier)
    return whole, np.uint64(min(ceil((multiplier - whole) * 2**64), 2**64 - 1))


def _rates_of(bets: Sequence[Bet], shares: Sequence[Fraction]) -> tuple[Ints, Words, int]:
    """The halves of each player's block of rates, and the outcome that has the first rate."""
    outcomes = [outcome for bet in bets for line in bet.lines for outcome in line.outcomes]
    lowest = min(outcomes, default=0)
    # A block has a rate for every outcome from the lowest to the highest, and three more.
    block = max(outcomes, default=0) - lowest + 4
    wholes, parts = np.zeros((len(bets), block), np.int64), np.zeros((len(bets), block), "u8")
    for player, bet in enumerate(bets):
        profits = [line.profit for line in bet.lines]
        least_win = min((profit for profit in profits if profit > 0), default=Fraction(0))
        rates = [([o - lowest for o in line.outcomes], line.profit) for line in bet.lines]
        rates += [([-3], shares[player]), ([-2], min(*profits, Fraction(0))), ([-1], least_win)]
        for where, profit in rates:
            wholes[player, where], parts[player, where] = _as_rate(profit)
    return wholes, parts, lowest


def next_opener(setup: Setup, rotate: bool) -> int:
    if rotate or setup.game.opens_next == LEFT:
        return MOVES_LEFT
    return IS_NAMED if setup.game.opens_next else STAYS


def pot_columns(
    setup: Setup, stake: int, opener: int, plays: int
) -> tuple[list[Cell], list[Reading]]:
    """What a dealer keeps of a game for a pot, as `kernels.play_series` wants it. The readings
    scale each seat's profit from the game's own unit to copper at tonight's stake."""
    net, seats = seat_profit(setup), setup.seats
    assert net
    scales = [(net, Fraction(stake) / buy_in(setup, net))]
    if opener == IS_NAMED:
        scales += [(m, Fraction(1)) for m in setup.game.metrics if m.name == setup.game.opens_next]
    kept = [gauge.cell for metric, _ in scales for gauge in gauges_of(metric, setup)]
    most = MAX_TAKINGS // plays
    limit = f"{write_money(MAX_TAKINGS)} changing hands in an evening. Lower the stake or the plays"
    return kept, [
        Reading(metric, setup, slice(place * seats, (place + 1) * seats), scale, most, limit)
        for place, (metric, scale) in enumerate(scales)
    ]


def played_alike(one: Setup, other: Setup) -> bool:
    return (one.values, one.plans, one.loading) == (other.values, other.plans, other.loading)


def all_alike(setup: Setup) -> bool:
    """Whether the game is the same whoever opens it."""
    return played_alike(setup, opened_by(setup, 1))


def opened_by(setup: Setup, first: int) -> Setup:
    """The game as seat `first` opens it: each player keeps their strategy, settings and dice."""

    def turned(by_seat: Any) -> Any:
        return by_seat and by_seat[first:] + by_seat[:first]

    own = {s.name: turned(setup[s.name]) for s in setup.game.settings if s.per_seat}
    dice = (
        die if die.seat is None else replace(die, seat=(die.seat - first) % setup.seats)
        for die in setup.loading.dice
    )
    return Setup(setup.game, {**setup.values, **own}, turned(setup.plans), Loading(tuple(dice)))
