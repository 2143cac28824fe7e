"""A game with all its states listed, and the order in which to work through them.

In each state either chance or one seat picks a move, which leads to a state or to an ending, and
may add to some counters. Play can come back to a state, so the states are gathered into parts:
within a part each can be reached from every other, and once play leaves a part it never returns.
A solver then needs to iterate only inside one part at a time.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.chain import Floats, Indices
from oddslab.jit.kernels import kernel_of

CHANCE = 0
"""In `Graph.choosers`, where seats count from 1."""
_WORTH_COMPILING = 20_000
_work_done: Counter[Callable[..., Any]] = Counter()


def compiled_if_worthwhile(function: Callable[..., Any], work: int) -> Any:
    """For a small game, plain Python is done before numba would have loaded."""
    _work_done[function] += work
    return kernel_of(function) if _work_done[function] > _WORTH_COMPILING else function


@dataclass(frozen=True, eq=False)
class Graph:
    first: Indices
    end: Indices
    """A state's moves are those from `first` up to `end`."""
    choosers: NDArray[np.int8]
    targets: NDArray[np.int32]
    """By move: a state from 0, or ending N written as ~N, which is negative."""
    odds: NDArray[np.int32]
    """By move: the place of its chance in `ways`."""
    ways: Sequence[tuple[int, int]]
    """Chances, as so many ways out of so many. All the moves of a state are out of the same."""
    counts: Mapping[Hashable, tuple[Indices, Indices]]
    """By counter: some moves, and what each adds."""
    endings: int

    @cached_property
    def chances(self) -> Floats:
        return np.array([ways / whole for ways, whole in self.ways])

    def moves_of(self, states: Indices) -> tuple[Indices, Indices]:
        """The moves of these states, and how many each has."""
        sizes = self.end[states] - self.first[states]
        before = np.cumsum(sizes) - sizes
        return np.arange(sizes.sum()) + np.repeat(self.first[states] - before, sizes), sizes

    def taking(self, moves: Indices) -> "Graph":
        """The same states, where each that has a choice is left only its own one of `moves`."""
        chooses = self.choosers != CHANCE
        first = np.where(chooses, moves, self.first)
        return replace(self, first=first, end=np.where(chooses, first + 1, self.end))


class Parts(NamedTuple):
    """Part N is `states[bounds[N] : bounds[N + 1]]`, and leads only to the parts before it."""

    states: Indices
    bounds: Indices
    trap: int
    """A state from which no ending can be reached, or -1."""


def parts_from(graph: Graph, starts: Sequence[int]) -> Parts:
    """Of the states that can be reached from `starts`."""
    size = len(graph.first)
    # A small graph may be searched from many starts, each of which reaches little of it.
    is_large = len(graph.targets) > _WORTH_COMPILING
    search = compiled_if_worthwhile(_search, len(graph.targets) * is_large)
    states, bounds = np.empty(size, np.int64), np.zeros(size + 1, np.int64)
    room = np.zeros((5, size + 1), np.int32)
    roots = np.array(starts, np.int64)
    parts, trap = search(graph.first, graph.end, graph.targets, roots, room, states, bounds)
    _work_done[_search] += int(bounds[parts]) * len(graph.targets) // size
    return Parts(states[: bounds[parts]], bounds[: parts + 1], int(trap))


def _search(
    first: Any, end: Any, targets: Any, starts: Any, room: Any, states: Any, bounds: Any
) -> tuple[int, int]:
    """Tarjan's search, with a stack of its own in place of recursion.

    `low` is the earliest visit that a state can get back to. A state that can get back to none
    before its own is the first of a part, which holds all that has been finished since.
    """
    visit, low, path, resume, finished = room[0], room[1], room[2], room[3], room[4]
    settled = len(first) + 1
    visits = waiting = listed = parts = 0
    trap = -1
    for start in starts:
        if visit[start]:
            continue
        depth, visits = 0, visits + 1
        path[0], resume[0], visit[start], low[start] = start, first[start], visits, visits
        while depth >= 0:
            state, move = path[depth], resume[depth]
            while move < end[state] and (targets[move] < 0 or visit[targets[move]]):
                if targets[move] >= 0:
                    low[state] = min(low[state], low[targets[move]])
                move += 1
            if move < end[state]:
                resume[depth], target = move, targets[move]
                depth, visits = depth + 1, visits + 1
                path[depth], resume[depth] = target, first[target]
                visit[target] = low[target] = visits
                continue
            depth -= 1
            finished[waiting] = state
            waiting += 1
            if low[state] < visit[state]:
                continue
            bottom = waiting
            while bottom and visit[finished[bottom - 1]] >= visit[state]:
                bottom -= 1
            has_exit = False
            for place in range(bottom, waiting):
                member = finished[place]
                for move in range(first[member], end[member]):
                    if has_exit:
                        break
                    has_exit = targets[move] < 0 or low[targets[move]] == settled
            for place in range(bottom, waiting):
                states[listed], low[finished[place]] = finished[place], settled
                listed += 1
            waiting, parts = bottom, parts + 1
            bounds[parts] = listed
            if not has_exit and trap < 0:
                trap = int(state)
    return parts, trap
