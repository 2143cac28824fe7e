"""The named strategies of Pig, as the arrays of choices that the two-player solvers work on."""

import numpy as np
from numpy.typing import NDArray

from oddslab.model.strategies import Plan

Choices = NDArray[np.bool_]
"""`choices[score, rival's score, turn's total]` says whether to throw again."""

END_RACE = 29


def pace_target(score: int, rival: int, goal: int) -> int:
    """Neller and Presser's "keep pace and end race", whose race begins at 71 of 100."""
    if max(score, rival) >= goal - END_RACE:
        return goal
    # Adding 4 rounds the eighth to the nearest whole number.
    return 21 + (rival - score + 4) // 8


def named_choices(plan: Plan, goal: int) -> Choices:
    scores = np.arange(goal)
    targets = np.full((goal, goal), plan.level or 0)
    if plan.name == "keep-pace":
        targets = np.array([[pace_target(i, j, goal) for j in range(goal)] for i in range(goal)])
    throws: Choices = scores < np.clip(targets, 1, goal - scores[:, None])[..., None]
    return throws
