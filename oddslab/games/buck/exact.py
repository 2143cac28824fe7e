"""Buck Dice, one player at a time.

Once the point is set, the players do not affect each other: each has a chance of still being in
at their t-th turn, and a mean number of throws in it. The loser is the last to finish, and a turn
is played only if somebody else is still in. The sums over t stop where their tails are too small
for a double to hold.
"""

from collections import defaultdict
from fractions import Fraction
from math import ceil
from typing import NamedTuple

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key


class Chances(NamedTuple):
    """All that matters about one player's dice, once the point is set."""

    point: Fraction
    """The chance that one die shows the point."""
    little_buck: Fraction

    @property
    def pace(self) -> Fraction:
        """A lower bound on the chance that a turn scores: that of a big buck or a single point,
        which are never void."""
        return self.point**3 + 3 * self.point * (1 - self.point) ** 2


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    goal, seats = setup["goal"], setup.seats
    dice = [setup.die(seat, 6) for seat in range(seats)]
    # Points that give everyone the same chances make one case. With fair dice, all six do.
    cases: dict[tuple[Chances, ...], float] = defaultdict(float)
    for point, chance in dice[-1].items():
        everyone = tuple(
            Chances(
                die.get(point, Fraction(0)),
                sum((p**3 for face, p in die.items() if face != point), Fraction(0)),
            )
            for die in dice
        )
        cases[everyone] += float(chance)

    laps = {everyone: _laps_enough(everyone, goal) for everyone in cases}
    steps = sum(laps[everyone] * len(set(everyone)) for everyone in cases)
    kinds = sum(len(set(everyone)) for everyone in cases)
    budget.require(
        steps * goal,
        seconds=steps * (6e-6 + 4e-10 * goal**2) + kinds * 2e-10 * goal**3,
        memory=48 * seats * max(laps.values()),
    )
    budget.progress.begin("Solving Buck Dice", steps)

    loses, throws = np.zeros(seats), 0.0
    for everyone, weight in cases.items():
        courses = {
            player: _course(player, setup, laps[everyone], budget) for player in set(everyone)
        }
        finished = 1 - np.array([courses[player][0] for player in everyone])
        for seat, player in enumerate(everyone):
            still_in, thrown = courses[player]
            # `alone[t]` is the chance that everyone else has finished before this seat's turn t.
            # The earlier seats have had one more turn by then.
            alone = finished[:seat, 1:].prod(0) * finished[seat + 1 :, :-1].prod(0)
            loses[seat] += weight * (still_in[:-1] @ np.diff(alone, prepend=0))
            throws += weight * float(thrown[:-1] @ (1 - alone))
    return by_seat("lose", loses.tolist()) | {("throws", TABLE): throws}


def _laps_enough(everyone: tuple[Chances, ...], goal: int) -> int:
    """How many laps to follow. By Chernoff's bound, the chance that a player other than the slowest
    needs more is under e^-40."""
    paces = sorted(player.pace or player.little_buck * (goal % 5 == 0) for player in everyone)
    if not paces[1]:
        raise NeverEnds("with these dice a round can go on for ever")
    return ceil((2 * goal + 80) / paces[1])


def _course(player: Chances, setup: Setup, laps: int, budget: Budget) -> tuple[Floats, Floats]:
    """For each turn of a player who plays alone, the chance of still being in and the mean number
    of throws. A state is how many points are still needed."""
    point, little_buck = player
    # Dice that never show the point move in fives alone.
    needs = range(setup["goal"], 0, -1 if point else -5)
    # Each is a score, its chance, and whether the player throws again. A big buck ends the game for
    # the player, so it leads to no state.
    outcomes = (
        (0, (1 - point) ** 3 - little_buck, False),
        (1, 3 * point * (1 - point) ** 2, True),
        (2, 3 * point**2 * (1 - point), True),
        (5, little_buck, setup["little_buck_continues"]),
    )
    stops, passing = np.zeros((2, len(needs), len(needs)))
    for state, needed in enumerate(needs):
        void = sum(chance for score, chance, _ in outcomes if score > needed)
        if void == 1:
            raise NeverEnds("with these dice a turn can go on for ever")
        stops[state, state] = 1 - void
        for score, chance, again in outcomes:
            if chance and score < needed:
                after = needs.index(needed - score)
                if again:
                    stops[state, after] -= float(chance)
                else:
                    passing[state, after] += float(chance)
    # `stops` is I - A, where A has the chances of throwing again from state to state. So its
    # inverse sums the powers of A, and is the mean number of throws that a turn makes from each
    # state.
    visits = np.linalg.inv(stops)
    turn, throws_from = visits @ passing, visits.sum(1)

    still_in, thrown = np.zeros((2, laps + 1))
    mass = np.eye(1, len(needs))[0]
    for lap in range(laps + 1):
        still_in[lap], thrown[lap] = mass.sum(), mass @ throws_from
        mass = mass @ turn
        budget.progress.advance()
    return still_in, thrown
