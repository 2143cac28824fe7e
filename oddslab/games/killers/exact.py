"""Killers, solved for every way of sharing out the numbers, and weighted by the chance of each.

The game is cut into stages by how many are alive. Within a stage, the positions and the moves
between them are the same whatever numbers the players hold, and only the chances differ. So
`network` lists the moves once, `darts` gives their chances for each sharing of the numbers, and
`flow` carries the chance of each position through to the next knockout.

A dead player's number no longer matters. So the games that are left after a knockout are pooled by
the numbers of those still alive, which makes each stage smaller than the one before.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from math import comb, perm

import numpy as np

from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.chain import Floats, Indices
from oddslab.exact.distribution import Number
from oddslab.games.killers.darts import (
    ENDLESS,
    NUMBERS,
    SeatDice,
    dice_of,
    opening_chances,
    place_of,
    reach,
    sharings,
)
from oddslab.games.killers.flow import LANES, follow
from oddslab.games.killers.network import Chance, network_of
from oddslab.games.shared.seats import by_seat
from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key
from oddslab.model.pot import win_and_net

_SHARINGS_AT_ONCE = 128 * LANES
_MOST_DARTS = 1e9
"""Past this mean, some chance of a wound is 0 or lost in rounding."""


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    _require(setup, budget)
    game = _Knockouts(setup, budget)
    entering = opening_chances(game.seat_dice)[None, :, None]
    for alive in range(setup.seats, 1, -1):
        entering = game.knock_one_out(alive, entering)
        if alive == setup.seats:
            # The groups are in dictionary order, so the first lacks the last seat.
            first_out = entering.sum((1, 2))[::-1].tolist()
    if not game.darts < _MOST_DARTS:
        raise NoExactAnswer(ENDLESS)
    wins = win_and_net(setup, entering.sum((1, 2)).tolist())
    return wins | by_seat("first_out", first_out) | {("darts", TABLE): game.darts}


def _nodes(setup: Setup, alive: int) -> int:
    return int((2 * setup["lives"]) ** alive * alive * setup["darts"])


def _states(setup: Setup, alive: int) -> int:
    return comb(setup.seats, alive) * perm(len(NUMBERS), alive) * _nodes(setup, alive)


def _require(setup: Setup, budget: Budget) -> None:
    seats = setup.seats
    states = sum(_states(setup, alive) for alive in range(2, seats + 1))
    nodes = sum(comb(seats, alive) * _nodes(setup, alive) for alive in range(2, seats + 1))
    ways = perm(len(NUMBERS), seats)
    budget.require(
        states,
        seconds=0.05 + 2.5e-9 * states + 1e-5 * nodes + 6e-7 * seats * ways,
        memory=8 * _states(setup, seats - 1) + 1500 * nodes + 40 * seats * ways,
    )
    budget.progress.begin("Solving Killers", states)


class _Knockouts:
    def __init__(self, setup: Setup, budget: Budget) -> None:
        self.setup, self.progress = setup, budget.progress
        self.seat_dice = [dice_of(setup, seat) for seat in range(setup.seats)]
        self.darts = 0.0
        self._follow = kernel_of(follow)
        self._network_of = cache(network_of)
        self._saves = [reach(dice, NUMBERS[:, None])[0, 0] for dice in self.seat_dice]
        or_bullseye = np.column_stack([NUMBERS, np.ones_like(NUMBERS)])
        self._promotions = [_any_of(reach(dice, or_bullseye)) for dice in self.seat_dice]

    def knock_one_out(self, alive: int, entering: Floats) -> Floats:
        """Plays one stage, until somebody is knocked out.

        `entering[group, sharing, node]` is the chance that the stage begins at that node, with that
        group alive and holding those numbers. Returns the same for the next stage.
        """
        setup = self.setup
        shared, fewer = sharings(alive), sharings(alive - 1)
        # `without[player, sharing]` is the sharing that is left when that player goes out.
        without = np.array([place_of(np.delete(shared, out, 1)) for out in range(alive)])
        attacks = cache(lambda dice: reach(dice, fewer))
        survivors = list(combinations(range(setup.seats), alive - 1))
        leaving = np.zeros((len(survivors) * len(fewer), _nodes(setup, alive - 1)))
        for group, arriving in zip(combinations(range(setup.seats), alive), entering, strict=True):
            strategies = tuple(setup.plans[seat].name for seat in group)
            opening = alive == setup.seats
            network, names = self._network_of(strategies, setup["lives"], setup["darts"], opening)
            left = [survivors.index(group[:out] + group[out + 1 :]) for out in range(alive)]
            places = without + len(fewer) * np.array(left)[:, None]
            room = np.empty((len(network.change_column), LANES)), np.empty((3, LANES))
            for start in range(0, len(shared), _SHARINGS_AT_ONCE):
                stop = min(start + _SHARINGS_AT_ONCE, len(shared))
                chance = self._chances(group, shared[start:stop], without[:, start:stop], attacks)
                columns = np.zeros((len(names), _SHARINGS_AT_ONCE))
                columns[:, : stop - start] = [chance(name) for name in names]
                for first in range(start, stop, LANES):
                    lanes = slice(first, first + LANES)
                    chances = columns[:, first - start :][:, :LANES].copy()
                    self.darts += self._follow(
                        network, chances, arriving[lanes], leaving, places[:, lanes].copy(), *room
                    )
                self.progress.advance((stop - start) * _nodes(setup, alive))
        return leaving.reshape(len(survivors), len(fewer), -1)

    def _chances(
        self,
        group: tuple[int, ...],
        shared: Indices,
        without: Indices,
        attacks: Callable[[SeatDice], Floats],
    ) -> Callable[[Chance], Floats]:
        """A function that gives the value of any named `Chance`, for each of these sharings."""
        numbers = np.ascontiguousarray(shared.T) - NUMBERS[0]
        in_reach = [attacks(self.seat_dice[seat])[..., without[n]] for n, seat in enumerate(group)]
        fails = [1 - self._saves[seat][numbers[n]] for n, seat in enumerate(group)]

        def others(thrower: int) -> list[int]:
            return [player for player in range(len(group)) if player != thrower]

        @cache
        def wound(thrower: int, victim: int, liking: tuple[int, ...]) -> Floats:
            at_random = self.setup.plans[group[thrower]].name == "random"
            rivals = others(thrower)
            along_with = dict(zip(rivals, in_reach[thrower][rivals.index(victim)], strict=True))
            attacked: Floats = along_with.pop(victim)
            # Take away the darts that also reach a rival whom the thrower would sooner attack.
            for rival, both in along_with.items():
                if liking[rival] > liking[victim]:
                    attacked = attacked - both
                elif liking[rival] == liking[victim]:
                    spared = 0.5 if at_random else numbers[rival] < numbers[victim]
                    attacked = attacked - both * spared
            return np.asarray(attacked * fails[victim])

        def chance(name: Chance) -> Floats:
            what, thrower, victim, liking = name
            if what == "promotion":
                return np.asarray(self._promotions[group[thrower]][numbers[thrower]])
            if what == "darts":
                return np.ones(len(shared))
            if what == "killer's darts":
                return 1 + _any_of(in_reach[thrower])
            if what == "wound":
                return wound(thrower, victim, liking)
            return np.asarray(sum(wound(thrower, other, liking) for other in others(thrower)))

        return chance


def _any_of(in_reach: Floats) -> Floats:
    """At most two results are in reach at once, so inclusion and exclusion stops at pairs."""
    singly = np.trace(in_reach)
    return np.asarray(singly - (in_reach.sum((0, 1)) - singly) / 2)
