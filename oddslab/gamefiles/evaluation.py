"""Expression trees as functions of the dice and the kept values, in exact arithmetic."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.gamefiles.design import Stage
from oddslab.gamefiles.expressions import Exact, Node, simplest
from oddslab.rolling.facts import COUNT, DIE, HAND, Fact, Reading

Shown = tuple[Reading, ...]
"""A reading for each of a stage's rolls."""
Kept = tuple[Exact, ...]
Formula = Callable[[Shown, Kept], Any]

_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: simplest(Fraction(top, bottom)),
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs}


@dataclass(frozen=True)
class Scope:
    """What names mean in one stage."""

    stage: Stage
    settings: Mapping[str, Exact]
    kept: Sequence[str] = ()
    facts: Sequence[Sequence[Fact]] = ()
    """For each roll, what its reading holds."""

    def constant(self, node: Node) -> Exact | None:
        """The value, if it is the same all through a game."""
        for part in node.walk():
            if self.stage.asks(part) or (part.kind == "name" and part.value not in self.settings):
                return None
        try:
            return simplest(self.formula(node)((), ()))
        except ZeroDivisionError:
            return None

    def formula(self, node: Node) -> Formula:
        if asked := self.stage.asks(node):
            return self._fact(node, *asked)
        if node.kind == "name" and node.value not in self.settings:
            place = self.kept.index(node.value)
            return lambda shown, kept: kept[place]
        if node.kind in ("name", "number"):
            value = self.settings[node.value] if node.kind == "name" else node.value
            return lambda shown, kept: value
        parts = [self.formula(part) for part in node.parts]
        first = parts[0]
        match node.kind:
            case "not":
                return lambda shown, kept: not first(shown, kept)
            case "minus":
                return lambda shown, kept: -first(shown, kept)
            case "call":
                function = _FUNCTIONS[node.value]
                return lambda shown, kept: function(*[part(shown, kept) for part in parts])
            case "in":
                listed = {self.constant(part) for part in node.parts[1:]}
                if None not in listed:
                    return lambda shown, kept: first(shown, kept) in listed
                return lambda s, k: first(s, k) in [part(s, k) for part in parts[1:]]
            case "and" | "or":
                return _logic(parts, node.kind == "or")
        steps = list(zip(map(_OPERATIONS.__getitem__, node.value), parts[1:], strict=True))
        if len(steps) == 1:
            operation, second = steps[0]
            return lambda shown, kept: operation(first(shown, kept), second(shown, kept))
        return (_comparisons if node.kind == "compare" else _arithmetic)(first, steps)

    def _fact(self, node: Node, roll: int, kind: int) -> Formula:
        places = {fact: place for place, fact in enumerate(self.facts[roll])}
        fixed: Any = self.constant(node.parts[0]) if node.parts else 0
        if (place := places.get(Fact(kind, fixed))) is not None:
            return lambda shown, kept: shown[roll][place]
        argument = self.formula(node.parts[0])
        if kind == COUNT and Fact(HAND) in places:
            return lambda shown, kept: shown[roll][-1].count(argument(shown, kept))
        dice = list(self.stage.rolls.values())[roll].kept

        def looked_up(shown: Shown, kept: Kept) -> Any:
            of = argument(shown, kept)
            if Fact(kind, of) in places:
                return shown[roll][places[Fact(kind, of)]]
            if kind == DIE:
                raise InputError(
                    f"There is no die({write_number(of)}): the dice here are numbered from 1 to "
                    f"{dice}. Use one of those."
                )
            return 0

        return looked_up


Steps = Sequence[tuple[Callable[[Any, Any], Any], Formula]]


def _logic(parts: Sequence[Formula], settled_by: bool) -> Formula:
    def holds(shown: Shown, kept: Kept) -> bool:
        for part in parts:
            if bool(part(shown, kept)) is settled_by:
                return settled_by
        return not settled_by

    return holds


def _arithmetic(first: Formula, steps: Steps) -> Formula:
    def value(shown: Shown, kept: Kept) -> Any:
        result = first(shown, kept)
        for operation, part in steps:
            result = operation(result, part(shown, kept))
        return result

    return value


def _comparisons(first: Formula, steps: Steps) -> Formula:
    def holds(shown: Shown, kept: Kept) -> bool:
        left = first(shown, kept)
        for compare, part in steps:
            right = part(shown, kept)
            if not compare(left, right):
                return False
            left = right
        return True

    return holds
