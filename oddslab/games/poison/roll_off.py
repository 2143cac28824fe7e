"""Whom the roll-off before a hand of Poison makes the target, and whom the leader.

With loaded dice these are not two players at random. For each lowest and highest face, the first
throw splits the group into those on the one, those on the other and those between. The two ties are
then thrown off independently. A throw in which all tie is made again, which only rescales the other
chances.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

import numpy as np

from oddslab.exact.chain import Floats, Indices
from oddslab.games.poison.hand import Group


def roll_offs(dice: Floats) -> dict[Group, Floats]:
    """For every group of two or more, the chance of each target (a row) with each leader."""
    lowest, highest = _lowest_alone(dice), _lowest_alone(dice[:, ::-1])
    found = {}
    for group in _groups(len(dice)):
        # Each player throws the low face, the high face, or something between.
        chances = sum(
            _every_way([(d[low], d[high], d[low + 1 : high].sum()) for d in dice[list(group)]])
            for low, high in combinations(range(6), 2)
        )
        low_group, high_group = _members(group, (1, 0, 0)), _members(group, (0, 1, 0))
        pairs = (lowest[low_group].T * chances) @ highest[high_group]
        found[group] = pairs / pairs.sum()
    return found


def _groups(seats: int) -> list[Group]:
    return [group for size in range(2, seats + 1) for group in combinations(range(seats), size)]


def _lowest_alone(dice: Floats) -> Floats:
    """`lowest[group, seat]` is the chance that the seat ends up lowest, once ties are thrown again.
    The group is a number with a bit for each seat."""
    lowest = np.zeros((2 ** len(dice), len(dice)))
    lowest[1 << np.arange(len(dice))] = np.eye(len(dice))
    for group in _groups(len(dice)):
        chances = sum(
            _every_way([(die[low], die[low + 1 :].sum()) for die in dice[list(group)]])
            for low in range(6)
        )
        # The whole group's own row is still 0, which leaves out the throws that settle nothing.
        settled = chances @ lowest[_members(group, (1, 0))]
        lowest[sum(1 << seat for seat in group)] = settled / settled.sum()
    return lowest


def _every_way(options: Sequence[Sequence[float]]) -> Floats:
    """The chance of every combination of one option for each player, given each one's chances."""
    return np.asarray(reduce(np.multiply.outer, map(np.array, options))).ravel()


def _members(group: Group, counts: Sequence[int]) -> Indices:
    """For each combination of `_every_way`, the players whose option has a 1 in `counts`, as a
    number with a bit for each seat."""
    return np.asarray(reduce(np.add.outer, (np.array(counts) << seat for seat in group))).ravel()
