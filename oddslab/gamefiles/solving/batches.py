"""Carrying out a step for a whole batch of states at once, in NumPy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from oddslab.gamefiles.expressions import MAX_VALUE
from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.builder import MEANINGS
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.steps import ACTIVE, Program, Step, too_long

_ROOM = 2**62
_FUNCTIONS: dict[int, Any] = {
    op.ADD: np.add,
    op.SUBTRACT: np.subtract,
    op.MULTIPLY: np.multiply,
    op.DIVIDE: np.floor_divide,
    op.LEAST: np.minimum,
    op.MOST: np.maximum,
    op.DIVISOR: np.gcd,
    op.SELECT: np.where,
}


class Failed(Exception):
    def __init__(self, failure: Failure, number: int, values: Mapping[int, int]) -> None:
        """`values` are those of the state in which it happened."""
        self.failure, self.number, self.values = failure, number, values


class Count(NamedTuple):
    counter: int
    rows: Any
    amounts: Any


class Batch(dict[int, Any]):
    """Each register's value: an array with a row for each state, or one number for them all."""

    def __init__(self, program: Program, size: int, columns: Mapping[int, Any]) -> None:
        super().__init__(columns)
        self[ACTIVE] = 1
        self._initial, self.size = program.initial, size
        self._largest: dict[int, int] = {}
        self.counts: list[Count] = []
        self.notes: list[object] = []
        """What the notes were about that applied to some row."""
        self.operations = 0

    def __missing__(self, register: int) -> Any:
        number = self._initial[register]
        return number if abs(number) < _ROOM else np.full(self.size, number, object)

    def column(self, register: int) -> Any:
        value = self[register]
        return value if isinstance(value, np.ndarray) else np.full(self.size, value)

    def run(self, step: Step, counting: bool) -> None:
        before = {register: self[register] for register in step.live}
        at = 0
        while at < len(step.operations):
            code, to, inputs, detail = step.operations[at]
            values = [self[register] for register in inputs]
            if code in op.ARITHMETIC:
                self[to] = self._arithmetic(code, to, inputs, values)
            elif code in MEANINGS or code in (op.STORE, op.LOOK_UP):
                self[to] = self._value(code, to, values, detail)
                self._largest.pop(to, None)
            elif code == op.COUNT:
                if counting and len(rows := self._rows(values[1] == values[2])):
                    self.counts.append(Count(to, rows, self.column(inputs[0])[rows]))
            elif code == op.LIMIT:
                if self._size_of(inputs[1]) > MAX_VALUE:
                    self._fail(
                        (abs(values[1]) > MAX_VALUE) & values[0], too_long(detail), 0, before
                    )
            elif code == op.FAIL:
                if counting or not detail.counter:
                    self._fail(values[0], detail, values[1], before)
            elif _any(values[0]):
                if code == op.REPEAT:
                    at -= detail + 1
                else:
                    self.notes.append(detail[0])
            at += 1
            self.operations += 1

    def _rows(self, mask: Any) -> Any:
        return np.flatnonzero(mask) if np.ndim(mask) else np.arange(self.size * bool(mask))

    def _fail(self, mask: Any, failure: Failure, number: Any, state: Mapping[int, Any]) -> None:
        if _any(mask):
            row = self._rows(mask)[0]
            values = {register: _at(value, row) for register, value in state.items()}
            raise Failed(failure, _at(number, row), values)

    def _value(self, code: int, to: int, values: list[Any], lookup: Any) -> Any:
        if code == op.STORE:
            code, values = op.SELECT, [values[1], values[0], self[to]]
        if code == op.LOOK_UP:
            found = lookup(*values[:-1])
            return found if len(found) == self.size else int(found[0])
        if code == op.SELECT and not isinstance(values[0], np.ndarray):
            return values[1] if values[0] else values[2]
        if code in _FUNCTIONS and any(isinstance(value, np.ndarray) for value in values):
            return _FUNCTIONS[code](*values)
        return MEANINGS[code](*values)

    def _size_of(self, register: int) -> int:
        """No row's value is further from 0 than this."""
        if register not in self._largest:
            value = self[register]
            ends = (value.min(), value.max()) if isinstance(value, np.ndarray) else (value,)
            self._largest[register] = max(abs(int(end)) for end in ends)
        return self._largest[register]

    def _arithmetic(self, code: int, to: int, inputs: tuple[int, ...], values: list[Any]) -> Any:
        """Where 64 bits might not be enough, it is done in Python's own integers."""
        a, b = self._size_of(inputs[0]), self._size_of(inputs[1])
        self._largest[to] = largest = a * b if code == op.MULTIPLY else a + b
        arrays = [value for value in values[:2] if isinstance(value, np.ndarray)]
        if largest < _ROOM and not arrays:
            return MEANINGS[code](*values)
        if largest < _ROOM and all(array.dtype != object for array in arrays):
            return _FUNCTIONS[code](*values[:2], dtype=np.int64)
        return _FUNCTIONS[code](*(self.column(r).astype(object) + 0 for r in inputs[:2]))


def _any(mask: Any) -> bool:
    return bool(mask.any() if isinstance(mask, np.ndarray) else mask)


def _at(value: Any, row: int) -> int:
    return int(value[row] if isinstance(value, np.ndarray) else value)
