"""In how many ways a roll gives each reading, counted without listing the ordered throws.

Dice are added one at a time to a summary that holds only what the facts need. Where some are
dropped, or like dice matter, the count goes face by face from the best. Plain totals are the
coefficients of a product of polynomials, which is one multiplication of long integers.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from math import comb, inf, log2, prod
from typing import Any, NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.exact.one_die import DieWays, check_rerolls, die_ways, explosions_needed, placings
from oddslab.exact.summaries import FIRST, HAND, Slots, Summary
from oddslab.rolling.facts import ALIKE, DIE, DISTINCT, TOTAL, Fact, Reading
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import (
    Group,
    Pool,
    Product,
    Roll,
    Sum,
    bounds,
    faces_of,
    most_dice,
    pools_in,
    terms_of,
)

MAX_READINGS = 200_000
MAX_COUNTING_STEPS = 3_000_000

Ways = dict[Summary, int]
Weights = Mapping[int, Sequence[int]]
"""For loaded dice, by their number of sides: a whole weight for each side."""

_MAX_POLYNOMIAL_BITS = 20_000_000
_BITS_A_STEP = 3000
_BYTES_A_STEP = 300_000
_FAIR: Weights = {}
_ONLY_TOTAL = Slots(0, [Fact(TOTAL)])


class TooManyWays(InputError):
    """The roll can be thrown, but not counted."""


class Counted(NamedTuple):
    ways: dict[Reading, int]
    """For each reading that has a chance."""
    steps: float


def count_readings(
    roll: Roll,
    facts: Sequence[Fact],
    weights: Weights = _FAIR,
    deepest: Sequence[Sequence[int]] = (),
) -> Counted:
    """For a roll without formulas.

    Explosions are followed until the rest is negligible, for fair dice, for these `weights`, and
    for each list in `deepest`. So counts with the same `deepest` stop at the same place.
    """
    job = _Job(roll, weights, deepest)
    if not facts:
        return Counted({(): 1}, 0)
    slots = Slots(roll, facts)
    return Counted(slots.read(_Count(job, slots).alone(roll)), job.steps)


def total_ways(roll: Roll) -> dict[int, int]:
    """For fair dice, from the lowest total up."""
    return dict(sorted(_Job(roll, _FAIR, ()).totals(roll).items()))


def check_ends(roll: Roll, weights: Weights) -> None:
    """Refuses a die that would explode or be rerolled for ever, or past the limit."""
    for pool in pools_in(roll):
        loaded = weights.get(len(faces_of(pool)))
        check_rerolls(pool, loaded)
        explosions_needed(pool, loaded)


def _depth(pool: Pool, loadings: Sequence[Sequence[int]]) -> int:
    fitting = [weights for weights in loadings if len(weights) == len(faces_of(pool))]
    return max(explosions_needed(pool, weights) for weights in (None, *fitting))


class _Job:
    """What all the parts of one count share: the dice, and the steps that have been spent."""

    def __init__(self, roll: Roll, weights: Weights, deepest: Sequence[Sequence[int]]) -> None:
        self.steps = self.bits = 0.0
        self.dice: dict[Pool, DieWays] = {}
        self._roll = roll
        results = 0
        for pool in pools_in(roll):
            if (die := self.dice.get(pool)) is None:
                sides = len(faces_of(pool))
                depth = _depth(pool, [weights.get(sides, ()), *deepest]) if pool.explodes else 0
                results += sides * (depth + 1)
                self.spend(0, results)
                die = self.dice[pool] = die_ways(pool, depth, weights.get(sides))
            self.bits += max(bounds(pool.count)[1], 0) * log2(sum(die.values()))

    def totals(self, part: Roll) -> dict[int, int]:
        return {total: ways for (total,), ways in _Count(self, _ONLY_TOTAL).alone(part).items()}

    def spend(self, steps: float, readings: int = 0) -> None:
        self.steps += steps
        if self.steps > MAX_COUNTING_STEPS or readings > MAX_READINGS:
            raise TooManyWays(
                f"{quoted(write_roll(self._roll))} can fall in too many ways to count (the limits "
                f"are {MAX_READINGS:,} results and {MAX_COUNTING_STEPS:,} steps). "
                "Use fewer or smaller dice."
            )


class _Term(NamedTuple):
    """A pool with a known number of dice, as a part of a sum."""

    pool: Pool
    thrown: int
    die: DieWays
    places: range
    worths: Mapping[int, int]
    """What each face adds to the total."""


class _Count:
    """Counts the summaries of a roll.

    Its parts are added `onto` the ways so far, each multiplied by a `scale`. `before` is how many
    dice were kept ahead of the part.
    """

    def __init__(self, job: _Job, slots: Slots) -> None:
        self._job, self._slots = job, slots
        self._price = 1 + len(slots.slots) / 8 + job.bits / _BITS_A_STEP
        self._nothing: Ways = {slots.empty: 1}

    def alone(self, roll: Roll, before: int = 0) -> Ways:
        return self._onto(self._nothing, roll, 1, before)

    def _spend(self, steps: float, readings: int = 0) -> None:
        self._job.spend(steps * self._price, readings)

    def _onto(self, ways: Ways, roll: Roll, scale: int, before: int) -> Ways:
        if isinstance(roll, Product):
            return self._product(ways, roll, scale, before)
        if isinstance(roll, Group):
            return self._joined(ways, self._group(roll, scale, before))
        if isinstance(roll, Pool) and not isinstance(roll.count, int):
            return self._rolled_count(ways, roll, scale, before)
        parts = [(scale * sign, part) for sign, part in terms_of(roll)]
        bonus = sum(times * part for times, part in parts if isinstance(part, int))
        if bonus:
            ways = self._joined(ways, {self._slots.number(bonus): 1})
        terms: list[_Term] = []
        for times, part in parts:
            if isinstance(part, Pool) and isinstance(part.count, int):
                terms.append(self._term(part, part.count, times))
            elif not isinstance(part, int):
                assert isinstance(roll, Sum), "formulas have no count"
                ways = self._terms(ways, terms, before)
                before += sum(len(term.places) for term in terms)
                ways, terms = self._onto(ways, part, times, before), []
                before += most_dice(part) or 0
        return self._terms(ways, terms, before)

    def _term(self, pool: Pool, thrown: int, scale: int) -> _Term:
        die = self._job.dice[pool]
        worths = {face: scale * pool.worth(face) for face in die}
        return _Term(pool, thrown, die, pool.places(thrown), worths)

    def _terms(self, ways: Ways, terms: Sequence[_Term], before: int) -> Ways:
        """Pools that keep no dice are left out, so their ways are not in the count."""
        terms = [term for term in terms if term.places]
        if self._slots.slots == _ONLY_TOTAL.slots and (totals := self._by_polynomials(terms)):
            return self._joined(ways, totals)
        kinds = self._slots.kinds
        for term in terms:
            if HAND in kinds:
                self._spend(0, comb(len(term.die) + len(term.places) - 1, len(term.places)))
            # Going by faces makes each hand only once, but loses the order of the throw.
            starts_hand = HAND in kinds and len(ways) == 1 and not kinds & {DIE, FIRST}
            by_faces = starts_hand or kinds & {ALIKE, DISTINCT}
            if term.pool.drops or (by_faces and term.thrown > 1):
                ways = self._by_faces(ways, term, before)
            else:
                ways = self._one_by_one(ways, term, before)
            before += len(term.places)
        return ways

    def _add(self, into: Ways, ways: Ways, later: Summary, weight: int) -> None:
        self._spend(len(ways) + 2, len(into))
        joins = self._slots.joins
        for summary, count in ways.items():
            joined = tuple(map(operator.call, joins, summary, later))
            into[joined] = into.get(joined, 0) + count * weight

    def _joined(self, ways: Ways, later: Ways) -> Ways:
        self._spend(0, len(later))
        if ways == self._nothing:
            return later
        if len(ways) < len(later) and FIRST not in self._slots.kinds:
            ways, later = later, ways
        if len(ways) * len(later) > MAX_COUNTING_STEPS:
            self._spend(inf)
        joined: Ways = {}
        for summary, weight in later.items():
            self._add(joined, ways, summary, weight)
        self._spend(0, len(joined))
        return joined

    def _one_by_one(self, ways: Ways, term: _Term, before: int) -> Ways:
        for place in range(before, before + term.thrown):
            self._spend(2 * len(term.die))
            single: Ways = {}
            for face, weight in term.die.items():
                summary = self._slots.like_dice(face, 1, term.worths[face], place)
                single[summary] = single.get(summary, 0) + weight
            ways = self._joined(ways, single)
        return ways

    def _by_faces(self, ways: Ways, term: _Term, before: int) -> Ways:
        pool, thrown, die, places, worths = term
        spread = len(set(worths.values())) if TOTAL in self._slots.kinds else 0
        if spread**2 * (len(places) ** 3 - len(places)) > 24 * MAX_COUNTING_STEPS:
            self._spend(inf)  # The steps below would come to at least a 24th of that.
        placed: list[Ways] = [ways, *({} for _ in range(places.stop))]
        for face, used, size, kept, count in placings(pool, thrown, die, placed):
            ahead = before + max(used - places.start, 0)
            summary = self._slots.like_dice(face, kept, worths[face], ahead)
            self._add(placed[used + size], placed[used], summary, count)
        self._spend(0, len(placed[-1]))
        return placed[-1]

    def _rolled_count(self, ways: Ways, pool: Pool, scale: int, before: int) -> Ways:
        """Each number of dice is counted apart, and brought to the ways of the largest."""
        counts: dict[int, int] = defaultdict(int)
        for thrown, weight in self._job.totals(pool.count).items():
            counts[thrown if thrown > 0 and pool.places(thrown) else 0] += weight
        whole, most = sum(self._job.dice[pool].values()), max(counts)
        mixed: Ways = {}
        for fewer, thrown in reversed(list(enumerate(sorted(counts)))):
            spent = self._job.steps
            some = self._terms(self._nothing, [self._term(pool, thrown, scale)], before)
            self._add(mixed, some, self._slots.empty, counts[thrown] * whole ** (most - thrown))
            if (self._job.steps - spent) * fewer > 8 * MAX_COUNTING_STEPS:
                self._spend(inf)  # Those left would pass the limit at an eighth of this cost each.
        return self._joined(ways, mixed)

    def _product(self, ways: Ways, product: Product, scale: int, before: int) -> Ways:
        after = before + (most_dice(product.left) or 0)
        if TOTAL not in self._slots.kinds:
            return self._onto(self._onto(ways, product.left, 1, before), product.right, 1, after)
        left, right = self.alone(product.left, before), self.alone(product.right, after)
        self._spend(len(left) * len(right))
        joins: list[Callable[[Any, Any], Any]] = list(self._slots.joins)
        operation = operator.floordiv if product.divides else operator.mul
        joins[self._slots.slots.index(Fact(TOTAL))] = lambda a, b: scale * operation(a, b)
        joined: Ways = {}
        for first, count in left.items():
            for second, weight in right.items():
                summary = tuple(map(operator.call, joins, first, second))
                joined[summary] = joined.get(summary, 0) + count * weight
            self._spend(0, len(joined))
        return self._joined(ways, joined)

    def _group(self, group: Group, scale: int, before: int) -> Ways:
        hands: dict[tuple[int, ...], int] = {(): 1}
        for part in group.parts:
            totals = self._job.totals(part)
            self._spend(len(hands) * len(totals))
            earlier, hands = hands, defaultdict(int)
            for hand, count in earlier.items():
                for total, weight in totals.items():
                    best = sorted((*hand, total), reverse=not group.lowest_first)[: group.kept]
                    hands[tuple(best)] += count * weight
                self._spend(0, len(hands))
        self._spend(len(hands) * group.kept)
        ways: Ways = {}
        for hand, count in hands.items():
            summary, ahead = self._slots.empty, before
            for face, like in groupby(hand):
                size = len(list(like))
                later = self._slots.like_dice(face, size, scale * face, ahead)
                summary = tuple(map(operator.call, self._slots.joins, summary, later))
                ahead += size
            ways[summary] = ways.get(summary, 0) + count
        return ways

    def _by_polynomials(self, terms: Sequence[_Term]) -> Ways | None:
        """The totals of a sum of pools, or None if this is not the way to count them."""
        if sum(len(term.places) for term in terms) < 2:
            return None
        span, lowest, bits = 1, 0, 0.0
        for term in terms:
            least, most = min(term.worths.values()), max(term.worths.values())
            span += len(term.places) * (most - least)
            lowest += len(term.places) * least
            bits += term.thrown * log2(sum(term.die.values()))
        if span > MAX_READINGS or span * (bits + 8) > _MAX_POLYNOMIAL_BITS:
            if sum(len(t.places) * (len(set(t.worths.values())) - 1) for t in terms) * 2 > span:
                self._spend(inf)  # Only dice with wide gaps between their faces stand a chance.
            return None
        width = int(bits) // 8 + 2
        self._spend((span * width) ** 1.585 / 10_000 / (1 + bits / _BITS_A_STEP))
        digits = prod(self._polynomial(t, width) for t in terms).to_bytes(span * width, "little")
        starts = range(0, span * width, width)
        counts = [int.from_bytes(digits[start : start + width], "little") for start in starts]
        return {(total,): count for total, count in enumerate(counts, lowest) if count}

    def _polynomial(self, term: _Term, width: int) -> int:
        """The ways of each of the pool's totals, from its least, in `width` bytes each."""
        pool, thrown, die, places, worths = term
        least, most = min(worths.values()), max(worths.values())
        if 1 < len(places) < thrown:
            length = len(places) * (most - least) * width
            self._spend(len(die) * places.stop**2 * (1 + length * (width + 16) / _BYTES_A_STEP))
            placed = [1] + [0] * places.stop
            for face, used, size, kept, ways in placings(pool, thrown, die, placed):
                rise = kept * (worths[face] - least)
                placed[used + size] += (placed[used] * ways) << (8 * width * rise)
            return placed[-1]
        single = [0] * (most - least + 1)
        if len(places) < thrown:
            for (total,), ways in self._by_faces(self._nothing, term, 0).items():
                single[total - least] = ways
        else:
            for face, ways in die.items():
                single[worths[face] - least] += ways
        digits = b"".join(ways.to_bytes(width, "little") for ways in single)
        power: int = int.from_bytes(digits, "little") ** len(places)
        return power
