"""Best play, by working back from the endings.

A state is worth the mean of its moves if chance picks, and the best of them if a seat does. Where
play can come back, those equations are applied over and over within the part until nothing changes
(value iteration). Among moves that are equally good but for rounding, the first is taken.
"""

from typing import Any, NamedTuple

import numpy as np

from oddslab.base.progress import SILENT, Progress
from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.chain import Floats, Indices
from oddslab.exact.machine.graph import CHANCE, Graph, Parts
from oddslab.jit.kernels import kernel_of

_SETTLED = 1e-14
_ROUNDING = 1e-11
_STALEMATE = 1e-9
_NEVER_ENDS = "the players would do best never to let the round end"
_MOVES_A_CALL = 50_000_000
_MOST_MOVES_IN_A_PART = 3_000_000_000
_MOST_SWEEPS = 1_000_000


class Aims(NamedTuple):
    """What each seat is after. Seats whose interests are opposed can share one column."""

    payoffs: Floats
    """By ending and column."""
    columns: Indices
    signs: Floats
    """By seat, from 1: its column, and 1 if it wants that large or -1 if small."""
    gains: Floats = np.zeros((0, 0))
    """By column and state: what is gained on the way, each time that chance moves from there.
    It is empty if only the ending counts."""


class Best(NamedTuple):
    moves: Indices
    """By state: the move to take, where a seat chooses."""
    values: Floats
    """By column, and by state or ending: ending N is at ~N, counting from the end."""


def best_play(graph: Graph, parts: Parts, aims: Aims, progress: Progress = SILENT) -> Best:
    # Starting from the worst ending keeps a seat from preferring to put the end off for ever.
    best = _settled(graph, parts, aims, aims.payoffs.min(), progress)
    if aims.signs.min() < 0 and _can_stall(graph, parts):
        # What is worst for one of two rivals is best for the other, so it must not matter which.
        other = _settled(graph, parts, aims, aims.payoffs.max(), progress)
        if abs(best.values - other.values)[0, parts.states].max() > _STALEMATE:
            raise NoExactAnswer(_NEVER_ENDS)
    return best


def _can_stall(graph: Graph, parts: Parts) -> bool:
    game, stays = (
        (graph.first, graph.end, graph.choosers, graph.targets),
        np.zeros(len(graph.first), np.bool_),
    )
    return bool(kernel_of(_find_stalling)(*game, parts.states, parts.bounds, stays))


def _find_stalling(
    first: Any, end: Any, choosers: Any, targets: Any, states: Any, bounds: Any, stays: Any
) -> bool:
    """Whether the seats together could keep play within some part for ever, whatever the dice."""
    for part in range(len(bounds) - 1):
        members = states[bounds[part] : bounds[part + 1]]
        for state in members:
            stays[state] = True
        left, before = len(members), 0
        while left != before:
            before = left
            for state in members:
                inside = 0
                for move in range(first[state], end[state] if stays[state] else 0):
                    inside += targets[move] >= 0 and stays[targets[move]]
                needed = end[state] - first[state] if choosers[state] == CHANCE else 1
                if stays[state] and inside < needed:
                    stays[state], left = False, left - 1
        if left:
            return True
    return False


def _settled(graph: Graph, parts: Parts, aims: Aims, guess: float, progress: Progress) -> Best:
    size = len(graph.first)
    values = np.full((aims.payoffs.shape[1], size + graph.endings), guess)
    values[:, size:] = aims.payoffs[::-1].T
    chosen, can_end = graph.first.copy(), np.zeros(size, np.bool_)
    game = graph.first, graph.end, graph.choosers, graph.targets, graph.odds, graph.chances
    order = parts.states, parts.bounds
    part = sweeps = 0
    while part < len(parts.bounds) - 1:
        before = part
        part, sweeps = kernel_of(_work_back)(
            game,
            *order,
            aims.columns,
            aims.signs,
            aims.gains,
            values,
            chosen,
            can_end,
            part,
            sweeps,
        )
        progress.advance(int(parts.bounds[part] - parts.bounds[before]))
        if sweeps:
            moves = graph.moves_of(parts.states[parts.bounds[part] : parts.bounds[part + 1]])[0]
            if sweeps > _MOST_SWEEPS or sweeps * len(moves) * len(values) > _MOST_MOVES_IN_A_PART:
                raise NoExactAnswer("the search for it does not settle on one way to play")
    if not can_end[parts.states].all():
        raise NoExactAnswer(_NEVER_ENDS)
    return Best(chosen, values)


def _work_back(
    game: Any,
    states: Any,
    bounds: Any,
    columns: Any,
    signs: Any,
    gains: Any,
    values: Any,
    chosen: Any,
    can_end: Any,
    part: int,
    sweeps: int,
) -> tuple[int, int]:
    """Pauses now and then. Returns the part that it is on, and the sweeps spent on that so far."""
    first, end, choosers, targets, odds, chances = game
    work = 0
    while part < len(bounds) - 1 and work < _MOVES_A_CALL:
        members = states[bounds[part] : bounds[part + 1]]
        has_changed = False
        for member in members:
            state = np.uint64(member)
            work += (end[state] - first[state] + 1) * len(values)
            seat = choosers[state]
            if seat != CHANCE and len(values) > 1:
                chosen[state] = _first_best(game, state, values[columns[seat]], signs[seat])
            for column in range(len(values)):
                worth = values[column]
                if seat == CHANCE:
                    new = gains[column, state] if len(gains) else 0.0
                    for move in range(np.uint64(first[state]), np.uint64(end[state])):
                        new += chances[np.uint32(odds[move])] * worth[targets[move]]
                elif len(values) > 1:
                    new = worth[targets[chosen[state]]]
                else:
                    new = signs[seat] * _best_worth(game, state, worth, signs[seat])
                has_changed |= abs(new - worth[state]) > _SETTLED * max(1.0, abs(new))
                worth[state] = new
        sweeps += 1
        if not has_changed:
            _choose(game, members, columns, signs, values, chosen, can_end)
            part, sweeps = part + 1, 0
    return part, sweeps


def _best_worth(game: Any, state: Any, worth: Any, sign: float) -> Any:
    first, end, targets = game[0], game[1], game[3]
    best = -np.inf
    for move in range(np.uint64(first[state]), np.uint64(end[state])):
        best = max(best, sign * worth[targets[move]])
    return best


def _good_enough(game: Any, state: Any, worth: Any, sign: float) -> Any:
    best = _best_worth(game, state, worth, sign)
    return best - _ROUNDING * max(1.0, abs(best))


def _first_best(game: Any, state: Any, worth: Any, sign: float) -> Any:
    first, targets = game[0], game[3]
    move, enough = first[state], _good_enough(game, state, worth, sign)
    while sign * worth[targets[move]] < enough:
        move += 1
    return move


def _choose(
    game: Any, members: Any, columns: Any, signs: Any, values: Any, chosen: Any, can_end: Any
) -> None:
    """Takes the first of the best moves, unless that would leave play going round for ever.

    A free rethrow is as good as stopping on the best result, for instance, since that result will
    come again. There the first best move that leads towards an ending is taken instead.
    """
    first, end, choosers, targets = game[:4]
    for state in members:
        mover = choosers[state]
        if mover != CHANCE:
            chosen[state] = _first_best(game, state, values[columns[mover]], signs[mover])
    stuck, may_switch = len(members), False
    while stuck:
        before = stuck
        for state in members:
            if can_end[state]:
                continue
            seat, enough = choosers[state], 0.0
            worth, sign = values[columns[seat]], signs[seat]
            if seat != CHANCE and may_switch:
                enough = _good_enough(game, state, worth, sign)
            for move in range(first[state], end[state]):
                target = targets[move]
                is_taken = (seat == CHANCE) | (move == chosen[state])
                is_open = is_taken | (may_switch & (sign * worth[target] >= enough))
                if is_open and (target < 0 or can_end[target]):
                    can_end[state], chosen[state], stuck = True, move, stuck - 1
                    break
            if may_switch and stuck < before:
                break
        if may_switch and stuck == before:
            return
        may_switch = stuck == before
