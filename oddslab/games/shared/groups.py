"""Groups of seats: those still in, those tied, those yet to throw.

Compiled rules cannot make a Python set, so a group is one whole number, with bit s set for seat s.
Plain rules use only the functions here, and need not know that.
"""

from oddslab.rolling.dice import MAX_SEATS, Dice
from oddslab.rolling.stack import Ints

NOBODY = 0


def everyone(seats: int) -> int:
    return (1 << seats) - 1


def only(seat: int) -> int:
    return 1 << seat


def joined_by(group: int, seat: int) -> int:
    return group | only(seat)


def without(group: int, others: int) -> int:
    return group & ~others


def is_in(seat: int, group: int) -> bool:
    return group & only(seat) != NOBODY


def those_with(number: int, by_seat: Ints) -> int:
    """The seats whose entry is this number."""
    group = NOBODY
    for seat in range(len(by_seat)):
        if by_seat[seat] == number:
            group = joined_by(group, seat)
    return group


def _without_first(group: int) -> int:
    """Subtracting 1 changes the lowest bit that is set, and none above it."""
    return group & (group - 1)


def has_several(group: int) -> bool:
    """This also serves vector kernels, for a group in each lane."""
    return _without_first(group) != NOBODY


def size_of(group: int) -> int:
    size = 0
    while group != NOBODY:
        group = _without_first(group)
        size += 1
    return size


def first_of(group: int) -> int:
    """The lowest seat of a group, which must not be empty."""
    seat = 0
    while not is_in(seat, group):
        seat += 1
    return seat


def anyone_of(dice: Dice, group: int) -> int:
    """One member, at random."""
    for _ in range(dice.pick(size_of(group))):
        group = _without_first(group)
    return first_of(group)


def members(group: int) -> list[int]:
    """The seats in order. It makes a list, so it is for narration only."""
    return [seat for seat in range(MAX_SEATS) if is_in(seat, group)]
