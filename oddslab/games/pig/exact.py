"""Pig, solved for players who hold at a fixed total.

Such players ignore each other, so each needs an independent number of turns T. Seat i wins on its
turn t when T_i = t, the seats before it have T > t, and the seats after it have T >= t.
"""

from math import log

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds, NoExactAnswer
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.games.pig.exact_duel import solve_duel
from oddslab.games.shared.policies import face_chances
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key
from oddslab.model.pot import win_and_net

NEGLIGIBLE = 1e-17


class Racer:
    """One seat's chances of standing on each score short of the goal, turn by turn."""

    def __init__(self, faces: Floats, hold_at: int, goal: int) -> None:
        self.hold_at = hold_at = min(hold_at, goal)
        # `passing[t]` is the chance that a turn's total is ever t, and `busts[t]` the chance of
        # throwing a 1 before reaching t.
        passing = np.zeros(hold_at + 6)
        passing[0] = 1
        busts = np.zeros(hold_at + 1)
        for total in range(hold_at):
            busts[total + 1] = busts[total] + passing[total] * faces[1]
            passing[total + 2 : total + 7] += passing[total] * faces[2:]
        self.gains = passing[hold_at:]
        self.bust = busts[np.minimum(hold_at, goal - np.arange(goal))]
        self.standing: Floats = np.zeros(goal)
        self.standing[0] = 1

    def turns_to_follow(self) -> float:
        """Roughly how many turns leave a negligible chance of not having finished."""
        holds, success = -(-len(self.standing) // self.hold_at), float(self.gains.sum())
        return (2 * holds - 1.5 * log(NEGLIGIBLE)) / success if success > 1e-30 else float("inf")

    def take_turn(self) -> None:
        """Whatever reaches the goal drops out, so `standing` sums to the chance of not having
        finished."""
        goal = len(self.standing)
        moved = np.convolve(self.standing, self.gains)[: goal - self.hold_at]
        self.standing = self.standing * self.bust
        self.standing[self.hold_at :] += moved


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    if all(plan.name == "hold-at" for plan in setup.plans):
        wins, turns = _solve_race(setup, budget)
    elif setup.seats == 2:
        wins, turns = solve_duel(setup, budget)
    else:
        raise NoExactAnswer("with three players or more, its solver covers only hold-at")
    return win_and_net(setup, wins) | {("turns", TABLE): turns}


def _solve_race(setup: Setup, budget: Budget) -> tuple[list[float], float]:
    goal, seats = setup["goal"], setup.seats
    racers = [
        Racer(face_chances(setup, seat, 6), plan.level, goal)
        for seat, plan in enumerate(setup.plans)
    ]
    laps = min(racer.turns_to_follow() for racer in racers)
    if laps == float("inf"):
        raise NeverEnds("with these strategies and dice the game all but never ends")
    budget.require(int(laps * seats * goal), laps * seats * (1.2e-5 + 6e-9 * goal))

    wins = [0.0] * seats
    unfinished = [1.0] * seats
    turns, going_on = 0.0, 1.0
    while going_on > NEGLIGIBLE:
        for seat, racer in enumerate(racers):
            turns += going_on
            racer.take_turn()
            before, unfinished[seat] = unfinished[seat], float(racer.standing.sum())
            survives = unfinished[seat] / before if before else 0.0
            wins[seat] += going_on * (1 - survives)
            going_on *= survives
    return wins, turns
