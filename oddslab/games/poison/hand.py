"""Who takes one hand of Poison, and how often the pot is doubled on the way.

Between turns, all that matters is the attempts that the leader allowed, the best roll, and who
holds it. The chance of each such position is carried from player to player. A tie leads to a
play-off among fewer players, or among the same ones again, so play-offs are solved from the
smallest group up, each by a small system of linear equations.

Here a roll is its place in the ranking, from 0 for Poison, and one place past the worst stands for
no roll yet. Attempts count from 0. A group is a tuple of seats, in order of seat or of play.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.chain import Floats
from oddslab.games.shared.policies import face_chances
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints

Group = tuple[int, ...]
Flags = NDArray[np.bool_]

DAGGERS = 6


class Choices(NamedTuple):
    """One seat's choices, in every situation that its strategy tells apart.

    A situation is a number: the sum of `waiting_weight` over the seats still to throw, and of
    `tied_weight` over those who hold the best roll. Equal weights count the players, and different
    ones tell them apart.
    """

    waiting_weight: Ints
    tied_weight: Ints
    stands: Ints
    """`stands[situation, last attempt allowed, attempt, best roll]` has a bit set for each roll
    that the seat stands on."""

    def situation(self, waiting: Group, tied: Group) -> int:
        return int(
            sum(self.waiting_weight[s] for s in waiting) + sum(self.tied_weight[s] for s in tied)
        )


class Outcome(NamedTuple):
    """How a turn ends. The first three are chances, indexed by the last attempt allowed and the
    best roll before the turn."""

    ahead: Floats
    """The chance of taking the lead, with a further axis for the new best roll."""
    level: Floats
    behind: Floats
    leading: Floats
    """For a seat that leads the hand, the chance of each last attempt used and each roll."""


@cache
def ranking(reading: str) -> dict[tuple[int, int], int]:
    """What each throw is called: 0 for Poison, a Dagger's face, or a Wit's number."""
    called = {}
    for first, second in product(range(1, 7), repeat=2):
        low, high = sorted((first, second))
        wits = {"ordered": f"{first}{second}", "high-first": f"{high}{low}"}
        wit = int(wits.get(reading, f"{low}{high}"))
        poison = wit == (12 if reading == "low-first" else 21)
        called[first, second] = 0 if poison else low if low == high else wit
    return called


def ladder(reading: str) -> list[int]:
    return sorted(set(ranking(reading).values()))


def roll_chances(reading: str, die: Floats) -> Floats:
    rolls = ladder(reading)
    chances = np.zeros(len(rolls))
    for (first, second), called in ranking(reading).items():
        chances[rolls.index(called)] += die[first - 1] * die[second - 1]
    return chances


def dice_of(setup: Setup) -> Floats:
    return np.array([face_chances(setup, seat, 6)[1:] for seat in range(setup.seats)])


def endless_tie(setup: Setup) -> str:
    """Why a roll-off or play-off might never end, as a clause, or ""."""
    fixed = [int(die.argmax()) for die in dice_of(setup) if np.count_nonzero(die) == 1]
    return "two players' dice always tie" if len(set(fixed)) < len(fixed) else ""


def as_bits(stands: Flags) -> Ints:
    return np.asarray(stands @ (1 << np.arange(stands.shape[-1], dtype=np.int64)))


def is_kept(rolls_kept: int, roll: int) -> bool:
    """Reads one roll's bit from an entry of `Choices.stands`."""
    return bool(rolls_kept >> roll & 1)


def standing_on(setup: Setup, wit: int) -> Choices:
    rolls, attempts = np.array(ladder(setup["reading"])), setup["attempts"]
    roll, best = np.arange(len(rolls)), np.arange(len(rolls) + 1)[:, None]
    stands = np.empty((setup.seats, attempts, attempts, len(best)), np.int64)
    stands[0] = as_bits((roll == 0) | (roll < best))
    stands[1:] = as_bits((roll == 0) | (roll < best) & ((roll <= DAGGERS) | (rolls <= wit)))
    return Choices(np.ones(setup.seats, np.int64), np.zeros(setup.seats, np.int64), stands)


def outcome_of(stands: Ints, chances: Floats) -> Outcome:
    attempts, rolls = len(stands), len(chances)
    roll, best = np.arange(rolls), np.arange(rolls + 1)[:, None]
    kept = np.zeros((attempts, attempts, rolls + 1, rolls))
    throwing = np.ones((attempts, rolls + 1, 1))
    for attempt in range(attempts):
        stops = stands[:, attempt, :, None] >> roll & 1
        stops[: attempt + 1] = 1
        kept[:, attempt] = throwing * chances * stops
        throwing = throwing * ((1 - stops) @ chances)[..., None]
    final = kept.sum(1)
    level, behind = (final * (roll == best)).sum(2), (final * (roll > best)).sum(2)
    ahead = final * (roll < best)
    return Outcome(ahead[:, :rolls], level[:, :rolls], behind[:, :rolls], kept[-1, :, rolls])


class Hands:
    """Works out what becomes of a pot, for any group and leader.

    A pot's fate is a matrix: the chance of each winner (a row) with each number of doublings (a
    column). The last column also stands for any greater number, since by then every target is all
    in.
    """

    def __init__(
        self, setup: Setup, all_choices: Sequence[Choices], most_doublings: int = 0
    ) -> None:
        self._choices, self._most = all_choices, most_doublings
        self._playoff_doubles = setup["playoff_doubles"]
        self._chances = [roll_chances(setup["reading"], die) for die in dice_of(setup)]
        self._outcomes: dict[tuple[int, int], Outcome] = {}
        self._playoffs: dict[Group, Floats] = {}

    def turn(self, seat: int, waiting: Group, tied: Group) -> Outcome:
        situation = self._choices[seat].situation(waiting, tied)
        if (seat, situation) not in self._outcomes:
            stands = self._choices[seat].stands[situation]
            self._outcomes[seat, situation] = outcome_of(stands, self._chances[seat])
        return self._outcomes[seat, situation]

    def fate(self, group: Group, leader: int) -> Floats:
        fate = np.zeros((len(self._choices), self._most + 1))
        for (tied, poisons), chance in self._ties(group, leader).items():
            fate += chance * self.playoff(tied) @ self._doubled(poisons)
        return fate

    def playoff(self, group: Group) -> Floats:
        if group not in self._playoffs:
            self._playoffs[group] = self._play_off(group)
        return self._playoffs[group]

    def _play_off(self, group: Group) -> Floats:
        fate = np.zeros((len(self._choices), self._most + 1))
        if len(group) == 1:
            fate[group[0], 0] = 1
            return fate
        # The fate is what the smaller ties lead to, plus the chance that all tie again times this
        # same fate, doubled by any Poison. That is a linear equation in the fate.
        same, system = self._doubled(0), np.zeros((self._most + 1, self._most + 1))
        for leader in group:
            for (tied, poisons), chance in self._ties(group, leader).items():
                doubled = self._doubled(poisons * self._playoff_doubles)
                if tied == group:
                    system += chance * (same - doubled)
                else:
                    system += chance * same
                    fate += chance * self.playoff(tied) @ doubled
        return np.asarray(np.linalg.solve(system.T, fate.T).T, np.float64)

    def _doubled(self, times: int) -> Floats:
        """The matrix that adds this many doublings to a fate."""
        after = np.minimum(np.arange(self._most + 1) + times, self._most)
        return np.eye(self._most + 1)[after]

    def _ties(self, group: Group, leader: int) -> dict[tuple[Group, int], float]:
        """The chance of each way for a hand to end: the group that holds the best roll, and how
        many Poisons were thrown."""
        order = group[group.index(leader) :] + group[: group.index(leader)]
        holding: dict[Group, Floats] = {(leader,): self.turn(leader, order[1:], ()).leading}
        for place, seat in enumerate(order[1:], 2):
            after: dict[Group, Floats] = defaultdict(lambda: np.zeros(()))
            for tied, chances in holding.items():
                turn = self.turn(seat, order[place:], tied)
                after[seat,] = after[seat,] + (chances[:, None] @ turn.ahead)[:, 0]
                after[tuple(sorted((*tied, seat)))] = chances * turn.level
                after[tied] = chances * turn.behind
            holding = after
        return {
            (tied, poisons): float(chance)
            for tied, chances in holding.items()
            for poisons, chance in ((len(tied), chances[:, 0].sum()), (0, chances[:, 1:].sum()))
            if chance
        }
