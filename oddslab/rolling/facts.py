"""What can be asked about a roll once it has landed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# Plain numbers, since compiled rules read them from tables.
TOTAL, HIGHEST, LOWEST, COUNT, DIE, ALIKE, DISTINCT, STRAIGHT = range(8)


class Fact(NamedTuple):
    """A number. All but the TOTAL are about the faces of the kept dice, and are 0 without any."""

    kind: int
    of: int = 0
    """How many dice HIGHEST and LOWEST add, the place (from 1) of a DIE, or COUNT's least face."""
    up_to: int = 0
    """COUNT's greatest face."""


Reading = tuple[int, ...]
"""A value for each of the facts that were asked for."""


def fact_of(fact: Fact, hand: Sequence[int]) -> int:
    """Any fact but the total, which depends on more than the faces."""
    if fact.kind in (HIGHEST, LOWEST):
        return sum(sorted(hand, reverse=fact.kind == HIGHEST)[: fact.of])
    if fact.kind == COUNT:
        return sum(fact.of <= die <= fact.up_to for die in hand)
    if fact.kind == DIE:
        return hand[fact.of - 1] if 1 <= fact.of <= len(hand) else 0
    if fact.kind == ALIKE:
        return max(Counter(hand).values(), default=0)
    if fact.kind == DISTINCT:
        return len(set(hand))
    assert fact.kind == STRAIGHT
    # Along a run, a face stays the same distance ahead of its place among the faces.
    runs = Counter(face - place for place, face in enumerate(sorted(set(hand))))
    return max(runs.values(), default=0)
