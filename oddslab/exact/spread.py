"""The exact chance of each value of a figure."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, groupby

from oddslab.exact.distribution import Number, total_of

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Spread:
    """As the solver left it. Most runs never ask for it, so it is put in order only if one does."""

    amounts: Sequence[Fraction | int]
    chances: Sequence[Number]
    unit: Fraction = Fraction(1)
    start: Fraction = Fraction(0)
    """An amount stands for the value `start + unit * amount`."""
    finer_than_tallies: bool = False
    """True if a simulation rounds these values, so that the two cannot stand side by side."""

    def by_value(self) -> dict[Fraction | int, Number]:
        """The possible values, in rising order."""
        pairs = [pair for pair in zip(self.amounts, self.chances, strict=True) if pair[1]]
        pairs.sort(key=lambda pair: pair[0], reverse=self.unit < 0)
        return {
            self.start + self.unit * amount: total_of(chance for _, chance in alike)
            for amount, alike in groupby(pairs, lambda pair: pair[0])
        }


def exact_quantiles(
    chances: Mapping[Fraction | int, Number], levels: Iterable[float]
) -> list[Fraction | int | None]:
    """For each level, the least value that is not passed with that chance.

    Doubles cannot tell where the very ends lie, so there it is None, as it is without `chances`.
    """
    values, running = list(chances), list(accumulate(chances.values()))

    def quantile(level: float) -> Fraction | int | None:
        if not running:
            return None
        if not isinstance(running[-1], float):
            return values[bisect_left(running, Fraction(str(level)))]
        if min(level, 1 - level) < 1000 * _ROUNDING:
            return None
        return values[bisect_left(running, (level - _ROUNDING) * running[-1])]

    return [quantile(level) for level in levels]
