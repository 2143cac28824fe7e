"""Numbers as people type them, read exactly and written back so that they read the same."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from oddslab.base.errors import InputError
from oddslab.base.words import quoted

MAX_DIGITS = 100

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?"
_NUMBER = re.compile(rf"([+-]?)(?:(\d+)\s+(?=\d+/))?({_DECIMAL})(?:/(\d+))?\s*([%kmb]?)", re.A)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SUFFIXES: dict[str, Fraction | int] = {
    "": 1,
    "%": Fraction(1, 100),
    "k": 10**3,
    "m": 10**6,
    "b": 10**9,
}
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


def plain_minus(text: str) -> str:
    """Books and word processors write a minus as a longer dash."""
    return text.translate(_DASHES)


def is_missing(given: object) -> bool:
    """Whether it is what pandas makes of an empty cell."""
    return (isinstance(given, float) and given != given) or type(given).__name__ == "NAType"


def read_number(value: object, what: str) -> Fraction:
    """Reads 3, 0.05, 5%, 3/2, 16 2/3%, 1e7, 10M, 10_000 or 10,000.

    A float is read as it prints, so 0.1 is exactly a tenth.
    """
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Fraction(int(value))
    if isinstance(value, Fraction):
        return value
    if isinstance(value, str | Real | Decimal):
        text = plain_minus(str(value)).strip().lower().replace("_", "")
        if _THOUSANDS.fullmatch(text):
            text = text.replace(",", "")
        if len(text) <= MAX_DIGITS and (match := _NUMBER.fullmatch(text)):
            sign, whole, top, bottom, suffix = match.groups()
            if int(bottom or 1):
                size = (int(whole or 0) + Fraction(top) / int(bottom or 1)) * _SUFFIXES[suffix]
                return Fraction(-size if sign == "-" else size)
    raise InputError(f"{what} must be an ordinary number, such as 3 or 0.5, not {quoted(value)}.")


def read_whole(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    try:
        number = read_number(value, what)
    except InputError:
        number = None
    if number is None or number.denominator != 1 or not low <= number <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(number)


def write_number(number: Fraction | int) -> str:
    """The plainest text that `read_number` turns back into this number."""
    number = Fraction(number)
    if number.denominator == 1:
        return str(number.numerator)
    decimal = repr(float(number))
    return decimal if "e" not in decimal and Fraction(decimal) == number else str(number)


def short_fraction(value: object) -> str | None:
    """'1/6' for a rational that is short enough to mean something to a reader."""
    if isinstance(value, Fraction | int):
        ratio = Fraction(value)
        if ratio.denominator < 10**6 and abs(ratio.numerator) < 10**9:
            return str(ratio)
    return None


def doubt_of_commas(what: str, given: str, read_as: str, count: int, each: str = "player") -> str:
    """A remark if a number's commas could be meant to part it into a list of `count`, or ""."""
    # Nobody would write 000 or 050 in a list.
    if not 1 < count == given.count(",") + 1 or re.search(r",0\d", given):
        return ""
    return (
        f"{what} {quoted(given)} is read as one number, {read_as}, for every {each}. "
        f"It cannot differ from {each} to {each}."
    )
