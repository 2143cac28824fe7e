"""Pushing your luck in laps: each player still in throws once or stops, and the highest stop wins.

The chances of all positions are carried forward a turn at a time. A position is a row with one
entry for each seat, and last the best total that anyone has stopped on. While a player is sure to
throw, their total affects nobody and is independent of the rest, so it is kept out of the rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oddslab.base.progress import Progress
from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.chain import Floats, Indices

Bools = NDArray[np.bool_]
Rows = NDArray[np.int16]
Positions = tuple[Rows, Floats]

LEADS, GONE, LOW = -3, -2, -1
"""In place of a total: stopped on the best; bust or beaten; still sure to throw."""
BEST = -1
"""The column of the best total stopped on, which is 0 until someone has stopped."""

MAX_LAPS = 3000
"""Few enough that totals stay within the 16 bits that make rows quick to copy."""
_NEGLIGIBLE_IN_ALL, _NEGLIGIBLE_ALONE = 1e-15, 1e-21


@dataclass(frozen=True)
class Pusher:
    gains: Floats
    """The chance that a throw adds 0, 1, 2 and so on."""
    ruin: float
    """The chance that it puts the player out instead."""
    sure_below: int
    """Below this total the player throws, as long as anyone else is still throwing."""
    stops: Callable[[Rows], Bools]
    """In which of these positions the player stops, having thrown at least once."""


def still_throwing(rows: Rows) -> Indices:
    count: Indices = (rows[:, :BEST] >= LOW).sum(axis=1)
    return count


class Laps:
    """Plays the game out. If all go bust they all share, unless the last `survivor_wins`."""

    def __init__(
        self,
        pushers: Sequence[Pusher],
        progress: Progress,
        limit: int = 2**62,
        survivor_wins: bool = False,
    ) -> None:
        self._pushers, self._limit, self._survivor_wins = pushers, limit, survivor_wins
        self._low = [np.eye(1, pusher.sure_below)[0] for pusher in pushers]
        self.shares, self.busts = np.zeros((2, len(pushers)))
        self.throws = 0.0

        rows, chances = np.array([[LOW] * len(pushers) + [0]], np.int16), np.ones(1)
        for turn in range(MAX_LAPS * len(pushers)):
            rows, chances = self._settle(*_merged(self._turn(turn % len(pushers), rows, chances)))
            progress.advance()
            if chances.sum() < _NEGLIGIBLE_IN_ALL:
                return
        raise NoExactAnswer("with these strategies and dice the game all but never ends")

    def _turn(self, seat: int, rows: Rows, chances: Floats) -> list[Positions]:
        pusher = self._pushers[seat]
        last = (rows[:, seat] == LOW) & (still_throwing(rows) == 1)
        if last.any():
            totals = np.flatnonzero(self._low[seat])
            shown = _spread(rows[last], chances[last], seat, totals, self._low[seat][totals])
            rows, chances = _joined([(rows[~last], chances[~last]), shown])

        mine = rows[:, seat]
        done, low, stopping = mine < LOW, mine == LOW, (mine > 0) & pusher.stops(rows)
        throwing = ~(done | low | stopping)
        self.throws += float(chances[low | throwing].sum())
        return [
            (rows[done], chances[done]),
            (_stopped(rows[stopping], seat), chances[stopping]),
            self._throw_from_low(seat, rows[low], chances[low]),
            self._throw(seat, rows[throwing], chances[throwing]),
        ]

    def _throw(self, seat: int, rows: Rows, chances: Floats) -> Positions:
        pusher = self._pushers[seat]
        gains = np.flatnonzero(pusher.gains)
        return self._land(seat, rows, chances, rows[:, [seat]] + gains, pusher.gains[gains])

    def _throw_from_low(self, seat: int, rows: Rows, chances: Floats) -> Positions:
        pusher = self._pushers[seat]
        landing = np.convolve(self._low[seat], pusher.gains)
        below, above = landing[: pusher.sure_below], landing[pusher.sure_below :]
        self._low[seat] = below / (below.sum() or 1)
        totals = np.append(LOW, pusher.sure_below + np.arange(len(above)))
        return self._land(seat, rows, chances, totals[None], np.append(below.sum(), above))

    def _land(
        self, seat: int, rows: Rows, chances: Floats, totals: Indices, weights: Floats
    ) -> Positions:
        over = totals > self._limit
        bust = chances * (self._pushers[seat].ruin + over @ weights)
        self.busts[seat] += bust.sum()
        safe = _spread(rows, chances, seat, totals, weights * ~over)
        return _joined([safe, _spread(rows, bust, seat, np.array([GONE]), np.ones(1))])

    def _settle(self, rows: Rows, chances: Floats) -> Positions:
        """Pays out where the game is over, and returns the rest."""
        throwing, unclaimed = still_throwing(rows), rows[:, BEST] == 0
        over = (throwing == 0) | (self._survivor_wins & unclaimed & (throwing == 1))
        winners = rows[over, :BEST] != GONE
        winners |= ~winners.any(axis=1, keepdims=True)
        self.shares += chances[over] / winners.sum(axis=1) @ winners
        return rows[~over], chances[~over]


def _stopped(rows: Rows, seat: int) -> Rows:
    lead = rows[:, seat] - rows[:, BEST]
    after = np.where((rows == LEADS) & (lead > 0)[:, None], GONE, rows)
    after[:, BEST] += lead.clip(0)
    after[:, seat] = np.where(lead >= 0, LEADS, GONE)
    return after


def _spread(rows: Rows, chances: Floats, seat: int, totals: Indices, weights: Floats) -> Positions:
    """Each position with each of `totals` for this seat."""
    joint = chances[:, None] * weights
    row, column = np.nonzero(joint > _NEGLIGIBLE_ALONE)
    after = rows.take(row, axis=0)
    after[:, seat] = np.broadcast_to(totals, joint.shape)[row, column]
    return after, joint[row, column]


def _joined(parts: Sequence[Positions]) -> Positions:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def _merged(parts: Sequence[Positions]) -> Positions:
    rows, chances = _joined(parts)
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        # Ranks in place of totals keep the key within 64 bits.
        entries = column.astype(np.int64) - LEADS
        ranks = np.cumsum(np.bincount(entries) > 0)
        keys = keys * ranks[-1] + ranks[entries] - 1
    distinct, group = np.unique(keys, return_inverse=True)
    example = np.empty(len(distinct), np.int64)
    example[group] = np.arange(len(rows))
    return rows.take(example, axis=0), np.asarray(np.bincount(group, chances), np.float64)
