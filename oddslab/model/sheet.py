"""The sheet that rules write on, and the table that they read, in both of their forms."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy as np

from oddslab.model.game import Setup
from oddslab.model.metrics import Cell
from oddslab.model.settings import Amount, Choice, Flag, Whole
from oddslab.rolling.dice import MAX_SEATS, Dice


def sheet_type(cells: Iterable[Cell]) -> np.dtype[Any]:
    """A record with room for every seat, so that the number of players compiles nothing."""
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
        sheet = {c.counter: 0 if c.seat is None else np.zeros(MAX_SEATS, np.int64) for c in cells}
        page = SimpleNamespace(**sheet)
        self._setup.game.rules(dice, self._table, page)
        return vars(page)

    def play(self, dice: Dice) -> dict[Cell, int]:
        """One round, and what it left in each cell."""
        sheet = self.written(dice)
        return {
            cell: int(sheet[cell.counter] if cell.seat is None else sheet[cell.counter][cell.seat])
            for cell in self._setup.cells
        }


def _as_plain(table: Any) -> Any:
    """Compiled arithmetic widens small integers to 64 bits; NumPy's would let them wrap."""
    if isinstance(table, np.void):
        return SimpleNamespace(**{name: table[name] for name in table.dtype.names or ()})
    if isinstance(table, np.ndarray) and table.dtype.kind == "i":
        return table.astype(np.int64, copy=False)
    if isinstance(table, tuple) and hasattr(table, "_fields"):
        return type(table)(*map(_as_plain, table))
    return table
