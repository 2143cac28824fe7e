"""From the numbers that rounds left in their cells to a column of values for each gauge."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.model.game import Setup
from oddslab.model.metrics import Gauge
from oddslab.rolling.stack import Ints

Column = NDArray[Any]

_LONGEST_LOOKUP = 2**16
_MOST_REMEMBERED = 2**14


class Columns:
    """A metric's value is worked out in Python, so that is done once for each different number."""

    def __init__(self, setup: Setup, gauges: Sequence[Gauge]) -> None:
        self._gauges = gauges
        as_written = [metric for metric in setup.game.metrics if not metric.value]
        self.kinds = [np.int64 if gauge.metric in as_written else np.float64 for gauge in gauges]
        """They depend on the game alone, and never on what the rounds happened to be."""
        self._copied: dict[int, int] = {}
        """By gauge, the place of the cell that holds its very value."""
        self._looked_up: dict[int, list[int]] = {}
        """By the place of a cell, the other gauges that read it."""
        for number, gauge in enumerate(gauges):
            place = setup.cells.index(gauge.cell)
            if self.kinds[number] is np.int64:
                self._copied[number] = place
            else:
                self._looked_up.setdefault(place, []).append(number)
        self._known: dict[tuple[int, int], list[float]] = {}

    def empty(self, rounds: int) -> list[Column]:
        """They share one block of memory, which the system supplies faster than several."""
        block = np.empty((len(self.kinds), rounds))
        return [column.view(kind) for column, kind in zip(block, self.kinds, strict=True)]

    def read(self, dealt: Ints) -> list[Column]:
        columns = self.empty(len(dealt))
        self.fill(columns, dealt)
        return columns

    def fill(self, columns: Sequence[Column], dealt: Ints) -> None:
        for number, place in self._copied.items():
            columns[number][:] = dealt[:, place]
        for place, readers in self._looked_up.items():
            seen, slots, places = _distinct(np.ascontiguousarray(dealt[:, place]))
            tables = np.zeros((len(readers), slots[-1] + 1))
            tables.T[slots] = [self._values(place, number) for number in seen.tolist()]
            for number, table in zip(readers, tables, strict=True):
                # In its default mode, `take` would write everything twice.
                table.take(places, out=columns[number], mode="clip")

    def _values(self, place: int, number: int) -> list[float]:
        if (values := self._known.get((place, number))) is None:
            values = [float(self._gauges[g].value(number)) for g in self._looked_up[place]]
            if len(self._known) < _MOST_REMEMBERED:
                self._known[place, number] = values
        return values


def _distinct(numbers: Ints) -> tuple[Ints, Ints, Ints]:
    """The different numbers, a slot in a table for each of those, and the slot of each number."""
    low, high = int(numbers.min()), int(numbers.max())
    if high - low < _LONGEST_LOOKUP:
        places = numbers - low if low else numbers
        slots = np.flatnonzero(np.bincount(places))
        return slots + low, slots, places
    seen, places = np.unique(numbers, return_inverse=True)
    return seen, np.arange(len(seen)), places
