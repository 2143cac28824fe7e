"""What every kind of game gives to the stages inside it: what names mean, and how lines end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm

from oddslab.base.words import quoted
from oddslab.gamefiles.design import LOSE, PLAYERS, SEAT, Line, Stage
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.formulas import Formulas
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.ratios import Ratio, ratio_of
from oddslab.gamefiles.program.steps import SEAT_VARIABLE, Ending, Program, Settled, Throw
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.program.writer import Needs, Writer

Seen = Callable[[int], Formulas]
"""Expressions as the player so many places left of the one whose turn it is would read them."""


class GameWriter(ABC):
    def __init__(self, terms: Terms, needs: Needs) -> None:
        self.terms, self.design = terms, terms.design
        self.code = Writer(terms.design, needs)
        self.seat: Value = self.code.variable(SEAT_VARIABLE, 1) if self.design.pot else 1
        self.subjects = [str(seat + 1) for seat in range(terms.seats)] if self.design.pot else [""]
        self.code.labels[SEAT_VARIABLE] = SEAT
        self.shared_throws: dict[int, Throw] = {}
        """The throws that have rethrows, by the number of their part of a stage."""
        self.enter: Callable[[Stage], int]
        """Gives the first step of a stage. It is set by whoever writes the stages."""

    @abstractmethod
    def program(self) -> Program:
        """Writes the whole game."""

    @abstractmethod
    def finish(self, stage: Stage, line: Line | None, value: Ratio | None) -> None:
        """Acts on a line that leads to no stage, or on none holding. `value` is paid or scored."""

    def seat_at(self, place: int) -> Value:
        """The seat so many places to the left."""
        if not place:
            return self.seat
        seat, seats = self.seat + place, self.terms.seats
        return self.code.select(seat > seats, seat - seats if place > 1 else 1, seat)

    def meaning(self, node: Node, place: int, seen: Seen) -> Ratio | None:
        """Of a name or a call that is not about the dice."""
        name = node.value
        if node.kind == "call":
            return None
        if name in self.terms.common:
            return ratio_of(self.terms.common[name])
        if name in self.terms.by_seat:
            bottom = lcm(*(value.denominator for value in self.terms.by_seat[name]))
            tops = [int(value * bottom) for value in self.terms.by_seat[name]]
            return Ratio(self.code.entry(tops, self.seat_at(place), 1), bottom)
        if name not in self.design.kept and name in (SEAT, PLAYERS):
            return Ratio(self.seat_at(place) if name == SEAT else self.terms.seats)
        return self.code.kept(name)

    def changes(self, line: Line) -> dict[str, Node]:
        """The line's `keep` and `add`, as the new value of each name that is read later."""
        assert line.next is not None
        wanted = self._read_from[self.design.stages[line.next]] & self.design.read
        return {name: node for name, node in new_values(line).items() if name in wanted}

    def keep(self, line: Line, values: Mapping[str, Ratio]) -> None:
        self.code.keep(values, checked=True)

    def drink(self, who: str, amount: Ratio) -> None:
        self.code.count("drinks", self.subjects, amount, self.seat)

    @cached_property
    def _read_from(self) -> dict[Stage, set[str]]:
        design = self.design
        entries = (entry for strategy in design.strategies.values() for entry in strategy)
        anywhere = {node.value for entry in entries for node in entry.nodes}
        reads = {
            stage: {
                *(node.value for line in stage.lines for node in line.nodes),
                *(node.value for formula in stage.formulas.values() for node in formula.walk()),
                *(name for line in stage.lines for name in line.add),
            }
            for stage in design.stages.values()
        }
        return {s: anywhere.union(*map(reads.__getitem__, design.onward(s))) for s in reads}

    def settled(self, bet: str = "") -> Settled:
        return Settled(*(self.code.variable(f"#{part} {bet}").number for part in Settled._fields))

    def settle(self, bet: str, line: Line | None, profit: Ratio | None) -> None:
        code = self.code
        if profit is None:
            profit = Ratio(-1 if line is None or line.result == LOSE else 0)
        profit = code.lowest_terms(profit)
        code.limit(profit)
        fixed: Fraction | None = profit.constant
        ending = code.endings.setdefault(Ending(line, fixed), len(code.endings))
        variables = [Register(code, number) for number in self.settled(bet)]
        code.store(*zip(variables, (ending, *profit) if fixed is None else [ending], strict=False))


def new_values(line: Line) -> dict[str, Node]:
    """What is added to a neighbour's value stays an amount, since both may be the same person."""
    added = {
        name: node if "." in name else Node("sum", ("+",), (Node("kept", name), node))
        for name, node in line.add.items()
    }
    return {**line.keep, **added}


def differs_by_seat(code: Writer, name: str) -> Failure:
    cause = f"The setting {quoted(name)} differs by seat, and here there is no one seat"
    return Failure(code.place, cause, "Use a setting with one value for all.")
