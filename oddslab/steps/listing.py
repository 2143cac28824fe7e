"""Lists a game's states, by trying its step on every result that the dice can give.

A step cannot be paused, so it is run again from the same state for each way through it. Every call
of the dice is a fork. The ways are counted off like the wheels of an odometer, the last fork first.

The state with the largest numbers is always tried next, so a number that can grow for ever shows
itself in seconds, long before the work runs out.

In the graph, a fork is a state of its own. So is each set of entries on the sheet: one move, which
counts them, leads on from it. Entries made as the round ends belong to the ending instead.
"""

import sys
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from traceback import walk_tb
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.base.words import one_line, quoted
from oddslab.exact.budget import NoExactAnswer, TooLarge
from oddslab.exact.machine.graph import CHANCE, Graph, Parts, parts_from
from oddslab.jit.fingerprint import functions_reached, identity_of
from oddslab.jit.outside import outer_values
from oddslab.model.game import Setup
from oddslab.model.sheet import as_plain
from oddslab.rolling.stack import Ints
from oddslab.steps.results import Call, seat_of, size_of, ways_for
from oddslab.steps.sheet import Entries, Entry, Slip, noting_sheet
from oddslab.steps.terms import MAX_SEEN, StateRow, settings_table, start_of

START = 0
_TRIES_BETWEEN_CHECKS = 20_000
_WORK_A_STATE = 5
_MOST_RISES = 20_000

Chooser = Callable[[list[int], Ints, list[int], int], int | None]
"""Takes the state as the step began and as it stands, what the step has seen, and how many options
there are. Gives the option, or None to leave it to chance."""


class Place(NamedTuple):
    """Where a choice is made."""

    seat: int
    line: int
    seen: int
    """After how many results."""


class Positions(NamedTuple):
    """All in which one choice comes up. Each array is by position."""

    states: Ints
    """In the graph."""
    before: Ints
    """The step's state as it began."""
    now: Ints
    seen: Ints


@dataclass(frozen=True, eq=False)
class Listing:
    graph: Graph
    """Its `counts` are left empty."""
    parts: Parts
    on_the_way: Sequence[tuple[int, tuple[Entry, ...]]]
    """The states of the graph that make entries, with those."""
    at_the_end: Sequence[tuple[Entry, ...]]
    """By ending."""
    positions: Mapping[Place, Positions]
    """Of the choices that are left open."""
    stuck: list[int] | None
    """A state from which the round cannot end."""
    work: int


class TooMuchWork(TooLarge):
    pass


class _Fork(NamedTuple):
    call: Call
    results: Sequence[Any]
    odds: Sequence[int]
    state: int | None
    """None if there is only one result, which needs no state of its own."""
    targets: list[int]
    """Where the results that have been tried lead."""


def list_states(
    setup: Setup, choosers: Sequence[Chooser | None], most_work: int, progress: Progress
) -> Listing:
    """A seat without a chooser has its choices left open.

    A short try of the step is one unit of work. Raises TooMuchWork if more are needed.
    """
    lister = _Lister(setup, choosers, most_work, progress)
    try:
        lister.explore()
    except (InputError, NoExactAnswer):
        raise
    except Exception as error:
        raise lister.explained(error) from error
    return lister.listing()


class _Lister:
    """It is also the dice that the step is given."""

    def __init__(
        self, setup: Setup, choosers: Sequence[Chooser | None], most_work: int, progress: Progress
    ) -> None:
        self._setup, self._choosers = setup, choosers
        self._most_work, self._progress = most_work, progress
        self._step: Any = setup.game.step
        self._table = as_plain(settings_table(setup))
        self._outside = self._outer_values()
        self._state = np.array(start_of(setup), np.int64).view(StateRow)
        self._before: list[int] = self._state.tolist()
        self._first, self._end, self._seats = array("q"), array("q"), array("b")
        self._targets, self._odds = array("i"), array("i")
        self._ways = {(1, 1): 0}
        self._known: dict[Call, tuple[list[Any], list[int]]] = {}
        self._numbers = {self._state.tobytes(): self._new_state()}
        self._waiting = [(0, self._state.tobytes())]
        """A heap of (minus the size of its numbers, state), so that the largest comes first."""
        self._highest = self._rises = 0
        self._on_the_way: dict[tuple[int, tuple[Entry, ...]], int] = {}
        self._endings: dict[tuple[Entry, ...], int] = {}
        self._positions: dict[Place, array[int]] = {}
        self._forks: list[_Fork] = []
        self._depth = self._work = self._root = 0

    def roll(self, seat: int, sides: int) -> Any:
        return self._result(("roll", seat, sides))

    def pair(self, seat: int, sides: int) -> Any:
        return self._result(("pair", seat, sides))

    def total(self, seat: int, count: int, sides: int) -> Any:
        return self._result(("total", seat, count, sides))

    def throw(self, seat: int, count: int, sides: int) -> Any:
        return self._result(("throw", seat, count, sides))

    def pick(self, choices: int) -> Any:
        return self._result(("pick", choices))

    def happens(self, chance: float) -> Any:
        return self._result(("happens", chance))

    def choose(self, seat: int, options: int) -> Any:
        return self._result(("choose", seat, options))

    def say(self, *_: object) -> None:
        pass

    def explore(self) -> None:
        entries: Entries = {}
        step, table, state, forks = self._step, self._table, self._state, self._forks
        sheet, next_check = noting_sheet(self._setup.cells, entries), 1
        memory = state.data.cast("B") if len(state) else bytearray()
        while self._waiting:
            lowered, begun = heappop(self._waiting)
            memory[:] = begun
            self._root, self._before = self._numbers[begun], state.tolist()
            if -lowered > self._highest:
                self._highest, self._rises = -lowered, self._rises + 1
                if self._rises > _MOST_RISES:
                    raise self._ever_growing()
            while True:
                self._depth = 0
                is_over = step(self, table, state, sheet)
                self._work += 1 + (len(state) + 4 * self._depth) // 16
                if self._work >= next_check:
                    next_check = self._check()
                if self._depth < len(forks):
                    raise self._changeable()
                target = self._target(is_over, tuple(entries.values()))
                entries.clear()
                if self._turn_wheels(target):
                    break
                memory[:] = begun
        self._check()

    def _check(self) -> int:
        """Returns the work at which to check again."""
        self._progress.advance(0)
        for name, value in self._outer_values().items():
            if value != self._outside[name]:
                raise InputError(
                    f"The step of {self._setup.game.id} changes {name}, so its result depends on "
                    "more than its state. Keep in `state` all that one step leaves for the next."
                )
        if self._size > self._most_work:
            raise TooMuchWork("its states are too many to list")
        return min(4 * self._work, self._work + _TRIES_BETWEEN_CHECKS, self._most_work + 1)

    @property
    def _size(self) -> int:
        """States that are waiting count too, so that a vast game is given up sooner."""
        return max(self._work, _WORK_A_STATE * len(self._numbers))

    def _ever_growing(self) -> TooLarge:
        number = max(self._before, key=abs)
        return TooLarge(
            f"state[{self._before.index(number)}] reaches {number:,} and seems to grow for ever "
            "(give it a cap; or if it only counts, keep it on the sheet)"
        )

    def _outer_values(self) -> dict[str, str]:
        return outer_values(self._step) | {"`table`": identity_of(self._table)}

    def _changeable(self) -> Slip:
        self._check()
        return Slip(
            "goes two ways on the same dice, so its result depends on more than its state",
            "Take all chance from `dice`, and change nothing but `state` and `sheet`",
        )

    def _result(self, call: Call) -> Any:
        if self._depth == len(self._forks):
            self._forks.append(self._fork(call))
        fork = self._forks[self._depth]
        if fork.call != call:
            raise self._changeable()
        self._depth += 1
        return fork.results[len(fork.targets)]

    def _fork(self, call: Call) -> _Fork:
        if self._depth >= MAX_SEEN // 2 and len(self._seen()) >= MAX_SEEN:
            raise TooLarge(
                f"one step can see more than {MAX_SEEN} results of the dice "
                "(to mend that, return from the step after each throw of a loop)"
            )
        if call[0] != "choose":
            return self._chance(call, call)
        seat, options = seat_of(self._setup, call[1]), size_of(call[2], "options")
        if options == 1:
            return _Fork(call, [0], [0], None, [])
        seen = self._seen()
        if chooser := self._choosers[seat]:
            option = chooser(self._before, self._state, seen, options)
            if option is None:
                return self._chance(call, ("pick", options))
            return _Fork(call, [option], [0], None, [])
        state = self._state_for_fork()
        self._seats[state] = seat + 1
        # The step is three calls above this one.
        place = Place(seat, sys._getframe(3).f_lineno, len(seen))
        rows = self._positions.get(place) or self._positions.setdefault(place, array("q"))
        rows.extend([state, *self._before, *self._state.tolist(), *seen])
        return _Fork(call, range(options), [0] * options, state, [])

    def _chance(self, call: Call, throw: Call) -> _Fork:
        if throw not in self._known:
            ways = ways_for(self._setup, throw)
            whole = sum(ways.values())
            odds = [self._ways.setdefault((n, whole), len(self._ways)) for n in ways.values()]
            self._known[throw] = list(ways), odds
        results, odds = self._known[throw]
        return _Fork(call, results, odds, self._state_for_fork() if len(odds) > 1 else None, [])

    def _seen(self) -> list[int]:
        seen: list[int] = []
        for fork in self._forks:
            result = fork.results[len(fork.targets)]
            seen += result if type(result) is tuple else [int(result)]
        return seen

    def _state_for_fork(self) -> int:
        """A step's first fork is the state from which it began."""
        is_first = all(fork.state is None for fork in self._forks)
        return self._root if is_first else self._new_state()

    def _new_state(self) -> int:
        self._first.append(0)
        self._end.append(0)
        self._seats.append(CHANCE)
        return len(self._seats) - 1

    def _give_moves(self, state: int, targets: Sequence[int], odds: Sequence[int]) -> None:
        self._first[state] = len(self._targets)
        self._targets.extend(targets)
        self._odds.extend(odds)
        self._end[state] = len(self._targets)

    def _target(self, is_over: Any, entries: tuple[Entry, ...]) -> int:
        if is_over is not False:
            if is_over not in (False, True):
                raise Slip(
                    f"returns {one_line(is_over)[:40]}",
                    "Return True when the round is over, and otherwise False",
                )
            if is_over:
                return ~self._endings.setdefault(entries, len(self._endings))
        reached = self._state.tobytes()
        if (target := self._numbers.get(reached)) is None:
            target = self._numbers[reached] = self._new_state()
            heappush(self._waiting, (-sum(map(abs, self._state.tolist())), reached))
        if not entries:
            return target
        if (counting := self._on_the_way.get((target, entries))) is None:
            counting = self._on_the_way[target, entries] = self._new_state()
            self._give_moves(counting, [target], [0])
        return counting

    def _turn_wheels(self, target: int) -> bool:
        """Notes where the way just tried leads. Returns True if it was the last."""
        forks = self._forks
        while forks:
            fork = forks[-1]
            fork.targets.append(target)
            if len(fork.targets) < len(fork.odds):
                return False
            forks.pop()
            if fork.state is not None:
                self._give_moves(fork.state, fork.targets, fork.odds)
                target = fork.state
        if not self._end[self._root]:
            self._give_moves(self._root, [target], [0])
        return True

    def explained(self, error: Exception) -> Exception:
        if isinstance(error, OverflowError) and self._highest > 2**32:
            # A number that doubles passes 64 bits in a few steps, which play may never come to.
            return self._ever_growing()
        own = {function.__code__ for function in functions_reached(self._step)}
        frames = [(f.f_code, line) for f, line in walk_tb(error.__traceback__) if f.f_code in own]
        where = "".join(f"line {line} of {quoted(code.co_name)}, " for code, line in frames[-1:])
        where = f"({where}from the state {self._before})"
        step = f"The step of {self._setup.game.id}"
        if isinstance(error, Slip):
            return InputError(f"{step} {error.args[0]} {where}. {error.args[1]}.")
        cause = one_line(error)[:200].rstrip(".") or type(error).__name__
        return InputError(f"{step} fails in play {where}: {cause}.")

    def listing(self) -> Listing:
        columns = self._first, self._end, self._seats, self._targets, self._odds
        kinds = np.int64, np.int64, np.int8, np.int32, np.int32
        arrays: Any = map(np.frombuffer, columns, kinds)
        graph = Graph(*arrays, list(self._ways), {}, len(self._endings))  # type: ignore[call-arg]
        parts, stuck, size = parts_from(graph, [START]), None, len(self._state)
        if parts.trap >= 0:
            trapped = set(parts_from(graph, [parts.trap]).states.tolist())
            found = next(state for state, number in self._numbers.items() if number in trapped)
            stuck = np.frombuffer(found, np.int64).tolist()
        positions = {}
        for place, numbers in sorted(self._positions.items()):
            rows = np.frombuffer(numbers, np.int64).reshape(-1, 1 + 2 * size + place.seen)
            positions[place] = Positions(rows[:, 0], *np.hsplit(rows[:, 1:], [size, 2 * size]))
        on_the_way = [(state, entries) for (_, entries), state in self._on_the_way.items()]
        return Listing(graph, parts, on_the_way, list(self._endings), positions, stuck, self._size)
