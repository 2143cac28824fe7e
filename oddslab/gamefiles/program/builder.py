"""Writing operations as ordinary Python arithmetic.

`a + b` on registers adds an operation and gives the register of its result, and on plain numbers is
simply worked out. `with code.when(condition):` narrows the mask of the effects inside it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from math import gcd
from typing import Any

from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.operations import Failure, Lookup, Operation, Place

MEANINGS: dict[int, Callable[..., int]] = {
    op.ADD: lambda a, b, mask: a + b,
    op.SUBTRACT: lambda a, b, mask: a - b,
    op.MULTIPLY: lambda a, b, mask: a * b,
    op.DIVIDE: lambda a, b, mask: a // b,
    op.LEAST: min,
    op.MOST: max,
    op.EQUAL: operator.eq,
    op.UNEQUAL: operator.ne,
    op.BELOW: operator.lt,
    op.AT_MOST: operator.le,
    op.BOTH: operator.and_,
    op.EITHER: operator.or_,
    op.UNLESS: lambda a, b: a & ~b,
    op.DIVISOR: gcd,
    op.SELECT: lambda mask, a, b: a if mask else b,
}
_COMPARISONS = (op.EQUAL, op.UNEQUAL, op.BELOW, op.AT_MOST)
_MOST_UNROLLED = 12


class Register:
    """A value that differs between rounds. `==` stays Python's, so use `Builder.equal`."""

    def __init__(self, code: Builder, number: int, is_mask: bool = False) -> None:
        self.code, self.number, self.is_mask = code, number, is_mask

    def __bool__(self) -> bool:
        raise TypeError("A register has no value until the program runs")

    def __add__(self, other: Value) -> Value:
        return self if _is(other, 0) else self.code.compute(op.ADD, self, other)

    def __sub__(self, other: Value) -> Value:
        return self if _is(other, 0) else self.code.compute(op.SUBTRACT, self, other)

    def __rsub__(self, other: int) -> Value:
        return self.code.compute(op.SUBTRACT, other, self)

    def __neg__(self) -> Value:
        return 0 - self

    def __mul__(self, other: Value) -> Value:
        if _is(other, 0) or _is(other, 1):
            return self if _is(other, 1) else 0
        return self.code.compute(op.MULTIPLY, self, other)

    def __floordiv__(self, other: Value) -> Value:
        """The divisor must not be 0 in any round, masked or not."""
        return self if _is(other, 1) else self.code.compute(op.DIVIDE, self, other)

    def __rfloordiv__(self, other: int) -> Value:
        return self.code.compute(op.DIVIDE, other, self)

    def __lt__(self, other: Value) -> Value:
        return self.code.compute(op.BELOW, self, other)

    def __le__(self, other: Value) -> Value:
        return self.code.compute(op.AT_MOST, self, other)

    def __gt__(self, other: Value) -> Value:
        return self.code.compute(op.BELOW, other, self)

    def __ge__(self, other: Value) -> Value:
        return self.code.compute(op.AT_MOST, other, self)

    def __and__(self, other: Value) -> Value:
        if _is(other, 0):
            return 0
        if other is self or (self.is_mask and _is(other, 1)):
            return self
        return self.code.compute(op.BOTH, self, other)

    def __or__(self, other: Value) -> Value:
        if self.is_mask and _is(other, 1):
            return 1
        return self if _is(other, 0) else self.code.compute(op.EITHER, self, other)

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__


Value = int | Register


def _is(value: Value, number: int) -> bool:
    return isinstance(value, int) and value == number


def never(mask: Value) -> bool:
    """True if it is known already that the mask is 0 in every round."""
    return _is(mask, 0)


def _is_mask(value: Value) -> bool:
    return value in (0, 1) if isinstance(value, int) else value.is_mask


class Builder:
    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.initial: list[int] = []
        self.constants: dict[int, int] = {}
        """The register of each."""
        self.variables: dict[str, Register] = {}
        self.mask: Value = 1
        self.place = Place((), "")
        self.read: set[int] = set()
        """The variables that have been read where they might not have been stored first."""
        self.stored: set[int] = set()
        """Those that have certainly been stored, in the rounds that the mask lets through."""
        self._versions: dict[int, int] = {}
        self._known: dict[tuple[Any, ...], Register] = {}

    def begin(self, mask: Value) -> list[Operation]:
        """Starts a fresh list of operations, which relies on no result of an earlier one."""
        self.operations, self.mask = [], mask
        self.read, self.stored, self._known = set(), set(), {}
        return self.operations

    def forget(self) -> None:
        """For when operations have been added by hand, which may have changed any variable."""
        self._known = {}

    def register(self, is_mask: bool = False, initial: int = 0) -> Register:
        self.initial.append(initial)
        return Register(self, len(self.initial) - 1, is_mask)

    def variable(self, name: str = "", initial: int = 0, is_mask: bool = False) -> Register:
        """The one of that name, or a new one if there is no name."""
        name = name or f"#{len(self.initial)}"
        if name not in self.variables:
            self.variables[name] = self.register(is_mask, initial)
            self._versions[self.variables[name].number] = 0
        return self.variables[name]

    def number(self, value: Value) -> int:
        if isinstance(value, Register):
            return value.number
        if value not in self.constants:
            self.constants[int(value)] = self.register(initial=int(value)).number
        return self.constants[value]

    def note_read(self, registers: Iterable[int]) -> None:
        self.read.update(r for r in registers if r in self._versions and r not in self.stored)

    def emit(self, code: int, to: Register | None, *inputs: Value, detail: object = None) -> None:
        numbers = tuple(map(self.number, inputs))
        if code != op.NOTE:
            self.note_read(numbers)
        self.operations.append(Operation(code, -1 if to is None else to.number, numbers, detail))

    def compute(self, code: int, *inputs: Value) -> Value:
        """What has been worked out already is not worked out again."""
        guard = (self.mask,) if code in op.ARITHMETIC else ()
        if all(isinstance(value, int) for value in inputs):
            return int(MEANINGS[code](*inputs, *guard))
        numbers = [self.number(value) for value in (*inputs, *guard)]
        key = (code, *((number, self._versions.get(number)) for number in numbers))
        if key not in self._known:
            of_masks = code in (op.BOTH, op.EITHER, op.UNLESS, op.SELECT)
            is_mask = code in _COMPARISONS or (of_masks and all(map(_is_mask, inputs)))
            self._known[key] = self.register(is_mask)
            self.emit(code, self._known[key], *inputs, *guard, detail=self.place)
        self.note_read(numbers)
        return self._known[key]

    def equal(self, a: Value, b: Value) -> Value:
        return self.compute(op.EQUAL, a, b)

    def truth(self, value: Value) -> Value:
        return value if _is_mask(value) else self.compute(op.UNEQUAL, value, 0)

    def unless(self, mask: Value, other: Value) -> Value:
        if never(mask) or _is(other, 1) or mask is other:
            return 0
        return mask if never(other) else self.compute(op.UNLESS, mask, other)

    def no(self, mask: Value) -> Value:
        return self.unless(1, mask)

    def any_of(self, masks: Iterable[Value]) -> Value:
        return reduce(operator.or_, masks, 0)

    def least(self, a: Value, b: Value) -> Value:
        return self.compute(op.LEAST, a, b)

    def most(self, a: Value, b: Value) -> Value:
        return self.compute(op.MOST, a, b)

    def select(self, mask: Value, a: Value, b: Value) -> Value:
        if isinstance(mask, int):
            return a if mask else b
        if _is(a, 1) and _is(b, 0):
            return mask
        return a if a == b else self.compute(op.SELECT, mask, a, b)

    def look_up(self, lookup: Lookup, *keys: Value) -> Value:
        if all(isinstance(key, int) for key in keys) or len(lookup.answers) == 1:
            return int(lookup(*(key if isinstance(key, int) else 0 for key in keys))[0])
        found = self.register()
        self.emit(op.LOOK_UP, found, *keys, self.mask, detail=lookup)
        return found

    def entry(self, values: Sequence[int], place: Value, first: int = 0) -> Value:
        """`values[place - first]`."""
        if len(set(values)) == 1:
            return values[0]
        if list(values) == list(range(values[0], values[0] + len(values))):
            return place + (values[0] - first)
        if len(values) > 4 and max(map(abs, values)) < 2**63:
            return self.look_up(Lookup.of_list(values, first), place)
        found: Value = values[0]
        for number, value in enumerate(values[1:], first + 1):
            found = self.select(self.equal(place, number), value, found)
        return found

    def steady(self, value: Value) -> Value:
        """The value as it is now, even if it is a variable that is stored later."""
        is_variable = isinstance(value, Register) and value.number in self._versions
        return self.compute(op.EITHER, value, 0) if is_variable else value

    def store(self, *changes: tuple[Register, Value]) -> None:
        """All the values are read before any variable changes."""
        if never(self.mask):
            return
        changes = tuple(change for change in changes if change[0] is not change[1])
        earlier = [variable for variable, _ in changes]
        values = [
            self.steady(value) if value in earlier[:place] else value
            for place, (_, value) in enumerate(changes)
        ]
        for variable, value in zip(earlier, values, strict=True):
            self.emit(op.STORE, variable, value, self.mask)
            self.stored.add(variable.number)
            self._versions[variable.number] += 1

    def fail(self, condition: Value, failure: Failure, number: Value = 0) -> None:
        if not never(mask := self.mask & condition):
            self.emit(op.FAIL, None, mask, number, detail=failure)

    @contextmanager
    def when(self, condition: Value = 1) -> Iterator[None]:
        mask, stored = self.mask, set(self.stored)
        self.mask = self.steady(mask & condition)
        yield
        self.mask, self.stored = mask, stored

    @contextmanager
    def case(self, condition: Value) -> Iterator[None]:
        """Like `when`, but what follows then concerns only the other rounds."""
        others = self.steady(self.unless(self.mask, condition))
        with self.when(condition):
            yield
        self.mask = others

    def loop(
        self,
        values: Sequence[Value],
        goes_on: Callable[[Sequence[Value]], Value],
        body: Callable[[Sequence[Value]], Sequence[Value]],
    ) -> list[Value]:
        """`while goes_on(values): values = body(values)`."""
        if never(self.mask) or never(first := goes_on(values)):
            return list(values)
        going, carried = self.variable(is_mask=True), [self.variable() for _ in values]
        self.store((going, first), *zip(carried, values, strict=True))
        # What was worked out from a variable before the loop may be out of date on the next pass.
        self._versions = {number: version + 1 for number, version in self._versions.items()}
        top = len(self.operations)
        with self.when(going):
            self.store(*zip(carried, body(carried), strict=True))
            self.store((going, goes_on(carried)))
        again = self.mask & going
        self.emit(op.REPEAT, None, again, detail=len(self.operations) - top)
        return list(carried)

    def times(
        self,
        count: Value,
        values: Sequence[Value],
        body: Callable[[Sequence[Value]], Sequence[Value]],
    ) -> list[Value]:
        """`for _ in range(count): values = body(values)`."""
        if isinstance(count, int) and count <= _MOST_UNROLLED:
            return list(reduce(lambda values, _: body(values), range(count), values))
        return self.loop(
            [count, *values], lambda now: now[0] > 0, lambda now: [now[0] - 1, *body(now[1:])]
        )[1:]
