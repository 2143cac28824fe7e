"""One-Hundred with whole turns: what a total is worth, and best play, by induction over the seats.

Between turns the position is the best standing total and how many stand on it. Going bust counts
as standing on 0, which makes the game in which all bust a tie like any other. `worth[k, total]` is
the final share of the pot for one of k players who lead on that total.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from oddslab.exact.chain import Floats
from oddslab.exact.laps import Bools
from oddslab.games.shared.policies import all_optimal, face_chances, is_all_optimal, remembered
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.model.game import Setup

BEHIND, ALONE, AHEAD = range(3)
"""The rows of a policy, `stands[place, total]`. The place says how the total compares with the best
standing one: BEHIND it, AHEAD of it, or level with k others at AHEAD + k. ALONE is for when nobody
is standing."""

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Turn:
    """How one seat's turn ends. `lower`, `level` and `stands_level` are indexed by the position
    before it: the number of leaders, and their total."""

    lower: Floats
    """The chance of ending below the leaders."""
    level: Floats
    """The chance of joining them."""
    stands_level: Bools
    """Whether the seat would stand on a total level with theirs. The number of leaders affects the
    turn only through this."""
    higher: Floats
    """`higher[stands level, best, total]` is the chance of ending on that higher total."""
    bust: Floats
    """`bust[stands level, best]` is the chance of going bust."""

    def worth_before(self, worth: Floats) -> Floats:
        """What a lead is worth before this turn: it survives if the seat ends lower, and is shared
        with one more if the seat ends level."""
        return self.lower * worth + self.level * np.roll(worth, -1, axis=0)


def turn_of(stands: Bools, faces: Floats) -> Turn:
    return _turn_of(stands.tobytes(), stands.shape[1], tuple(faces))


@lru_cache(2)
def _turn_of(policy: bytes, size: int, chances: tuple[float, ...]) -> Turn:
    """Remembered, because a search tries rule after rule against opponents who all play alike."""
    stands, faces = np.frombuffer(policy, bool).reshape(-1, size), np.array(chances)
    totals = np.arange(size)
    # `reach[total, stands level, best]` is the chance of passing through a total, and once that
    # total has been dealt with, the chance of stopping on it.
    reach = np.zeros((size + len(faces), 2, size))
    reach[0] = 1
    for total in totals.tolist():
        stop = np.where(total < totals, stands[BEHIND, total], stands[AHEAD, total])
        stop = np.array([stop, stop])
        stop[:, total] = False, total > 0
        stop[:, 0] = stands[ALONE, total]
        going = reach[total] * ~stop
        reach[total] *= stop
        reach[total + 1 : total + len(faces)] += faces[1:, None, None] * going
    ends = reach[:size].transpose(1, 2, 0)
    ends[:, :, 0] = bust = reach[size:].sum(axis=0)
    stands_level = stands[AHEAD:]
    lower, level = np.tril(ends, -1).sum(axis=2), ends[:, totals, totals]
    lower, level = (np.where(stands_level, part[1], part[0]) for part in (lower, level))
    return Turn(lower, level, stands_level, np.triu(ends, 1), bust)


def final_worth(setup: Setup) -> Floats:
    return np.outer(1 / np.arange(setup.seats + 1).clip(1), np.ones(setup["goal"] + 1))


@remembered
def stands_by_seat(setup: Setup) -> Bools:
    """Each seat's policy. The seats are taken last first, since a best reply depends on those who
    play after it."""
    stands = np.zeros((setup.seats, AHEAD + setup.seats + 1, setup["goal"] + 1), bool)
    worth, searching = final_worth(setup), is_all_optimal(setup)
    replies = [searching or plan.strategy is BEST_REPLY for plan in setup.plans]
    for seat in reversed(range(setup.seats)):
        plan, faces = setup.plans[seat], face_chances(setup, seat, 10)
        if replies[seat]:
            stands[seat] = _best_stands(worth, faces, seat)
        elif plan.strategy is OPTIMAL:
            stands[seat] = stands_by_seat(all_optimal(setup))[seat]
        elif plan.level:
            stands[seat, :, plan.level :] = True
        if plan.name == "chase":
            stands[seat, BEHIND] = False
            stands[seat, [ALONE, AHEAD], 1:] |= seat == setup.seats - 1
        if any(replies[:seat]):
            worth = turn_of(stands[seat], faces).worth_before(worth)
    return stands


def _best_stands(worth: Floats, faces: Floats, seat: int) -> Bools:
    """Stands wherever that is worth as much as throwing on. Standing behind is worth nothing, so
    that row stays false."""
    size = worth.shape[1]
    stands = np.zeros((AHEAD + len(worth), size), bool)
    # With nobody standing, a bust still shares the pot if all the later players bust too.
    for place, if_bust in ((ALONE, worth[seat + 1, 0]), (AHEAD, 0.0)):
        value, throwing = np.full(size + len(faces), if_bust), np.zeros(size)
        for total in range(size - 1, 0, -1):
            throwing[total] = faces[1:] @ value[total + 1 : total + len(faces)]
            value[total] = max(worth[1, total], throwing[total])
        stands[place] = worth[1] >= throwing * (1 - _ROUNDING)
    stands[AHEAD + 1 : -1] = worth[2:] >= throwing * (1 - _ROUNDING)
    stands[:, 0] = False
    return stands
