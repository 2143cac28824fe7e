"""Giving each different row of whole numbers a place of its own, through a hash table."""

from typing import Any

import numpy as np

from oddslab.exact.machine.graph import compiled_if_worthwhile
from oddslab.rolling.stack import Ints

_EMPTY = -1


class Numbering:
    def __init__(self, columns: int) -> None:
        self.size = 0
        self._rows = np.empty((16, columns), np.int64)
        self._slots = np.full(32, _EMPTY, np.int32)
        self._factors = np.random.SFC64(0).random_raw(columns) | np.uint64(1)

    @property
    def rows(self) -> Ints:
        """In the order in which they were first seen."""
        return self._rows[: self.size]

    def places(self, rows: Ints) -> Ints:
        if self.size + len(rows) > len(self._rows):
            known, room = self.rows, 1 << (self.size + len(rows)).bit_length()
            self._rows, self.size = np.empty((room, rows.shape[1]), np.int64), 0
            self._slots = np.full(2 * room, _EMPTY, np.int32)
            self._find(known)
        return self._find(rows)

    def _find(self, rows: Ints) -> Ints:
        find = compiled_if_worthwhile(_find, len(rows))
        hashes = rows.view(np.uint64) @ self._factors
        # Mixing the halves keeps rows that lie on a regular grid from piling up in a few slots.
        hashes = (hashes ^ (hashes >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        found: Ints = (hashes >> np.uint64(65 - len(self._slots).bit_length())).astype(np.int64)
        self.size = int(find(self._slots, self._rows, self.size, rows, found))
        return found


def _find(slots: Any, known: Any, size: int, rows: Any, found: Any) -> int:
    """`found` comes with each row's first slot to try, and is left with its place in `known`."""
    for row in range(len(rows)):
        slot = found[row]
        while slots[slot] != _EMPTY and not _same(known[slots[slot]], rows[row]):
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] == _EMPTY:
            for column in range(rows.shape[1]):
                known[size, column] = rows[row, column]
            slots[slot] = size
            size += 1
        found[row] = slots[slot]
    return size


def _same(a: Any, b: Any) -> bool:
    for column in range(len(a)):
        if a[column] != b[column]:
            return False
    return True
