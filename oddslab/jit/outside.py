"""Finds where a user's function depends on more than its arguments.

numba gives `random` a generator of its own, which no seed of ours reaches, and it freezes outer
variables. The code is read and not run, so a branch that is seldom taken hides nothing.
"""

import dis
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

from oddslab.base.words import quoted
from oddslab.jit.fingerprint import functions_reached, identity_of, names_in

_CHANCE = ("random", "_random", "numpy.random", "secrets", "uuid", "time", "datetime")


def outside_influence(function: FunctionType) -> str:
    """The first in it or its helpers, as in "line 3 of 'bonus' uses np.random", or ""."""
    for reached in functions_reached(function):
        cells = zip(reached.__code__.co_freevars, reached.__closure__ or (), strict=True)
        outer = {name: cell.cell_contents for name, cell in cells}
        for line, action, path in _outer_names(reached.__code__, frozenset(outer)):
            scope = outer if action.endswith("DEREF") else reached.__globals__
            place = f"line {line} of {quoted(reached.__name__)}"
            if action.startswith("STORE"):
                return f"{place} changes the outer variable {path[0]}"
            if _leads_to_chance(scope.get(path[0]), path[1:]):
                return f"{place} uses {'.'.join(path)}"
    return ""


def outer_values(function: FunctionType) -> dict[str, str]:
    """A digest of each outer value that it or its helpers read, so that a change can be named."""
    found = {}
    for reached in functions_reached(function):
        code = reached.__code__
        cells = zip(code.co_freevars, reached.__closure__ or (), strict=True)
        outer = {name: cell.cell_contents for name, cell in cells}
        read = {path[0] for _, _, path in _outer_names(code, frozenset(outer))}
        values = {name: reached.__globals__.get(name) for name in read} | outer
        parameters = reversed(code.co_varnames[: code.co_argcount])
        values |= zip(parameters, reversed(reached.__defaults__ or ()), strict=False)
        for name, value in (values | (reached.__kwdefaults__ or {})).items():
            is_scope = isinstance(value, ModuleType | FunctionType)
            held = [vars(value).get(used) for used in names_in(code)] if is_scope else value
            found[f"{quoted(name)}, which outlives a call of {quoted(code.co_name)}"] = held
    return {name: identity_of(value) for name, value in found.items()}


def attributes_in(code: CodeType) -> Iterator[str]:
    """The attributes that the code reads of anything but a global, such as a module."""
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and before.opname != "LOAD_GLOBAL":
            yield step.argval
    for inner in _inner_code(code):
        yield from attributes_in(inner)


@lru_cache(maxsize=256)
def _outer_names(code: CodeType, outer: frozenset[str]) -> list[tuple[Any, str, list[str]]]:
    """Each use of a global or an `outer` name: its line, its action, and its dotted path."""
    uses: list[tuple[Any, str, list[str]]] = []
    path: list[str] = []
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            path.append(step.argval)
        elif step.opname != "EXTENDED_ARG":
            path = [step.argval]
            if step.opname.endswith("_GLOBAL") or ("DEREF" in step.opname and path[0] in outer):
                uses.append((step.positions and step.positions.lineno, step.opname, path))
    for inner in _inner_code(code):
        uses += _outer_names(inner, outer.intersection(inner.co_freevars))
    return uses


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


def _leads_to_chance(value: Any, attributes: list[str]) -> bool:
    if isinstance(value, ModuleType):
        if _is_chance(value.__name__):
            return True
        return bool(attributes) and _leads_to_chance(
            getattr(value, attributes[0], None), attributes[1:]
        )
    # `random.random` and the like are methods of a hidden generator.
    owner = getattr(value, "__self__", value)
    return _is_chance(type(owner).__module__) or _is_chance(getattr(value, "__module__", ""))


def _is_chance(module: str | None) -> bool:
    return any(f"{module}.".startswith(f"{source}.") for source in _CHANCE)
