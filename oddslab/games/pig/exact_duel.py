"""Two-player Pig, solved for any choices.

The chance of ever starting a turn on each pair of scores is carried forward from 0-0. Lost turns
keep the pair, so the expected visits to its two turns solve a pair of linear equations.
"""

from typing import Any

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds
from oddslab.games.pig.best_play import solved_choices
from oddslab.games.pig.choices import Choices
from oddslab.games.shared.policies import face_chances
from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup


def _follow_turn(throws: Any, faces: Any, needed: int, reached: Any) -> tuple[float, float]:
    """The chances that a turn wins the game, and that it banks a smaller total. Below `needed`,
    `reached[total]` is left holding the chance of banking that total."""
    for total in range(needed + 6):
        reached[total] = total == 0
    banks = wins = 0.0
    for total in range(needed):
        if not throws[total]:
            banks += reached[total]
        elif reached[total]:
            for face in range(2, 7):
                reached[np.uint64(total + face)] += reached[total] * faces[face]
            reached[total] = 0
    for total in range(needed, needed + 6):
        wins += reached[total]
    return wins, banks


def _follow_row(choices: Any, faces: Any, arrives: Any, work: Any, sums: Any, first: int) -> None:
    """Carries chance on from every pair in which seat 1 has the score `first`.

    `arrives[seat, score, rival]` is the chance that the rival ever banks and hands the seat the die
    on those scores. `sums` collects each seat's chance of winning, and then the mean turns.
    """
    goal = choices.shape[1]
    for second in range(goal):
        come, comes_other = arrives[0, first, second], arrives[1, second, first]
        if come + comes_other == 0:
            continue
        win, bank = _follow_turn(choices[0, first, second], faces[0], goal - first, work[0])
        lose, other = _follow_turn(choices[1, second, first], faces[1], goal - second, work[1])
        moves, other_moves = win + bank, lose + other
        visits = (come + comes_other * (1 - other_moves)) / (moves + other_moves * (1 - moves))
        other_visits = comes_other + visits * (1 - moves)
        for total in range(1, goal - first):
            arrives[1, second, first + total] += visits * work[0, total]
        for total in range(1, goal - second):
            arrives[0, first, second + total] += other_visits * work[1, total]
        sums[0] += visits * win
        sums[1] += other_visits * lose
        sums[2] += visits + other_visits


def solve_duel(setup: Setup, budget: Budget) -> tuple[list[float], float]:
    """Each seat's chance of winning, and the expected turns."""
    goal = setup["goal"]
    budget.require(goal**3, seconds=goal**3 * 2e-8, memory=goal**3 * 4)
    return duel_with(setup, solved_choices(setup))


def duel_with(setup: Setup, choices: Choices) -> tuple[list[float], float]:
    """The same, for both seats' `choices` in place of their strategies."""
    goal = setup["goal"]
    arrives, sums = np.zeros((2, goal, goal)), np.zeros(3)
    arrives[0, 0, 0] = 1
    faces = np.array([face_chances(setup, seat, 6) for seat in (0, 1)])
    arguments = choices, faces, arrives, np.zeros((2, goal + 6)), sums
    follow_row = kernel_of(_follow_row)
    for first in range(goal):
        follow_row(*arguments, first)
    if not np.isfinite(sums).all():
        raise NeverEnds("with these strategies and dice the game may never end")
    return sums[:2].tolist(), float(sums[2])
