"""A bookmaker's lines on one event, and the chances behind them.

A line with profit x implies the chance q = 1 / (1 + x). The book, B, is the sum of these, and
B - 1 is the overround. Each method assumes one way in which the margin was spread, and undoes it:

    proportional  p = q / B
    additive      p = q - (B - 1) / n
    power         p = q^k
    odds-ratio    p / (1 - p) = q / (1 - q) / c
    shin          q^2 / B = z p + (1 - z) p^2, where insiders place the share z of the stakes

with k, c or z such that the chances add up to 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import exp, fsum, sqrt

from oddslab.base.errors import InputError, unknown
from oddslab.base.lines import read_line
from oddslab.exact.distribution import Number

MAX_LINES = 200

Chances = Sequence[Number]
_LOG_RANGE = 40.0


class NoFairChances(Exception):
    """The method does not suit this book. The message is a clause that says why."""


def _proportional(implied: Sequence[Fraction]) -> Chances:
    book = sum(implied)
    return [chance / book for chance in implied]


def _additive(implied: Sequence[Fraction]) -> Chances:
    cut = (sum(implied, Fraction(0)) - 1) / len(implied)
    if min(implied) < cut:
        raise NoFairChances(
            f"it takes {float(100 * cut):.3g} points off every line, but the longest implies only "
            f"{float(100 * min(implied)):.3g}%, which would leave a negative chance"
        )
    return [chance - cut for chance in implied]


def _power(implied: Sequence[Fraction]) -> Chances:
    return _summing_to_one(implied, lambda q, log_k: q ** exp(log_k), -_LOG_RANGE, _LOG_RANGE)


def _odds_ratio(implied: Sequence[Fraction]) -> Chances:
    def fair(q: float, log_c: float) -> float:
        return q / (q + exp(log_c) * (1 - q))

    return _summing_to_one(implied, fair, -_LOG_RANGE, _LOG_RANGE)


def _shin(implied: Sequence[Fraction]) -> Chances:
    if sum(implied) < 1:
        raise NoFairChances(
            "it explains a margin as a guard against insiders, and a book under 100% has no margin"
        )
    book = float(sum(implied))

    def fair(q: float, z: float) -> float:
        return 2 * q * q / book / (z + sqrt(z * z + 4 * (1 - z) * q * q / book))

    return _summing_to_one(implied, fair, 0.0, 1.0)


def _summing_to_one(
    implied: Sequence[Fraction], fair: Callable[[float, float], float], low: float, high: float
) -> Chances:
    """`fair(q, parameter)` falls as the parameter rises. Bisection spares importing SciPy."""
    chances = list(map(float, implied))
    for _ in range(100):
        middle = (low + high) / 2
        too_much = fsum(fair(q, middle) for q in chances) > 1
        low, high = (middle, high) if too_much else (low, middle)
    return [fair(q, high) for q in chances]


METHODS = {
    "proportional": _proportional,
    "additive": _additive,
    "power": _power,
    "odds-ratio": _odds_ratio,
    "shin": _shin,
}


@dataclass(frozen=True)
class Book:
    lines: tuple[str, ...]
    """As they were given."""
    profits: tuple[Fraction, ...]

    @cached_property
    def implied(self) -> list[Fraction]:
        return [1 / (1 + profit) for profit in self.profits]

    @cached_property
    def overround(self) -> Fraction | None:
        """None for a single line, which is no book."""
        return sum(self.implied, Fraction(0)) - 1 if len(self.lines) > 1 else None

    def fair(self, method: str) -> Chances:
        """Raises NoFairChances where the method has none to give."""
        if self.overround is None:
            raise NoFairChances("it needs a line for every outcome")
        return METHODS[method](self.implied) if self.overround else self.implied


def read_book(given: Sequence[object]) -> Book:
    if not 1 <= len(given) <= MAX_LINES:
        raise InputError(
            f"Give from 1 to {MAX_LINES} lines, one for each outcome, as in +200 -400."
        )
    profits = tuple(map(read_line, given))
    signed = (
        f"{line:+}" if isinstance(line, int) and line >= 100 else str(line).strip()
        for line in given
    )
    return Book(tuple(signed), profits)


def read_method(given: object) -> str:
    method = "-".join(str(given).lower().replace("_", " ").split())
    if method not in METHODS:
        raise unknown("method", given, METHODS, "of finding fair chances")
    return method
