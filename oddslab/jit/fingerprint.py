"""Digests that tell when code has changed.

A function's machine code depends on its helpers and constants as well as on itself. We find those
by following every name that it uses, and every name that they use in turn.
"""

import dis
import hashlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import lru_cache, partial
from numbers import Number
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = ("numpy", "numba", "llvmlite", "math", "builtins", "typing", "collections")


@dataclass(frozen=True)
class Fingerprint:
    digest: str
    """Changes with the function's code, with any function that it can call, or with a constant
    that they read."""
    complete: bool
    """False if it uses something of numba's that we cannot see into, which could change unseen."""


def fingerprint_of(function: FunctionType) -> Fingerprint:
    walk = _Walk()
    walk.functions.append(function)
    digest = walk.finish()
    return Fingerprint(digest, walk.complete)


def functions_reached(function: FunctionType) -> list[FunctionType]:
    """The function, and every one that it can call, directly or not."""
    walk = _StrictWalk()
    walk.functions.append(function)
    walk.finish()
    return walk.functions


def identity_of(value: object) -> str:
    """The same in every process, until the value changes, or any code or data that it holds."""
    walk = _DeepWalk()
    walk.absorb(value)
    return walk.finish()


class _Walk:
    """Follows what compiled code can read."""

    def __init__(self) -> None:
        self.functions: list[FunctionType] = []
        self.complete = True
        self._digest = hashlib.sha256()

    def finish(self) -> str:
        # The list grows as the walk meets more functions.
        for function in self.functions:
            self.absorb((function.__code__, function.__defaults__, *self.values_used(function)))
        return self._digest.hexdigest()

    def values_used(self, function: FunctionType) -> Iterable[Any]:
        return _values_used(function)

    def absorb(self, value: Any) -> None:
        self._digest.update(self.describe(value).encode(errors="replace") + b"\0")

    def describe(self, value: Any) -> str:
        """Adds the value's parts to the digest, and returns a text for the rest of it."""
        if isinstance(value, FunctionType):
            if from_library(value.__module__ or ""):
                return f"{value.__module__}.{value.__qualname__}"
            if value not in self.functions:
                self.functions.append(value)
            return f"{value.__module__}.{value.__qualname__} {self.functions.index(value)}"
        if isinstance(getattr(value, "py_func", None), FunctionType):
            return self.describe(value.py_func)
        if isinstance(getattr(value, "_defn", None), FunctionType):
            # This is an intrinsic. The code that it writes is fixed by its definition.
            return fingerprint_of(value._defn).digest
        if callable(value) and type(value).__module__.startswith("numba."):
            self.complete = False
            return repr(value)
        if isinstance(value, CodeType):
            self.absorb(value.co_consts)
            return repr((value.co_code, value.co_names, value.co_varnames, value.co_argcount))
        if isinstance(value, tuple):
            for item in value:
                self.absorb(item)
            return f"{len(value)} {getattr(value, '_fields', '')}"
        if isinstance(value, frozenset | set):
            return repr(sorted(map(repr, value)))
        if isinstance(value, np.ndarray):
            self._digest.update(value.tobytes())
            return f"{value.dtype} {value.shape}"
        if isinstance(value, Number | str | bytes | range | np.generic | np.dtype | Enum | None):
            return repr(value)
        if isinstance(value, type):
            shape = list(value) if issubclass(value, Enum) else getattr(value, "_fields", "")
            return f"{value.__module__}.{value.__qualname__} {shape}"
        if isinstance(value, BuiltinFunctionType | np.ufunc):
            return value.__name__
        return type(value).__qualname__


class _StrictWalk(_Walk):
    """Slower, but it does not take `sheet.score` for a use of some global called `score`."""

    def values_used(self, function: FunctionType) -> Iterable[Any]:
        return _values_used(function, _globals_read(function.__code__))


class _DeepWalk(_Walk):
    """Follows what plain Python can read too. oddslab's own modules are taken as given."""

    def __init__(self) -> None:
        super().__init__()
        self._opened: dict[int, tuple[int, object]] = {}

    def values_used(self, function: FunctionType) -> Iterable[Any]:
        home = sys.modules.get(function.__module__)
        if home and home.__name__.startswith("oddslab.") and vars(home) is function.__globals__:
            return [cell.cell_contents for cell in function.__closure__ or ()]
        return (function.__kwdefaults__, *_values_used(function))

    def describe(self, value: Any) -> str:
        if id(value) in self._opened:
            return f"again {self._opened[id(value)][0]}"
        if (parts := _parts_of(value)) is not None:
            self._opened[id(value)] = len(self._opened), value
            self.absorb(parts)
        return super().describe(value)


def _parts_of(value: Any) -> tuple[Any, ...] | None:
    if isinstance(value, type):
        known = from_library(value.__module__) or value.__module__.startswith("oddslab.")
        return None if known or issubclass(value, Enum) else _attributes(value)
    if isinstance(value, Mapping):
        return tuple(value.items())
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if hasattr(value, "cache_info"):
        return (value.__wrapped__,)
    if isinstance(value, Enum | ModuleType) or from_library(type(value).__module__):
        return None
    if is_dataclass(value):
        return type(value), *(getattr(value, field.name) for field in fields(value))
    return (type(value), *_attributes(value)) if hasattr(value, "__dict__") else None


def _attributes(value: object) -> tuple[Any, ...]:
    return tuple(item for item in vars(value).items() if not item[0].startswith("__"))


def from_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


@lru_cache(maxsize=256)
def _globals_read(code: CodeType) -> frozenset[str]:
    own = (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    inner = (_globals_read(part) for part in code.co_consts if isinstance(part, CodeType))
    return frozenset(own).union(*inner)


def _values_used(function: FunctionType, only: frozenset[str] | None = None) -> Iterator[Any]:
    """Its globals and closure, and whatever it may take from a module among them."""
    names = list(dict.fromkeys(names_in(function.__code__)))
    read = names if only is None else [name for name in names if name in only]
    values = [function.__globals__[name] for name in read if name in function.__globals__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    opened = set()
    for value in values:
        if not isinstance(value, ModuleType):
            yield value
        elif value not in opened and not from_library(value.__name__):
            opened.add(value)
            values += [vars(value)[name] for name in names if name in vars(value)]


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that the code names, in its inner functions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
