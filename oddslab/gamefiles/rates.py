"""A payout that is worked out in play, such as "stake to 1", as a formula times a rate.

Where players choose, such a payout is changed only through its rate. A line for each profit would
change the options on offer, and would be no rule that a table could play by.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.numbers import write_number
from oddslab.gamefiles.design import Line
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.game import design_of, machine_of
from oddslab.gamefiles.program.formulas import constant
from oddslab.model.game import Setup

_LONGEST_SAID = 1000
"""A rate with a larger denominator is announced as a decimal."""


@dataclass(frozen=True)
class Rate:
    now: Fraction
    top: str
    bottom: str
    """Empty if it is a plain number, which is then part of the rate."""
    includes_stake: bool
    can_be_negative: bool
    """If so, the rate leaves those amounts alone."""

    def units(self, profit: Fraction) -> Fraction:
        """How many times the rate is paid, where the line now gives this profit."""
        return max(profit + self.includes_stake, Fraction(0)) / self.now

    def that_gives(self, paid: Mapping[Fraction, Fraction]) -> Fraction | None:
        """The rate that turns each of these profits into its value, if one does."""
        most = max(paid)
        rate = self.now + (paid[most] - most) / self.units(most)
        fits = all(new == old + self.units(old) * (rate - self.now) for old, new in paid.items())
        return rate if fits and rate >= 0 else None

    def payout(self, rate: Fraction) -> str:
        """As a file writes it."""
        if (
            self.includes_stake
            and rate
            and re.fullmatch(r"[1-9]\d*\.\d\d?", write_number(1 / rate))
        ):
            return self._text("1", write_number(1 / rate))
        return self._text(str(rate.numerator), str(rate.denominator))

    def say(self, rate: Fraction) -> str:
        if rate.denominator <= _LONGEST_SAID or rate == self.now:
            return self.payout(rate)
        if self.includes_stake and rate < 1:
            return self._text("1", f"{float(1 / rate):.5g}")
        return self._text(f"{float(rate):.5g}", "1")

    def _text(self, times: str, over: str) -> str:
        top = _times(times, self.top)
        if self.can_be_negative and times != over:
            top = f"{_times(times, f'max({self.top}, 0)')} + {_times(over, f'min({self.top}, 0)')}"
        bottom = _times(over, self.bottom) if self.bottom else over
        return f"{top} {'for' if self.includes_stake else 'to'} {bottom}"


def rate_of(setup: Setup, line: Line | None, profits: Collection[Fraction]) -> Rate | None:
    """For a line that can give these profits. None unless it can win and has a rate."""
    design = design_of(setup)
    if not (design.has_choices and line and line.pays and max(profits) > 0):
        return None
    pays, settings = line.pays, machine_of(setup).terms.common
    stage = next(stage for stage in design.every_stage if line in stage.lines)
    if all(constant(side, stage, settings) is not None for side in (pays.top, pays.bottom)):
        return None
    now, top, bottom = Fraction(1), *map(operand, pays.sides, (pays.top, pays.bottom))
    can_be_negative = min(profits) + pays.includes_stake < 0
    if pays.bottom.kind == "number" and (pays.bottom.value == 1 or not can_be_negative):
        now, bottom = now / pays.bottom.value, ""
    # Taking a leading number into the rate keeps a file from gaining one at each balancing.
    lead = re.fullmatch(r"([1-9]\d*) *\* *(.+)", pays.sides[0])
    if lead and pays.top.kind == "product" and pays.top.value == ("*",) and not can_be_negative:
        now, top = now * int(lead[1]), lead[2]
    return Rate(now, top, bottom, pays.includes_stake, can_be_negative)


def operand(text: str, node: Node) -> str:
    """An expression's text, in brackets if it needs them beside another."""
    return text if node.kind in ("name", "call", "number") else f"({text})"


def _times(number: str, text: str) -> str:
    return text if number == "1" else f"{number} * {text}"
