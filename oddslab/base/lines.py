"""Betting lines as American, decimal or fractional odds, or a chance. Each is a profit, to 1."""

import re
from fractions import Fraction
from numbers import Integral

from oddslab.base.errors import InputError
from oddslab.base.numbers import plain_minus, read_number, write_number
from oddslab.base.words import quoted

MAX_MONEY_LINE = 10**9
LONGEST = Fraction(MAX_MONEY_LINE, 100)
SHORTEST = 1 / LONGEST

_EVENS = ("even", "evens", "evs", "ev", "even money")
_PLAIN = r"[\d,_]*\.?\d+\.?"
_FRACTIONAL = re.compile(rf"({_PLAIN}) ?(/|:|-|to|for) ?({_PLAIN})", re.A)
_DECIMAL = re.compile(rf"{_PLAIN}(e[+-]?\d+)?", re.A)
_MAX_LENGTH = 100
_FORMS = (
    "Write American odds as +200 or -400, decimal odds as 2.5, fractional odds as 3/2, "
    "and a chance as 35%."
)


def read_line(given: object) -> Fraction:
    """The profit that a line of any form pays. From Python, 200 is American and 200.0 decimal."""
    if isinstance(given, Integral) and not 0 <= int(given) < 100:
        return read_money_line(given, "American odds")
    text = _tidied(given)
    if text.endswith("%"):
        return _read_chance(given)
    if text in _EVENS or text.startswith(("+", "-")):
        return read_money_line(given, "American odds")
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(given)} is too long for a betting line. {_FORMS}")
    if match := _FRACTIONAL.fullmatch(text):
        won, staked = (read_number(side, "Each side of the odds") for side in match.group(1, 3))
        profit = won / staked - (match[2] == "for") if staked else Fraction(0)
        return _in_range(profit, given)
    if not _DECIMAL.fullmatch(text):
        raise InputError(f"{quoted(given)} is not a betting line. {_FORMS}")
    decimal = read_number(text, "Decimal odds")
    if 100 <= decimal <= MAX_MONEY_LINE and isinstance(given, str) and "." not in text:
        raise InputError(
            f"{quoted(given)} could be American or decimal odds. "
            f"Write +{write_number(decimal)} for American, or {float(decimal)} for decimal."
        )
    if decimal <= 1:
        raise InputError(
            f"Decimal odds count the stake, so they are above 1, which {quoted(given)} is not. "
            f"{_FORMS}"
        )
    return _in_range(decimal - 1, given)


def _read_chance(given: object) -> Fraction:
    """The profit at which a bet with this chance breaks even."""
    try:
        chance = read_number(given, "")
    except InputError:
        chance = Fraction(0)
    # With a sign, a percentage could be meant as the profit itself.
    if not 0 < chance < 1 or _tidied(given).startswith("+"):
        raise InputError(
            f"A chance must be above 0% and below 100%, with no sign, as in 35%, "
            f"not {quoted(given)}."
        )
    return _in_range(1 / chance - 1, given)


def read_money_line(given: object, what: str) -> Fraction:
    """+200 wins 200 on a stake of 100, and -400 wins 100 on a stake of 400."""
    if _tidied(given) in _EVENS:
        return Fraction(1)
    try:
        line = read_number(given, what)
    except InputError:
        line = Fraction(0)
    if not 100 <= abs(line) <= MAX_MONEY_LINE:
        raise InputError(
            f"{what} must be from 100 to {MAX_MONEY_LINE:,} with a sign, "
            f"as in +200 or -400, not {quoted(given)}."
        )
    return line / 100 if line > 0 else -100 / line


def american(profit: Fraction) -> Fraction:
    return 100 * profit if profit >= 1 else -100 / profit


def write_money_line(profit: Fraction) -> str:
    """Text that `read_money_line` turns back into this very profit."""
    return "+" * (profit >= 1) + write_number(american(profit))


def say_money_line(profit: Fraction) -> str:
    """For a reader: to one decimal place at most."""
    return f"{float(american(profit)):+.1f}".removesuffix(".0")


def say_fractional(profit: Fraction) -> str:
    """Exact where that is short, and otherwise rounded, with 1 on the smaller side."""
    if min(profit.numerator, profit.denominator) <= 100:
        return f"{profit.numerator}/{profit.denominator}"
    return f"{float(profit):.3f}/1" if profit > 1 else f"1/{float(1 / profit):.3f}"


def _tidied(given: object) -> str:
    if isinstance(given, Integral):
        return quoted(given).strip("'")
    return " ".join(plain_minus(str(given)).lower().split())


def _in_range(profit: Fraction, given: object) -> Fraction:
    if not SHORTEST <= profit <= LONGEST:
        raise InputError(
            f"A line must pay a profit of between 1 to {int(LONGEST):,} and {int(LONGEST):,} to 1, "
            f"which {quoted(given)} does not."
        )
    return profit
