"""What can be asked about a roll once it has landed."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from oddslab.rolling.notation import Pool, Roll

# Plain numbers, since compiled rules read them from tables.
TOTAL, HIGHEST, LOWEST, COUNT, DIE, ALIKE, DISTINCT, HAND = range(8)


class Fact(NamedTuple):
    """A number; or, for HAND, all the kept dice in rising order."""

    kind: int
    of: int = 0
    """The face for COUNT, and the place (from 1) for DIE."""


Reading = tuple[Any, ...]
"""A value for each of the facts that were asked for."""


def kept_dice(pool: Pool, dice: Sequence[int]) -> Sequence[int]:
    """In the order thrown; or, where some are dropped, best first."""
    if pool.kept == pool.count:
        return dice
    return sorted(dice, reverse=not pool.keeps_lowest)[: pool.kept]


def reading_of(roll: Roll, facts: Sequence[Fact], thrown: Sequence[Sequence[int]]) -> Reading:
    """`thrown` has each pool's dice, after any rerolls and explosions."""
    total = roll.bonus
    hand: list[int] = []
    for pool, dice in zip(roll.pools, thrown, strict=True):
        kept = kept_dice(pool, dice)
        total += pool.sign * sum(kept)
        hand += kept
    return tuple([total if fact.kind == TOTAL else fact_of(fact, hand) for fact in facts])


def fact_of(fact: Fact, hand: Sequence[int]) -> Any:
    """Any fact but the total, which depends on more than the faces."""
    if fact.kind == COUNT:
        return hand.count(fact.of)
    if fact.kind == DIE:
        return hand[fact.of - 1]
    if fact.kind == ALIKE:
        return max(Counter(hand).values())
    if fact.kind == DISTINCT:
        return len(set(hand))
    if fact.kind == HAND:
        return tuple(sorted(hand))
    return max(hand) if fact.kind == HIGHEST else min(hand)
