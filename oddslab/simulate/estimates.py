"""Means, intervals and quantiles from counts.

The interval is Wilson's score interval, carried over to any bounded quantity: each end is the
mean reached by mixing in so much of the extreme value that the sample lies z of the mixture's own
standard errors away. For a chance it is Wilson's exactly, so an event never seen still has a
width, and for many rounds it is the usual mean +- z * se.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, floor, lcm, log, sqrt
from typing import NamedTuple

from oddslab.model.metrics import Bounds, Gauge, Kind, Value
from oddslab.model.tally import Tally

Z95 = 1.959963984540054
Z_ALARM = 5.5
"""A sound figure strays this far about once in 26 million."""
_STUDENT = (12.71, 4.31, 3.19, 2.78, 2.58, 2.45, 2.37, 2.31, 2.27, 2.23, 2.21, 2.18, 2.17, 2.15)
"""Student's t at 95%, rounded up, for 2 to 15 rounds. The last serves up to _FEW_ROUNDS."""
_FEW_ROUNDS = 30
_LONE_REACH = 9.68
"""One draw x of a normal quantity lies within 9.68 |x| of the mean at least 95% of the time."""
_Z95_ONE_SIDED = 1.6448536269514722
_FEW_HITS = 3.5
_ROUNDS_TO_SHOW_A_RANGE = 20
_SPARE_BITS = 128
_TAIL = 0.025
_NEARLY_NORMAL = 100
"""A binomial count with a larger standard deviation is normal to within one rank."""


@dataclass(frozen=True)
class Estimate:
    mean: float
    se: float | None
    """None after a single round."""
    low: float
    high: float
    rounds: int
    spread: float
    """The width of the range of values."""

    @property
    def margin(self) -> float:
        return max(self.high - self.mean, self.mean - self.low)

    def contradicts(self, exact: float) -> bool:
        """A Bernstein bound: its second term allows for rare values, which se cannot see."""
        scale = max(self.spread, abs(exact), abs(self.mean))
        allowed = Z_ALARM * (self.se or 0) + Z_ALARM**2 * scale / self.rounds
        return not abs(self.mean - exact) <= allowed


def value_counts(gauge: Gauge, tally: Tally) -> dict[Value, int]:
    """How many rounds gave each value, in rising order of value."""
    counts: Counter[Value] = Counter()
    # Values nearly always rise or fall with the numbers, which then spares a sort of fractions.
    for number, count in sorted(tally.counts[gauge.cell].items()):
        counts[gauge.value(number)] += count
    return dict(sorted(counts.items()))


def estimate_of(counts: Mapping[Value, int], bounds: Bounds | None = None) -> Estimate:
    return _estimate(counts.items(), bounds)


def gauge_estimate(gauge: Gauge, tally: Tally) -> Estimate:
    """The gauge's mean. If a count was never negative, its interval stops at 0."""
    counts = [(gauge.value(number), count) for number, count in tally.counts[gauge.cell].items()]
    estimate = _estimate(counts, gauge.bounds)
    if gauge.metric.kind is Kind.COUNT and estimate.low < 0 <= min(counts)[0]:
        return replace(estimate, low=0.0)
    return estimate


@lru_cache(maxsize=4096)
def chance_of(hits: int, rounds: int) -> Estimate:
    return estimate_of({0: rounds - hits, 1: hits}, (0, 1))


def _estimate(counts: Collection[tuple[Value, int]], bounds: Bounds | None) -> Estimate:
    rounds = sum(count for _, count in counts)
    scale = _common_scale({value.denominator for value, _ in counts})
    scaled = [(value.numerator * scale // value.denominator, count) for value, count in counts]
    exact_mean = Fraction(sum(value * count for value, count in scaled), rounds * scale)
    mean_square = Fraction(sum(value**2 * count for value, count in scaled), rounds * scale**2)
    mean, variance = float(exact_mean), float(mean_square - exact_mean**2)
    least, most = bounds or range_seen([value for value, _ in counts])
    spread = float(most - least)
    # Without bounds, the fewer the rounds, the more of the range may be still unseen.
    unseen = 0 if bounds else spread * _ROUNDS_TO_SHOW_A_RANGE / rounds
    below = float(exact_mean - least) + (unseen if least < 0 else min(unseen, float(least)))
    above = float(most - exact_mean) + unseen
    low = max(float(least) - unseen, mean - _reach(below, variance, rounds))
    high = min(float(most) + unseen, mean + _reach(above, variance, rounds))
    se = sqrt(variance / (rounds - 1)) if rounds > 1 else None
    if not bounds and rounds <= _FEW_ROUNDS:
        reach = _LONE_REACH * abs(mean) if se is None else _STUDENT[: rounds - 1][-1] * se
        low, high = min(low, mean - reach), max(high, mean + reach)
    return Estimate(mean, se, low, high, rounds, spread)


def _common_scale(denominators: Collection[int]) -> int:
    """A multiple of them all. Where that would be very long, it is only so large that rounding a
    value to it loses far less than a double can show."""
    scale, enough = 1, max(denominators) << _SPARE_BITS
    for denominator in denominators:
        if (scale := lcm(scale, denominator)) > enough:
            return enough
    return scale


def range_seen(values: Collection[Value]) -> Bounds:
    """A count that never varied might yet, so it is allowed one more either way."""
    least, most = min(values), max(values)
    return (least, most) if least < most else (least - 1 if least else least, most + 1)


def _reach(to_extreme: float, variance: float, rounds: int) -> float:
    if to_extreme <= 0:
        return 0.0
    a, b, c = rounds + Z95**2, Z95**2 * (variance / to_extreme - to_extreme), Z95**2 * variance
    root = sqrt(b * b + 4 * a * c)
    reach = 2 * c / (root + b) if b > 0 else (root - b) / (2 * a)
    # This is how many rounds carry the mean away from the extreme: for a chance, its hits. With up
    # to three, the score interval is too short on this side, and Poisson's bound is taken, in
    # Wilson and Hilferty's form.
    hits = max(rounds / (1 + variance / to_extreme / to_extreme), 1)
    if hits < _FEW_HITS:
        kept = (1 - 1 / (9 * hits) - _Z95_ONE_SIDED / (3 * sqrt(hits))) ** 3
        return max(reach, to_extreme * (1 - kept))
    return reach


class Quantile(NamedTuple):
    """The least value that a share of the rounds do not pass, and its 95% interval.

    An end is None, and so open, where it could lie beyond every value that was seen.
    """

    value: Value
    low: Value | None
    high: Value | None


def quantile_of(counts: Mapping[Value, int], level: float) -> Quantile:
    return quantiles_of(counts, [level])[0]


def quantiles_of(counts: Mapping[Value, int], levels: Iterable[float]) -> Sequence[Quantile]:
    ordered = sorted(counts.items())
    running = list(accumulate(count for _, count in ordered))
    rounds = running[-1]

    def at(rank: int) -> Value:
        return ordered[bisect_left(running, rank)][0]

    def quantile(level: float) -> Quantile:
        first, last = _ranks(rounds, level)
        value = at(ceil(Fraction(str(level)) * rounds))
        return Quantile(
            value, at(first) if first > 0 else None, at(last) if last <= rounds else None
        )

    return [quantile(level) for level in levels]


def rounds_to_bound(level: float) -> int:
    """The fewest rounds that close both ends of this quantile's interval."""
    return ceil(log(_TAIL) / log(max(level, 1 - level)))


@lru_cache(maxsize=256)
def _ranks(rounds: int, level: float) -> tuple[int, int]:
    """The ranks, from 1, of the rounds that lie either side of the true quantile, each with a
    chance of at least 97.5%. How many rounds fall below that quantile is a binomial count."""
    if level in (0, 1):
        return int(level) * rounds, int(level) * rounds + 1
    middle, deviation = rounds * level, sqrt(rounds * level * (1 - level))
    if deviation > _NEARLY_NORMAL:
        return floor(middle - Z95 * deviation), ceil(middle + Z95 * deviation) + 1
    # Counts further from the middle than this have no chance worth adding.
    far = ceil(8 * deviation) + 10
    counts = range(max(floor(middle) - far, 0), min(floor(middle) + far, rounds) + 1)
    odds = log(level) - log(1 - level)
    logs = list(accumulate((log((rounds - k) / (k + 1)) + odds for k in counts[:-1]), initial=0.0))
    likeliest = max(logs)
    at_most = list(accumulate(exp(one - likeliest) for one in logs))
    first, last = (bisect_left(at_most, share * at_most[-1]) for share in (_TAIL, 1 - _TAIL))
    return counts[first], counts[last] + 1
