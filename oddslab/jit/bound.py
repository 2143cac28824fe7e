"""A user's function together with the values that it holds, as they stood at one moment.

numba would compile those values in, so that each new one cost a compilation. It is given a template
instead: a copy of the function with `Passed` in the place of each value that can be an argument.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

from oddslab.jit.fingerprint import functions_reached, names_in

_NUMBERS = frozenset(map(np.dtype, "?bBhHiIlLqQfd"))


class Passed:
    """In a template, this class stands for a value that will come as an argument."""


@dataclass(frozen=True, eq=False)
class Bound:
    function: FunctionType
    wanted: Mapping[str, str]
    """The fact that each parameter without a value is given."""
    values: Mapping[str, Any]
    """By the name of a parameter, a variable of its closure, or a global. See `kept`."""
    pinned: frozenset[str]
    """The names to which a `functools.partial` gave their values."""

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, **facts: Any) -> Any:
        """The function's answer in plain Python."""
        given = {**self.values, **{name: facts[fact] for name, fact in self.wanted.items()}}
        names, by_place = parameters_of(self.function), self.function.__code__.co_argcount
        keywords = {name: given[name] for name in names[by_place:]}
        return self._plain(*(given[name] for name in names[:by_place]), **keywords)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bound) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def with_value(self, name: str, value: Any) -> "Bound":
        return replace(self, values={**self.values, name: kept(value)})

    def shares(self, name: str) -> bool:
        """Whether a function that it calls reads this outer variable too, past `with_value`."""
        helpers = [one.__code__ for one in functions_reached(self._holding(self.values))[1:]]
        outer = name not in parameters_of(self.function)
        return outer and any(name in (*code.co_freevars, *names_in(code)) for code in helpers)

    def template(self, passing: bool = True) -> FunctionType:
        """Every parameter has a default here. Without `passing`, all the values stay in it."""
        code = self.function.__code__
        # numba reads an inner function's globals later, where no argument can stand in for them.
        inner = {n for part in code.co_consts if isinstance(part, CodeType) for n in names_in(part)}
        inner -= {*code.co_freevars, *parameters_of(self.function)}
        values = dict.fromkeys(self.wanted, Passed) | {
            name: Passed if passing and can_pass(value) and name not in inner else value
            for name, value in self.values.items()
        }
        template = self._holding(values)
        template.__defaults__ = tuple(values[name] for name in parameters_of(template))
        vars(template)["is_template"] = True
        return template

    @cached_property
    def _plain(self) -> FunctionType:
        return self._holding(self.values)

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return self.function, *((name, _exactly(value)) for name, value in self.values.items())

    def _holding(self, values: Mapping[str, Any]) -> FunctionType:
        """A copy is in no module, so a worker is sent its code, and not just its name."""
        code, scope = self.function.__code__, self.function.__globals__
        own = {*parameters_of(self.function), *code.co_freevars}
        names = {n: scope[n] for n in ("__name__", "__builtins__", *names_in(code)) if n in scope}
        names |= {name: value for name, value in values.items() if name not in own}
        cells = tuple(CellType(values[name]) for name in code.co_freevars)
        return FunctionType(code, names, self.name, None, cells)


def parameters_of(function: FunctionType) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def outer_arguments(template: FunctionType) -> list[str]:
    """The outer variables that it takes as arguments, after its own parameters."""
    code, scope = template.__code__, template.__globals__
    cells = zip(code.co_freevars, template.__closure__ or (), strict=True)
    closed = [name for name, cell in cells if cell.cell_contents is Passed]
    return closed + [name for name in code.co_names if scope.get(name) is Passed]


def kept(value: Any) -> Any:
    """A copy that no later change can reach. A list becomes a tuple, which numba can read."""
    if type(value) is np.ndarray:
        copy = value.copy()
        copy.flags.writeable = False
        return copy
    if type(value) is list and set(map(type, value)) == {int, float}:
        # Only a tuple of one type can be indexed by a variable.
        return tuple(float(part) if abs(part) <= 2**53 else part for part in value)
    if type(value) in (list, tuple):
        return tuple(map(kept, value))
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(kept, value))
    return value


def can_pass(value: Any) -> bool:
    """True of numbers, of arrays of numbers, and of tuples of such values."""
    if isinstance(value, tuple):
        return all(map(can_pass, value))
    if isinstance(value, np.generic) or (type(value) is np.ndarray and value.ndim):
        return value.dtype in _NUMBERS
    return type(value) in (bool, float) or (type(value) is int and abs(value) < 2**63)


def _exactly(value: Any) -> Any:
    """A key that tells 1 from 1.0 and True, and can hold an array."""
    if isinstance(value, tuple):
        return tuple(map(_exactly, value))
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    return repr(value) if can_pass(value) or isinstance(value, str) else id(value)
