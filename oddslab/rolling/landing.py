"""Throwing a roll in plain Python, and telling how it fell."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddslab.rolling.facts import TOTAL, Fact, Reading, fact_of
from oddslab.rolling.rolls import Formula, Group, Pool, Product, Roll, Sum, faces_of

Thrower = Callable[[int, Sequence[int]], list[int]]
"""Given how many dice to throw and what is on their sides, it returns the faces that they show."""


class Landed(NamedTuple):
    total: int
    hand: list[int]
    """The kept dice, as DIE numbers them."""
    words: str

    def reading(self, facts: Sequence[Fact]) -> Reading:
        return tuple([self.total if f.kind == TOTAL else fact_of(f, self.hand) for f in facts])


def land(roll: Roll, throw: Thrower) -> Landed:
    """For a roll without formulas. Its dice are thrown in the order written."""
    assert not isinstance(roll, Formula)
    if isinstance(roll, int):
        return Landed(roll, [], "")
    if isinstance(roll, Pool):
        return _land_pool(roll, throw)
    if isinstance(roll, Group):
        parts = [land(part, throw) for part in roll.parts]
        totals = [part.total for part in parts]
        kept = sorted(totals, reverse=not roll.lowest_first)[: roll.kept]
        words = _joined(*(part.words or str(part.total) for part in parts))
        return Landed(sum(kept), kept, f"{words}, keeping {_shown(kept)}")
    if isinstance(roll, Sum):
        parts = [land(part, throw) for _, part in roll.parts]
        total = sum(sign * part.total for (sign, _), part in zip(roll.parts, parts, strict=True))
    else:
        assert isinstance(roll, Product)
        parts = left, right = [land(roll.left, throw), land(roll.right, throw)]
        total = left.total // right.total if roll.divides else left.total * right.total
    hand = [die for part in parts for die in part.hand]
    return Landed(total, hand, _joined(*(part.words for part in parts)))


def _land_pool(pool: Pool, throw: Thrower) -> Landed:
    count = land(pool.count, throw)
    if count.total < 1:
        return Landed(0, [], _joined(count.words, "no dice"))
    if pool.rerolled or pool.explodes:
        seen: list[int] = []
        dice = [_land_die(pool, throw, seen) for _ in range(count.total)]
    else:
        dice = seen = list(throw(count.total, faces_of(pool)))
    if pool.least is not None:
        dice = [max(die, pool.least) for die in dice]
    words = _shown(seen) + f", which count as {_shown(dice)}" * (seen != dice)
    if pool.drops:
        dice = sorted(dice, reverse=not pool.lowest_first)[pool.start : pool.stop]
        words += f", keeping {_shown(dice)}" * (len(dice) < count.total)
    return Landed(sum(map(pool.worth, dice)), dice, _joined(count.words, words))


def _land_die(pool: Pool, throw: Thrower, seen: list[int]) -> int:
    """Adds each face that it shows on the way to `seen`."""
    faces = faces_of(pool)
    top = max(faces) if pool.explodes else None
    value, may_reroll = 0, True
    while True:
        [face] = throw(1, faces)
        seen.append(face)
        if may_reroll and pool.rerolls(face):
            may_reroll = pool.rerolls_always
            continue
        value += face
        if face != top:
            return value
        may_reroll = True


def _shown(faces: Sequence[int]) -> str:
    return (", " if min(faces) < 0 else "-").join(map(str, faces)) if faces else "none"


def _joined(*words: str) -> str:
    return " and ".join(filter(None, words))
