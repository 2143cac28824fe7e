"""Stated values, as people write them, and whether a figure bears one out.

A simulated figure decides a statement only if its whole 99.9% interval lies on one side.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, inf, log10

from oddslab.base.errors import InputError
from oddslab.base.numbers import MAX_DIGITS, plain_minus, read_number
from oddslab.base.words import quoted
from oddslab.commands.claims.finding import Quantity
from oddslab.exact.distribution import Number
from oddslab.simulate.estimates import Z95

_WIDENING = 3.2905 / Z95
"""Turns a 95% margin into a 99.9% one."""
_ROUNDING = 1e-9
"""Exact values worked out in doubles count as equal within this."""
_FEWEST_ROUNDS = 30
"""Fewer say too little of a count's spread for its margin to be trusted."""
_CLOSEST_CALL = 30
"""In forecasting the rounds needed, a gap counts as at least the interval over this number."""

_RELATIONS = {
    ">=": ("at least", "≥", ">="),
    "<=": ("at most", "≤", "<="),
    ">": ("more than", "above", "over", ">"),
    "<": ("less than", "below", "under", "<"),
    "about": ("about", "roughly", "≈", "~"),
    "=": ("exactly", "="),
}
_DECIMAL = re.compile(r"([+-]?[\d.,]+(?:e[+-]?\d+)?)\s*([%kmb]?)")
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅙": "1/6", "⅚": "5/6"}


@dataclass(frozen=True)
class Statement:
    """The values that would make it true. An end of None is no limit."""

    low: Fraction | None
    high: Fraction | None
    strict: bool = False
    """Whether the ends themselves are left out."""

    @property
    def is_a_point(self) -> bool:
        return self.low == self.high

    @property
    def ends(self) -> list[Fraction]:
        return [end for end in (self.low, self.high) if end is not None]

    def holds(self, found: Quantity) -> bool | None:
        """None if simulation cannot tell."""
        if not found.rounds:
            return self._has(found.value)
        # A bet that can end in only one way has no margin, and nothing is left to tell.
        too_close = found.margin and self._gap(found) <= _WIDENING * found.margin
        if too_close or found.rounds < _FEWEST_ROUNDS:
            return None
        return self._has(found.value)

    def rounds_needed(self, found: Quantity) -> int:
        """About how many would decide it, if the estimate stayed where it is."""
        reach = _WIDENING * found.margin
        # The bare number of rounds would decide it only half of the time, so it is doubled.
        shortfall = reach / max(self._gap(found), reach / _CLOSEST_CALL) if reach else 0
        rounds = max(2 * found.rounds * shortfall**2, _FEWEST_ROUNDS)
        step: int = 10 ** max(floor(log10(rounds)) - 1, 0)
        return ceil(rounds / step) * step

    def _gap(self, found: Quantity) -> float:
        return min(abs(float(found.value) - float(end)) for end in self.ends)

    def _has(self, value: Number) -> bool:
        for end in self.ends:
            size = abs(float(end))
            slack = min(_ROUNDING * max(1, size), size / 10_000 or inf)
            if value == end or (isinstance(value, float) and abs(value - float(end)) <= slack):
                return not self.strict
        return (self.low is None or value > self.low) and (self.high is None or value < self.high)


ZERO = Statement(Fraction(0), Fraction(0))
ABOVE_ZERO = Statement(Fraction(0), None, strict=True)
BELOW_ZERO = Statement(None, Fraction(0), strict=True)


def read_statement(given: object) -> Statement:
    """Reads 16 2/3%, 1/6, 1 in 6, 16.7%, about 1 in 13, exactly 0.5 or at least 50%."""
    try:
        return _read(given)
    except InputError:
        raise InputError(
            f"Cannot read the stated value {quoted(given)}. "
            'Write it like "16.7%", "16 2/3%", "1/6", "1 in 6" or "at least 50%".'
        ) from None


def _read(given: object) -> Statement:
    if not isinstance(given, str | int | float) or len(str(given)) > 2 * MAX_DIGITS:
        raise InputError
    text = re.sub(r"\s*per ?cent$", "%", plain_minus(str(given)).strip().lower())
    text = "".join(f" {_VULGAR[sign]}" if sign in _VULGAR else sign for sign in text)
    relation = ""
    for meaning, spellings in _RELATIONS.items():
        if spelling := next(filter(text.startswith, spellings), None):
            relation, text = meaning, text.removeprefix(spelling)
            break
    value, rounded = _read_value(text.strip(), loosely=relation == "about")
    if relation in ("", "about"):
        return rounded
    point = Statement(value, value, strict=relation in ("<", ">"))
    if relation == "=":
        return point
    return replace(point, high=None) if ">" in relation else replace(point, low=None)


def _read_value(text: str, loosely: bool) -> tuple[Fraction, Statement]:
    """The value as written, and all that would round to it."""
    hits, is_ratio, tries = text.replace(" out of ", " in ").partition(" in ")
    if not is_ratio:
        value, half = read_number(text, ""), _half_step(text, loosely)
        return value, Statement(value - half, value + half)
    top, bottom, half = read_number(hits, ""), read_number(tries, ""), _half_step(tries, loosely)
    if top < 0 or bottom <= half:
        raise InputError
    return top / bottom, Statement(top / (bottom + half), top / (bottom - half))


def _half_step(text: str, loosely: bool) -> Fraction:
    """Half a unit of the last digit. A fraction is exact, and so is a bare whole number."""
    match = _DECIMAL.fullmatch(text.strip().replace("_", ""))
    if not match or not (loosely or match[2] or "." in match[1] or "e" in match[1]):
        return Fraction(0)
    last_place = int(Decimal(match[1].replace(",", "")).as_tuple().exponent)
    return read_number(f"1{match[2]}", "") * Fraction(10) ** last_place / 2
