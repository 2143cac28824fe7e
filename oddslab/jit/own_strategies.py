"""Users' strategy functions, compiled into one that rules can call.

The rules offer all the facts of a decision as one tuple, while each strategy names only those that
it wants. Compiled code cannot index a list of functions, so we build a chain of them instead: each
link calls its own strategy if the number is its own, and otherwise asks the next link. Strategies
that differ only in their values share a link.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import types

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.jit.arguments import Source, argument_kinds, as_words, kind_of, taking
from oddslab.jit.bound import Bound, Passed, outer_arguments, parameters_of
from oddslab.jit.compiling import kernel, why_not_compiled
from oddslab.jit.fingerprint import fingerprint_of
from oddslab.jit.options import NO_ALLOCATION
from oddslab.jit.outside import outside_influence
from oddslab.rolling.stack import Ints


@dataclass(frozen=True)
class Link:
    """All of a strategy that is compiled."""

    template: FunctionType = field(compare=False)
    digest: str
    sources: tuple[Source, ...]


_choosers: dict[tuple[Link, ...], Any] = {}
made_from: dict[int, tuple[Link, ...]] = {}
"""The argument of `chooser`, by the id of what it returned, so that a worker can make its own."""


def seat_strategies(
    seated: Sequence[Bound | None], facts: Mapping[str, int]
) -> tuple[Ints, Ints, Any]:
    """The fields of an `Own`. `facts` has the `Source` of each, by name."""
    found = {bound: _link_and_values(bound, facts) for bound in dict.fromkeys(seated) if bound}
    # They are sorted so that the same strategies in other seats need no new chain.
    links = sorted({link for link, _ in found.values()}, key=lambda x: (x.digest, str(x.sources)))
    which = [links.index(found[bound][0]) if bound else -1 for bound in seated]
    words = as_words([found[bound][1] if bound else () for bound in seated])
    return np.array(which, np.int64), words, chooser(tuple(links))


def chooser(links: tuple[Link, ...]) -> Any:
    """`choose(which, facts, words, seat)`, which calls the strategy of that link."""
    if links not in _choosers:
        choose = numba.njit(**NO_ALLOCATION)(lambda which, facts, words, seat: 0.0)
        for number, link in enumerate(links):
            choose = _either(number, _compiled(link), taking(link.sources), choose)
        _choosers.setdefault(links, choose)
    made_from[id(_choosers[links])] = links
    return _choosers[links]


def _link_and_values(bound: Bound, facts: Mapping[str, int]) -> tuple[Link, tuple[Any, ...]]:
    template = bound.template()
    if influence := outside_influence(template):
        raise InputError(
            f"The strategy {quoted(bound.name)} could not be repeated from a seed: {influence}. "
            "Make it answer from its parameters alone."
        )
    with suppress(InputError):
        return _from_template(template, bound, facts)
    # Some code compiles only if a value is constant, such as an index into a tuple of mixed types.
    return _from_template(bound.template(passing=False), bound, facts)


def _from_template(
    template: FunctionType, bound: Bound, facts: Mapping[str, int]
) -> tuple[Link, tuple[Any, ...]]:
    held = dict(zip(parameters_of(template), template.__defaults__ or (), strict=True))
    sources, values = [], []
    for name in (*held, *outer_arguments(template)):
        if name in bound.wanted:
            sources.append(facts[bound.wanted[name]])
        elif held.get(name, Passed) is Passed:
            sources.append(kind_of(bound.values[name]))
            values.append(bound.values[name])
        else:
            sources.append(types.none)
    link = Link(template, fingerprint_of(template).digest, tuple(sources))
    _compiled(link)
    return link, tuple(values)


def _compiled(link: Link) -> Any:
    name, kinds = quoted(link.template.__name__), argument_kinds(link.sources)
    compiled: Any = kernel(link.template)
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


def _either(number: int, function: Any, take: Any, otherwise: Any) -> Callable[..., float]:
    """One link of the chain. Multiplying by 1.0 gives every strategy's answer the same type."""

    def choose(which: int, facts: Any, words: Any, seat: int) -> Any:
        if which == number:
            return 1.0 * function(*take(facts, words, seat))
        return otherwise(which, facts, words, seat)

    compiled: Callable[..., float] = numba.njit(**NO_ALLOCATION)(choose)
    return compiled
