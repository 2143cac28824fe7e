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
from typing import NamedTuple, TypeVar

import numpy as np

from oddslab.gamefiles.playing.sweeps import Sweep, SweepWriter
from oddslab.gamefiles.playing.throwing import throw
from oddslab.gamefiles.program.operations import COUNT, Lookup
from oddslab.gamefiles.program.steps import END, Thrown
from oddslab.gamefiles.solving.branches import Fall
from oddslab.gamefiles.solving.states import States
from oddslab.model.job import Job
from oddslab.model.metrics import Cell
from oddslab.rolling.facts import Reading
from oddslab.rolling.landing import land
from oddslab.rolling.loading import Loading
from oddslab.rolling.rolls import faces_of, pools_in
from oddslab.rolling.stack import Ints
from oddslab.simulate.one_throw import MOST_LISTED, job_from_ways
from oddslab.simulate.staged import MOST_ROWS, staged_job
from oddslab.simulate.ways import BYTE, weighted_throws

_MOST_MOVES = 1_000_000
_MOST_BET_MOVES = 20_000_000

Joint = tuple[int, ...]
"""Each bet's state, or its ending."""
Target = TypeVar("Target")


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
    loading: Loading

    @property
    def has_stages(self) -> bool:
        return max(self.positions[0].targets) >= 0

    @cached_property
    def _ways(self) -> dict[Fall, Counter[int]] | None:
        """For each fall, the ways to each result. None if its throws cannot all be listed."""
        falls = {position.fall for position in self.positions}
        if max(map(_throws, falls)) > (BYTE if self.has_stages else MOST_LISTED):
            return None
        return {fall: _ways_by_result(fall, self.loading) for fall in falls}

    def job(self, cells: Sequence[Cell]) -> Job | None:
        """For dice that fall in few enough ways for some random bytes to pick one."""
        is_small = len(self.positions) + len(self.outcomes) <= MOST_ROWS
        if (self.has_stages and (self.has_drinks or not is_small)) or not self._ways:
            return None
        if self.has_stages:
            moves = [_gathered(self._ways[p.fall], p.targets) for p in self.positions]
            return staged_job(cells, moves, self.outcomes)
        (fall, targets, drinks), rows = self.positions[0], self.outcomes.tolist()
        ends = [
            (*rows[~to], *[drunk] * self.has_drinks)
            for to, drunk in zip(targets, drinks, strict=True)
        ]
        return job_from_ways(cells, _gathered(self._ways[fall], ends))

    def sweep(self) -> Sweep:
        """For any dice. A position is known by the place of its first move, counting from 1."""
        code, falls = SweepWriter(self.loading), list({p.fall: 0 for p in self.positions})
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


def table_of(
    states: States, bets: Sequence[int], numbers: Ints, with_drinks: bool, loading: Loading
) -> Table | None:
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
    return Table(positions, numbers[~np.array(outcomes)], with_drinks, loading)


def _handfuls(thrown: Thrown) -> list[tuple[int, Sequence[int]]] | None:
    """How many dice each pool throws, and their faces, if every die is thrown just once."""
    handfuls = []
    for pool in pools_in(thrown.roll):
        if pool.rerolled or pool.explodes or not isinstance(pool.count, int):
            return None
        handfuls += [(pool.count, faces_of(pool))] if pool.count else []
    return handfuls


def _throws(fall: Fall) -> float:
    """How many different throws the dice can make."""
    throws = 1
    for handfuls in map(_handfuls, fall.rolls):
        if handfuls is None:
            return np.inf
        throws *= prod(len(faces) ** count for count, faces in handfuls)
    return throws


def _ways_by_result(fall: Fall, loading: Loading) -> Counter[int]:
    numbers = {tuple(reading): number for number, reading in enumerate(fall.readings.tolist())}
    by_roll = [_ways_by_reading(thrown, loading).items() for thrown in fall.rolls]
    ways = Counter[int]()
    for rolls in product(*by_roll):
        ways[numbers[sum((reading for reading, _ in rolls), ())]] += prod(own for _, own in rolls)
    return ways


def _ways_by_reading(thrown: Thrown, loading: Loading) -> Counter[Reading]:
    """Each throw is read by itself, so that this owes nothing to the solver's counting."""
    weights, ways = loading.weights(0, thrown.name), Counter[Reading]()
    for pools in product(*(weighted_throws(*dice, weights) for dice in _handfuls(thrown) or ())):
        landed = land(thrown.roll, partial(_next_dice, (faces for faces, _ in pools)))
        ways[landed.reading(thrown.facts)] += prod(own for _, own in pools)
    return ways


def _gathered(ways: Counter[int], leads_to: Sequence[Target]) -> Counter[Target]:
    """From the ways to each result, the ways to each thing that a result leads to."""
    gathered = Counter[Target]()
    for result, own in ways.items():
        gathered[leads_to[result]] += own
    return gathered


def _next_dice(pools: Iterator[Sequence[int]], count: int, faces: Sequence[int]) -> list[int]:
    return list(next(pools))
