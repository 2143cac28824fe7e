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
from oddslab.commands.night.terms import IS_NAMED, MOVES_LEFT, STAYS, Rate, Terms
from oddslab.model.bets import Bet
from oddslab.model.game import LEFT, Setup, gauges_of
from oddslab.model.metrics import Cell
from oddslab.model.pot import buy_in
from oddslab.rolling.loading import Loading
from oddslab.simulate.sessions.dealer import Dealer, Reading, dealer_for
from oddslab.simulate.sessions.job import SessionJob, Settle

_OUT_OF_REACH = 2**62
_NOT_MONEY = ("plays", "ending", "ruined")


def evening_job(setup: Setup, evening: Evening, marks: Sequence[int] = ()) -> SessionJob:
    """`marks` are the plays, in rising order, after which the first player's profit is noted."""
    bets = bets_of(setup, evening)
    counters = list(dict.fromkeys(bet.counter for bet in bets))
    terms = Terms(
        purse=evening.purse,
        stake=evening.stake,
        plays=evening.plays,
        players=evening.players,
        marks=np.array([*marks, evening.plays + 1], np.int64),
        share=_as_rate(evening.share),
        by_share=bool(evening.share),
        martingale=evening.martingale,
        limit=evening.limit,
        floor=evening.purse - evening.stop_loss if evening.stop_loss else -_OUT_OF_REACH,
        ceiling=evening.purse + evening.stop_win if evening.stop_win else _OUT_OF_REACH,
        knack=evening.knack,
        rotate=evening.rotate,
        opener=_opener(setup, evening),
        columns=np.array([counters.index(bet.counter) for bet in bets], np.int64),
        **_rates_of(bets),
    )
    settle: Settle = kernels.play_together if evening.seats_differ else kernels.play_alone
    if evening.is_series:
        settle, dealers = kernels.play_series, _series_dealers(setup, evening, terms.opener)
    else:
        dealers = [dealer_for(setup, [Cell(counter) for counter in counters])]
    cells = (*cells_of(evening), *map(mark_cell, marks))
    # Staking a share of the purse gives too many different sums to tally one by one. They are
    # rounded, but never across the purse or a stop, where a metric changes its meaning.
    coarse = frozenset(c for c in cells if evening.share and c.counter not in _NOT_MONEY)
    edges = (evening.purse, evening.stop_loss, evening.stop_win)
    anchors = tuple(sign * edge for edge in edges if edge for sign in (1, -1))
    # Each reroll uses up one more round.
    longest = evening.plays + min(evening.knack, evening.plays)
    return SessionJob(tuple(dealers), settle, terms, cells, longest, coarse, anchors)


def _as_rate(multiplier: Fraction) -> Rate:
    whole = floor(multiplier)
    return whole, np.uint64(min(ceil((multiplier - whole) * 2**64), 2**64 - 1))


def _rates_of(bets: Sequence[Bet]) -> dict[str, Any]:
    """The fields of `Terms` that say what each outcome pays to each player."""
    outcomes = [outcome for bet in bets for line in bet.lines for outcome in line.outcomes]
    lowest = min(outcomes, default=0)
    # A block has a rate for every outcome from the lowest to the highest, and two more.
    block = max(outcomes, default=0) - lowest + 3
    wholes, parts = np.zeros((len(bets), block), np.int64), np.zeros((len(bets), block), "u8")
    for player, bet in enumerate(bets):
        profits = [line.profit for line in bet.lines]
        least_win = min((profit for profit in profits if profit > 0), default=Fraction(0))
        rates = [([o - lowest for o in line.outcomes], line.profit) for line in bet.lines]
        for where, profit in (*rates, ([-2], min(*profits, Fraction(0))), ([-1], least_win)):
            wholes[player, where], parts[player, where] = _as_rate(profit)
    offsets = np.arange(len(bets), dtype=np.int64) * block - lowest
    return {
        "wholes": wholes.ravel(),
        "parts": parts.ravel(),
        "block": block,
        "offsets": offsets,
    }


def _opener(setup: Setup, evening: Evening) -> int:
    if evening.rotate or setup.game.opens_next == LEFT:
        return MOVES_LEFT
    return IS_NAMED if setup.game.opens_next else STAYS


def _series_dealers(setup: Setup, evening: Evening, opener: int) -> list[Dealer]:
    """One dealer for a series, or one for each opener if it matters who opens. They scale each
    seat's profit from the game's own unit to copper at tonight's stake."""
    net, seats = seat_profit(setup), setup.seats
    assert net
    scales = [(net, Fraction(evening.stake) / buy_in(setup, net))]
    if opener == IS_NAMED:
        scales += [(m, Fraction(1)) for m in setup.game.metrics if m.name == setup.game.opens_next]
    kept = [gauge.cell for metric, _ in scales for gauge in gauges_of(metric, setup)]
    seatings = [setup]
    if opener != STAYS and not _all_alike(setup):
        seatings += [opened_by(setup, first) for first in range(1, seats)]
    most = MAX_TAKINGS // evening.plays
    limit = f"{write_money(MAX_TAKINGS)} changing hands in an evening. Lower the stake or the plays"
    return [
        dealer_for(
            seating,
            kept,
            [
                Reading(
                    metric, seating, slice(place * seats, (place + 1) * seats), scale, most, limit
                )
                for place, (metric, scale) in enumerate(scales)
            ],
        )
        for seating in seatings
    ]


def _all_alike(setup: Setup) -> bool:
    """Whether the game is the same whoever opens it."""
    moved = opened_by(setup, 1)
    return (moved.values, moved.plans, moved.loading) == (setup.values, setup.plans, setup.loading)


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
