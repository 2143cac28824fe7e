"""Pig Slop, as laps in which a 1 is ruin and the last player in wins."""

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.exact.laps import BEST, Bools, Laps, Pusher, Rows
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
    pushers = [_pusher(setup, seat) for seat in range(setup.seats)]
    game = Laps(pushers, budget.progress, survivor_wins=True)
    return win_and_net(setup, game.shares.tolist()) | {("throws", TABLE): game.throws}


def _pusher(setup: Setup, seat: int) -> Pusher:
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
    # Best play looks at the other's score, so none may be kept out of sight.
    return Pusher(gains, ruin, 1 if setup.has_solved_strategy else level, holds)
