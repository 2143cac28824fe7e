"""Exact answers for a game file.

A bet, or one player's turn, is an absorbing chain whose chances come from counting the dice. In a
contest, a forward pass gives the chance of each best score and number of holders as each seat
begins, and a backward pass gives what holding that score is then worth.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from oddslab.engine.metrics import Key
from oddslab.engine.setup import Setup
from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.chain import RATIONAL_STATES, expected_rewards
from oddslab.exact.distribution import Number
from oddslab.homebrew.design import Contest
from oddslab.homebrew.layout import Layout
from oddslab.homebrew.throws import Throw

DRINKS = -1
"""The key of the mean drinks, among the chances of the endings."""

Walk = dict[int, Number]

_RATIONAL_WORK = 30_000
_SECONDS_A_STATE, _SECONDS_A_MOVE, _SECONDS_A_COUNTING_STEP = 2e-5, 1.2e-6, 1e-6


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
        reached = {chain: self._machine.reach(chain[1])[0] for chain in chains}
        states = sum(map(len, reached.values()))
        moves = sum(len(self._machine.rows[s].targets) for chain in reached.values() for s in chain)
        steps = sum(r.steps for throw in set(self._machine.throws.values()) for r in throw.readers)
        recounts = len(set(self._stand_in)) * bool(setup.loading)
        ranked = len(layout.scores) * (len(starts) + setup.seats**2) * bool(layout.deals)
        seconds = states * _SECONDS_A_STATE + moves * _SECONDS_A_MOVE + ranked * 2e-8
        budget.require(states, seconds + recounts * steps * _SECONDS_A_COUNTING_STEP)
        budget.progress.begin(f"Solving {setup.game.title}", states)
        self._ways: dict[tuple[Throw, int], list[int]] = {}
        work = ranked + sum(len(chain) ** 2 for chain in reached.values())
        self.rational = work <= _RATIONAL_WORK
        self._walks = {
            (seat, start): self._solve(seat, start, len(chain), budget)
            for (seat, start), chain in reached.items()
        }

    def walk(self, seat: int, start: int) -> Walk:
        return self._walks[self._stand_in[seat], start]

    def _solve(self, seat: int, start: int, size: int, budget: Budget) -> Walk:
        machine = self._machine
        rational = size == 1 or (self.rational and size <= RATIONAL_STATES)

        def moves(state: int) -> Iterator[tuple[Number, int | None, dict[int, Any]]]:
            throw = machine.throws[machine.states[state].stage]
            if (throw, seat) not in self._ways:
                self._ways[throw, seat] = throw.ways(self._loading, seat)
            ways, row = self._ways[throw, seat], machine.rows[state]
            alike: dict[tuple[int, Any], int] = defaultdict(int)
            for target, drinks, count in zip(row.targets, row.drinks, ways, strict=True):
                alike[target, drinks] += count
            whole = sum(ways)
            for (target, drinks), count in alike.items():
                rewards = {DRINKS: drinks} if drinks else {}
                chance = Fraction(count, whole) if rational else count / whole
                yield (
                    (chance, target, rewards)
                    if target >= 0
                    else (chance, None, rewards | {~target: 1})
                )

        return expected_rewards(start, moves, budget.progress)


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
