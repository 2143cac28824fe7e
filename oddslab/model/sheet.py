"""The table, which rules read, and the sheet, on which they write.

Compiled rules get NumPy records or named tuples. `PlainRules` gives the same rules ordinary Python
objects in their place.
"""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy as np

from oddslab.model.game import Setup
from oddslab.model.metrics import Cell
from oddslab.model.settings import Amount, Choice, Flag, Whole
from oddslab.rolling.dice import MAX_SEATS, Dice


def sheet_type(cells: Iterable[Cell]) -> np.dtype[Any]:
    """A record with room for MAX_SEATS, so that one kernel serves any number of players."""
    shapes = {cell.counter: () if cell.seat is None else (MAX_SEATS,) for cell in cells}
    return np.dtype([(name, np.int64, shape) for name, shape in shapes.items()], align=True)


def places_on_sheet(cells: tuple[Cell, ...]) -> list[int]:
    """Where each cell lies when the record is read as a flat row of numbers."""
    fields: Any = sheet_type(cells).fields
    return [fields[cell.counter][1] // 8 + (cell.seat or 0) for cell in cells]


def table_for(setup: Setup) -> Any:
    """The rules' second argument."""
    if setup.game.prepare:
        return setup.game.prepare(setup)
    kinds: dict[type, type] = {
        Whole: np.int64,
        Choice: np.int64,
        Amount: np.float64,
        Flag: np.bool_,
    }
    # The unused first field keeps the record from being empty in a game without settings.
    layout: list[tuple[str, type, tuple[int, ...]]] = [("_", np.int64, ())]
    layout += [(s.name, kinds[type(s)], (MAX_SEATS,) * s.per_seat) for s in setup.game.settings]
    table = np.zeros(1, np.dtype(layout, align=True))
    for setting in setup.game.settings:
        values = setup[setting.name] if setting.per_seat else [setup[setting.name]]
        if isinstance(setting, Choice):
            values = [setting.choices.index(value) for value in values]
        table[setting.name].reshape(-1)[: len(values)] = values
    return table[0]


class PlainRules:
    """A game's rules, run as ordinary Python."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._table = _as_plain(table_for(setup))

    def written(self, dice: Dice) -> dict[str, Any]:
        """One round, and the sheet as it left it."""
        cells = self._setup.cells
        blank = {c.counter: 0 if c.seat is None else np.zeros(MAX_SEATS, np.int64) for c in cells}
        sheet = SimpleNamespace(**blank)
        self._setup.game.rules(dice, self._table, sheet)
        return vars(sheet)

    def play(self, dice: Dice) -> dict[Cell, int]:
        """One round, and what it left in each cell."""
        sheet = self.written(dice)
        return {
            cell: int(sheet[cell.counter] if cell.seat is None else sheet[cell.counter][cell.seat])
            for cell in self._setup.cells
        }


def _as_plain(table: Any) -> Any:
    """The table for plain Python. Small integers are widened to 64 bits, as compiled arithmetic
    would do by itself, because NumPy's would let them wrap."""
    if isinstance(table, np.void):
        return SimpleNamespace(**{name: table[name] for name in table.dtype.names or ()})
    if isinstance(table, np.ndarray) and table.dtype.kind == "i":
        return table.astype(np.int64, copy=False)
    if isinstance(table, tuple) and hasattr(table, "_fields"):
        return type(table)(*map(_as_plain, table))
    return table
