"""Games of pushing your luck in laps, solved by following every position at once.

In turn, each player still in either throws once or stops, and the highest total stopped on wins. A
position is a row, with each seat's total and then the best total that anyone has stopped on. The
solver holds all the positions that play can have reached, each with its chance, and plays one turn
in all of them together. It then merges equal rows, pays out those in which the game is over, and
goes on until the chance that is left is too small to matter.

Low totals would multiply the rows for nothing. While a player is sure to throw, nobody's choice
depends on their total, so it is independent of the rest of the position. The row then says only
LOW, and the chances of that seat's low totals are kept once, beside the rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oddslab.base.progress import Progress
from oddslab.exact.budget import NeverEnds
from oddslab.exact.chain import Floats, Indices

Bools = NDArray[np.bool_]
Rows = NDArray[np.int16]
Positions = tuple[Rows, Floats]
"""The rows, and the chance of each."""

LEADS, GONE, LOW = -3, -2, -1
"""What a row holds in place of a total. LEADS is a player who has stopped on the best total, GONE
one who is bust or beaten, and LOW one who is still sure to throw."""
BEST = -1
"""The column of the best total stopped on, which is 0 until someone has stopped."""

MAX_LAPS = 3000
"""This is few enough that totals stay within 16 bits, which makes the rows quick to copy."""
_NEGLIGIBLE_IN_ALL, _NEGLIGIBLE_ALONE = 1e-15, 1e-21


@dataclass(frozen=True)
class Player:
    """One seat's dice and strategy."""

    gains: Floats
    """The chance that a throw adds 0, 1, 2 and so on."""
    ruin: float
    """The chance that it puts the player out instead."""
    sure_below: int
    """Below this total the player throws, as long as anyone else is still throwing."""
    stops: Callable[[Rows], Bools]
    """Says in which of the given positions the player would stop, having thrown at least once."""


def still_throwing(rows: Rows) -> NDArray[np.int8]:
    # NumPy would sum along such short rows several times more slowly.
    return sum((column >= LOW for column in rows.T[:BEST]), np.zeros(len(rows), np.int8))


class Laps:
    """Plays the game out, and leaves the answers in `shares`, `busts` and `throws`.

    A total above `limit` is bust. If everyone goes bust they all share the pot, unless
    `survivor_wins`, which gives it to the last player in as soon as the others are all bust.
    """

    def __init__(
        self,
        players: Sequence[Player],
        progress: Progress,
        limit: int = 2**62,
        survivor_wins: bool = False,
    ) -> None:
        self._players, self._limit, self._survivor_wins = players, limit, survivor_wins
        self._low = [np.eye(1, player.sure_below)[0] for player in players]
        self.shares, self.busts = np.zeros((2, len(players)))
        self.throws = 0.0

        rows, chances = np.array([[LOW] * len(players) + [0]], np.int16), np.ones(1)
        for turn in range(MAX_LAPS * len(players)):
            rows, chances = self._settle(*_merged(self._turn(turn % len(players), rows, chances)))
            progress.advance()
            if chances.sum() < _NEGLIGIBLE_IN_ALL:
                return
        raise NeverEnds("with these strategies and dice the game all but never ends")

    def _turn(self, seat: int, rows: Rows, chances: Floats) -> list[Positions]:
        player = self._players[seat]
        # The last player throwing may stop on a low total, so theirs must now go into the rows.
        last = (rows[:, seat] == LOW) & (still_throwing(rows) == 1)
        if last.any():
            totals = np.flatnonzero(self._low[seat])
            shown = _spread(*_among(rows, chances, last), seat, totals, self._low[seat][totals])
            rows, chances = _joined([_among(rows, chances, ~last), shown])

        mine = rows[:, seat]
        done, low, stopping = mine < LOW, mine == LOW, (mine > 0) & player.stops(rows)
        throwing = ~(done | low | stopping)
        self.throws += float(chances[low | throwing].sum())
        return [
            _among(rows, chances, done),
            _stopped(*_among(rows, chances, stopping), seat),
            self._throw_from_low(seat, *_among(rows, chances, low)),
            self._throw(seat, *_among(rows, chances, throwing)),
        ]

    def _throw(self, seat: int, rows: Rows, chances: Floats) -> Positions:
        player = self._players[seat]
        gains = np.flatnonzero(player.gains)
        return self._land(seat, rows, chances, rows[:, [seat]] + gains, player.gains[gains])

    def _throw_from_low(self, seat: int, rows: Rows, chances: Floats) -> Positions:
        """A throw from LOW either stays LOW or reaches a total that goes into the row."""
        player = self._players[seat]
        landing = np.convolve(self._low[seat], player.gains)
        below, above = landing[: player.sure_below], landing[player.sure_below :]
        self._low[seat] = below / (below.sum() or 1)
        totals = np.append(LOW, player.sure_below + np.arange(len(above)))
        return self._land(seat, rows, chances, totals[None], np.append(below.sum(), above))

    def _land(
        self, seat: int, rows: Rows, chances: Floats, totals: Indices, weights: Floats
    ) -> Positions:
        """Moves the seat to each of `totals`, with the chances in `weights`, or else puts it
        out."""
        over = totals > self._limit
        bust = chances * (self._players[seat].ruin + over @ weights)
        self.busts[seat] += bust.sum()
        safe = _spread(rows, chances, seat, totals, weights * ~over)
        return _joined([safe, _spread(rows, bust, seat, np.array([GONE]), np.ones(1))])

    def _settle(self, rows: Rows, chances: Floats) -> Positions:
        """Pays out where the game is over, and returns the rest."""
        throwing, unclaimed = still_throwing(rows), rows[:, BEST] == 0
        over = (throwing == 0) | (self._survivor_wins & unclaimed & (throwing == 1))
        ended, ending = _among(rows, chances, over)
        winners = ended[:, :BEST] != GONE
        winners |= ~winners.any(axis=1, keepdims=True)
        self.shares += ending / winners.sum(axis=1) @ winners
        return _among(rows, chances, ~over)


def _among(rows: Rows, chances: Floats, chosen: Bools) -> Positions:
    # Indexing such short rows with the mask itself is several times slower.
    places = np.flatnonzero(chosen)
    return rows.take(places, axis=0), chances.take(places)


def _stopped(rows: Rows, chances: Floats, seat: int) -> Positions:
    """The positions once this seat has stopped. A new best total beats the earlier leaders."""
    lead = rows[:, seat] - rows[:, BEST]
    after = np.where((rows == LEADS) & (lead > 0)[:, None], GONE, rows)
    after[:, BEST] += lead.clip(0)
    after[:, seat] = np.where(lead >= 0, LEADS, GONE)
    return after, chances


def _spread(rows: Rows, chances: Floats, seat: int, totals: Indices, weights: Floats) -> Positions:
    """Repeats each position with each of `totals` for this seat, and drops negligible chances."""
    joint = chances[:, None] * weights
    row, column = np.nonzero(joint > _NEGLIGIBLE_ALONE)
    after = rows.take(row, axis=0)
    after[:, seat] = np.broadcast_to(totals, joint.shape)[row, column]
    return after, joint[row, column]


def _joined(parts: Sequence[Positions]) -> Positions:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def _merged(parts: Sequence[Positions]) -> Positions:
    """Joins the parts, and adds up the chances of equal rows."""
    rows, chances = _joined(parts)
    # Each row is packed into one number, below `bound`, which is far quicker to sort.
    keys, bound, bits = np.zeros(len(rows), np.int64), 1, len(rows).bit_length()
    for column in np.ascontiguousarray(rows.T) - LEADS:
        base = int(column.max()) + 1
        if bound * base << bits >= 2**63:
            # Their ranks tell the keys apart as well, and leave room for more columns.
            keys, bound = np.unique(keys, return_inverse=True)[1], len(rows)
        keys *= base
        keys += column
        bound *= base
    # With each row's place in the low bits, a plain sort does the work of a slower `argsort`.
    keys = np.sort(keys << bits | np.arange(len(rows)))
    order, firsts = keys & (1 << bits) - 1, np.flatnonzero(np.diff(keys >> bits, prepend=-1))
    return rows.take(order.take(firsts), axis=0), np.add.reduceat(chances.take(order), firsts)
