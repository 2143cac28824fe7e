"""Two setups that are played on the same dice, and the mean difference in each of their figures.

The difference is taken round by round, and is 0 in every round that a change does not reach. Its
mean is the difference of the two means, but its error is far less than that of two separate runs.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np

from oddslab.model.game import Setup
from oddslab.model.metrics import Bounds, Cell, Gauge, Value
from oddslab.model.tally import Tally
from oddslab.rolling.stack import Ints
from oddslab.simulate.columns import Column, Columns
from oddslab.simulate.estimates import Estimate, estimate_of, range_seen, value_counts


class Pairing:
    """One tally holds the cells of both cases, and a cell for each difference."""

    def __init__(self, first: Setup, second: Setup) -> None:
        self.setups = first, second
        later = {gauge.key: gauge for gauge in second.gauges if gauge.listed}
        self._pairs = {
            gauge.key: (gauge, later[gauge.key])
            for gauge in first.gauges
            if gauge.listed and gauge.key in later
        }
        self.differences = [
            replace(gauge, cell=Cell("difference", place), value=_from_bits, bounds=None)
            for place, (gauge, _) in enumerate(self._pairs.values())
        ]
        self._columns = [
            Columns(setup, [pair[case] for pair in self._pairs.values()])
            for case, setup in enumerate(self.setups)
        ]

    def tally(self, first: Ints, second: Ints) -> Tally:
        """Of the rounds that the two cases dealt from the same seeds."""
        tally = Tally(len(first))
        for case, dealt in enumerate((first, second)):
            for cell, numbers in zip(self.setups[case].cells, dealt.T, strict=True):
                tally.counts[_in_case(case, cell)] = _counts(numbers)
        before, after = self._columns[0].read(first), self._columns[1].read(second)
        for gauge, old, new in zip(self.differences, before, after, strict=True):
            # A tally counts whole numbers, so a difference goes in as the bits of its double.
            tally.counts[gauge.cell] = _counts(np.subtract(new, old, dtype=float).view(np.int64))
        return tally

    def tally_of(self, case: int, tally: Tally) -> Tally:
        """The first case's own (0) or the second's (1)."""
        own = Tally(tally.rounds)
        own.counts.update({c: tally.counts[_in_case(case, c)] for c in self.setups[case].cells})
        return own

    def estimate(self, difference: Gauge, tally: Tally) -> Estimate:
        """The interval allows for a round at one case's lowest value and the other's highest.

        So a difference that is almost always 0 keeps a width on both sides, even if no round has
        shown it. Where a figure's range is not known, the range that was seen stands in for it.
        """
        pair, counts = self._pairs[difference.key], value_counts(difference, tally)
        old, new = (self._range(case, gauge, tally) for case, gauge in enumerate(pair))
        # The differences were rounded to doubles, and so could lie just outside.
        widest = min(new[0] - old[1], *counts), max(new[1] - old[0], *counts)
        estimate = estimate_of(counts, widest)
        if all(gauge.bounds for gauge in pair):
            return estimate
        # After few rounds the range that was seen is no bound, and the interval without one is
        # wider. That lets what was never negative stay so, so its lower end is found in a mirror.
        upward, downward = estimate_of(counts), estimate_of({-v: n for v, n in counts.items()})
        low, high = min(estimate.low, -downward.high), max(estimate.high, upward.high)
        return replace(estimate, low=low, high=high)

    def _range(self, case: int, gauge: Gauge, tally: Tally) -> Bounds:
        numbers = tally.counts[_in_case(case, gauge.cell)]
        return gauge.bounds or range_seen([gauge.value(number) for number in numbers])


def _in_case(case: int, cell: Cell) -> Cell:
    return Cell(f"{case} {cell.counter}", cell.seat)


def _counts(numbers: Column) -> Counter[int]:
    seen, counts = np.unique(numbers, return_counts=True)
    return Counter(dict(zip(seen.tolist(), counts.tolist(), strict=True)))


def _from_bits(bits: int) -> Value:
    return Fraction(float(np.int64(bits).view(np.float64)))
