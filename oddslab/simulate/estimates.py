"""Means, intervals and quantiles from counts.

The interval is Wilson's score interval, carried over to any bounded quantity: each end is the
mean reached by mixing in so much of the extreme value that the sample lies z of the mixture's own
standard errors away. For a chance it is Wilson's exactly, so an event never seen still has a
width, and for many rounds it is the usual mean +- z * se.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import ceil, lcm, sqrt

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
    rounds = sum(counts.values())
    scale = lcm(*(value.denominator for value in counts))
    scaled = [(int(value * scale), count) for value, count in counts.items()]
    exact_mean = Fraction(sum(value * count for value, count in scaled), rounds * scale)
    mean_square = Fraction(sum(value**2 * count for value, count in scaled), rounds * scale**2)
    mean, variance = float(exact_mean), float(mean_square - exact_mean**2)
    least, most = bounds or _range_seen(counts)
    se = sqrt(variance / (rounds - 1)) if rounds > 1 else None
    low = max(float(least), mean - _reach(float(exact_mean - least), variance, rounds))
    high = min(float(most), mean + _reach(float(most - exact_mean), variance, rounds))
    if not bounds and rounds <= _FEW_ROUNDS:
        # So few rounds have not shown the range.
        reach = _LONE_REACH * abs(mean) if se is None else _STUDENT[: rounds - 1][-1] * se
        low, high = min(low, mean - reach), max(high, mean + reach)
    return Estimate(mean, se, low, high, rounds, float(most - least))


def gauge_estimate(gauge: Gauge, tally: Tally) -> Estimate:
    """The gauge's mean. If a count was never negative, its interval stops at 0."""
    counts = value_counts(gauge, tally)
    estimate = estimate_of(counts, gauge.bounds)
    if gauge.metric.kind is Kind.COUNT and estimate.low < 0 <= min(counts):
        return replace(estimate, low=0.0)
    return estimate


def chance_of(hits: int, rounds: int) -> Estimate:
    return estimate_of({0: rounds - hits, 1: hits}, (0, 1))


def _range_seen(counts: Mapping[Value, int]) -> Bounds:
    """A count that never varied might yet, so it is allowed one more either way."""
    least, most = min(counts), max(counts)
    return (least, most) if least < most else (least - 1 if least else least, most + 1)


def _reach(to_extreme: float, variance: float, rounds: int) -> float:
    if to_extreme <= 0:
        return 0.0
    a, b, c = rounds + Z95**2, Z95**2 * (variance / to_extreme - to_extreme), Z95**2 * variance
    root = sqrt(b * b + 4 * a * c)
    return 2 * c / (root + b) if b > 0 else (root - b) / (2 * a)


def quantile_of(counts: Mapping[Value, int], level: float) -> tuple[Value, Value, Value]:
    """The least value that `level` of the rounds do not pass, and its 95% interval by ranks."""
    values = sorted(counts)
    running = list(accumulate(counts[value] for value in values))
    rounds = running[-1]
    rank = Fraction(str(level)) * rounds
    slack = Z95 * sqrt(rounds * level * (1 - level))

    def at(place: float | Fraction) -> Value:
        return values[bisect_left(running, min(max(ceil(place), 1), rounds))]

    return at(rank), at(rank - slack), at(rank + slack + 1)
