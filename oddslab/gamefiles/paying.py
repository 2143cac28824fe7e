"""A file's bets as pay tables, and the number that stands in a bet's cell for each way to end.

A payout that never changes is known by its ending's own number. One that is worked out in play gets
a number for each profit that listing the states has found. Where they could not be listed, the
profit itself is packed into the number, and the pay table is left open.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from oddslab.base.numbers import write_number
from oddslab.base.quotes import IN_A_FILE
from oddslab.gamefiles.design import BET, STAGE, Line, Stage
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.program.builder import Builder, Value
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.operations import Failure, Lookup, Place
from oddslab.gamefiles.program.steps import Ending, Program
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.solving.states import States
from oddslab.gamefiles.wording import NO_LINE, Wording, only_asks_for
from oddslab.model.bets import CHANCE, HOUSE_EDGE, PUSH, Bet, PayLine

Way = tuple[Line | None, Fraction]
"""The line that settles a bet, and its profit."""

_BOTTOMS = 2**20
_MOST_PAYOUTS_SHOWN = 12


class PaidByFormula(NamedTuple):
    """A line with so many payouts that a reader is better served by its formula."""

    places: range
    """Of its pay lines, in the bet."""
    label: str
    pays: str


def counter_of(bet: Stage) -> str:
    return f"bet {bet.name}"


def ways_by_ending(states: States, bet: int) -> list[Way]:
    """How each of the listed endings settles the bet in that place."""
    program = states.program
    settled = program.settled[0 if program.design.kind == BET else bet]
    rows = states.listing.endings(settled)
    return [(program.endings[row[0]].line, program.profit(*row)) for row in rows]


@dataclass(frozen=True, eq=False)
class PayTables:
    terms: Terms
    program: Program
    listed: States | None
    """Of this program, or of the same with its choices open."""

    @cached_property
    def ways(self) -> list[list[Way]]:
        """For each bet, in the order of the file."""
        design, found = self.terms.design, []
        order = {line: place for place, line in enumerate((*design.every_line(), None))}
        by_ending: list[Way] = []
        for place, bet in enumerate(design.bets):
            if self.listed is None:
                lines = {None, *(line for stage in design.onward(bet) for line in stage.lines)}
                ways = {(n, p) for n, p in self.program.endings if n in lines and p is not None}
            else:
                if design.kind != BET or not place:
                    by_ending = ways_by_ending(self.listed, place)
                start = self.listed.starts[place if design.kind == BET else 0]
                ways = {by_ending[ending] for ending in self.listed.endings_from(start)}
            # Comparing floats first spares nearly all the slow comparisons of fractions.
            found.append(sorted(ways, key=lambda way: (order[way[0]], float(way[1]), way[1])))
        return found

    @cached_property
    def _worked_out(self) -> dict[Line | None, int]:
        """The ending of each line whose payout is worked out in play."""
        return {line: n for n, (line, profit) in enumerate(self.program.endings) if profit is None}

    @cached_property
    def _numbers(self) -> dict[Way, int]:
        ways = (way for own in self.ways for way in own if way[0] in self._worked_out)
        return {way: n for n, way in enumerate(dict.fromkeys(ways), len(self.program.endings))}

    def number(self, code: Builder, ending: Value, top: Value, bottom: Value) -> Value:
        endings = len(self.program.endings)
        if not self._worked_out:
            return ending
        is_fixed = code.entry([profit is not None for _, profit in self.program.endings], ending)
        if self.listed is None:
            cause = f"In a game too large to list, a payout's stake must be under {_BOTTOMS:,}"
            failure = Failure(Place(("bets",), ""), cause, "Round the payout with //.")
            code.fail(bottom >= _BOTTOMS, failure)
            return code.select(is_fixed, ending, ending + endings * (bottom + _BOTTOMS * top))
        if not self._numbers:
            return ending
        return code.select(is_fixed, ending, code.look_up(self._lookup, ending, top, bottom))

    @cached_property
    def _lookup(self) -> Lookup:
        keys = [(self._worked_out[n], p.numerator, p.denominator) for n, p in self._numbers]
        return Lookup(np.array(keys, np.int64), np.array(list(self._numbers.values()), np.int64))

    def number_of(self, way: Way) -> int:
        return self._outcomes(way)[0]

    @cached_property
    def _fixed(self) -> dict[Ending, int]:
        return {ending: number for number, ending in enumerate(self.program.endings)}

    def _outcomes(self, way: Way) -> list[int]:
        numbers = self._fixed.get(Ending(*way)), self._numbers.get(way)
        return [number for number in numbers if number is not None]

    @cached_property
    def bets(self) -> tuple[Bet, ...]:
        design, bets = self.terms.design, []
        for bet, ways in zip(design.bets, self.ways, strict=True):
            by_line: dict[Line | None, list[Fraction]] = defaultdict(list)
            for line, profit in ways:
                by_line[line].append(profit)
            lines = [
                PayLine(label, profit, self._outcomes((line, profit)), quote=IN_A_FILE)
                for line, profits in by_line.items()
                for label, profit in zip(self._labels(line, profits), profits, strict=True)
            ]
            own = (line for stage in design.onward(bet) for line in stage.lines)
            is_open = self.listed is None and any(line in self._worked_out for line in own)
            fixed = tuple(profit for _, profit in self.program.endings)
            unpack = partial(_unpacked, fixed) if is_open else None
            metrics = (HOUSE_EDGE, CHANCE, PUSH)
            bets.append(Bet(bet.name, tuple(lines), counter_of(bet), metrics, unpack))
        return tuple(bets)

    def settings_paid(self) -> dict[str, list[list[str]]]:
        """For each pay line of each bet, the settings that its payout is worked out from."""
        design = self.terms.design

        def named_in(line: Line | None) -> list[str]:
            nodes = line.pays.nodes if line and line.pays else ()
            return [name for name in design.settings if Node("name", name.lower()) in nodes]

        return {
            bet.name: [named_in(line) for line, _ in ways]
            for bet, ways in zip(design.bets, self.ways, strict=True)
        }

    @cached_property
    def formulas_paid(self) -> dict[str, list[PaidByFormula]]:
        design, found = self.terms.design, defaultdict(list)
        for bet, ways in zip(design.bets, self.ways, strict=True):
            end = 0
            for line, count in Counter(line for line, _ in ways).items():
                end += count
                if line and line.pays and count > _MOST_PAYOUTS_SHOWN:
                    wording = Wording(self._stages[line], self.terms.common)
                    label = self.label_of(line)
                    pays = wording.payout(line.pays)
                    found[bet.name].append(PaidByFormula(range(end - count, end), label, pays))
        return dict(found)

    def label_of(self, line: Line | None) -> str:
        """When the line applies, whatever it then pays."""
        return next(self._labels(line, [Fraction(0)]))

    @cached_property
    def _stages(self) -> dict[Line, Stage]:
        return {line: stage for stage in self.terms.design.every_stage for line in stage.lines}

    def _labels(self, line: Line | None, profits: Sequence[Fraction]) -> Iterator[str]:
        if line is None:
            yield NO_LINE
            return
        stage, settings = self._stages[line], self.terms.common
        wording = Wording(stage, settings)
        label = wording.row(line)
        if len(profits) == 1 or not line.pays:
            yield label
            return
        paid, stake = line.pays.top, constant(line.pays.bottom, stage, settings)
        if stake is None:
            paid, stake = Node("product", ("/",), (paid, line.pays.bottom)), Fraction(1)
        if paid.kind == "minus":
            paid, stake = paid.parts[0], -stake
        needless = label == "always" or (
            only_asks_for(line, paid) and not line.label and stage.kind != STAGE
        )
        lead = "" if needless else f"{label}, and "
        values = ((profit + line.pays.includes_stake) * stake for profit in profits)
        if len(profits) > _MOST_PAYOUTS_SHOWN:
            # There may be 100,000, so what they have in common is put into words only once.
            lead += f"{wording.amount(paid)} is "
            yield from (lead + write_number(value) for value in values)
        else:
            yield from (lead + wording.comparison(paid, "==", Node("number", v)) for v in values)


def _unpacked(fixed: Sequence[Fraction | None], number: int) -> Fraction:
    rest, ending = divmod(number, len(fixed))
    profit = fixed[ending]
    return Fraction(*divmod(rest, _BOTTOMS)) if profit is None else profit
