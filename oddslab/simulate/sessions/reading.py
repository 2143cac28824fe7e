"""From the numbers that rules write to the amounts that a session adds up."""

from dataclasses import dataclass, field
from math import floor
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup
from oddslab.model.metrics import Metric, Value
from oddslab.rolling.stack import Ints

_LONGEST_LOOKUP = 2**16
_BLOCK = 256
"""Rounds that stay in the processor's cache while each of their columns is written."""


def _multiply(numbers: Any, factor: int, out: Ints) -> None:
    """NumPy is slow on rows as short as these, so this and the next two are compiled."""
    for first in range(0, len(numbers), _BLOCK):
        for column in range(numbers.shape[1]):
            for row in range(np.uint64(first), np.uint64(min(first + _BLOCK, len(numbers)))):
                out[row, column] = numbers[row, column] * factor


def _mark_seen(numbers: Any, low: int, seen: Any) -> None:
    for column in range(numbers.shape[1]):
        for row in range(len(numbers)):
            seen[np.uint64(numbers[row, column] - low)] = True


def _look_up(numbers: Any, low: int, values: Ints, out: Ints) -> None:
    for first in range(0, len(numbers), _BLOCK):
        for column in range(numbers.shape[1]):
            for row in range(np.uint64(first), np.uint64(min(first + _BLOCK, len(numbers)))):
                out[row, column] = values[np.uint64(numbers[row, column] - low)]


@dataclass(frozen=True, eq=False)
class Reading:
    """Turns what the rules wrote in some columns into a metric's value, as a whole number.

    That number is the value times `scale`, rounded down. One beyond `most` is refused, because
    a session's sum of them could overflow.
    """

    metric: Metric
    setup: Setup
    columns: slice
    scale: Value
    most: int
    limit: str
    """For that refusal: the limit that `most` stands for, and how to keep within it."""
    _known: dict[int, int] = field(default_factory=dict)

    def apply(self, rounds: Any, into: Ints | None = None) -> None:
        """Changes these rounds' columns in place, or writes them `into` the same ones there."""
        numbers, out = rounds[:, self.columns], (rounds if into is None else into)[:, self.columns]
        low, high = int(numbers.min()), int(numbers.max())
        # A metric's value is worked out in Python, so do it once for each different number.
        if self.metric.value is None and self.scale.denominator == 1:
            # Reading the largest number checks that they are all within `most`.
            self._read(max(low, high, key=abs))
            kernel_of(_multiply)(numbers, int(self.scale), out)
        elif high - low < _LONGEST_LOOKUP:
            # A number that no round gave may have no value, so it is never read.
            all_known = all(number in self._known for number in range(low, high + 1))
            seen, values = np.full(high - low + 1, all_known), np.zeros(high - low + 1, np.int64)
            if not all_known:
                kernel_of(_mark_seen)(numbers, low, seen)
            values[seen] = [self._read(place + low) for place in np.flatnonzero(seen).tolist()]
            kernel_of(_look_up)(numbers, low, values, out)
        else:
            seen, places = np.unique(numbers, return_inverse=True)
            values = np.array([self._read(number) for number in seen.tolist()], np.int64)
            out[:] = values[places].reshape(numbers.shape)

    def _read(self, number: int) -> int:
        if number not in self._known:
            value = self.metric.value(number, self.setup) if self.metric.value else number
            if not -self.most <= value * self.scale <= self.most:
                raise InputError(
                    f"One round of {self.setup.game.id} came to {float(value):,.6g} in its metric "
                    f"{self.metric.name}, which is past the limit of {self.limit}."
                )
            self._known[number] = floor(value * self.scale)
        return self._known[number]
