"""Thief, solved by carrying the chance of each position forward from seat to seat.

`hands` says what a position is. Working backwards, it also gives each seat's choices, and what it
costs that seat to be on the lowest score after its turn. A seat's chance of losing, and its mean
drinks, are those costs weighted by the chance of each such position.
"""

from collections.abc import Iterable

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.games.shared.seats import by_seat
from oddslab.games.thief.hands import RANKS, TOP, Seat, backwards, policy_states
from oddslab.games.thief.ties import Ties
from oddslab.model.game import Setup
from oddslab.model.metrics import Key


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    ties, states = Ties(setup), policy_states(setup)
    roll_offs = len(ties.dice) * ties.count**2
    budget.require(states, states * 2e-8 + roll_offs * 5e-8, states * 12 + ties.count**2 * 24)
    budget.progress.begin("Solving Thief", setup.seats)
    lose, drinks = losses_and_drinks(setup, backwards(setup, budget.progress))
    return by_seat("lose", lose) | by_seat("drinks", drinks)


def losses_and_drinks(setup: Setup, last_first: Iterable[Seat]) -> tuple[list[float], list[float]]:
    # The starter's play decides how many throws are allowed. So all three begin with chance 1 here,
    # and the starter's own chances divide it among them.
    position = np.zeros((3, len(RANKS), 1, Ties(setup).count))
    position[:, TOP, 0, 0] = 1
    lose, drinks = [], []
    for seat in reversed(list(last_first)):
        lowest, clear = _after(position, seat)
        losing, penalty = np.tensordot(seat.stakes, lowest, 4).tolist()
        lose.append(losing)
        drinks.append(penalty + float((position * seat.scumbags).sum()))
        position = lowest + clear
    return lose, drinks


def _after(position: Floats, seat: Seat) -> tuple[Floats, Floats]:
    """The chance of each position after the turn, in two parts: where this seat is on the lowest
    score, and where it is not."""
    above, thief, level = (position * chance for chance in seat.against_lowest)
    lowest, clear = np.zeros((2, *seat.stakes.shape[1:]))
    clear[:, :, :-1] = above
    clear[:, :, 1:] += thief
    joined = np.roll(level, seat.step, axis=-1)
    lowest[:, :TOP, :-1], lowest[:, TOP, 1:] = joined[:, :TOP], joined[:, TOP]
    under = seat.scores * (RANKS[:, None] > RANKS)[:, None, None]
    lowest[:, :, :-1, seat.step] += np.einsum("altg,altgs->ast", position, under)
    return lowest, clear
