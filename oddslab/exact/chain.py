"""Absorbing Markov chains with rewards.

With Q the chances of moving between unfinished states and v the expected visits to each,
v = start + v Q. The expected total of a reward is its mean on leaving each state, weighted by v.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from oddslab.base.background import load
from oddslab.base.progress import SILENT, Progress
from oddslab.exact.budget import NeverEnds
from oddslab.exact.distribution import Number

State = TypeVar("State", bound=Hashable)
Key = TypeVar("Key", bound=Hashable)
Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

RATIONAL_STATES = 40
DIRECT_STATES = 1500
_DENSE_STATES = 400
_MAX_RESTARTS = 5
_MAX_SWEEPS = 20_000
_NEGLIGIBLE = 1e-16
_MAX_STEPS = 1e7
"""Rounding grows with a chain's mean length. Past this it could reach the ninth digit."""
_TOO_RARE = "with these settings and dice a round ends too rarely to work out"


def expected_rewards(
    start: State,
    moves: Callable[[State], Iterable[tuple[Number, State | None, Mapping[Key, Any]]]],
    progress: Progress = SILENT,
) -> dict[Key, Number]:
    """The expected total of each reward. A reward that is never earned has the value 0.

    `moves(state)` gives (chance, next state or None at the end, rewards earned by the move).
    A small chain whose chances are fractions is solved in fractions. `progress` advances by one
    for each state.
    """
    number = {start: 0}
    states = [start]
    sources: list[int] = []
    targets: list[int] = []
    chances: list[Number] = []
    endings: list[int] = []
    earned: dict[Key, dict[int, Any]] = defaultdict(lambda: defaultdict(int))
    for source, state in enumerate(states):
        for chance, following, rewards in moves(state):
            if not chance:
                continue
            for key, reward in rewards.items():
                earned[key][source] += chance * reward
            if following is None:
                endings.append(source)
                continue
            target = number.setdefault(following, len(states))
            if target == len(states):
                states.append(following)
            sources.append(source)
            targets.append(target)
            chances.append(chance)
        progress.advance()

    size = len(states)
    origin, destination = np.array(sources, np.int64), np.array(targets, np.int64)
    _check_that_it_ends(size, origin, destination, endings)
    visits: list[Any]
    if size <= RATIONAL_STATES and not any(isinstance(chance, float) for chance in chances):
        begun = [Fraction(state == 0) for state in range(size)]
        visits = rational_visits(begun, zip(sources, targets, chances, strict=True))
    else:
        first = np.zeros(size)
        first[0] = 1
        visits = expected_visits(first, origin, destination, np.array(chances, float)).tolist()
    totals: dict[Key, Number] = defaultdict(Fraction)
    for key, by_state in earned.items():
        totals[key] = sum(visits[source] * reward for source, reward in by_state.items())
    return totals


def expected_visits(start: Floats, sources: Indices, targets: Indices, chances: Floats) -> Floats:
    """Solves v = start + v Q in doubles, for a chain that is sure to end. Q is given as a list."""
    size = len(start)
    if size <= _DENSE_STATES:
        return _dense_visits(start, sources, targets, chances)
    # Following the mass until it is gone beats factorising, whose fill-in is ruinous on lattices.
    visits, mass = np.zeros(size), start
    for _ in range(_MAX_SWEEPS):
        visits += mass
        mass = np.bincount(targets, mass[sources] * chances, size).astype(np.float64)
        if mass.sum() < _NEGLIGIBLE:
            return visits
    sparse, linalg = load("scipy.sparse"), load("scipy.sparse.linalg")
    moving = sparse.csc_matrix((chances, (targets, sources)), shape=(size, size))
    solved = linalg.spsolve(sparse.identity(size, format="csc") - moving, start)
    return _trusted(start, solved)


def wandering_visits(start: Floats, sources: Indices, targets: Indices, chances: Floats) -> Floats:
    """`expected_visits` for a random walk, whose mass lingers for the square of its width.

    A Krylov method needs only about as many steps as the width. Its answer is taken once what is
    left of the equations is no more than rounding.
    """
    size = len(start)
    if size <= DIRECT_STATES:
        return _dense_visits(start, sources, targets, chances)
    sparse, bicgstab = load("scipy.sparse"), load("scipy.sparse.linalg").bicgstab
    moving = sparse.csr_matrix((chances, (targets, sources)), shape=(size, size))
    system = sparse.identity(size, format="csr") - moving
    # From a residual that is 0 in nearly every state, the method breaks down.
    visits = np.full(size, start.mean())
    for _ in range(_MAX_RESTARTS):
        residual = start - system @ visits
        error = abs(residual).sum()
        if error <= 1e-15 * min(abs(visits).sum(), 1e6 * start.sum()):
            return _trusted(start, visits)
        with np.errstate(all="ignore"):
            visits += error * bicgstab(system, residual / error, rtol=1e-9, maxiter=size)[0]
    return expected_visits(start, sources, targets, chances)


def _dense_visits(start: Floats, sources: Indices, targets: Indices, chances: Floats) -> Floats:
    system = np.eye(len(start))
    np.subtract.at(system, (targets, sources), chances)
    try:
        return _trusted(start, np.linalg.solve(system, start))
    except np.linalg.LinAlgError:
        raise NeverEnds(_TOO_RARE) from None


def _trusted(start: Floats, visits: Any) -> Floats:
    if not abs(visits).sum() <= _MAX_STEPS * abs(start).sum():
        raise NeverEnds(_TOO_RARE)
    return np.asarray(visits, np.float64)


def _check_that_it_ends(size: int, sources: Indices, targets: Indices, endings: list[int]) -> None:
    order = np.argsort(targets, kind="stable")
    bounds = np.searchsorted(targets[order], np.arange(size + 1)).tolist()
    leading_here = sources[order].tolist()
    can_end = set(endings)
    waiting = list(can_end)
    while waiting:
        state = waiting.pop()
        for earlier in leading_here[bounds[state] : bounds[state + 1]]:
            if earlier not in can_end:
                can_end.add(earlier)
                waiting.append(earlier)
    if len(can_end) < size:
        raise NeverEnds("with these settings and dice a round can go on for ever")


def rational_visits(start: list[Fraction], moves: Iterable[tuple[int, int, Any]]) -> list[Fraction]:
    """Gauss-Jordan elimination. I - Q is an M-matrix, so no pivot is ever zero."""
    size = len(start)
    rows: list[dict[int, Fraction]] = [
        defaultdict(Fraction, {state: Fraction(1), size: mass}) for state, mass in enumerate(start)
    ]
    for source, target, chance in moves:
        rows[target][source] -= chance
    for pivot, pivot_row in enumerate(rows):
        scale = pivot_row.pop(pivot)
        for column in pivot_row:
            pivot_row[column] /= scale
        for row in rows:
            if factor := row.pop(pivot, 0):
                for column, value in pivot_row.items():
                    row[column] -= factor * value
    return [row[size] for row in rows]
