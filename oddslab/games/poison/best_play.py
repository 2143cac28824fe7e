"""Best play for one hand of Poison: the most chance of taking its pot, play-offs included.

It is found backwards from the hand's last player. When all play `optimal`, each of k players in a
play-off has the chance 1/k. For `best-reply` those chances depend on the reply itself, which is
therefore improved until it no longer changes.
"""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from oddslab.base.errors import CannotFinish
from oddslab.exact.chain import Floats
from oddslab.games.poison.hand import (
    Group,
    Habit,
    Hands,
    as_bits,
    dice_of,
    endless_tie,
    outcome_of,
    roll_chances,
    standing_on,
)
from oddslab.games.shared.policies import remembered
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints

MAX_PLAYERS_FOR_A_REPLY = 8
_MAX_IMPROVEMENTS = 20
_INDIFFERENT = 1e-12


def obstacle(setup: Setup) -> str:
    if not any(plan.strategy is BEST_REPLY for plan in setup.plans):
        return ""
    if setup.seats > MAX_PLAYERS_FOR_A_REPLY:
        return f"a best reply is solved for at most {MAX_PLAYERS_FOR_A_REPLY} players"
    return endless_tie(setup)


@remembered
def habits_of(setup: Setup) -> list[Habit]:
    """One for each seat. A function of the user's own has none, so its entry means nothing."""
    habits = [
        _optimal(setup.seats, setup["attempts"], setup["reading"])
        if plan.strategy is OPTIMAL
        else standing_on(setup, plan.level or 0)
        for plan in setup.plans
    ]
    for seat, plan in enumerate(setup.plans):
        if plan.strategy is BEST_REPLY:
            habits[seat] = _best_reply(setup, habits, seat)
    return habits


def situations(seat: int, seats: int) -> list[tuple[Group, Group]]:
    """Every pair of those still to throw and those holding the best roll that a seat can meet."""
    others = [(seat + step) % seats for step in range(1, seats)]
    groups = [group for size in range(1, seats) for group in combinations(others, size)]
    return [(group[:cut], group[cut:]) for group in groups for cut in range(len(group) + 1)]


def _decide(ahead: Floats, level: Floats, chances: Floats) -> Ints:
    """When to stand, given the chance of the pot for standing alone in front, or level with the
    best: each by the last attempt allowed and the roll."""
    attempts, rolls = ahead.shape
    roll, best = np.arange(rolls), np.arange(rolls + 1)[:, None]
    worth = ahead[:, None] * (roll < best) + level[:, None] * (roll == best)
    stands = np.empty((attempts, attempts, rolls + 1), np.int64)
    again = np.zeros((attempts, rolls + 1, 1))
    for attempt in reversed(range(attempts)):
        # A leader who stands sets the attempts allowed.
        worth[:, rolls] = ahead[attempt]
        again[: attempt + 1] = 0
        keeps = (worth >= again * (1 - _INDIFFERENT)) | (roll == 0)
        stands[:, attempt] = as_bits(keeps)
        again = (np.where(keeps, worth, again) @ chances)[..., None]
    return stands


@lru_cache(4)
def _optimal(seats: int, attempts: int, reading: str) -> Habit:
    chances = roll_chances(reading, np.full(6, 1 / 6))
    stands = np.zeros((seats, seats, attempts, attempts, len(chances) + 1), np.int64)
    # The chance of the pot for each of those who hold the best roll, by how many they are.
    share = {tied: np.full((attempts, len(chances)), 1 / tied) for tied in range(1, seats + 1)}
    for waiting in range(seats):
        earlier = {}
        for tied in range(seats - waiting):
            stands[waiting, tied] = _decide(share[1], share[tied + 1], chances)
            if tied:
                turn = outcome_of(stands[waiting, tied], chances)
                earlier[tied] = turn.level * share[tied + 1] + turn.behind * share[tied]
        share = earlier
    ones = np.ones(seats, np.int64)
    return Habit(seats * ones, ones, stands.reshape(-1, *stands.shape[2:]))


def _best_reply(setup: Setup, habits: list[Habit], seat: int) -> Habit:
    reply = habits[seat]
    for _ in range(_MAX_IMPROVEMENTS):
        hands = Hands(setup, [*habits[:seat], reply, *habits[seat + 1 :]])
        earlier, reply = reply, _improved(setup, hands, seat)
        if np.array_equal(earlier.stands, reply.stands):
            return reply
    raise CannotFinish(
        f"The best reply had not settled after {_MAX_IMPROVEMENTS} improvements. "
        "Use optimal or a named strategy."
    )


def _improved(setup: Setup, hands: Hands, seat: int) -> Habit:
    attempts, chances = setup["attempts"], roll_chances(setup["reading"], dice_of(setup)[seat])

    @cache
    def share(waiting: Group, tied: Group) -> Floats:
        """The seat's chance of the pot, as one of the `tied`."""
        if not waiting:
            return np.full((attempts, len(chances)), hands.playoff(tuple(sorted(tied)))[seat, 0])
        turn = hands.turn(waiting[0], waiting[1:], tied)
        joined = share(waiting[1:], (*tied, waiting[0]))
        return turn.level * joined + turn.behind * share(waiting[1:], tied)

    # A digit in base 3 for each other seat: out of the running, waiting, or tied.
    digits = np.roll([0, *3 ** np.arange(setup.seats - 1)], seat)
    shape = 3 ** (setup.seats - 1), attempts, attempts, len(chances) + 1
    reply = Habit(digits, 2 * digits, np.zeros(shape, np.int64))
    for waiting, tied in situations(seat, setup.seats):
        ahead, level = share(waiting, (seat,)), share(waiting, (*tied, seat))
        reply.stands[reply.situation(waiting, tied)] = _decide(ahead, level, chances)
    return reply
