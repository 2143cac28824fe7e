"""How a game of pure chance ends, and what it counts on the way.

Think of one unit of water poured in at the start. Each state passes on what reaches it, sharing it
among its moves by their chances. What comes out at an ending is that ending's chance, and what
passes through a move, times what the move counts, adds up to the counter's mean.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.progress import SILENT, Progress
from oddslab.exact.chain import (
    RATIONAL_STATES,
    Floats,
    Indices,
    rational_visits,
    wandering_visits,
)
from oddslab.exact.distribution import Number
from oddslab.exact.machine.graph import Graph, Parts
from oddslab.jit.kernels import kernel_of

_RATIONAL_MOVES, _FEW_STATES = 10_000, 200
_LONGEST_FRACTION = 10**300
_MOST_SWEEPS = 2000
_MOVES_A_CALL = 50_000_000
_STATES_AT_ONCE = 2**15
_NEGLIGIBLE = 1e-17


class Flow(NamedTuple):
    endings: dict[int, Number]
    """The chance of each ending that can happen."""
    means: dict[Hashable, Number]
    """Of each counter that is ever added to."""


def flow_from(graph: Graph, parts: Parts, start: int, progress: Progress = SILENT) -> Flow:
    """`parts` has the states that `start` leads to, and no trap. A small game gives fractions."""
    moves = (graph.end[parts.states] - graph.first[parts.states]).sum()
    lengths = np.diff(parts.bounds)
    is_small = moves <= _RATIONAL_MOVES or len(parts.states) <= _FEW_STATES
    circles_little = lengths.max() <= RATIONAL_STATES and lengths[lengths > 1].sum() <= _FEW_STATES
    if is_small and circles_little and (flow := _in_fractions(graph, parts, start)):
        return flow
    visits = visits_from(graph, parts, start, progress)
    by_move, chances = np.zeros(len(graph.targets)), np.zeros(graph.endings)
    for begin in range(0, len(parts.states), _STATES_AT_ONCE):
        states = parts.states[begin : begin + _STATES_AT_ONCE]
        own, sizes = graph.moves_of(states)
        by_move[own] = np.repeat(visits[states], sizes) * graph.chances[graph.odds[own]]
        last = own[graph.targets[own] < 0]
        chances += np.bincount(~graph.targets[last], by_move[last], graph.endings)
    reached = np.flatnonzero(chances)
    return Flow(
        dict(zip(reached.tolist(), chances[reached].tolist(), strict=True)),
        {key: float((by_move[own] * adds).sum()) for key, (own, adds) in graph.counts.items()},
    )


def chance_of_any(graph: Graph, parts: Parts, start: int, moves: Indices) -> Number:
    """The chance that a round takes at least one of these moves: they are made to end it."""
    targets = graph.targets.copy()
    targets[moves] = ~graph.endings
    stopping = replace(graph, targets=targets, counts={}, endings=graph.endings + 1)
    return flow_from(stopping, parts, start).endings.get(graph.endings, Fraction(0))


def _in_fractions(graph: Graph, parts: Parts, start: int) -> Flow | None:
    """None if the fractions grow too long to mean anything."""
    water: dict[int, Fraction] = {start: Fraction(1)}
    passing: dict[int, Fraction] = {}
    states, bounds = parts.states.tolist(), parts.bounds.tolist()
    for begin, end in reversed(list(pairwise(bounds))):
        shares = {state: _shares(graph, state) for state in states[begin:end]}
        visits = [water.pop(state, Fraction(0)) for state in shares]
        if len(shares) > 1:
            places = {state: place for place, state in enumerate(shares)}
            inside = [
                (places[state], places[target], Fraction(ways, whole))
                for state, (by_target, whole) in shares.items()
                for target, ways in by_target.items()
                if target in places
            ]
            visits = rational_visits(visits, inside)
        for (state, (by_target, whole)), here in zip(shares.items(), visits, strict=True):
            top, bottom = here.as_integer_ratio()
            if bottom > _LONGEST_FRACTION:
                return None
            # A lone state's moves back to itself only delay what leaves by the others.
            bottom *= whole - (by_target[state] if len(shares) == 1 else 0)
            if graph.counts:
                passing[state] = Fraction(top, bottom)
            for target, ways in by_target.items():
                if top and target not in shares:
                    share = Fraction(top * ways, bottom)
                    water[target] = water[target] + share if target in water else share
    means = {key: _mean(graph, passing, *counted) for key, counted in graph.counts.items()}
    return Flow({~target: chance for target, chance in water.items()}, dict(means))


def _shares(graph: Graph, state: int) -> tuple[Counter[int], int]:
    own = slice(graph.first[state], graph.end[state])
    by_target: Counter[int] = Counter()
    for target, odds in zip(graph.targets[own].tolist(), graph.odds[own].tolist(), strict=True):
        by_target[target] += graph.ways[odds][0]
    return by_target, by_target.total()


def _mean(graph: Graph, passing: dict[int, Fraction], moves: Indices, adds: Indices) -> Fraction:
    """`passing` has, for each state, what flows through each one of its ways."""
    states = np.array(sorted(passing, key=graph.first.__getitem__), np.int64)
    owners = states[graph.first[states].searchsorted(moves, "right") - 1]
    own = (graph.first[owners] <= moves) & (moves < graph.end[owners])
    weights: dict[int, int] = defaultdict(int)
    columns = owners[own].tolist(), graph.odds[moves[own]].tolist(), adds[own].tolist()
    for state, odds, amount in zip(*columns, strict=True):
        weights[state] += graph.ways[odds][0] * amount
    return sum((passing[state] * weight for state, weight in weights.items()), Fraction(0))


def visits_from(graph: Graph, parts: Parts, start: int, progress: Progress = SILENT) -> Floats:
    """How often a round is in each state, on average."""
    water, visits = np.zeros((2, len(graph.first)))
    water[start] = 1
    arrays = graph.first, graph.end, graph.targets, graph.odds, graph.chances
    part = len(parts.bounds) - 1
    while part:
        progress.check()
        part, is_slow = kernel_of(_pour)(*arrays, parts.states, parts.bounds, part, water, visits)
        if is_slow:
            _solve_part(
                graph, parts.states[parts.bounds[part] : parts.bounds[part + 1]], water, visits
            )
    return visits


def _pour(
    first: Any,
    end: Any,
    targets: Any,
    odds: Any,
    chances: Any,
    states: Any,
    bounds: Any,
    part: int,
    water: Any,
    visits: Any,
) -> tuple[int, bool]:
    """Drains the parts before `part`, last first, by sweeping each until next to nothing is left.

    Returns the last part that it dealt with, and whether it gave up on that one.
    """
    work = 0
    while part and work < _MOVES_A_CALL:
        part -= 1
        poured = 0.0
        for sweep in range(_MOST_SWEEPS + 1):
            left = 0.0
            for place in range(bounds[part], bounds[part + 1]):
                left += water[np.uint64(states[np.uint64(place)])]
            poured = max(poured, left)
            if left <= _NEGLIGIBLE * poured or left < 1e-290:
                break
            if sweep == _MOST_SWEEPS:
                return part, True
            for place in range(bounds[part + 1] - 1, bounds[part] - 1, -1):
                state = np.uint64(states[np.uint64(place)])
                here, water[state] = water[state], 0.0
                visits[state] += here
                work += end[state] - first[state]
                for move in range(np.uint64(first[state]), np.uint64(end[state])):
                    if targets[move] >= 0:
                        water[np.uint32(targets[move])] += here * chances[np.uint32(odds[move])]
    return part, False


def _solve_part(graph: Graph, members: Indices, water: Floats, visits: Floats) -> None:
    """For a part in which play lingers, such as a long walk: it is solved as equations."""
    members = np.sort(members)
    moves, sizes = graph.moves_of(members)
    sources, targets = np.repeat(np.arange(len(members)), sizes), graph.targets[moves]
    chances, inside = graph.chances[graph.odds[moves]], np.isin(targets, members)
    places = members.searchsorted(targets[inside])
    more = wandering_visits(water[members], sources[inside], places, chances[inside])
    visits[members] += more
    onward = ~inside & (targets >= 0)
    np.add.at(water, targets[onward], (more[sources] * chances)[onward])
