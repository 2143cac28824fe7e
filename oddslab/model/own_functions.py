"""Reading a user's strategy function with its values, and writing it for the `strategy` column."""

import dis
import hashlib
from collections.abc import Collection, Iterator
from enum import Enum
from functools import partial
from inspect import Parameter, signature
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import listing, quoted
from oddslab.jit.bound import Bound, can_pass, kept, parameters_of

_MOST_WRITTEN = 12
"""A value with more numbers than this is written as its size and a digest."""


def read_function(given: Any, facts: Collection[str], game_id: str) -> Bound:
    """Its values are taken now, so that a later change to them cannot reach a run under way."""
    if isinstance(given, Bound):
        return given
    by_place: tuple[Any, ...] = ()
    by_name: dict[str, Any] = {}
    while isinstance(given, partial):
        given, by_place, by_name = given.func, given.args + by_place, given.keywords | by_name
    function = getattr(given, "py_func", given)
    if not isinstance(function, FunctionType):
        raise InputError(
            "A strategy of your own must be a plain function, made by def or lambda, "
            "or a functools.partial of one."
        )
    name, declared = quoted(function.__name__), signature(function, follow_wrapped=False)
    try:
        pinned = declared.bind_partial(*by_place, **by_name).arguments
    except TypeError as error:
        raise InputError(f"The partial does not fit {name}: {error}. Mend its arguments.") from None
    # A decorator's wrapper is given what the function that it wraps asks for.
    asked = signature(function).parameters
    asked = asked if len(asked) == len(declared.parameters) else declared.parameters
    wanted, values = {}, {}
    for (key, parameter), fact in zip(declared.parameters.items(), asked, strict=True):
        starred = key not in parameters_of(function)
        # A fact is given in place of its parameter's default, as it would be in any call.
        if not starred and fact in facts and key not in pinned:
            wanted[key] = fact
            continue
        values[key] = pinned.get(key, parameter.default)
        if starred or values[key] is Parameter.empty:
            raise InputError(
                f"The strategy {name} asks for {quoted(parameter)}, but in {game_id} its "
                f"parameters must be among {listing(facts)}, or else have a default."
            )
        check_value(function.__name__, key, values[key])
    values = {key: kept(value) for key, value in (values | _outer_values(function)).items()}
    return Bound(function, wanted, values, frozenset(pinned))


def check_value(strategy: str, name: str, value: Any) -> None:
    if not _is_data(kept(value)) and not _function_in(value):
        what = "too large" if type(value) is int else f"of the type {type(value).__name__}"
        raise InputError(
            f"In the strategy {quoted(strategy)}, {name} is {what}, which compiled code cannot "
            "take. Give a number, text, a plain function, or a list or NumPy array of numbers."
        )


def _is_data(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_data, value))
    return can_pass(value) or isinstance(value, str | Enum | None)


def _function_in(value: Any) -> FunctionType | None:
    function = getattr(value, "py_func", value)
    return function if isinstance(function, FunctionType) else None


def _outer_values(function: FunctionType) -> dict[str, Any]:
    """A lambda's globals count too, since a loop at the top of a notebook sets a global."""
    code, scope, values = function.__code__, function.__globals__, {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:
            raise InputError(
                f"{quoted(function.__name__)} uses {name}, which has no value yet. Set it first."
            ) from None
    if code.co_name == "<lambda>":
        values |= {n: scope[n] for n in _globals_in(code) if _is_data(kept(scope.get(n, ...)))}
    return values


def _globals_in(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_in(step.argval)


def write_values(bound: Bound) -> str:
    """As "(limit=20,bold=True)", or "" if there are none. Spaces would read as the next seat."""
    return _write_all(bound.values, (bound.function,))


def write_value(value: Any, within: tuple[FunctionType, ...] = ()) -> str:
    if function := _function_in(value):
        values = {} if function in within else _outer_values(function)
        return function.__name__.strip("<>") + _write_all(values, (*within, function))
    if isinstance(value, np.ndarray) and value.size > _MOST_WRITTEN:
        return _digested("x".join(map(str, value.shape)), value.tobytes())
    if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim):
        text = ",".join(write_value(part, within) for part in value)
        long = text.count(",") >= _MOST_WRITTEN
        return _digested(str(len(value)), text.encode()) if long else f"[{text}]"
    if isinstance(value, str):
        return repr(str(value)).replace(" ", r"\x20")
    if _is_data(value) or isinstance(value, int | np.generic | np.ndarray):
        return str(value)
    return str(getattr(value, "__name__", type(value).__name__))


def _write_all(values: Any, within: tuple[FunctionType, ...]) -> str:
    """A module, or a helper under its own name, is a part of the code and not a value."""
    texts = {n: write_value(v, within) for n, v in values.items() if not isinstance(v, ModuleType)}
    written = ",".join(f"{name}={text}" for name, text in texts.items() if text != name)
    return f"({written})" if written else ""


def _digested(size: str, contents: bytes) -> str:
    return f"[{size}#{hashlib.sha256(contents).hexdigest()[:8]}]"
