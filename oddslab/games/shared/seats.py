"""Who sits where, and whose turn it is. Seats count from 0."""

from collections.abc import Iterable

import numpy as np

from oddslab.exact.distribution import Number
from oddslab.model.metrics import Key
from oddslab.model.settings import Whole
from oddslab.rolling.dice import MAX_SEATS, Dice
from oddslab.rolling.stack import Ints


def players(default: int, fewest: int = 2, most: int = MAX_SEATS) -> Whole:
    return Whole("players", default, "How many play", fewest, most)


def left_of(seat: int, seats: int) -> int:
    return seat + 1 if seat + 1 < seats else 0


def right_of(seat: int, seats: int) -> int:
    return seat - 1 if seat > 0 else seats - 1


def next_in(seat: int, stock: Ints) -> int:
    """The next seat to the left that still has something: markers, lives, money."""
    seat = left_of(seat, len(stock))
    while stock[seat] == 0:
        seat = left_of(seat, len(stock))
    return seat


def anyone_but(dice: Dice, seat: int, seats: int) -> int:
    other = dice.pick(seats - 1)
    return other if other < seat else other + 1


def for_seats(values: Iterable[object]) -> Ints:
    """One number for each seat, as a table holds them."""
    return np.array(list(values), np.int64)


def by_seat(metric: str, values: Iterable[Number]) -> dict[Key, Number]:
    """A solver's answers for one metric."""
    return {(metric, str(seat)): value for seat, value in enumerate(values, 1)}
