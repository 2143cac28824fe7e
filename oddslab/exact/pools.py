"""In how many ways a roll gives each reading, counted without listing the ordered throws.

Dice are added one at a time to a summary that holds only the facts asked for. Where some are
dropped, or like dice matter, the count goes face by face from the best: k of the n dice still
unplaced show a face of weight w in C(n, k) w^k ways. Plain totals are the coefficients of a
product of polynomials, which is one multiplication of long integers.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, comb, inf, log, prod
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.rolling.facts import (
    ALIKE,
    COUNT,
    DIE,
    DISTINCT,
    HAND,
    HIGHEST,
    LOWEST,
    TOTAL,
    Fact,
    Reading,
    fact_of,
)
from oddslab.rolling.notation import Pool, Roll

MAX_READINGS = 200_000
MAX_COUNTING_STEPS = 3_000_000
MAX_EXPLOSIONS = 500
NEGLIGIBLE = 1e-18
"""A die stops exploding once the chance of getting so far is under this."""

Ways = dict[Reading, int]
DieWays = Mapping[int, int]

_MAX_POLYNOMIAL_BITS = 20_000_000
_BITS_A_STEP = 3000
_BYTES_A_STEP = 300_000
_JOIN: dict[int, Callable[[Any, Any], Any]] = {
    HIGHEST: max,
    LOWEST: min,
    ALIKE: max,
    HAND: lambda first, second: tuple(sorted(first + second)),
}
_NOTHING: dict[int, Any] = {HIGHEST: -inf, LOWEST: inf, HAND: ()}


def explosions_needed(pool: Pool, weights: Sequence[int] | None = None) -> int:
    """How often a die must be allowed to explode, for the rest to be negligible."""
    throw = _throw_ways(pool, weights)
    top, whole = throw.get(max(pool.faces), 0), sum(throw.values())
    if not pool.explodes or not top:
        return 0
    if (top / whole) ** MAX_EXPLOSIONS > NEGLIGIBLE:
        raise InputError(
            f"{quoted(pool)} explodes so often that it could pass the limit of {MAX_EXPLOSIONS} "
            "explosions. Make its highest face rarer."
        )
    return ceil(log(NEGLIGIBLE) / log(top / whole))


def die_ways(pool: Pool, explosions: int, weights: Sequence[int] | None = None) -> DieWays:
    """What one die of the pool comes to. `weights` load its sides."""
    throw = _throw_ways(pool, weights)
    top, whole = max(pool.faces), sum(throw.values())
    if not explosions or top not in throw:
        return throw
    ways: dict[int, int] = defaultdict(int)
    for depth in range(explosions + 1):
        reaching = throw[top] ** depth * whole ** (explosions - depth)
        for face, weight in throw.items():
            if face != top or depth == explosions:
                ways[depth * top + face] += reaching * weight
    return ways


def _throw_ways(pool: Pool, weights: Sequence[int] | None) -> dict[int, int]:
    ways: dict[int, int] = {}
    for face, weight in zip(pool.faces, weights or [1] * pool.sides, strict=True):
        if weight:
            ways[face] = ways.get(face, 0) + weight
    if not pool.rerolled:
        return ways
    whole, again = sum(ways.values()), sum(ways.get(face, 0) for face in pool.rerolled)
    return {face: w * (again + whole * (face not in pool.rerolled)) for face, w in ways.items()}


def _placings(pool: Pool, die: DieWays, placed: Sequence[object]) -> Iterator[tuple[int, ...]]:
    """(face, used, size, ways): with `used` better dice kept, `size` more are kept that show it.

    `placed[used]` is the caller's count so far, which is empty until that many can be kept.
    """
    worse = sum(die.values())
    for face in sorted(die, reverse=not pool.keeps_lowest):
        weight = die[face]
        worse -= weight
        for used in reversed(range(pool.kept)):
            if not placed[used]:
                continue
            left, wanted = pool.count - used, pool.kept - used
            enough = (weight + worse) ** left - worse**left
            for size in range(1, wanted if worse else 1):
                ways = comb(left, size) * weight**size
                enough -= ways * worse ** (left - size)
                yield face, used, size, ways
            yield face, used, wanted, enough


class Count:
    """`ways` has each possible reading of a roll whose pools throw `dice`. `steps` is its cost."""

    def __init__(self, roll: Roll, facts: Sequence[Fact], dice: Sequence[DieWays]) -> None:
        self.steps = 0.0
        self._roll, self._facts = roll, tuple(facts)
        self._bits = sum(
            pool.count * log(sum(die.values()), 2)
            for pool, die in zip(roll.pools, dice, strict=True)
        )
        kinds = {fact.kind for fact in facts}
        grouped = bool(kinds & {ALIKE, DISTINCT})
        if not facts:
            self.ways: Ways = {(): 1}
        elif self._facts == (Fact(TOTAL),):
            self.ways = self._totals(dice)
        elif grouped and (len(dice) > 1 or DIE in kinds):
            self.ways = self._through_hands(dice)
        else:
            self.ways = self._summaries(dice, by_faces=grouped)

    def _spend(self, steps: float, readings: int = 0) -> None:
        self.steps += steps * (1 + len(self._facts) / 8 + self._bits / _BITS_A_STEP)
        if self.steps > MAX_COUNTING_STEPS or readings > MAX_READINGS:
            raise InputError(
                f"{quoted(self._roll)} can fall in too many ways to count (the limits are "
                f"{MAX_READINGS:,} results and {MAX_COUNTING_STEPS:,} steps). "
                "Use fewer or smaller dice."
            )

    def _start(self) -> Reading:
        bonus = self._roll.bonus
        return tuple(bonus if kind == TOTAL else _NOTHING.get(kind, 0) for kind, _ in self._facts)

    def _group(self, pool: Pool, face: int, size: int, before: int) -> Reading:
        """The summary of `size` dice that show `face`, and come after `before` others."""
        plain = {TOTAL: pool.sign * face * size, ALIKE: size, DISTINCT: 1, HAND: (face,) * size}
        return tuple(
            size * (face == of)
            if kind == COUNT
            else face * (before < of <= before + size)
            if kind == DIE
            else plain.get(kind, face)
            for kind, of in self._facts
        )

    def _add(self, into: Ways, ways: Ways, group: Reading, weight: int) -> None:
        self._spend(len(ways) + 2, len(into))
        joins = [_JOIN.get(kind, operator.add) for kind, _ in self._facts]
        for summary, count in ways.items():
            joined = tuple(map(operator.call, joins, summary, group))
            into[joined] = into.get(joined, 0) + count * weight

    def _joined(self, ways: Ways, others: Ways) -> Ways:
        if len(ways) < len(others):
            ways, others = others, ways
        if len(ways) * len(others) > MAX_COUNTING_STEPS:
            self._spend(inf)
        joined: Ways = {}
        for group, weight in others.items():
            self._add(joined, ways, group, weight)
        self._spend(0, len(joined))
        return joined

    def _summaries(self, dice: Sequence[DieWays], by_faces: bool = False) -> Ways:
        ways, before = {self._start(): 1}, 0
        for pool, die in zip(self._roll.pools, dice, strict=True):
            if by_faces or pool.kept < pool.count:
                ways = self._by_faces(pool, die, before, ways)
            else:
                for place in range(before, before + pool.count):
                    self._spend(2 * len(die))
                    single: Ways = defaultdict(int)
                    for face, weight in die.items():
                        single[self._group(pool, face, 1, place)] += weight
                    ways = self._joined(ways, single)
            before += pool.kept
        return ways

    def _by_faces(self, pool: Pool, die: DieWays, before: int, ways: Ways) -> Ways:
        if Fact(TOTAL) in self._facts and len(die) ** 2 * (pool.kept**3 - pool.kept) > (
            24 * MAX_COUNTING_STEPS
        ):
            self._spend(inf)  # The steps below would come to at least a 24th of that.
        placed: list[Ways] = [ways, *({} for _ in range(pool.kept))]
        for face, used, size, count in _placings(pool, die, placed):
            group = self._group(pool, face, size, before + used)
            self._add(placed[used + size], placed[used], group, count)
        self._spend(0, len(placed[-1]))
        return placed[-1]

    def _through_hands(self, dice: Sequence[DieWays]) -> Ways:
        """Like dice from different pools can be told only from the whole hand."""
        direct = [fact for fact in self._facts if fact.kind in (TOTAL, DIE)]
        hands = Count(self._roll, [*direct, Fact(HAND)], dice)
        self._spend(hands.steps + len(hands.ways))
        ways: Ways = defaultdict(int)
        for (*values, hand), count in hands.ways.items():
            known = dict(zip(direct, values, strict=True))
            ways[tuple(known[f] if f in known else fact_of(f, hand) for f in self._facts)] += count
        return dict(ways)

    def _totals(self, dice: Sequence[DieWays]) -> Ways:
        pools = list(zip(self._roll.pools, dice, strict=True))
        span = 1 + sum(pool.kept * (max(die) - min(die)) for pool, die in pools)
        if self._roll.kept < 2:
            return self._summaries(dice)
        if span > MAX_READINGS or span * (self._bits + 8) > _MAX_POLYNOMIAL_BITS:
            if sum(pool.kept * (len(die) - 1) for pool, die in pools) * 2 > span:
                self._spend(inf)  # Only dice with wide gaps between their faces stand a chance.
            return self._summaries(dice)
        width = int(self._bits) // 8 + 2
        self._spend((span * width) ** 1.585 / 10_000 / (1 + self._bits / _BITS_A_STEP))
        lowest, factors = self._roll.bonus, []
        for pool, die in pools:
            lowest += pool.kept * min(pool.sign * face for face in die)
            factors.append(self._polynomial(pool, die, width))
        digits = prod(factors).to_bytes(span * width, "little")
        counts = (
            int.from_bytes(digits[n * width : (n + 1) * width], "little") for n in range(span)
        )
        return {(total,): count for total, count in enumerate(counts, lowest) if count}

    def _polynomial(self, pool: Pool, die: DieWays, width: int) -> int:
        """The ways of each of the pool's totals, from its least, in `width` bytes each."""
        if 1 < pool.kept < pool.count:
            length = pool.kept * (max(die) - min(die)) * width
            self._spend(len(die) * pool.kept**2 * (1 + length * (width + 16) / _BYTES_A_STEP))
            least, placed = min(pool.sign * face for face in die), [1] + [0] * pool.kept
            for face, used, size, ways in _placings(pool, die, placed):
                rise = size * (pool.sign * face - least)
                placed[used + size] += (placed[used] * ways) << (8 * width * rise)
            return placed[-1]
        terms = {pool.sign * face: ways for face, ways in die.items()}
        if pool.kept < pool.count:
            terms = {total: w for (total,), w in self._by_faces(pool, die, 0, {(0,): 1}).items()}
        every = range(min(terms), max(terms) + 1)
        digits = b"".join(terms.get(term, 0).to_bytes(width, "little") for term in every)
        power: int = int.from_bytes(digits, "little") ** pool.kept
        return power


def total_ways(roll: Roll) -> dict[int, int]:
    """For fair dice, from the lowest total up."""
    if sum(pool.sides * (explosions_needed(pool) + 1) for pool in roll.pools) > MAX_READINGS:
        raise InputError(
            f"{quoted(roll)} passes the limit of {MAX_READINGS:,} results. Use smaller dice."
        )
    dice = [die_ways(pool, explosions_needed(pool)) for pool in roll.pools]
    return {total: ways for (total,), ways in sorted(Count(roll, [Fact(TOTAL)], dice).ways.items())}
