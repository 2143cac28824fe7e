"""The chances of a bet's pay lines under other payouts, for a player who makes the most of them.

The game's states do not depend on its payouts, so they are listed once, and only best play is found
again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.exact.machine.best_play import Aims, best_play
from oddslab.gamefiles.design import BET
from oddslab.gamefiles.exact import line_chances
from oddslab.gamefiles.game import design_of, machine_of
from oddslab.gamefiles.machine import Machine
from oddslab.gamefiles.paying import ways_by_ending
from oddslab.gamefiles.solving.policy import Solved
from oddslab.model.game import Setup


def bets_with_choices(setup: Setup) -> list[str]:
    """Those in which the player chooses for the bet's own sake, as nobody does in a side bet."""
    design = design_of(setup)
    return [
        bet.name
        for bet in design.bets
        if design.kind == BET and any(s.options or s.rethrows for s in design.onward(bet))
    ]


@dataclass(frozen=True)
class _Following(Machine):
    """Takes a given way to play for its best play."""

    policy: Solved = field(kw_only=True)

    def best_play(self, strategy: str) -> Solved:
        return self.policy


class Repricing:
    """For one bet, in a setup whose strategy is `optimal` or `best-reply`."""

    def __init__(self, setup: Setup, bet: str, budget: Budget) -> None:
        self._machine = machine = machine_of(setup)
        self._bet, self._budget = bet, budget
        place = [own.name for own in setup.bets].index(bet)
        self._ways = machine.pay_tables.ways[place]
        self._states = states = machine.best_play(machine.strategies[0]).states
        self._endings = ways_by_ending(states, place)
        self._own_states = states.parts([states.starts[place]]).states
        self._by_play: dict[bytes, list[Number]] = {}

    def chances(self, profits: Sequence[Fraction]) -> list[Number]:
        """Given a profit for each pay line. Raises NoExactAnswer if there is no best play."""
        machine, states = self._machine, self._states
        paid = dict(zip(self._ways, profits, strict=True))
        payoffs = np.array([paid.get(way, way[1]) for way in self._endings], float)
        aims = Aims(payoffs[:, None], np.zeros(2, np.int64), np.ones(2))
        best = best_play(states.graph, states.parts(states.starts), aims)
        self._budget.progress.check()
        if (play := best.moves[self._own_states].tobytes()) not in self._by_play:
            given = machine.design, machine.settings, machine.strategies, machine.loading
            following = _Following(*given, policy=Solved(states, best))
            self._by_play[play] = line_chances(following, self._budget)[self._bet]
        return self._by_play[play]
