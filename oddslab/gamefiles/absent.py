"""Warnings of a value in a condition that can never come up, such as 00 on a d100."""

import operator
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.base.words import listing
from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.pools import count_readings
from oddslab.gamefiles.design import SEAT, Cards, Line, Stage
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.program.facts import Askable, fact_value
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.ratios import Ratios, ratio_of
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.wording import Wording
from oddslab.rolling.facts import COUNT, TOTAL, Fact
from oddslab.rolling.rolls import Roll, formulas_in, pools_in, with_values

_TESTS = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_WORDS = {"==": "{}", "<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}


def absent_values(terms: Terms, dead: Collection[Line | Stage]) -> Iterator[str]:
    """`dead` are the lines and stages that have a warning already."""
    design = terms.design
    for stage in design.every_stage:
        for line in () if stage in dead else stage.lines:
            nodes = line.when.walk() if line.when and line not in dead else ()
            if absent := dict.fromkeys(s for node in nodes for s in _slips(terms, stage, node)):
                d100 = any(getattr(r, "faces", None) == range(1, 101) for r in stage.rolls.values())
                double_zero = d100 and any(slip.endswith(("never 0", "shows 0")) for slip in absent)
                yield (
                    f"{design.file.place(line.path, stage.title)}: In this condition, "
                    f"{listing(absent)}. "
                    + (
                        "A d100 shows 100, not 00: write 100."
                        if double_zero
                        else "Check the number."
                    )
                )


def _slips(terms: Terms, stage: Stage, node: Node) -> Iterator[str]:
    for left, sign, right in _comparisons(node):
        # A setting may be put out of reach on purpose, to switch a rule off.
        number = constant(right, stage, terms.common if sign == "==" else {})
        values = None if number is None else _possible(terms, stage, left)
        if number is not None and values and not any(_TESTS[sign](v, number) for v in values):
            never = _WORDS[sign].format(write_number(number))
            # The file's author is looking for the words that they wrote.
            called = {"total": "the total"} | {name: name for name in stage.own_names}
            yield f"{Wording(stage, terms.common, called=called).amount(left)} is never {never}"
    if (node.kind, node.value) == ("call", "won"):
        seat = constant(node.parts[0], stage, terms.common)
        if seat is not None and seat not in range(1, terms.seats + 1):
            yield f"there is no seat {write_number(seat)}"
    fact = _fact_asked(terms, stage, node)
    if (
        fact
        and fact.kind == COUNT
        and fact.of == fact.up_to
        and _possible(terms, stage, node) == {0}
    ):
        yield f"nothing ever shows {fact.of}"


def _comparisons(node: Node) -> Iterator[tuple[Node, str, Node]]:
    """Each both ways round. A value that must be avoided can be a slip too, so != counts as ==."""
    if node.kind == "in":
        yield from ((node.parts[0], "==", listed) for listed in node.parts[1:])
    if node.kind == "compare":
        for sign, left, right in zip(node.value, node.parts, node.parts[1:], strict=False):
            yield left, sign.replace("!=", "=="), right
            yield right, _TURNED.get(sign, "=="), left


def _fact_asked(terms: Terms, stage: Stage, node: Node) -> Fact | None:
    """The fact of a roll, if the node is just that."""
    if not (asked := stage.asks(node)):
        return None
    roll, of, sign = list(stage.rolls.values())[asked[0]], None, "=="
    if node.parts:
        inside = node.parts[0]
        inside, sign = (inside.parts[0], inside.value) if inside.kind == "test" else (inside, sign)
        if (number := constant(inside, stage, terms.common)) is None or sign == "!=":
            return None
        of = ratio_of(number)
    facts: list[Fact] = []

    def noted(fact: Fact) -> int:
        facts.append(fact)
        return 0

    fact_value(Ratios(), Askable(terms.design, roll), noted, asked[1], sign, of)
    return facts[0] if len(facts) == 1 else None


def _possible(terms: Terms, stage: Stage, node: Node) -> Collection[int] | None:
    """Every value that the node can have, and perhaps more. None if that is not known."""
    if node.kind == "name" and node.value in terms.design.kept and not stage.asks(node):
        return _ever_kept(terms, node.value)
    return _in_one_throw(terms, stage, node)


def _ever_kept(terms: Terms, kept: str) -> Collection[int] | None:
    """The same, for a kept value: what it starts as, and all that any line keeps in it."""
    design = terms.design
    starts = {**design.pot.each, **design.pot.shared} if design.pot else {}
    sources = [(design.openings[0], starts.get(kept, Node("number", 0)))]
    for other in design.every_stage:
        for line in other.lines:
            if kept in (*line.stored[len(line.keep) :], *line.pick):
                # What is added to, or picked, could be anything.
                return None
            stored = zip(line.stored, line.keep.values(), strict=False)
            sources += [(other, value) for name, value in stored if name == kept]
    possible: set[int] = set()
    for other, value in sources:
        number = constant(value, other, terms.common)
        is_whole = number is not None and number.denominator == 1
        values = [int(number or 0)] if is_whole else _in_one_throw(terms, other, value)
        if values is None:
            return None
        possible.update(values)
    return possible


def _in_one_throw(terms: Terms, stage: Stage, node: Node) -> Collection[int] | None:
    """The same, where the node is the seat or a fact of this stage's roll."""
    if node == Node("name", SEAT) and SEAT not in stage.own_names:
        return range(1, terms.seats + 1)
    if not (asked := stage.asks(node)) or not (fact := _fact_asked(terms, stage, node)):
        return None
    roll = list(stage.rolls.values())[asked[0]]
    if isinstance(roll, Cards):
        return _of_cards(roll, terms.design.decks[roll.deck].faces, fact)
    numbers = {f: constant(stage.formulas[f], stage, terms.common) for f in formulas_in(roll)}
    with suppress(InputError, NoExactAnswer):
        known = with_values(roll, {f: int(n) for f, n in numbers.items() if n is not None})
        # Explosions are followed only so far, and a value beyond that can still come up.
        if not formulas_in(known) and not any(pool.explodes for pool in pools_in(known)):
            return _of_dice(known, fact)
    return None


def _of_cards(cards: Cards, faces: Collection[int], fact: Fact) -> Collection[int] | None:
    if fact.kind == COUNT:
        return None if any(fact.of <= face <= fact.up_to for face in faces) else {0}
    if fact.kind != TOTAL or not isinstance(cards.count, int):
        return None
    return (
        faces if cards.count == 1 else range(cards.count * min(faces), cards.count * max(faces) + 1)
    )


@lru_cache(maxsize=64)
def _of_dice(roll: Roll, fact: Fact) -> frozenset[int]:
    return frozenset(value for (value,) in count_readings(roll, [fact]).ways)
