"""Making a throw from random bytes.

Dice fall in so many equally likely ways. That holds for loaded dice too, since a die with whole
weights is a fair die with repeated faces. A few random bytes are read as one number, whose values
are shared out evenly among the ways, with those of one outcome side by side. The values left over
are rejected, so there is no bias. The leading bytes usually settle the outcome, and then the rest
need not be drawn.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words

BYTE = 256
MOST_WAYS = 2**62
"""No more than these can always be shared out among the values of eight bytes."""


def weighted_throws(
    dice: int, faces: Sequence[int], weights: Mapping[int, Sequence[int]]
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each ordered throw that can come up, and its ways. `weights` is by a die's sides."""
    own = weights.get(len(faces), [1] * len(faces))
    sides = [side for side, weight in enumerate(own) if weight]
    for throw in product(sides, repeat=dice):
        yield tuple(faces[side] for side in throw), prod(own[side] for side in throw)


class Ranges(NamedTuple):
    size: int
    """How many bytes make a throw."""
    lasts: Words
    """Each outcome's last value. The rejected values follow, and count as one more outcome."""

    def outcomes(self, values: Words) -> Ints:
        return self.lasts.searchsorted(values)

    def settled(self, firsts: Words, unread: int) -> tuple[Ints, NDArray[np.bool_]]:
        """For values whose last `unread` bytes are still 0: the outcome, and whether it is sure."""
        outcomes = self.outcomes(firsts)
        return outcomes, outcomes == self.outcomes(firsts + np.uint64(BYTE**unread - 1))


def share_out(ways: Sequence[int]) -> Ranges:
    """Takes the fewest bytes of whose values at most a third are rejected."""
    total = sum(ways)
    size = next(size for size in count(1) if 3 * (BYTE**size % total) <= BYTE**size)
    share = BYTE**size // total
    return Ranges(size, np.array([end * share - 1 for end in accumulate(ways)], np.uint64))
