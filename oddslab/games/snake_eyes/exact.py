"""Snake Eyes, solved as an absorbing Markov chain.

A state is the stage (a lap, a roll-off or a tiebreak), who is still in, and who is throwing. One
move is a throw by all of those. The chain gives the mean of whatever is counted on the moves: laps,
throws and wins.

Seats with the same dice are interchangeable, so a group of players is only a count of each kind of
dice. With fair dice there is one kind, and a group is just its size.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, prod
from operator import sub
from typing import Any, NamedTuple

from oddslab.exact.budget import Budget
from oddslab.exact.chain import RATIONAL_STATES, expected_rewards
from oddslab.exact.distribution import Number
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key
from oddslab.model.pot import win_and_net

Group = tuple[int, ...]
LAP, ROLL_OFF, TIEBREAK = range(3)
TOTALS = range(2, 13)


class State(NamedTuple):
    stage: int
    still_in: Group
    throwing: Group
    routed: bool = False
    """Whether the game has already had a rout, so that a second is not counted."""


Rewards = dict[object, int]
Step = tuple[State | None, Rewards]
"""The next state, or None at the end, and what is counted on the way. A whole number among the keys
is the winner's kind of dice."""


def _without(group: Group, some: Group) -> Group:
    return tuple(map(sub, group, some))


def _splits(
    group: Group, these: Sequence[Any], others: Sequence[Any]
) -> Iterator[tuple[Group, Any]]:
    """Each part of a group, with the chance that just that part throws one thing and the rest
    another. `these` and `others` are the two things' chances for each kind of dice."""
    kinds = [
        [(some, comb(count, some) * p**some * q ** (count - some)) for some in range(count + 1)]
        for count, p, q in zip(group, these, others, strict=True)
    ]
    for parts in product(*kinds):
        some, chances = zip(*parts, strict=True)
        yield some, prod(chances)


class Throws:
    """What a group's throws can come to, with the chances."""

    def __init__(self, totals: Sequence[dict[int, Any]]) -> None:
        self._totals = totals
        self.first = cache(self._first)
        self.special = cache(self._special)

    def _chances(self, among: range) -> list[Any]:
        return [sum(kind.get(total, 0) for total in among) for kind in self._totals]

    def _first(self, group: Group, order: range) -> dict[Group, Any]:
        """The chance that everyone throws a total in `order`, and that just this part of the group
        has the one that comes earliest in it."""
        tied: dict[Group, Any] = defaultdict(int)
        for place in range(len(order)):
            at, later = self._chances(order[place : place + 1]), self._chances(order[place + 1 :])
            for some, chance in _splits(group, at, later):
                if any(some):
                    tied[some] += chance
        return tied

    def midnights(self, group: Group) -> Iterator[tuple[Group, Any]]:
        splits = _splits(group, self._chances(TOTALS[-1:]), self._chances(TOTALS[:-1]))
        return ((some, chance) for some, chance in splits if any(some))

    def _special(self, group: Group) -> list[tuple[Group, Group, Any]]:
        """The throws with no Midnight: who has Snake Eyes, who has the lowest total among the rest,
        and the chance of that."""
        outcomes = []
        for snakes, chance in _splits(group, self._chances(TOTALS[:1]), [1] * len(group)):
            rest = _without(group, snakes)
            lowest = self.first(rest, TOTALS[1:-1]) if any(rest) else {rest: 1}
            outcomes += [(snakes, tied, chance * then) for tied, then in lowest.items()]
        return outcomes


def _next_lap(still_in: Group, routed: bool) -> Step:
    if sum(still_in) == 1:
        return None, {still_in.index(1): 1}
    return State(LAP, still_in, still_in, routed), {}


def _lowest_goes(still_in: Group, lowest: Group, routed: bool) -> Step:
    if sum(still_in) == 1:
        return _next_lap(still_in, routed)
    if sum(lowest) == 1:
        return _next_lap(_without(still_in, lowest), routed)
    return State(ROLL_OFF, still_in, lowest, routed), {}


def _highest_wins(tied: Group) -> Step:
    if sum(tied) == 1:
        return None, {tied.index(1): 1, "midnight": 1}
    return State(TIEBREAK, tied, tied), {}


def _steps(state: State, throws: Throws, deadly: bool) -> Iterator[tuple[Any, Step]]:
    stage, still_in, throwing, routed = state
    if stage == TIEBREAK:
        for highest, chance in throws.first(throwing, TOTALS[::-1]).items():
            yield chance, _highest_wins(highest)
        return
    if stage == ROLL_OFF and not deadly:
        for lowest, chance in throws.first(throwing, TOTALS).items():
            yield chance, _lowest_goes(still_in, lowest, routed)
        return
    for midnights, chance in throws.midnights(throwing):
        yield chance, _highest_wins(midnights)
    for snakes, lowest, chance in throws.special(throwing):
        rest = _without(still_in, snakes)
        if not any(rest):
            yield chance, (state, {})
        elif stage == ROLL_OFF and any(snakes):
            yield chance, _next_lap(rest, routed)
        else:
            rout = sum(snakes) > 1 and not routed
            following, rewards = _lowest_goes(rest, lowest, routed or rout)
            yield chance, (following, rewards | {"rout": rout})


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    dice = [setup.die(seat, 6) for seat in range(setup.seats)]
    kinds = [die for seat, die in enumerate(dice) if die not in dice[:seat]]
    everyone = tuple(dice.count(kind) for kind in kinds)
    states = 2 * prod(comb(count + 2, 2) for count in everyone)
    parts = 4 if setup["deadly"] else 3
    steps = sum(2 * prod(comb(count + k, k) for count in everyone) for k in (3, parts))
    budget.require(states, seconds=steps * 6e-6, memory=steps * 150)

    exactly = states <= RATIONAL_STATES
    throws = Throws(
        [{t: p if exactly else float(p) for t, p in kind.sum_of(2).items()} for kind in kinds]
    )

    def moves(state: State) -> Iterator[tuple[Number, State | None, Rewards]]:
        spent: Rewards = {"throws": sum(state.throwing), "laps": state.stage == LAP}
        for chance, (following, rewards) in _steps(state, throws, setup["deadly"]):
            yield chance, following, rewards | spent

    budget.progress.begin("Solving Snake Eyes", states)
    totals = expected_rewards(State(LAP, everyone, everyone), moves, budget.progress)
    wins = [totals[kinds.index(die)] / dice.count(die) for die in dice]
    means = {(name, TABLE): totals[name] for name in ("laps", "midnight", "rout", "throws")}
    return win_and_net(setup, wins) | means
