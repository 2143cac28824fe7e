"""One-Hundred, solved by carrying the best standing total from seat to seat, or lap to lap."""

from math import prod

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.exact.laps import BEST, Bools, Laps, Pusher, Rows, still_throwing
from oddslab.games.one_hundred.whole_turns import final_worth, stands_by_seat, turn_of
from oddslab.games.shared.policies import face_chances
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.model.pot import win_and_net


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    # The order of the throws is nothing to players who ignore each other.
    in_laps = setup["turns"] == "alternate" and any(plan.name == "chase" for plan in setup.plans)
    shares, busts = (_in_laps if in_laps else _seat_by_seat)(setup, budget)
    return win_and_net(setup, shares) | by_seat("bust", busts)


def _seat_by_seat(setup: Setup, budget: Budget) -> tuple[list[float], list[float]]:
    states = setup.seats * (setup["goal"] + 1) ** 2
    budget.require(states, seconds=states * 1e-7, memory=states * 20)
    budget.progress.begin("Solving One-Hundred", setup.seats)
    turns, worths = [], [final_worth(setup)]
    for seat in reversed(range(setup.seats)):
        turns.append(turn_of(stands_by_seat(setup)[seat], face_chances(setup, seat, 10)))
        worths.append(turns[-1].worth_before(worths[-1]))
        budget.progress.advance()

    shares, busts = [], []
    position = np.zeros_like(worths[0])
    position[0, 0] = 1
    for turn, worth in zip(reversed(turns), reversed(worths[:-1]), strict=True):
        facing = np.array([position * ~turn.stands_level, position * turn.stands_level]).sum(axis=1)
        after = np.roll(position * turn.level, 1, axis=0)
        after[1] += np.tensordot(facing, turn.higher)
        shares.append(float((after * worth).sum()))
        busts.append(float((facing * turn.bust).sum()))
        position = after + position * turn.lower
    return shares, busts


def _in_laps(setup: Setup, budget: Budget) -> tuple[list[float], list[float]]:
    goal = setup["goal"]
    pushers = [_pusher(setup, seat) for seat in range(setup.seats)]
    states = prod(goal - pusher.sure_below + 4 for pusher in pushers)
    seconds = states * setup.seats**2 * goal**0.5 * 2e-6 + setup.seats * goal**2 * 5e-7
    budget.require(states, seconds, memory=states * 3000)
    budget.progress.begin("Solving One-Hundred")
    game = Laps(pushers, budget.progress, limit=goal)
    return game.shares.tolist(), game.busts.tolist()


def _pusher(setup: Setup, seat: int) -> Pusher:
    plan = setup.plans[seat]

    def stands(rows: Rows) -> Bools:
        mine, best = rows[:, seat], rows[:, BEST]
        enough = mine >= plan.level
        if plan.name == "chase":
            enough = enough & (mine >= best) | (still_throwing(rows) == 1) & (mine > best)
        return np.asarray(enough)

    return Pusher(face_chances(setup, seat, 10), 0.0, min(plan.level, setup["goal"] + 1), stands)
