"""Exact answers for a game file.

A bet, or one player's turn, is an absorbing chain whose chances come from counting the dice. In a
contest, a forward pass gives the chance of each best score and number of holders as each seat
begins, and a backward pass gives what holding that score is then worth.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.chain import RATIONAL_STATES, expected_rewards
from oddslab.exact.distribution import Number
from oddslab.gamefiles.design import Contest
from oddslab.gamefiles.expressions import Exact
from oddslab.gamefiles.layout import Layout
from oddslab.gamefiles.machine import Machine
from oddslab.gamefiles.throws import Throw
from oddslab.model.game import Setup
from oddslab.model.metrics import Key

DRINKS = -1
"""The key of the mean drinks, among the chances of the endings."""

Walk = dict[int, Number]

_RATIONAL_WORK = 30_000
_RATIONAL_MOVES = 10_000
_LONGEST_FRACTION = 10**300
_SECONDS_A_STATE, _SECONDS_A_MOVE, _SECONDS_A_COUNTING_STEP = 2e-5, 1.2e-6, 1e-6


class _Chain(NamedTuple):
    states: list[int]
    """The first is where play begins."""
    in_order: list[int]


@lru_cache(maxsize=8)
def _chain_from(machine: Machine, start: int) -> _Chain:
    states, _ = machine.reach(start)
    return _Chain(states, machine.in_order(states))


class _Solver:
    """Solves the chain from each (seat, first state). Seats with the same dice share the work."""

    def __init__(
        self, layout: Layout, setup: Setup, budget: Budget, starts: Sequence[tuple[int, int]]
    ) -> None:
        self._machine, self._loading = layout.machine, setup.loading
        own_dice = {die.seat for die in setup.loading.dice}
        plain = min(set(range(setup.seats)) - own_dice, default=0)
        self._stand_in = [seat if seat in own_dice else plain for seat in range(setup.seats)]
        chains = dict.fromkeys((self._stand_in[seat], start) for seat, start in starts)
        reached = {chain: _chain_from(self._machine, chain[1]) for chain in chains}
        sizes = [len(chain.states) for chain in reached.values()]
        states, rows = sum(sizes), self._machine.rows
        moves = sum(len(rows[s].targets) for chain in reached.values() for s in chain.states)
        steps = sum(r.steps for throw in set(self._machine.throws.values()) for r in throw.readers)
        recounts = len(set(self._stand_in)) * bool(setup.loading)
        ranked = len(layout.scores) * (len(starts) + setup.seats**2) * bool(layout.deals)
        seconds = states * _SECONDS_A_STATE + moves * _SECONDS_A_MOVE + ranked * 2e-8
        budget.require(states, seconds + recounts * steps * _SECONDS_A_COUNTING_STEP)
        budget.progress.begin(f"Solving {setup.game.title}", states)
        self._ways: dict[tuple[Throw, int], list[int]] = {}
        work = ranked + sum(size**2 for size in sizes)
        self.rational = work <= _RATIONAL_WORK
        self._few_moves = moves <= _RATIONAL_MOVES
        self._walks = {
            (seat, start): self._solve(seat, chain, budget)
            for (seat, start), chain in reached.items()
        }

    def walk(self, seat: int, start: int) -> Walk:
        return self._walks[self._stand_in[seat], start]

    def _solve(self, seat: int, chain: _Chain, budget: Budget) -> Walk:
        if walk := self._in_one_pass(seat, chain):
            budget.progress.advance(len(chain.states))
            return walk
        rational = len(chain.states) == 1 or (
            self.rational and len(chain.states) <= RATIONAL_STATES
        )

        def moves(state: int) -> Iterator[tuple[Number, int | None, dict[int, Any]]]:
            ways = self._ways_on(seat, state)
            whole = sum(ways.values())
            for (target, drinks), count in ways.items():
                rewards = {DRINKS: drinks} if drinks else {}
                chance = Fraction(count, whole) if rational else count / whole
                if target >= 0:
                    yield chance, target, rewards
                else:
                    yield chance, None, rewards | {~target: 1}

        return expected_rewards(chain.states[0], moves, budget.progress)

    def _in_one_pass(self, seat: int, chain: _Chain) -> Walk | None:
        """Enough for most games, which never come back to a state. None for one that does."""
        rational = len(chain.states) == 1 or self.rational or self._few_moves
        mass: Walk = {chain.states[0]: Fraction(1) if rational else 1.0}
        drunk: Number = Fraction(0)
        for state in chain.in_order:
            if not (here := mass.pop(state, 0)):
                continue
            ways = self._ways_on(seat, state)
            top, bottom = here.as_integer_ratio()
            bottom *= sum(ways.values())
            exactly = isinstance(here, Fraction) and here.denominator < _LONGEST_FRACTION
            for (target, drinks), count in ways.items():
                share = Fraction(top * count, bottom) if exactly else top * count / bottom
                mass[target] = mass[target] + share if target in mass else share
                if drinks:
                    drunk += share * drinks
        if max(mass) >= 0:
            return None
        return {~target: chance for target, chance in mass.items()} | {DRINKS: drunk}

    def _ways_on(self, seat: int, state: int) -> dict[tuple[int, Exact], int]:
        """By target and drinks. A throw that changes nothing is as if it were never made."""
        throw = self._machine.throws[self._machine.states[state].stage]
        if (throw, seat) not in self._ways:
            self._ways[throw, seat] = throw.ways(self._loading, seat)
        row = self._machine.rows[state]
        ways: dict[tuple[int, Exact], int] = defaultdict(int)
        for move, count in zip(zip(*row, strict=True), self._ways[throw, seat], strict=True):
            if count:
                ways[move] += count
        if len(ways) > 1:
            ways.pop((state, 0), None)
        return ways


def solve_bets(layout: Layout, setup: Setup, budget: Budget) -> list[Walk]:
    """For each bet, the chance of each of the machine's endings."""
    solver = _Solver(layout, setup, budget, [(0, start) for start in layout.starts])
    return [solver.walk(0, start) for start in layout.starts]


def solve_contest(
    layout: Layout, contest: Contest, setup: Setup, budget: Budget
) -> dict[Key, Number]:
    seats, ranks = setup.seats, len(layout.scores)
    starts = [(seat, s) for seat, deal in enumerate(layout.deals) for s in set(deal.values())]
    solver = _Solver(layout, setup, budget, starts)
    one: Any = Fraction(1) if solver.rational else 1.0

    def zeros(*shape: int) -> Any:
        return np.full(shape, 0 * one)

    def below(chances: Any) -> Any:
        return np.concatenate([zeros(1), np.cumsum(chances[:-1])])

    standing = zeros(ranks, seats + 1)  # By the best rank so far, and how many hold it.
    standing[0, 0] = one
    turns, busts, drinks = [], zeros(seats), zeros(seats)
    for seat, deal in enumerate(layout.deals):
        facing: dict[int, list[int]] = defaultdict(list)
        for best, start in deal.items():
            facing[start].append(best)
        trails, ties, leads = zeros(ranks), zeros(ranks), zeros(ranks)
        for start, bests in facing.items():
            walk, scoring, faced = solver.walk(seat, start), zeros(ranks), zeros(ranks)
            for ending, chance in walk.items():
                if ending != DRINKS:
                    scoring[layout.ranks[layout.machine.endings[ending].value]] += chance
            faced[bests] = standing[bests].sum(axis=1)
            trails[bests], ties[bests] = below(scoring)[bests], scoring[bests]
            leads += below(faced) * scoring
            busts[seat] += faced.sum() * scoring[0]
            drinks[seat] += faced.sum() * walk.get(DRINKS, 0)
        holding = zeros(ranks, seats + 1)
        holding[:, 1:] = standing[:, :-1] * ties[:, None]
        holding[:, 1] += leads
        standing = standing * trails[:, None] + holding
        turns.append((trails, ties, holding))

    worth, wins = zeros(ranks, seats + 1), zeros(seats)
    for holders in range(1, 2 if contest.replays_ties else seats + 1):
        worth[:, holders] = one / holders
    for seat, (trails, ties, holding) in reversed(list(enumerate(turns))):
        wins[seat] = (holding * worth).sum()
        worth[:, :-1] = worth[:, :-1] * trails[:, None] + worth[:, 1:] * ties[:, None]
    decided = wins.sum()
    if not decided:
        raise NoExactAnswer("with these dice every deal is a tie")
    means = {"win": wins / decided, "bust": busts}
    means["net"] = means["win"] * (one * seats * (1 - contest.rake)) - 1
    if layout.design.has_drinks:
        means["drinks"] = drinks / decided
    return {
        (metric, str(seat)): value
        for metric, values in means.items()
        for seat, value in enumerate(values.tolist(), 1)
    }
