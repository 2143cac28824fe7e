"""Pig Slop, solved by `exact.laps`, which carries the chance of every position from turn to turn.

This module only describes the seats to it: a 1 puts a player out, the other faces add to the score,
and the last player in wins at once.
"""

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.exact.laps import BEST, Bools, Laps, Player, Rows
from oddslab.games.pig_slop.best_play import HELD, REACH, solved_holds
from oddslab.games.shared.policies import face_chances
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key
from oddslab.model.pot import win_and_net


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    if not setup.has_solved_strategy:
        # Each player may outbid the last, so every seat widens the range of every score.
        spread = min(1, max(plan.level for plan in setup.plans) / 12) ** 2
        states = int(spread * (6 + 2.2 * setup.seats) ** setup.seats)
        budget.require(states, seconds=states * 1.3e-5, memory=states * 500)
    budget.progress.begin("Solving Pig Slop")
    players = [_player(setup, seat) for seat in range(setup.seats)]
    game = Laps(players, budget.progress, survivor_wins=True)
    return win_and_net(setup, game.shares.tolist()) | {("throws", TABLE): game.throws}


def _player(setup: Setup, seat: int) -> Player:
    level = setup.plans[seat].level

    def holds(rows: Rows) -> Bools:
        mine, best = rows[:, seat], rows[:, BEST]
        if level:
            return np.asarray((mine >= level) & (mine >= best))
        policy = solved_holds(setup)[seat]
        theirs = np.where(best > 0, best, rows[:, 1 - seat])
        row = np.where(best > 0, HELD, theirs.clip(0, len(policy) - 1))
        return np.asarray(policy[row, (mine - theirs).clip(-REACH, REACH) + REACH])

    gains = face_chances(setup, seat, 6)
    ruin, gains[1] = gains[1], 0
    # Best play looks at the other's score, so then no score may be left out of the positions.
    return Player(gains, ruin, 1 if setup.has_solved_strategy else level, holds)
