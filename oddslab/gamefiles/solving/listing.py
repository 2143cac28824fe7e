"""Listing every state that a program can reach, and the moves between them.

States wait their turn in batches. A batch is repeated once for each way that its event can turn
out, and the step is carried out for all those rows together. Steps without an event are passed
straight through, so the states are the points at which something is thrown, drawn or chosen.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.progress import SILENT, Progress
from oddslab.exact.budget import TooLarge
from oddslab.exact.machine.graph import CHANCE, Graph
from oddslab.gamefiles.design import Line
from oddslab.gamefiles.program.lines import Applied
from oddslab.gamefiles.program.steps import END, NEXT, NOT_ON_OFFER, Choice, Program, Step, too_long
from oddslab.gamefiles.solving.batches import Batch, Failed
from oddslab.gamefiles.solving.branches import Branches, Fall, Fan
from oddslab.gamefiles.solving.numbering import Numbering
from oddslab.gamefiles.solving.scouting import THIN, Scout
from oddslab.rolling.loading import Loading
from oddslab.rolling.stack import Ints

MAX_STATES = 4_000_000
MAX_MOVES = 20_000_000
MAX_VALUES = 40_000_000
"""States times the values that make up each."""
MAX_SECONDS = 20.0
"""By the formula below. No clock is ever read, so a game is too large on every machine or none."""

_SECONDS_A_BATCH, _SECONDS_AN_OPERATION = 8e-5, 3.5e-6
_SECONDS_A_ROW, _SECONDS_A_VALUE, _SECONDS_A_ROW_OPERATION = 5e-8, 2.5e-8, 2e-9
_MOST_ROWS = 2**14
_MOST_PASSED = 16
_LONG_SPELL = 30
_MOST_TABLED = 100_000


class TooFine(Exception):
    """A counter met a fraction that its parts cannot count."""

    def __init__(self, metric: str, bottom: int, error: InputError) -> None:
        self.metric, self.bottom, self.error = metric, bottom, error


class Slow(TooLarge):
    """The listing stopped at the time allowed, and could go on."""


class Listing:
    def __init__(
        self, program: Program, loading: Loading, deepest: Loading, counting: bool
    ) -> None:
        self.program = program
        self._terms = program, loading, deepest, counting
        self._counting = counting
        self._branches = Branches(program, loading, deepest)
        self._scout = Scout(program, self._branches)
        self._thin_spell = 0
        self._numberings: dict[int, Numbering] = {}
        self._numbers: dict[int, Ints] = {}
        """By step: the state that each row of its numbering is."""
        self._expanded: dict[int, int] = defaultdict(int)
        self._spans: list[tuple[Any, ...]] = []
        self._targets: list[Any] = []
        self._odds: list[Any] = []
        self._counts: dict[int, list[tuple[Any, Ints]]] = defaultdict(list)
        self._chosen: dict[int, list[tuple[int, Any]]] = defaultdict(list)
        self._seconds = 0.0
        self._values = 0
        self._stopped: tuple[float, Exception] | None = None
        self.falls: dict[int, Fall] = {}
        """The dice of each state, if the states are few enough for a table of them."""
        self.states = self.moves = 0
        self.applied: set[Line | None] = set()
        self.stages: set[object] = set()

    @property
    def seconds(self) -> float:
        return self._seconds + self._branches.seconds + self._scout.seconds

    def enter(self, step: int, size: int = 1, columns: Mapping[int, Any] | None = None) -> Ints:
        """The states at this step with these variables, any others being as a round begins."""
        batch = Batch(self.program, size, columns or {})
        return self._number(self.program.steps[step], batch)

    def explore(self, seconds: float = MAX_SECONDS, progress: Progress = SILENT) -> None:
        """Lists all that can follow the states entered. After `Slow` it can be asked again."""
        while not self._stopped and self.seconds <= seconds and (waiting := self._waiting()):
            progress.check()
            started = self.seconds
            try:
                self._scout_ahead(waiting)
                for step in waiting:
                    self._expand(step)
                self._check_limits()
            except (InputError, TooLarge, TooFine) as error:
                self._stop(started, error)
            except OverflowError:
                self._stop(started, TooLarge("its numbers grow too long to list"))
            except Failed as failed:
                self._stop(started, self._explained(failed))
        if self._stopped and self._stopped[0] <= seconds:
            raise self._stopped[1].with_traceback(None)
        if self.seconds > seconds:
            raise Slow("its states take more than a moment to list")

    def _waiting(self) -> list[Step]:
        return [
            self.program.steps[step]
            for step, numbering in self._numberings.items()
            if step != END and self._expanded[step] < numbering.size
        ]

    def _scout_ahead(self, waiting: list[Step]) -> None:
        rows = {s.number: self.rows_of(s.number)[1][self._expanded[s.number] :] for s in waiting}
        self._thin_spell = self._thin_spell + 1 if sum(map(len, rows.values())) <= THIN else 0
        if self._thin_spell >= _LONG_SPELL:
            states = [(step, tuple(row)) for step, own in rows.items() for row in own.tolist()]
            for step, found in self._scout.beyond(states).items():
                columns = zip(
                    self.program.steps[step].live, np.array(found, np.int64).T, strict=True
                )
                self.enter(step, len(found), dict(columns))

    def _check_limits(self) -> None:
        if self.states > MAX_STATES or self._values > MAX_VALUES or self.moves > MAX_MOVES:
            raise TooLarge(f"it has over {self.states:,} states, which is too many to list")
        if self.seconds > MAX_SECONDS:
            raise TooLarge("its states would take too long to list")

    def _stop(self, seconds: float, error: Exception) -> None:
        """Keeps only the reason, since the rest may be large."""
        Listing.__init__(self, *self._terms)
        self._stopped, self._seconds = (seconds, error), seconds

    def _explained(self, failed: Failed) -> Exception:
        failure = failed.failure
        if failure == too_long(failure.place):
            return TooLarge("one of its values can grow past 18 digits")
        error = self.program.error(failure, failed.values)
        return TooFine(failure.counter, failed.number, error) if failure.counter else error

    def _number(self, step: Step, batch: Batch) -> Ints:
        rows = np.empty((batch.size, len(step.live)), np.int64)
        for place, register in enumerate(step.live):
            rows[:, place] = batch[register]
        if step.number not in self._numberings:
            self._numberings[step.number] = Numbering(len(step.live))
            self._numbers[step.number] = np.zeros(0, np.int64)
        numbering = self._numberings[step.number]
        known = numbering.size
        places = numbering.places(rows)
        self._seconds += _SECONDS_A_BATCH + batch.size * (
            _SECONDS_A_ROW + rows.shape[1] * _SECONDS_A_VALUE
        )
        if step.number == END:
            return ~places
        if numbering.size > len(self._numbers[step.number]):
            self._numbers[step.number] = np.resize(self._numbers[step.number], 2 * numbering.size)
        fresh = numbering.size - known
        self._numbers[step.number][known : numbering.size] = self.states + np.arange(fresh)
        self.states += fresh
        self._values += fresh * len(step.live)
        return self._numbers[step.number][places]

    def _expand(self, step: Step) -> None:
        begin = self._expanded[step.number]
        rows = self._numberings[step.number].rows[begin : begin + _MOST_ROWS]
        self._expanded[step.number] += len(rows)
        batch = Batch(self.program, len(rows), dict(zip(step.live, rows.T.copy(), strict=True)))
        numbers = self._numbers[step.number][begin : begin + len(rows)]
        for fan in self._branches.of(step.event, batch):
            if fan.fall and self.states <= _MOST_TABLED:
                self.falls |= dict.fromkeys(numbers[fan.states].tolist(), fan.fall)
            ends, done = np.cumsum(fan.sizes), 0
            while done < len(ends):
                room = ends[done] - fan.sizes[done] + _MOST_ROWS
                stop = max(done + 1, int(ends.searchsorted(room, "right")))
                self._branch(step, batch, fan, slice(done, stop), numbers)
                self._check_limits()
                done = stop

    def _branch(self, step: Step, batch: Batch, fan: Fan, some: slice, numbers: Ints) -> None:
        states, sizes = fan.states[some], fan.sizes[some]
        firsts = np.cumsum(sizes) - sizes
        sources = np.repeat(states, sizes)
        results, odds = fan.results(sources, np.arange(len(sources)) - np.repeat(firsts, sizes))
        columns = {register: batch[register][sources] for register in step.live}
        columns |= zip(step.event.results if step.event else (), results, strict=True)
        moves = Batch(self.program, len(sources), columns)
        self._run(step, moves)
        offered = moves.column(NEXT) != NOT_ON_OFFER
        chooser = CHANCE
        if isinstance(step.event, Choice):
            chooser = batch.column(step.event.seat)[states]
            sizes = np.add.reduceat(offered, firsts, dtype=np.int64)
            self._chosen[step.number].append((self.moves, np.array(results, np.int64).T[offered]))
        first = self.moves + np.cumsum(sizes) - sizes
        self._spans.append((*np.array([numbers[states], first, first + sizes], np.int32), chooser))
        targets = self._follow(step, moves, self.moves + np.cumsum(offered) - 1, 0)
        self._targets.append(targets[offered].astype(np.int32))
        self._odds.append(odds[offered].astype(np.int32))
        self.moves += int(sizes.sum())

    def _run(self, step: Step, batch: Batch) -> None:
        batch.run(step, self._counting)
        each = _SECONDS_AN_OPERATION + batch.size * _SECONDS_A_ROW_OPERATION
        self._seconds += _SECONDS_A_BATCH + batch.operations * each
        self.applied.update(note.line for note in batch.notes if isinstance(note, Applied))
        self.stages.add(step.stage)

    def _follow(self, step: Step, batch: Batch, moves: Ints, passed: int) -> Ints:
        """Where each row of a batch that has been run comes to rest."""
        for counter, rows, amounts in batch.counts:
            self._counts[counter].append((moves[rows].astype(np.int32), amounts.astype(np.int64)))
        targets, following = np.zeros(batch.size, np.int64), batch.column(NEXT)
        for number in step.exits:
            if not len(rows := np.flatnonzero(following == number)):
                continue
            onward = self.program.steps[number]
            values = {register: batch[register] for register in onward.live}
            taken = {r: v[rows] if isinstance(v, np.ndarray) else v for r, v in values.items()}
            arrived = Batch(self.program, len(rows), taken)
            # A circle of steps without events must become states, or it would never be noticed.
            if onward.event or number == END or passed == _MOST_PASSED:
                targets[rows] = self._number(onward, arrived)
            else:
                self._run(onward, arrived)
                targets[rows] = self._follow(onward, arrived, moves[rows], passed + 1)
        return targets

    def graph(self) -> Graph:
        """Of all that has been explored so far. Its counters are the program's registers."""
        first, end = np.zeros((2, self.states), np.int64)
        choosers = np.zeros(self.states, np.int8)
        for states, *span in self._spans:
            first[states], end[states], choosers[states] = span
        self._spans = [(np.arange(self.states), first, end, choosers)]
        self._targets, self._odds = [np.concatenate(self._targets)], [np.concatenate(self._odds)]
        for counted in self._counts.values():
            moves, amounts = map(np.concatenate, zip(*counted, strict=True))
            counted[:] = [(moves, amounts)]
        counts: dict[Any, tuple[Ints, Ints]] = {key: own[0] for key, own in self._counts.items()}
        ways, endings = list(self._branches.ways), len(self.rows_of(END)[1])
        return Graph(first, end, choosers, self._targets[0], self._odds[0], ways, counts, endings)

    def rows_of(self, step: int) -> tuple[Ints, Ints]:
        """The states at this step, and the values of its live variables in each."""
        if step not in self._numberings:
            return np.zeros(0, np.int64), np.zeros(
                (0, len(self.program.steps[step].live)), np.int64
            )
        rows = self._numberings[step].rows
        return self._numbers[step][: len(rows)], rows

    def endings(self, registers: Any) -> list[list[int]]:
        """For each ending, the values of these variables."""
        live = self.program.steps[END].live
        return self.rows_of(END)[1][:, [live.index(r) for r in registers]].tolist()  # type: ignore[no-any-return]

    def results_of(self, step: int, moves: Ints) -> Ints:
        """The option and the picks of each of these moves, which are from a step with a choice."""
        numbers = np.concatenate([np.arange(len(own)) + first for first, own in self._chosen[step]])
        results = np.concatenate([own for _, own in self._chosen[step]])
        return results[numbers.searchsorted(moves)]

    def whereabouts(self, state: int) -> tuple[Step, dict[int, int]]:
        for step in self.program.steps[1:]:
            states, rows = self.rows_of(step.number)
            for row in rows[states == state].tolist():
                return step, dict(zip(step.live, row, strict=True))
        raise LookupError(state)
