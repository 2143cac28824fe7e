"""All that a function's machine code depends on, found by following the names that it uses."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = ("numpy", "numba", "llvmlite", "math", "builtins", "typing", "collections")


@dataclass(frozen=True)
class Reach:
    functions: tuple[FunctionType, ...]
    """The root, and every plain function that it can call."""
    digest: str
    """Changes when the code of any of them does, or a constant that they read."""


def reach_of(root: FunctionType) -> Reach:
    functions = [root]
    digest = hashlib.sha256()

    def absorb(value: Any) -> None:
        if isinstance(value, FunctionType):
            if not _from_library(value.__module__ or "") and value not in functions:
                functions.append(value)
            text = f"{value.__module__}.{value.__qualname__}"
        elif hasattr(value, "py_func"):
            return absorb(value.py_func)
        elif isinstance(value, CodeType):
            absorb(value.co_consts)
            text = repr((value.co_code, value.co_names, value.co_varnames, value.co_argcount))
        elif isinstance(value, tuple):
            for item in value:
                absorb(item)
            text = f"{len(value)} {getattr(value, '_fields', '')}"
        elif isinstance(value, frozenset):
            text = repr(sorted(map(repr, value)))
        elif isinstance(value, np.ndarray):
            digest.update(value.tobytes())
            text = f"{value.dtype} {value.shape}"
        elif isinstance(value, int | float | complex | str | bytes | np.generic | Enum | None):
            text = repr(value)
        elif isinstance(value, type):
            text = f"{value.__module__}.{value.__qualname__} {getattr(value, '_fields', '')}"
        else:
            text = type(value).__qualname__
        digest.update(text.encode(errors="replace") + b"\0")
        return None

    for function in functions:
        absorb(function.__code__)
        absorb(function.__defaults__)
        for value in _values_used(function):
            absorb(value)
    return Reach(tuple(functions), digest.hexdigest())


def _from_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _values_used(function: FunctionType) -> Iterator[Any]:
    names = list(dict.fromkeys(_names_in(function.__code__)))
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    opened = set()
    for value in values:
        if not isinstance(value, ModuleType):
            yield value
        elif value not in opened and not _from_library(value.__name__):
            opened.add(value)
            values += [vars(value)[name] for name in names if name in vars(value)]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
