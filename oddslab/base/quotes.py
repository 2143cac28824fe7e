"""The ways in which a house states a payout, and which payouts it can conveniently pay."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from oddslab.base.lines import LONGEST, MAX_MONEY_LINE, SHORTEST, say_money_line, write_money_line
from oddslab.base.numbers import write_number

MAX_BALANCED_PAYOUT = 10**12


@dataclass(frozen=True)
class Quote:
    """How a setting and a profit (to 1) map to each other."""

    write: Callable[[Fraction], str]
    """The setting's value that gives this profit."""
    say: Callable[[Fraction], str]
    """The profit as the house would announce it."""
    payable: Callable[[], Iterable[Fraction]]
    """The profits that need no awkward arithmetic at the table."""
    lowest: Fraction
    highest: Fraction

    @cached_property
    def ladder(self) -> list[Fraction]:
        """The payable profits, in rising order."""
        return sorted(set(self.payable()), key=float)


def say_odds(profit: Fraction) -> str:
    """'3 to 2' for a profit of 1.5."""
    if profit.denominator <= 20 or profit.numerator == 1:
        return f"{profit.numerator:,} to {profit.denominator:,}"
    digits = f"{float(profit):,.4f}".rstrip("0").rstrip(".") if profit > 0.1 else ""
    return f"{digits or f'{float(profit):.4g}'} to 1"


def _round_figures(highest: int) -> Iterator[int]:
    """100, 105, 110 and so on to 1,000, then 1,050, 1,100 and so on."""
    step = 5
    while 20 * step < highest:
        yield from range(20 * step, 200 * step + 1, step)
        step *= 10


def _table_odds() -> Iterator[Fraction]:
    yield from map(Fraction, (*range(1, 200), *_round_figures(MAX_BALANCED_PAYOUT)))
    for staked, below in ((2, 20), (4, 3), (5, 5)):
        yield from (Fraction(won, staked) for won in range(1, below * staked))
    yield from (Fraction(1, staked) for staked in (8, 10, 20, 25, 50, 100))
    yield from (Fraction(9, 10), Fraction(19, 20))


def _file_odds() -> Iterator[Fraction]:
    yield from (*_table_odds(), Fraction(11, 10))


def _money_lines() -> Iterator[Fraction]:
    for line in _round_figures(MAX_MONEY_LINE):
        yield from (Fraction(line, 100), Fraction(100, line))


TO_ONE = Quote(write_number, say_odds, _table_odds, Fraction(0), Fraction(MAX_BALANCED_PAYOUT))
IN_A_FILE = replace(TO_ONE, payable=_file_odds)
"""Also has a step just above evens."""
MONEY_LINE = Quote(write_money_line, say_money_line, _money_lines, SHORTEST, LONGEST)
