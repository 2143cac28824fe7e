"""The best play in two-player Pig.

A choice depends on the two banked scores and the turn's total. Scores never fall, so pairs of
scores are settled from the highest down, and whatever holding leads to is already known.

Within one pair, a lost turn hands the same pair to the rival, so the two seats' chances depend on
each other. Let x be the first seat's chance of winning at the start of its turn, and y the other's.
Then x = f(1 - y) and y = g(1 - x), where f and g come from working backwards over the turn's total,
taking the better of holding and throwing at each. Both are piecewise linear, so Newton's method
finds x in a few steps. A step that would leave the interval known to hold x halves that interval
instead.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from oddslab.base.errors import CannotFinish
from oddslab.games.pig.choices import Choices, named_choices
from oddslab.games.shared.policies import face_chances
from oddslab.jit.kernels import kernel_of
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup
from oddslab.model.strategies import Plan

LARGEST_SOLVED_GOAL = 400
MAX_STEPS = 100

_SETTLED = 1e-14
_FAIR = (0, *(1 / 6,) * 6) * 2


def _turn(
    throws: Any, free: bool, faces: Any, if_held: Any, if_lost: float, work: Any
) -> tuple[float, float]:
    """The chance of winning at the start of a turn, and how fast it changes with `if_lost`.

    `if_lost` is the chance of winning after throwing a 1, and `if_held[total]` that after banking a
    total too small to win. If the seat is `free` to choose, its best choices are written into
    `throws`. Otherwise it follows those that are there.
    """
    value, slope = work[0], work[1]
    needed = len(if_held)
    for total in range(needed, needed + 6):
        value[total], slope[total] = 1.0, 0.0
    for total in range(needed - 1, -1, -1):
        thrown, thrown_slope = faces[1] * if_lost, faces[1]
        for face in range(6, 1, -1):
            thrown += faces[face] * value[np.uint64(total + face)]
            thrown_slope += faces[face] * slope[np.uint64(total + face)]
        if free:
            throws[total] = total == 0 or thrown > if_held[total]
        value[total] = thrown if throws[total] else if_held[total]
        slope[total] = thrown_slope if throws[total] else 0.0
    return value[0], slope[0]


def _settle_row(
    choices: Any, free: Any, faces: Any, waiting: Any, work: Any, first: int, steps: int
) -> bool:
    """Settles every pair in which seat 1 has the score `first`. Returns False if one did not
    converge.

    `waiting[seat, rival, score]` is a seat's chance of winning when its rival is about to throw.
    """
    x = 0.5
    for second in range(choices.shape[1] - 1, -1, -1):
        low, high = 0.0, 1.0
        for step in range(steps + 1):
            if step == steps:
                return False
            theirs, ours = choices[1, second, first], choices[0, first, second]
            y, dy = _turn(theirs, free[1], faces[1], waiting[1, first, second:], 1 - x, work)
            again, dx = _turn(ours, free[0], faces[0], waiting[0, second, first:], 1 - y, work)
            if abs(again - x) <= _SETTLED:
                break
            low, high = (x, high) if again > x else (low, x)
            newton = x + (again - x) / (1 - dx * dy)
            x = newton if low < newton < high else (low + high) / 2
        waiting[0, second, first], waiting[1, first, second] = 1 - y, 1 - again
    return True


@lru_cache(maxsize=4)
def _best_choices(goal: int, fixed: tuple[Plan | None, ...], faces: tuple[float, ...]) -> Choices:
    """Both seats' `Choices`. A seat with a `fixed` plan follows it, and one with None plays its
    best."""
    choices = np.zeros((2, goal, goal, goal), bool)
    for seat, plan in enumerate(fixed):
        if plan:
            choices[seat] = choices_of(plan, goal)
    free = np.array([plan is None for plan in fixed])
    arguments = choices, free, np.reshape(faces, (2, 7)), np.zeros((2, goal, goal))
    settle_row = kernel_of(_settle_row)
    work = np.zeros((2, goal + 6))
    for first in reversed(range(goal)):
        if not settle_row(*arguments, work, first, MAX_STEPS):
            raise CannotFinish(
                f"The search for Pig's best play did not converge in {MAX_STEPS} steps. "
                "Use a named strategy, or dice that are loaded less."
            )
    return choices


def choices_of(plan: Plan, goal: int) -> Choices:
    if plan.strategy == OPTIMAL:
        optimal: Choices = _best_choices(goal, (None, None), _FAIR)[0]
        return optimal
    return named_choices(plan, goal)


def solved_choices(setup: Setup) -> Choices:
    """Both seats' `Choices`. A user's own function is asked during play, so its entry is never
    read."""
    fixed = tuple(None if plan.strategy == BEST_REPLY else plan for plan in setup.plans)
    if None in fixed:
        faces = (*face_chances(setup, 0, 6), *face_chances(setup, 1, 6))
        return _best_choices(setup["goal"], fixed, faces)
    return np.array([choices_of(plan, setup["goal"]) for plan in setup.plans])


def obstacle(setup: Setup) -> str:
    if setup.seats > 2:
        return f"Pig is solved for two players, not {setup.seats}"
    if setup["goal"] > LARGEST_SOLVED_GOAL:
        return f"Pig is solved for goals up to {LARGEST_SOLVED_GOAL}"
    return ""
