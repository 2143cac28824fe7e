"""The end of a game in which the highest score takes the pot, and ties split it."""

import numpy as np

from oddslab.base.words import listing
from oddslab.rolling.stack import Ints


def split_pot(win: Ints, scores: Ints, seats: int) -> None:
    """Writes on `sheet.win`, for each seat with the highest score, how many have it.

    It serves vector kernels too.
    """
    best = scores[0]
    for seat in range(seats):
        best = np.maximum(best, scores[seat])
    _split_among(best, win, scores, seats)


def split_loss(lose: Ints, scores: Ints, seats: int) -> None:
    """The same on `sheet.lose`, for the lowest score."""
    worst = scores[0]
    for seat in range(seats):
        worst = np.minimum(worst, scores[seat])
    _split_among(worst, lose, scores, seats)


def _split_among(score: int, shares: Ints, scores: Ints, seats: int) -> None:
    """A comparison counts as 0 or 1 here, because a vector kernel cannot branch on its lanes."""
    level = 0
    for seat in range(seats):
        level += scores[seat] == score
    for seat in range(seats):
        shares[seat] = level * (scores[seat] == score)


def seats_on(score: int, scores: Ints) -> str:
    """'Seat 2', or 'Seats 1, 2 and 4'."""
    seats = [seat + 1 for seat, theirs in enumerate(scores) if theirs == score]
    return f"Seat{'s' * (len(seats) > 1)} {listing(seats)}"


def tell_winners(scores: Ints) -> str:
    best = max(scores)
    verb = "split" if sum(scores == best) > 1 else "wins"
    return f"{seats_on(best, scores)} {verb} the pot with {best}."
