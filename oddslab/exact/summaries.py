"""The least that must be remembered of some dice, to tell the facts that are asked about them."""

import operator
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from oddslab.rolling.facts import (
    ALIKE,
    COUNT,
    DIE,
    DISTINCT,
    HIGHEST,
    LOWEST,
    STRAIGHT,
    TOTAL,
    Fact,
    Reading,
    fact_of,
)
from oddslab.rolling.rolls import Pool, Roll, most_dice, sources_in

Summary = tuple[Any, ...]
"""A value for each slot. A slot is a fact, or one of the kinds below, which hold dice."""

HAND, FACES, TOP, BOTTOM, FIRST = range(-5, 0)
"""All the dice in rising order; each face once; the `of` highest, lowest or first dice."""

_EMPTY: dict[int, Any] = {HIGHEST: -inf, LOWEST: inf, FACES: frozenset()}
_EMPTY |= dict.fromkeys((HAND, TOP, BOTTOM, FIRST), ())


class Slots:
    """What a summary holds, for these facts about this roll."""

    def __init__(self, roll: Roll, facts: Sequence[Fact]) -> None:
        self._facts = facts
        self._homes = _homes(roll, facts) if any(f.kind != TOTAL for f in facts) else list(facts)
        self.slots = tuple(dict.fromkeys(self._homes))
        self.kinds = {slot.kind for slot in self.slots}
        self.joins = [_join(slot) for slot in self.slots]
        """For each slot, what two lots of dice make together, given the earlier first."""
        self.empty: Summary = tuple(_EMPTY.get(slot.kind, 0) for slot in self.slots)

    def like_dice(self, face: int, size: int, worth: int, before: int) -> Summary:
        """Of `size` dice that show `face` and are worth so much each, after `before` others."""
        if not size:
            return self.empty
        values: list[Any] = []
        for kind, of, up_to in self.slots:
            if kind == TOTAL:
                values.append(worth * size)
            elif kind == COUNT:
                values.append(size * (of <= face <= up_to))
            elif kind == DIE:
                values.append(face * (before < of <= before + size))
            elif kind in (HIGHEST, LOWEST):
                values.append(face)
            elif kind in (ALIKE, DISTINCT):
                values.append(size if kind == ALIKE else 1)
            else:
                values.append(frozenset([face]) if kind == FACES else (face,) * min(size, of))
        return tuple(values)

    def number(self, total: int) -> Summary:
        pairs = zip(self.slots, self.empty, strict=True)
        return tuple(total if slot.kind == TOTAL else empty for slot, empty in pairs)

    def read(self, ways: dict[Summary, int]) -> dict[Reading, int]:
        """The ways of each reading, from those of each summary."""
        if self.slots == tuple(self._facts) and not self.kinds & {HIGHEST, LOWEST}:
            return ways
        columns = list(zip(*ways, strict=True))
        values = []
        for fact, home in zip(self._facts, self._homes, strict=True):
            column = columns[self.slots.index(home)]
            if home.kind >= 0:
                values.append([0 if value in (inf, -inf) else value for value in column])
            elif fact.kind in (HIGHEST, LOWEST):
                end = slice(fact.of) if fact.kind == LOWEST else slice(-fact.of, None)
                values.append([sum(rising[end]) for rising in column])
            else:
                values.append([fact_of(fact, dice) for dice in column])
        readings: dict[Reading, int] = {}
        for reading, count in zip(zip(*values, strict=True), ways.values(), strict=True):
            readings[reading] = readings.get(reading, 0) + count
        return readings


def _homes(roll: Roll, facts: Sequence[Fact]) -> list[Fact]:
    """The slot from which each fact is told."""
    sources, most = sources_in(roll), most_dice(roll) or 0
    reach = {
        kind: max((fact.of for fact in facts if fact.kind == kind), default=0)
        for kind in (HIGHEST, LOWEST, DIE)
    }
    kinds = {fact.kind for fact in facts}
    # Like dice come together only where one pool is counted face by face, which loses their order.
    together = len(sources) == 1 and DIE not in kinds
    whole = max(reach[HIGHEST], reach[LOWEST]) >= max(most, 2) or (ALIKE in kinds and not together)
    varies = any(isinstance(s, Pool) and not isinstance(s.count, int) for s in sources[:-1])

    def home(fact: Fact) -> Fact:
        if fact.kind == TOTAL:
            return Fact(TOTAL)
        if fact.kind == DIE:
            return Fact(FIRST, reach[DIE]) if varies else fact
        if whole:
            return Fact(HAND, most)
        if fact.kind in (HIGHEST, LOWEST) and reach[fact.kind] > 1:
            return Fact(TOP if fact.kind == HIGHEST else BOTTOM, reach[fact.kind])
        if fact.kind == STRAIGHT or (fact.kind == DISTINCT and not together):
            return Fact(FACES)
        return fact

    return list(map(home, facts))


def _join(slot: Fact) -> Callable[[Any, Any], Any]:
    kind, of, _ = slot
    if kind in (HAND, BOTTOM):
        return lambda first, second: tuple(sorted(first + second)[:of])
    if kind == TOP:
        return lambda first, second: tuple(sorted(first + second)[-of:])
    if kind == FIRST:
        return lambda first, second: (first + second)[:of]
    if kind == FACES:
        return operator.or_
    return max if kind in (HIGHEST, ALIKE) else min if kind == LOWEST else operator.add
