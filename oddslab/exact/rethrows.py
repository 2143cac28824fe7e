"""A turn of a few throws, after each of which the player stands or picks a way to throw again.

Arrays have the hand as their last axis. Any axes before it are situations, worked on all at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.chain import Floats

Moves = NDArray[np.uint8]
STAND = 0
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Rethrow:
    """One way to throw again. Its move is its place in the turn's list, from 1."""

    leads_to: Floats
    """From each hand, the chance of each hand; all 0 where this way is not allowed."""
    fine: Floats
    """From each hand, what is paid on the way, on average."""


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
        """By backward induction, from what each hand is worth if the turn ends on each throw.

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
