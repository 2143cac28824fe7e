"""Every state that a file's game can reach under given settings, and where each throw leads.

A state is a stage and the kept values that can still matter there. States are numbered from 0,
and ending N is written ~N, which is negative.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.base.words import listing, quoted
from oddslab.gamefiles.design import BEST, LOSE, PUSH, SEAT, Design, Line, Stage
from oddslab.gamefiles.evaluation import Formula, Kept, Scope, Shown
from oddslab.gamefiles.expressions import MAX_VALUE, Exact, Node, simplest
from oddslab.gamefiles.throws import throws_of
from oddslab.rolling.loading import Loading

MAX_STATES = 100_000
MAX_MOVES = 1_000_000
"""A move is one result of the throw in one state."""
MAX_EVALUATIONS = 50_000_000
"""Of numbers, names and operators, were every line tried on every move."""
MAX_DRINKS = 1000

_CAP_IT = 'Add a line that ends the game at some limit, or cap the value, as in "min(n + 1, 50)".'


class State(NamedTuple):
    stage: Stage
    kept: Kept


class Ending(NamedTuple):
    line: Line | None
    """None if no line held."""
    value: Exact | None
    """A bet's profit, or a player's score; None for a bust."""


class Move(NamedTuple):
    line: Line | None
    to: State | Ending
    drinks: Exact


class Row(NamedTuple):
    """For each result of a state's throw."""

    targets: list[int]
    drinks: list[Exact]


class _Rule(NamedTuple):
    line: Line
    when: Formula | None
    outcome: Formula
    drinks: Formula | None


class Machine:
    def __init__(self, design: Design, settings: Mapping[str, Exact], loading: Loading) -> None:
        self.design, self.settings = design, settings
        self.throws = throws_of(design, settings, loading)
        self.states: list[State] = []
        self.endings: list[Ending] = []
        self.rows: list[Row] = []
        """By state. A target is never a stage without dice: those are passed straight through."""
        self.applied: set[Line | None] = set()
        self._numbers: dict[State | Ending, int] = {}
        self._moves = self._evaluations = 0
        self._no_line = Move(None, Ending(None, None if design.contest else -1), 0)
        self.kept_in = _kept_by_stage(design)
        self._rules = {stage: self._rules_of(stage) for stage in design.every_stage}
        self._sizes = {s: sum(len(line.nodes) for line in s.lines) for s in design.every_stage}

    def enter(self, opening: Stage, given: Mapping[str, Exact]) -> int:
        """The state in which play begins, once all that can follow from it has been explored."""
        first = len(self.states)
        kept = tuple(given.get(name, 0) for name in self.kept_in[opening])
        start = self._number(State(opening, kept))
        while len(self.rows) < len(self.states):
            self.rows.append(self._row(*self.states[len(self.rows)]))
        self._check_that_it_ends(first)
        self._skip_stages_without_dice(first)
        return start

    def move(self, stage: Stage, kept: Kept, shown: Shown) -> Move:
        for line, when, outcome, drinks in self._rules[stage]:
            try:
                if when is None or when(shown, kept):
                    return Move(line, outcome(shown, kept), drinks(shown, kept) if drinks else 0)
            except ZeroDivisionError:
                message = (
                    f"This line can divide by zero{self._with(stage, kept)}. "
                    "Change the divisor, or rule that case out with a when."
                )
                raise self.design.error(stage, message, line) from None
            except InputError as error:
                raise self.design.error(stage, error, line) from None
        return self._no_line

    def reach(self, start: int) -> tuple[list[int], set[int]]:
        """The states that play can pass through from `start`, and the ways in which it can end."""
        states, seen = [start], {start}
        for state in states:
            fresh = set(self.rows[state].targets) - seen
            seen |= fresh
            states += sorted(target for target in fresh if target >= 0)
        return states, {~target for target in seen if target < 0}

    def in_order(self, chain: Sequence[int]) -> list[int]:
        """Each state after all others that lead to it, as far as no circle stands in the way."""
        onward = {s: {to for to in self.rows[s].targets if to >= 0 and to != s} for s in chain}
        leading_here = Counter(target for targets in onward.values() for target in targets)
        order = [state for state in chain if not leading_here[state]]
        for state in order:
            for target in onward[state]:
                leading_here[target] -= 1
                if not leading_here[target]:
                    order.append(target)
        return order

    def spend(self, stage: Stage, evaluations: int, moves: int = 0) -> None:
        self._moves += moves
        self._evaluations += evaluations
        if len(self.states) > MAX_STATES:
            raise self._too_large(stage, f"{MAX_STATES:,} states")
        if self._moves > MAX_MOVES:
            raise self._too_large(stage, f"{MAX_MOVES:,} moves (states times throws)")
        if self._evaluations > MAX_EVALUATIONS:
            raise self._too_large(stage, f"{MAX_EVALUATIONS:,} steps of arithmetic")

    def _too_large(self, stage: Stage, limit: str) -> InputError:
        columns = zip(*(state.kept for state in self.states if state.stage is stage), strict=True)
        values = dict(zip(self.kept_in[stage], map(set, columns), strict=True))
        name = max(values, key=lambda name: len(values[name]), default="")
        if not name or len(values[name]) == 1:
            message = f"The game passes the limit of {limit}. Use fewer lines or smaller dice."
            return self.design.error(stage, message)
        message = (
            f"The kept value {quoted(name)} grows without bound, or takes too many values "
            f"({len(values[name]):,} so far): the game passes the limit of {limit}. {_CAP_IT}"
        )
        storing = (line for line in stage.lines if name in line.keep)
        return self.design.error(stage, message, next(storing, None))

    def _with(self, stage: Stage, kept: Kept) -> str:
        named = zip(self.kept_in[stage], kept, strict=True)
        values = listing(f"{name} is {write_number(value)}" for name, value in named)
        return f" when {values}" if values else ""

    def _number(self, to: State | Ending) -> int:
        if (number := self._numbers.get(to)) is None:
            if isinstance(to, State):
                number = len(self.states)
                self.states.append(to)
            else:
                number = ~len(self.endings)
                self.endings.append(to)
            self._numbers[to] = number
        return number

    def _row(self, stage: Stage, kept: Kept) -> Row:
        results = self.throws[stage].results
        self.spend(stage, len(results) * self._sizes[stage], len(results))
        lines, targets, drinks = zip(*[self.move(stage, kept, s) for s in results], strict=True)
        self.applied.update(lines)
        return Row(list(map(self._number, targets)), list(drinks))

    def _check_that_it_ends(self, first: int) -> None:
        """States before `first` are known to end."""
        leading_to: dict[int, list[int]] = {-1: []}
        for state in range(first, len(self.states)):
            for target in set(self.rows[state].targets):
                leading_to.setdefault(target if target >= first else -1, []).append(state)
        stuck, waiting = set(range(first, len(self.states))), [-1]
        while waiting:
            freed = stuck.intersection(leading_to.get(waiting.pop(), ()))
            stuck -= freed
            waiting += freed
        if stuck:
            stage, kept = self.states[max(stuck)]
            ends = "score or result" if self.design.contest else "pays or result"
            message = (
                f"The game cannot end once it is here{self._with(stage, kept)}: every line that "
                f"can apply goes on to a stage. Add a line with {ends} that can apply."
            )
            raise self.design.error(stage, message)

    def _skip_stages_without_dice(self, first: int) -> None:
        for targets, drinks in reversed(self.rows[first:]):
            for result, target in enumerate(targets):
                while target >= 0 and not self.states[target].stage.rolls:
                    (target,), (more,) = self.rows[target]
                    targets[result], drinks[result] = target, drinks[result] + more

    def _rules_of(self, stage: Stage) -> list[_Rule]:
        facts = [reader.facts for reader in self.throws[stage].readers]
        scope = Scope(stage, self.settings, self.kept_in[stage], facts)
        return [
            _Rule(
                line,
                scope.formula(line.when) if line.when else None,
                self._outcome(scope, line),
                _drinks(scope.formula(line.drinks)) if line.drinks else None,
            )
            for line in stage.lines
        ]

    def _outcome(self, scope: Scope, line: Line) -> Formula:
        if line.next is not None:
            stage = self.design.stages[line.next]
            values = [
                _bounded(scope.formula(line.keep[name]), f"The kept value {quoted(name)}")
                if name in line.keep
                else _still(scope.kept.index(name))
                for name in self.kept_in[stage]
            ]
            return lambda shown, kept: State(stage, tuple([value(shown, kept) for value in values]))
        if line.score:
            value = _bounded(scope.formula(line.score), "The score")
        elif line.pays:
            top, bottom = scope.formula(line.pays.top), scope.formula(line.pays.bottom)
            value = _bounded(_profit(top, bottom, line.pays.includes_stake), "The payout")
        else:
            ending = Ending(line, {LOSE: -1, PUSH: 0}.get(line.result))
            return lambda shown, kept: ending
        return lambda shown, kept: Ending(line, value(shown, kept))


def _kept_by_stage(design: Design) -> dict[Stage, list[str]]:
    """The kept names that each stage, or any after it, reads. A contest's seat and best count."""
    changing = {name for line in design.every_line() for name in line.keep}
    changing |= {SEAT, BEST} if design.contest else set()
    reads = {
        stage: changing & set(_names(stage, (n for line in stage.lines for n in line.nodes)))
        for stage in design.every_stage
    }
    return {
        stage: sorted(set().union(*map(reads.__getitem__, design.onward(stage))))
        for stage in design.every_stage
    }


def _names(stage: Stage, nodes: Iterable[Node]) -> Iterable[str]:
    return (node.value for node in nodes if node.kind == "name" and node.value not in stage.rolls)


def _still(place: int) -> Formula:
    return lambda shown, kept: kept[place]


def _bounded(formula: Formula, what: str) -> Formula:
    def value(shown: Shown, kept: Kept) -> Exact:
        number = formula(shown, kept)
        if abs(number.numerator) > MAX_VALUE or number.denominator > MAX_VALUE:
            raise InputError(
                f"{what} grows without bound, or at least past the limit of 18 digits. {_CAP_IT}"
            )
        return number if type(number) is int else simplest(number)

    return value


def _profit(top: Formula, bottom: Formula, includes_stake: bool) -> Formula:
    def value(shown: Shown, kept: Kept) -> Exact:
        paid: Exact = top(shown, kept)
        stake = bottom(shown, kept)
        if stake < 0:
            raise InputError('The stake in a payout is negative. Write a loss as "-2 to 1".')
        return (paid if stake == 1 else Fraction(paid, stake)) - includes_stake

    return value


def _drinks(formula: Formula) -> Formula:
    def value(shown: Shown, kept: Kept) -> Exact:
        if not 0 <= (drinks := formula(shown, kept)) <= MAX_DRINKS:
            raise InputError(
                f"drinks must come to between 0 and {MAX_DRINKS:,} on any throw. "
                'Bound it with min or max, as in "max(total - 7, 0)".'
            )
        return simplest(drinks)

    return value
