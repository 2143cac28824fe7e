"""Expression trees as operations."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from fractions import Fraction
from functools import reduce

from oddslab.gamefiles.design import Stage
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.program.builder import Value
from oddslab.gamefiles.program.operations import FAIL
from oddslab.gamefiles.program.ratios import Ratio, Ratios, ratio_of


class Formulas:
    """`meaning` gives the value of a name or a call, and None for min, max and abs."""

    def __init__(self, code: Ratios, meaning: Callable[[Node], Ratio | None]) -> None:
        self._code, self._meaning = code, meaning

    def holds(self, node: Node | None) -> Value:
        return 1 if node is None else self._code.truth(self.value(node).top)

    def value(self, node: Node) -> Ratio:
        code = self._code
        if node.kind == "number":
            return ratio_of(node.value)
        if node.kind in ("name", "kept", "call") and (known := self._meaning(node)):
            return known
        if node.kind in ("and", "or"):
            return Ratio(self._in_turn(map(self.holds, node.parts), node.kind == "or"))
        if node.kind == "not":
            return Ratio(code.no(self.holds(node.parts[0])))
        first = self.value(node.parts[0])
        rest = map(self.value, node.parts[1:])
        if node.kind == "minus":
            return Ratio(-first.top, first.bottom)
        if node.kind == "in":
            return Ratio(code.any_of(code.compare("==", first, listed) for listed in rest))
        if node.kind == "compare":
            return Ratio(self._in_turn(self._comparisons(first, node.value, rest), False))
        if node.kind == "call" and node.value == "abs":
            return Ratio(code.most(first.top, -first.top), first.bottom)
        if node.kind == "call":
            return reduce(lambda a, b: code.extreme(a, b, node.value == "min"), rest, first)
        for sign, part in zip(node.value, rest, strict=True):
            first = code.arithmetic(sign, first, part)
        return first

    def _comparisons(
        self, left: Ratio, signs: Iterable[str], rest: Iterable[Ratio]
    ) -> Iterable[Value]:
        for sign, right in zip(signs, rest, strict=True):
            yield self._code.compare(sign, left, right)
            left = right

    def _in_turn(self, conditions: Iterable[Value], any_will_do: bool) -> Value:
        """Each condition is worked out only where those before it have left the matter open, so
        that "n > 0 and 6 / n > 1" cannot divide by zero."""
        code = self._code
        holds: Value = int(not any_will_do)
        with ExitStack() as narrowing:
            for condition in conditions:
                holds = holds | condition if any_will_do else holds & condition
                narrowing.enter_context(code.when(code.no(condition) if any_will_do else condition))
        return holds


def constant(node: Node, stage: Stage, settings: Mapping[str, Exact]) -> Fraction | None:
    """The value, if it is the same all through a game."""
    if node.kind == "number":
        return Fraction(node.value)
    for part in node.walk():
        is_plain = part.value in (settings if part.kind == "name" else ("min", "max", "abs"))
        if stage.asks(part) or part.kind == "test":
            return None
        if part.kind in ("name", "kept", "call") and not is_plain:
            return None
    code = Ratios()
    formulas = Formulas(code, lambda n: ratio_of(settings[n.value]) if n.kind == "name" else None)
    value = formulas.value(node).constant
    return None if any(operation.code == FAIL for operation in code.operations) else value
