"""A turn of a few throws, after each of which the player stands or picks a way to throw again.

Each way to throw again is a matrix of the chances that one hand becomes another. Given the player's
choices, `Turn.endings` carries the chance of each hand forward through the throws. Given what each
final hand is worth, `Turn.best_moves` works back from the last throw, and takes at each hand the
better of standing and the mean worth of throwing on.

The last axis of every array is the hand. Any axes before it are the situations that the player may
be in, such as the score to beat, and all of them are worked on at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.chain import Floats

Moves = NDArray[np.uint8]
"""The choice for each hand: STAND, or the number of a `Rethrow`."""
STAND = 0
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Rethrow:
    """One way to throw again. The ways of a turn are numbered from 1, in the order listed."""

    leads_to: Floats
    """`leads_to[before, after]` is the chance that one hand becomes the other. A hand's row is all
    0 if this way is not allowed from it."""
    fine: Floats
    """The mean cost of throwing this way from each hand, such as the drinks for Thief's
    Scumbags."""


@dataclass(frozen=True)
class Turn:
    first: Floats
    """The chance of each hand after the first throw."""
    rethrows: Sequence[Rethrow]

    def endings(self, moves: Sequence[Moves]) -> tuple[list[Floats], Floats]:
        """The chance of ending on each hand, for each throw; and the mean of the fines.

        `moves` has the choices after each throw but the last.
        """
        showing, ended, fines = self.first, [], np.zeros(())
        for move in moves:
            ended.append(showing * (move == STAND))
            following = np.zeros(1)
            for number, way in enumerate(self.rethrows, 1):
                going = showing * (move == number)
                following = following + _times(going, way.leads_to)
                fines = fines + _times(going, way.fine)
            showing = following
        return [*ended, showing], fines

    def best_moves(self, worth: Sequence[Floats]) -> list[Moves]:
        """The best choices after each throw but the last. `worth[n]` is what each hand is worth if
        the turn ends on throw n, counting from 0.

        Among equals, standing is preferred, and then the earlier way.
        """
        moves: list[Moves] = []
        later = worth[-1]
        for standing in reversed(worth[:-1]):
            best, move = standing, np.zeros(standing.shape, np.uint8)
            for number, way in enumerate(self.rethrows, 1):
                value = _times(later, way.leads_to.T) - way.fine
                better = way.leads_to.any(axis=1) & (value - best > _ROUNDING * abs(value))
                best, move[better] = np.where(better, value, best), number
            moves.insert(0, move)
            later = best
        return moves


def _times(hands: Floats, matrix: Floats) -> Floats:
    """`hands @ matrix` as one flat product, which is far quicker than a stack of small ones."""
    flat = hands.reshape(-1, len(matrix)) @ matrix
    return flat.reshape(hands.shape[:-1] + matrix.shape[1:])
