"""Figures for people: as many digits as the error earns, and no more."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor, log10

from oddslab.base.numbers import short_fraction
from oddslab.exact.distribution import Number
from oddslab.model.metrics import Value
from oddslab.simulate.estimates import Estimate, Quantile
from oddslab.simulate.odds import Figure

_LONGEST_DENOMINATOR = 2000
_DUST = 1e-10
"""Anything smaller is left over from arithmetic in doubles."""


def number(value: Number, percentage: bool = False, decimals: int = 2) -> str:
    scaled = float(value) * (100 if percentage else 1)
    # The nudge rounds a half away from zero, as people do: 1/8 is 0.13.
    return f"{scaled * (1 + 1e-15):z,.{decimals}f}{'%' if percentage else ''}"


def rounded(value: Number, percentage: bool = False, decimals: int = 2) -> str:
    """Without trailing zeros, and never showing the merely rare as 0 or the likely as 100%."""
    scaled = float(value) * (100 if percentage else 1)
    gap = min(abs(scaled), abs(100 - scaled)) if percentage else abs(scaled)
    if (isinstance(value, Fraction) or gap > _DUST) and 0 < gap < 10**-decimals:
        if abs(scaled) < 1e-6:
            return f"{scaled:.1e}{'%' if percentage else ''}"
        decimals = min(1 - floor(log10(gap)), 12)
    digits = number(scaled, decimals=decimals)
    return (digits.rstrip("0").rstrip(".") if decimals else digits) + "%" * percentage


def decimals_for(margin: float, percentage: bool) -> int:
    """The number of decimals that gives the margin two digits."""
    scaled = margin * (100 if percentage else 1)
    return min(max(1 - floor(log10(scaled)), 0), 8) if scaled > 0 else 2


def with_margin(estimate: Estimate, percentage: bool) -> str:
    decimals = decimals_for(estimate.margin, percentage)
    mean, margin = (number(v, percentage, decimals) for v in (estimate.mean, estimate.margin))
    return f"{mean} ± {margin}"


def interval_of(quantile: Quantile, write: Callable[[Value], str] = rounded) -> str:
    """'42 to 44', or with an open end, '44 or more'."""
    _, low, high = quantile
    if low is None:
        return "unknown" if high is None else f"{write(high)} or less"
    return f"{write(low)} or more" if high is None else f"{write(low)} to {write(high)}"


def brief(figure: Figure) -> str:
    """For a sentence: the exact value, or else the estimate with its margin."""
    return briefs([figure])[0]


def briefs(figures: Sequence[Figure]) -> list[str]:
    """As `brief`, for figures of one metric that stand side by side: all get the same decimals."""
    percentage = figures[0].metric.is_percentage
    if margins := [figure.margin for figure in figures if figure.exact is None]:
        decimals = decimals_for(max(margins), percentage)
        return [to_decimals(figure, decimals) for figure in figures]
    return alike([figure.exact or 0 for figure in figures], percentage)


def to_decimals(figure: Figure, decimals: int) -> str:
    """The exact value, or else the estimate with its margin."""
    percentage = figure.metric.is_percentage
    digits = number(figure.best, percentage, decimals)
    if figure.exact is None:
        return f"{digits} ± {number(figure.margin, percentage, decimals)}"
    return digits


def alike(values: Sequence[Number], percentage: bool = False) -> list[str]:
    """With the same decimals: fewer than usual if that is exact, and up to two more if that tells
    the ends apart."""
    scaled = [float(value) * (100 if percentage else 1) for value in values]
    usual = 2 if percentage or max(map(abs, scaled)) >= 1 else 3
    exact_at = (d for d in range(usual) if all(abs(v - round(v, d)) < _DUST for v in scaled))
    decimals, low, high = next(exact_at, usual), min(scaled), max(scaled)
    if high - low > _DUST:
        apart = (d for d in range(decimals, usual + 3) if round(low, d) != round(high, d))
        decimals = next(apart, decimals)
    extremes = (0, 100) if percentage else (0,)
    return [
        rounded(value, percentage, decimals)
        if round(size, decimals) in extremes and abs(size - round(size)) > _DUST
        else number(value, percentage, decimals)
        for value, size in zip(values, scaled, strict=True)
    ]


def exactly(value: Number | None, percentage: bool, decimals: int = 4) -> str:
    """'16.6667% (1/6)', or a dash where there is no exact value."""
    if value is None:
        return "–"
    digits = number(value, percentage, decimals)
    if value and not float(digits.strip("%").replace(",", "")):
        digits = rounded(value, percentage, decimals) if _is_more_than_dust(value) else digits
    short = short_fraction(value) and 1 < Fraction(value).denominator <= _LONGEST_DENOMINATOR
    return f"{digits} ({value})" if short else digits


def _is_more_than_dust(value: Number) -> bool:
    return isinstance(value, Fraction) or abs(value) > _DUST


def one_in(chance: Number, unit: str = "") -> str:
    """'1 gp in 6' or 'about 1 gp in 13', for a chance from 0 to 1/2."""
    times = 1 / chance
    whole = isinstance(times, Fraction) and times.denominator == 1
    digits = rounded(times, decimals=0 if times >= 10 else 1)
    return f"{'' if whole else 'about '}1{f' {unit}' if unit else ''} in {digits}"
