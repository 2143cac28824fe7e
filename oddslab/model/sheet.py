"""The table, which rules read, and the sheet, on which they write.

Compiled rules get NumPy records or named tuples. `PlainRules` gives the same rules ordinary Python
objects in their place.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.model.game import Setup, gauges_of
from oddslab.model.metrics import Bounds, Cell, Kind
from oddslab.model.settings import Amount, Choice, Flag, Whole
from oddslab.rolling.dice import MAX_SEATS, Dice
from oddslab.rolling.stack import PlainRow

_WHOLE = "whole numbers. Round it, or use smaller units"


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


@dataclass(frozen=True)
class Limits:
    """What the rules of a game that is not `trusted` may write. Every round is held to them."""

    game: str
    ranges: dict[Cell, Bounds]
    chances: frozenset[Cell]

    def check(self, cell: Cell, least: int, most: int) -> None:
        """For the least and the greatest number that some rounds left in the cell."""
        low, high = self.ranges.get(cell, (least, most))
        if least < low or most > high:
            fix = f"its low and high are {low} and {high}. Mend the rules, or widen those"
            raise self.slip(
                f"write {least if least < low else most} in sheet.{cell.counter}, but "
                + ("it is a chance. Write 0 or 1" if cell in self.chances else fix)
            )

    def check_cleared(self, sheets: Any) -> None:
        """A kernel clears every cell after a round, so whatever is left belongs to no seat."""
        for name in sheets.dtype.names if sheets.view(np.int64).any() else ():
            if sheets[name].any():
                raise self.slip(f"write sheet.{name} past the last seat. Count seats from 0")

    def slip(self, what: str) -> InputError:
        return InputError(f"The rules of {self.game} {what}.")


def limits_of(setup: Setup) -> Limits | None:
    if setup.game.trusted:
        return None
    # A metric with a `value` of its own has its range in values, and not in what is written.
    written = [g for m in setup.game.metrics if not m.value for g in gauges_of(m, setup)]
    ranges = {gauge.cell: gauge.bounds for gauge in written if gauge.bounds}
    chances = frozenset(gauge.cell for gauge in written if gauge.metric.kind is Kind.CHANCE)
    return Limits(setup.game.id, ranges, chances)


class PlainRules:
    """A game's rules, run as ordinary Python."""

    def __init__(self, setup: Setup, table: Any = None) -> None:
        self._setup, self._limits = setup, limits_of(setup)
        self._table = as_plain(table_for(setup) if table is None else table)

    def written(self, dice: Dice) -> dict[str, Any]:
        """One round, and the sheet as it left it."""
        per_seat = {cell.counter: cell.seat is not None for cell in self._setup.cells}
        sheet = SimpleNamespace(**{n: self._row() if row else 0 for n, row in per_seat.items()})
        self._setup.game.rules(dice, self._table, sheet)
        if self._limits:
            self._check(vars(sheet), per_seat, self._limits)
        return vars(sheet)

    def play(self, dice: Dice) -> dict[Cell, int]:
        """One round, and what it left in each cell."""
        return numbers_on(self.written(dice), self._setup.cells)

    def _row(self) -> Any:
        row = np.zeros(MAX_SEATS, np.int64)
        return row.view(_WholeRow) if self._limits else row

    def _check(self, sheet: dict[str, Any], per_seat: dict[str, bool], limits: Limits) -> None:
        for name, written in sheet.items():
            if name not in per_seat:
                slip = f"write sheet.{name}, which is no metric. Declare it, or mend the spelling"
            elif isinstance(written, np.ndarray | list | tuple) != per_seat[name]:
                slip = f"must write one number at a time in sheet.{name}{'[seat]' * per_seat[name]}"
            elif _has_fraction(written):
                slip = f"write {written} in sheet.{name}, which holds {_WHOLE}"
            elif per_seat[name] and np.count_nonzero(written[self._setup.seats :]):
                slip = f"write sheet.{name} past the last seat. Count seats from 0"
            else:
                continue
            raise limits.slip(slip)
        for cell, number in numbers_on(sheet, limits.ranges).items():
            limits.check(cell, number, number)


class _WholeRow(PlainRow):
    """A counter's row of seats. It refuses a fraction, which NumPy would cut."""

    def __setitem__(self, place: Any, value: Any) -> None:
        if _has_fraction(value) and not self.flags.owndata:
            raise InputError(f"The rules write {value} for a seat, but the sheet holds {_WHOLE}.")
        np.ndarray.__setitem__(self, place, value)


def _has_fraction(written: Any) -> bool:
    return not isinstance(written, (int, np.integer, _WholeRow)) and bool(np.mod(written, 1).any())


def numbers_on(sheet: dict[str, Any], cells: Iterable[Cell]) -> dict[Cell, int]:
    return {
        cell: int(sheet[cell.counter] if cell.seat is None else sheet[cell.counter][cell.seat])
        for cell in cells
    }


def as_plain(table: Any) -> Any:
    """The table for plain Python. Small integers are widened to 64 bits, as compiled arithmetic
    would do by itself, because NumPy's would let them wrap."""
    if isinstance(table, np.void):
        # A single setting is Python's own number, because NumPy's has arithmetic of its own.
        fields = {name: table[name] for name in table.dtype.names or ()}
        return SimpleNamespace(
            **{n: v.copy().view(PlainRow) if v.ndim else v.item() for n, v in fields.items()}
        )
    if isinstance(table, np.ndarray) and table.dtype.kind == "i":
        return table.astype(np.int64, copy=False)
    if isinstance(table, tuple) and hasattr(table, "_fields"):
        return type(table)(*map(as_plain, table))
    return table
