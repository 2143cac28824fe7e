"""The sheet that a step gets while its states are listed.

One state can be reached with many different sheets, so the listing cannot know what is on it. This
sheet notes what the step adds or writes, and stops the step if it tries to find out more.
"""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

from oddslab.model.metrics import Cell
from oddslab.rolling.dice import MAX_SEATS


class Slip(Exception):
    """What a step does wrong, and the fix: "reads sheet.turns", "Keep it in `state`"."""


class Entry(NamedTuple):
    cell: Cell
    number: int
    is_written: bool
    """False if it is added."""


Entries = dict[Cell, Entry]


class _Unknown:
    """What a cell held as the step began, plus what the step has added."""

    __array_ufunc__ = None

    def __init__(self, cell: Cell, added: Any) -> None:
        self.cell, self.added = cell, added

    def __add__(self, more: Any) -> "_Unknown":
        return _Unknown(self.cell, self.added + self._plain(more))

    __radd__ = __add__

    def __sub__(self, less: Any) -> "_Unknown":
        return _Unknown(self.cell, self.added - self._plain(less))

    def _plain(self, other: Any) -> Any:
        return other.refuse() if isinstance(other, _Unknown) else other

    def refuse(self, *_: Any) -> NoReturn:
        raise Slip(
            f"reads sheet.{self.cell.counter}, so its result depends on more than its state",
            "Keep that number in `state`, and only add to the sheet or write it once",
        )


# Any use but adding to it, or taking from it, would need its value.
_OPERATORS = "mul truediv floordiv mod divmod pow and or xor lshift rshift"
_OTHER_USES = "rsub bool int index float neg pos abs invert round trunc hash eq ne lt le gt ge"
for _use in (*_OPERATORS.split(), *map("r{}".format, _OPERATORS.split()), *_OTHER_USES.split()):
    setattr(_Unknown, f"__{_use}__", _Unknown.refuse)


def _read(entries: Entries, cell: Cell) -> Any:
    entry = entries.get(cell)
    if entry is None:
        return _Unknown(cell, 0)
    return entry.number if entry.is_written else _Unknown(cell, entry.number)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Real | np.bool_) and float(value).is_integer()


def _write(entries: Entries, cell: Cell, value: Any) -> None:
    is_written = type(value) is not _Unknown
    if not is_written:
        value = value.added if value.cell == cell else value.refuse()
    if type(value) is not int and not _is_whole(value):
        raise Slip(
            f"puts {value} in sheet.{cell.counter}, which holds one whole number",
            "Round it, or use smaller units",
        )
    if abs(value) >= 2**63:
        raise Slip(f"puts a number beyond ±9.2e18 in sheet.{cell.counter}", "Use larger units")
    entries[cell] = Entry(cell, int(value), is_written)


class _Row:
    """A counter that each seat has."""

    def __init__(self, entries: Entries, counter: str) -> None:
        self._entries, self._cells = entries, [Cell(counter, seat) for seat in range(MAX_SEATS)]

    def __len__(self) -> int:
        return MAX_SEATS

    def __getitem__(self, seats: Any) -> Any:
        if isinstance(seats, slice):
            return np.array([_read(self._entries, cell) for cell in self._cells[seats]], object)
        return _read(self._entries, self._cells[seats])

    def __setitem__(self, seats: Any, value: Any) -> None:
        if not isinstance(seats, slice):
            return _write(self._entries, self._cells[seats], value)
        cells = self._cells[seats]
        for cell, one in zip(cells, np.broadcast_to(value, len(cells)).tolist(), strict=True):
            _write(self._entries, cell, one)
        return None


def noting_sheet(cells: Sequence[Cell], entries: Entries) -> Any:
    """A sheet that keeps in `entries` what is done to it."""
    single = {cell.counter: cell for cell in cells if cell.seat is None}
    rows = {cell.counter: _Row(entries, cell.counter) for cell in cells if cell.seat is not None}

    def cell_for(name: str) -> Cell:
        if name in rows:
            raise Slip(f"writes all of sheet.{name}", f"Write one seat's, as in sheet.{name}[seat]")
        if name not in single:
            raise Slip(f"uses sheet.{name}, which is no metric", "Declare it, or mend the spelling")
        return single[name]

    class Sheet:
        def __getattr__(self, name: str) -> Any:
            return _read(entries, cell_for(name))

        def __setattr__(self, name: str, value: Any) -> None:
            _write(entries, cell_for(name), value)

    sheet = Sheet()
    vars(sheet).update(rows)
    return sheet
