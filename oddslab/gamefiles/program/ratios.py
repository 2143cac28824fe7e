"""Exact fractions in a program, as a top and a bottom that are each a whole number.

Nearly every bottom is a constant, and most are 1, so this usually adds no operation of its own.
"""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from oddslab.gamefiles.program.builder import Builder, Value
from oddslab.gamefiles.program.operations import DIVISOR, UNEQUAL, Failure


class Ratio(NamedTuple):
    top: Value
    bottom: Value = 1
    """Above 0 in every round, masked or not."""

    @property
    def constant(self) -> Fraction | None:
        if isinstance(self.top, int) and isinstance(self.bottom, int):
            return Fraction(self.top, self.bottom)
        return None

    @property
    def is_whole(self) -> bool:
        return isinstance(self.bottom, int) and self.bottom == 1


def ratio_of(number: Fraction | int) -> Ratio:
    return Ratio(int(number.numerator), number.denominator)


class Ratios(Builder):
    def lowest_terms(self, a: Ratio) -> Ratio:
        if a.is_whole:
            return a
        # A round that is masked out may hold anything, and must still not divide by zero.
        divisor = self.most(self.compute(DIVISOR, a.top, a.bottom), 1)
        return Ratio(a.top // divisor, self.most(a.bottom // divisor, 1))

    def _tidy(self, a: Ratio) -> Ratio:
        varies_only_on_top = isinstance(a.bottom, int) and not isinstance(a.top, int)
        return a if varies_only_on_top else self.lowest_terms(a)

    def _alike(self, a: Ratio, b: Ratio) -> tuple[Value, Value, Value]:
        """The two tops over one bottom."""
        if isinstance(a.bottom, int) and isinstance(b.bottom, int):
            bottom = lcm(a.bottom, b.bottom)
            return a.top * (bottom // a.bottom), b.top * (bottom // b.bottom), bottom
        if a.is_whole or b.is_whole:
            return a.top * b.bottom, b.top * a.bottom, a.bottom * b.bottom
        # Long decimals share most of their bottoms, whose product would not fit in 64 bits.
        shared = self.most(self.compute(DIVISOR, a.bottom, b.bottom), 1)
        for_a, for_b = (self.most(other.bottom // shared, 1) for other in (b, a))
        return a.top * for_a, b.top * for_b, a.bottom * for_a

    def arithmetic(self, sign: str, a: Ratio, b: Ratio) -> Ratio:
        if sign in ("+", "-"):
            left, right, bottom = self._alike(a, b)
            return self._tidy(Ratio(left + right if sign == "+" else left - right, bottom))
        if sign == "*":
            for one, other in ((a, b), (b, a)):
                if isinstance(one.top, int) and isinstance(other.bottom, int):
                    shared = gcd(one.top, other.bottom)
                    top, bottom = one.top // shared * other.top, other.bottom // shared * one.bottom
                    return self._tidy(Ratio(top, bottom))
            return self._tidy(Ratio(a.top * b.top, a.bottom * b.bottom))
        is_zero = self.equal(b.top, 0)
        fix = "Change the divisor, or rule that case out with a when."
        self.fail(is_zero, Failure(self.place, "This line can divide by zero", fix))
        b = Ratio(b.top + is_zero, b.bottom)
        if sign == "/":
            turned = self.select(b.top < 0, -b.bottom, b.bottom)
            return self.arithmetic("*", a, Ratio(turned, self.most(b.top, -b.top)))
        left, right, bottom = self._alike(a, b)
        whole = left // right
        return Ratio(whole) if sign == "//" else self._tidy(Ratio(left - whole * right, bottom))

    def compare(self, sign: str, a: Ratio, b: Ratio) -> Value:
        left, right, _ = self._alike(a, b)
        if sign in (">", ">="):
            left, right = right, left
        if sign in ("==", "!="):
            return self.equal(left, right) if sign == "==" else self.compute(UNEQUAL, left, right)
        return left <= right if "=" in sign else left < right

    def either(self, mask: Value, a: Ratio, b: Ratio) -> Ratio:
        """a where the mask is 1, and b elsewhere."""
        if isinstance(mask, int):
            return a if mask else b
        if isinstance(a.bottom, int) and isinstance(b.bottom, int):
            left, right, bottom = self._alike(a, b)
            return Ratio(self.select(mask, left, right), bottom)
        return Ratio(self.select(mask, a.top, b.top), self.select(mask, a.bottom, b.bottom))

    def extreme(self, a: Ratio, b: Ratio, lowest: bool) -> Ratio:
        if a.is_whole and b.is_whole:
            return Ratio((self.least if lowest else self.most)(a.top, b.top))
        return self.either(self.compare("<" if lowest else ">", a, b), a, b)

    def floor(self, a: Ratio) -> Value:
        return a.top // a.bottom

    def ceiling(self, a: Ratio) -> Value:
        return a.top if a.is_whole else -(-a.top // a.bottom)

    def whole(self, a: Ratio, what: str) -> Value:
        """`what` must come to a whole number."""
        floor = self.floor(a)
        if not a.is_whole:
            failure = Failure(self.place, f"{what} is not a whole number", "Round it with //.")
            self.fail(self.compare("!=", Ratio(floor), a), failure)
        return floor
