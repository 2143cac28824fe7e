"""A quicker way to play small games of bets without choices: by a table of what each throw does.

However many bets and lines there are, a throw then costs one look in the table. The table comes
from the listed states, so here the simulator checks the counting of the dice and the solver's
arithmetic, but not the listing. The tests hold it to the interpreter, which needs no list.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product, repeat
from math import prod
from typing import NamedTuple

import numpy as np

from oddslab.gamefiles.playing.sweeps import Sweep, SweepWriter
from oddslab.gamefiles.playing.throwing import throw
from oddslab.gamefiles.program.operations import COUNT, Lookup
from oddslab.gamefiles.program.steps import END, Thrown
from oddslab.gamefiles.solving.branches import Fall
from oddslab.gamefiles.solving.states import States
from oddslab.model.job import Job
from oddslab.model.metrics import Cell
from oddslab.rolling.landing import land
from oddslab.rolling.loading import Loading
from oddslab.rolling.rolls import faces_of, pools_in
from oddslab.rolling.stack import Ints
from oddslab.simulate.one_throw import MAX_THROW_WAYS, job_from_ways
from oddslab.simulate.staged import BYTE, MOST_ROWS, staged_job

_MOST_MOVES = 1_000_000
_MOST_BET_MOVES = 20_000_000

Joint = tuple[int, ...]
"""Each bet's state, or its ending."""


class Position(NamedTuple):
    """One throw of a round. Every bet that is waiting for those dice moves on it."""

    fall: Fall
    targets: list[int]
    """By result: a position from 0, or outcome N as ~N."""
    drinks: list[int]


@dataclass(frozen=True)
class Table:
    positions: Sequence[Position]
    outcomes: Ints
    """By outcome and bet: the number for the bet's cell."""
    has_drinks: bool

    @cached_property
    def _results(self) -> dict[Fall, Ints | None]:
        return {fall: _results_by_throw(fall) for fall in {p.fall: 0 for p in self.positions}}

    def fair_job(self, cells: Sequence[Cell]) -> Job | None:
        """For fair dice with few enough ways to fall that one or two random bytes pick a throw."""
        first = self.positions[0]
        if max(first.targets) < 0 and (results := self._results[first.fall]) is not None:
            rows, ways = self.outcomes.tolist(), Counter[tuple[int, ...]]()
            for result, count in Counter(results.tolist()).items():
                drinks = [first.drinks[result]] * self.has_drinks
                ways[*rows[~first.targets[result]], *drinks] += count
            return job_from_ways(cells, ways)
        if self.has_drinks or len(self.positions) + len(self.outcomes) > MOST_ROWS:
            return None
        if any(_ways(fall) > BYTE for fall in {p.fall for p in self.positions}):
            return None
        by_throw = [np.array(p.targets)[self._results[p.fall]] for p in self.positions]
        return staged_job(cells, by_throw, self.outcomes)

    def sweep(self, loading: Loading) -> Sweep:
        """For any dice. A position is known by the place of its first move, counting from 1."""
        code, falls = SweepWriter(loading), list({p.fall: 0 for p in self.positions})
        firsts = np.cumsum([1, *(len(p.targets) for p in self.positions)]).tolist()
        targets = [firsts[to] if to >= 0 else to for p in self.positions for to in p.targets]
        drunk = [amount for p in self.positions for amount in p.drinks]
        at, outcome, drinks = code.lasting(1), code.variable(), code.lasting()
        move, playing = code.variable(), at > END
        kinds = [falls.index(p.fall) for p in self.positions for _ in p.targets]
        kind = code.entry(kinds, at, 1)
        for number, fall in enumerate(falls):
            with code.skippable(playing & code.equal(kind, number)):
                facts = [
                    f for t in fall.rolls for f in throw(code, t, {}, code.thrower(t.name, 1, 1))
                ]
                results = Lookup(fall.readings, np.arange(len(fall.readings)))
                code.store((move, at + code.look_up(results, *facts)))
        with code.when(playing):
            if self.has_drinks:
                code.emit(COUNT, drinks, code.entry(drunk, move, 1), playing, 1, detail=code.place)
            target = code.entry(targets, move, 1)
            code.store((outcome, -1 - target), (at, code.most(target, END)))
        return code.finish(
            [at], code.equal(at, END), lambda: [outcome, *[drinks] * self.has_drinks]
        )


def table_of(states: States, bets: Sequence[int], numbers: Ints, with_drinks: bool) -> Table | None:
    """For these bets, by their places. `numbers` has each ending's. None if it is too large."""
    graph, fall_of = states.graph, states.listing.falls
    if len(fall_of) < states.listing.states:
        return None
    added = np.zeros(len(graph.targets), np.int64)
    if with_drinks and (counter := states.program.counters.get(("drinks", ""))) in graph.counts:
        np.add.at(added, *graph.counts[counter])
    waiting = [tuple(states.starts[bet] for bet in bets)]
    known: dict[Joint, int] = {waiting[0]: 0}
    outcomes: list[Joint] = []
    positions, moves = [], 0
    for joint in waiting:
        fall = fall_of[next(state for state in joint if state >= 0)]
        moves += len(fall.readings)
        if moves > _MOST_MOVES or moves * len(bets) > _MOST_BET_MOVES:
            return None
        spans = [
            slice(graph.first[state], graph.end[state])
            if state >= 0 and fall_of[state] is fall
            else None
            for state in joint
        ]
        columns = (
            graph.targets[span].tolist() if span else repeat(state)
            for state, span in zip(joint, spans, strict=True)
        )
        targets = []
        for following in zip(*columns, strict=False):
            if following not in known:
                has_ended = max(following) < 0
                known[following] = ~len(outcomes) if has_ended else len(waiting)
                (outcomes if has_ended else waiting).append(following)
            targets.append(known[following])
        drinks = np.sum([added[span] for span in spans if span], axis=0)
        positions.append(Position(fall, targets, drinks.tolist()))
    return Table(positions, numbers[~np.array(outcomes)], with_drinks)


def _handfuls(thrown: Thrown) -> list[tuple[int, Sequence[int]]] | None:
    """How many dice each pool throws, and their faces, if every die is thrown just once."""
    handfuls = []
    for pool in pools_in(thrown.roll):
        if pool.rerolled or pool.explodes or not isinstance(pool.count, int):
            return None
        handfuls += [(pool.count, faces_of(pool))] if pool.count else []
    return handfuls


def _ways(fall: Fall) -> float:
    """How many equally likely ways the dice have to fall."""
    ways = 1
    for handfuls in map(_handfuls, fall.rolls):
        if handfuls is None:
            return np.inf
        ways *= prod(len(faces) ** count for count, faces in handfuls)
    return ways


def _results_by_throw(fall: Fall) -> Ints | None:
    if _ways(fall) > MAX_THROW_WAYS:
        return None
    numbers = {tuple(reading): number for number, reading in enumerate(fall.readings.tolist())}
    throws = product(*map(_every_reading, fall.rolls))
    return np.array([numbers[sum(readings, ())] for readings in throws], np.int64)


def _every_reading(thrown: Thrown) -> list[tuple[int, ...]]:
    """Each throw is read by itself, so that this owes nothing to the solver's counting."""
    pools = [list(product(faces, repeat=count)) for count, faces in _handfuls(thrown) or ()]
    return [
        land(thrown.roll, partial(_next_dice, iter(dice))).reading(thrown.facts)
        for dice in product(*pools)
    ]


def _next_dice(pools: Iterator[Sequence[int]], count: int, faces: Sequence[int]) -> list[int]:
    return list(next(pools))
