"""A group of seats as one whole number, with bit s set for seat s."""

import numpy as np

from oddslab.rolling.dice import Dice

# The top five bits of this 32-bit de Bruijn sequence differ for every shift to the left.
_SEQUENCE = 0x077CB531
_SEAT_OF_SHIFT = np.argsort([_SEQUENCE << seat >> 27 & 31 for seat in range(32)]).astype(np.int64)


def first_of(group: int) -> int:
    return int(_SEAT_OF_SHIFT[(group & -group) * _SEQUENCE >> 27 & 31])


def first_from(seat: int, group: int) -> int:
    """The seat itself if it is in the group, and otherwise the nearest member on its left."""
    onwards = group >> seat << seat
    return first_of(onwards | group * (onwards == 0))


def has_several(group: int) -> bool:
    return group & (group - 1) != 0


def size_of(group: int) -> int:
    size = 0
    while group:
        group &= group - 1
        size += 1
    return size


def anyone_of(dice: Dice, group: int) -> int:
    for _ in range(dice.pick(size_of(group))):
        group &= group - 1
    return first_of(group)
