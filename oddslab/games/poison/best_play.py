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
    Choices,
    Group,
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
def choices_by_seat(setup: Setup) -> list[Choices]:
    """One for each seat. A function of the user's own has none, so its entry means nothing."""
    all_choices = [
        _optimal(setup.seats, setup["attempts"], setup["reading"])
        if plan.strategy is OPTIMAL
        else standing_on(setup, plan.level or 0)
        for plan in setup.plans
    ]
    for seat, plan in enumerate(setup.plans):
        if plan.strategy is BEST_REPLY:
            all_choices[seat] = _best_reply(setup, all_choices, seat)
    return all_choices


def situations(seat: int, seats: int) -> list[tuple[Group, Group]]:
    """Every pair of those still to throw and those holding the best roll that a seat can meet."""
    others = [(seat + step) % seats for step in range(1, seats)]
    groups = [group for size in range(1, seats) for group in combinations(others, size)]
    return [(group[:cut], group[cut:]) for group in groups for cut in range(len(group) + 1)]


def _decide(ahead: Floats, level: Floats, chances: Floats) -> Ints:
    """One situation's entry in `Choices.stands`, worked out backwards from the last attempt.

    `ahead` is the chance of the pot for standing alone in front, and `level` for standing level
    with the best roll. Both are indexed by the last attempt allowed and the roll. The seat stands
    wherever that is worth as much as throwing again.
    """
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
def _optimal(seats: int, attempts: int, reading: str) -> Choices:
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
    return Choices(seats * ones, ones, stands.reshape(-1, *stands.shape[2:]))


def _best_reply(setup: Setup, all_choices: list[Choices], seat: int) -> Choices:
    reply = all_choices[seat]
    for _ in range(_MAX_IMPROVEMENTS):
        hands = Hands(setup, [*all_choices[:seat], reply, *all_choices[seat + 1 :]])
        earlier, reply = reply, _improved(setup, hands, seat)
        if np.array_equal(earlier.stands, reply.stands):
            return reply
    raise CannotFinish(
        f"The best reply had not settled after {_MAX_IMPROVEMENTS} improvements. "
        "Use optimal or a named strategy."
    )


def _improved(setup: Setup, hands: Hands, seat: int) -> Choices:
    """The seat's best choices, if play-offs go on being played as they are in `hands`."""
    attempts, chances = setup["attempts"], roll_chances(setup["reading"], dice_of(setup)[seat])

    @cache
    def share(waiting: Group, tied: Group) -> Floats:
        """The seat's chance of the pot, as one of the `tied`."""
        if not waiting:
            return np.full((attempts, len(chances)), hands.playoff(tuple(sorted(tied)))[seat, 0])
        turn = hands.turn(waiting[0], waiting[1:], tied)
        joined = share(waiting[1:], (*tied, waiting[0]))
        return turn.level * joined + turn.behind * share(waiting[1:], tied)

    # A situation has a digit in base 3 for each other seat: 0 if beaten, 1 if still to throw, and 2
    # if holding the best roll.
    digits = np.roll([0, *3 ** np.arange(setup.seats - 1)], seat)
    shape = 3 ** (setup.seats - 1), attempts, attempts, len(chances) + 1
    reply = Choices(digits, 2 * digits, np.zeros(shape, np.int64))
    for waiting, tied in situations(seat, setup.seats):
        ahead, level = share(waiting, (seat,)), share(waiting, (*tied, seat))
        reply.stands[reply.situation(waiting, tied)] = _decide(ahead, level, chances)
    return reply
