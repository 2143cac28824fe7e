"""Users' strategy functions, compiled into one that rules can call.

The rules offer all the facts of a decision as one tuple, while each strategy names only those that
it wants. Compiled code cannot index a list of functions, so we build a chain of them instead: each
link calls its own strategy if the number is its own, and otherwise asks the next link.
"""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

import numba
from numba import types
from numba.extending import intrinsic

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.jit.compiling import kernel, why_not_compiled
from oddslab.jit.fingerprint import fingerprint_of
from oddslab.jit.options import NO_ALLOCATION
from oddslab.jit.outside import outside_influence

_choosers: dict[tuple[object, ...], Any] = {}
made_from: dict[int, tuple[Sequence[Any], tuple[str, ...]]] = {}
"""The arguments of `chooser`, by the id of what it returned, so that a worker can make its own."""


def chooser(functions: Sequence[Any], facts: tuple[str, ...]) -> Any:
    """`choose(which, facts)`, which calls that function with the facts that it names."""
    key = facts, *(fingerprint_of(function).digest for function in functions)
    if key not in _choosers:
        choose = numba.njit(**NO_ALLOCATION)(lambda which, known: 0.0)
        for number, function in enumerate(functions):
            places = [facts.index(name) for name in signature(function).parameters]
            choose = _either(number, _compiled(function, len(places)), _taking(places), choose)
        _choosers[key] = choose
    made_from[id(_choosers[key])] = functions, facts
    return _choosers[key]


def _compiled(function: Any, arguments: int) -> Any:
    name = quoted(function.__name__)
    if influence := outside_influence(function):
        raise InputError(
            f"The strategy {name} could not be repeated from a seed: {influence}. "
            "Make it answer from its parameters alone."
        )
    compiled = kernel(function)
    kinds = (types.int64,) * arguments
    try:
        compiled.compile(kinds)
    except Exception as error:
        raise InputError(
            f"The strategy {name} cannot be compiled: {why_not_compiled(error)}. "
            "Keep to numbers, comparisons, loops and plain functions."
        ) from None
    returns = compiled.overloads[kinds].signature.return_type
    if not isinstance(returns, types.Boolean | types.Integer | types.Float):
        raise InputError(f"The strategy {name} must return True, False or a number on every path.")
    return compiled


def _taking(places: Sequence[int]) -> Any:
    """A compiled function that picks these places out of a tuple."""

    @intrinsic
    def take(typing: Any, known: Any) -> Any:
        taken = types.Tuple([types.int64] * len(places))

        def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
            parts = [
                context.cast(builder, builder.extract_value(values[0], p), known[p], types.int64)
                for p in places
            ]
            return context.make_tuple(builder, taken, parts)

        return taken(known), build

    return take


def _either(number: int, function: Any, take: Any, otherwise: Any) -> Callable[..., float]:
    """One link of the chain. Multiplying by 1.0 gives every strategy's answer the same type."""

    def choose(which: int, known: Any) -> Any:
        return 1.0 * function(*take(known)) if which == number else otherwise(which, known)

    compiled: Callable[..., float] = numba.njit(**NO_ALLOCATION)(choose)
    return compiled
