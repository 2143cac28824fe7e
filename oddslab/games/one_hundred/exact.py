"""One-Hundred, solved in one of two ways.

With whole turns, a seat's turn depends only on the best standing total and how many stand on it.
The chance of each such position is carried forward from seat to seat. A seat's share of the pot is
the chance that it ends its turn in the lead, times what that lead is worth against the seats to
come, which `whole_turns` works out backwards.

With alternate throws, the players' totals grow side by side, and `exact.laps` follows them all.
"""

from math import prod

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.exact.laps import BEST, Bools, Laps, Player, Rows, still_throwing
from oddslab.games.one_hundred.whole_turns import final_worth, stands_by_seat, turn_of
from oddslab.games.shared.policies import face_chances
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.model.pot import win_and_net


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    # If nobody looks at the others' totals, the order of the throws makes no difference.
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
        # `after` is the positions in which this seat leads: level with the others, or alone.
        after = np.roll(position * turn.level, 1, axis=0)
        after[1] += np.tensordot(facing, turn.higher)
        shares.append(float((after * worth).sum()))
        busts.append(float((facing * turn.bust).sum()))
        position = after + position * turn.lower
    return shares, busts


def _in_laps(setup: Setup, budget: Budget) -> tuple[list[float], list[float]]:
    goal = setup["goal"]
    players = [_player(setup, seat) for seat in range(setup.seats)]
    states = prod(goal - player.sure_below + 4 for player in players)
    seconds = states * setup.seats**2 * goal**0.5 * 2e-6 + setup.seats * goal**2 * 5e-7
    budget.require(states, seconds, memory=states * 3000)
    budget.progress.begin("Solving One-Hundred")
    game = Laps(players, budget.progress, limit=goal)
    return game.shares.tolist(), game.busts.tolist()


def _player(setup: Setup, seat: int) -> Player:
    plan = setup.plans[seat]

    def stands(rows: Rows) -> Bools:
        mine, best = rows[:, seat], rows[:, BEST]
        enough = mine >= plan.level
        if plan.name == "chase":
            enough = enough & (mine >= best) | (still_throwing(rows) == 1) & (mine > best)
        return np.asarray(enough)

    return Player(face_chances(setup, seat, 10), 0.0, min(plan.level, setup["goal"] + 1), stands)
