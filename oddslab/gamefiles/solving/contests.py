"""A contest whose seats play one after another, knowing at most the best score so far.

Each turn is solved by itself. A forward pass then gives the chance of each best score and number
of holders as each seat begins, and a backward pass gives what holding that score is worth. Listing
who holds it, as the general solver does, would double the states with every seat.
"""

from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np

from oddslab.exact.budget import Budget, NeverEnds
from oddslab.exact.distribution import Number
from oddslab.gamefiles.design import BUST, SPLIT
from oddslab.gamefiles.solving.states import TurnStates
from oddslab.model.metrics import Key

_RATIONAL_WORK = 30_000
_SECONDS_A_RANK, _SECONDS_A_MOVE = 2e-8, 1e-6


class AlwaysTied(NeverEnds):
    pass


def solve_by_seat(states: TurnStates, budget: Budget) -> dict[Key, Number]:
    """Each seat's `win` and `bust`, and its counters, in their parts."""
    seats, pot, by_ending = states.terms.seats, states.terms.design.pot, states.scores
    assert pot
    scores = sorted({None, *by_ending}, key=states.merit)
    rank_of, ranks = {score: rank for rank, score in enumerate(scores)}, len(scores)
    work = ranks * (sum(len(set(deal.values())) for deal in states.deals) + seats**2)
    seconds = work * _SECONDS_A_RANK + states.listing.moves * _SECONDS_A_MOVE
    budget.require(states.listing.states, seconds)
    flows = {start: states.flow(start, budget.progress) for start in states.starts}
    in_fractions = work <= _RATIONAL_WORK and all(
        isinstance(chance, Fraction) for flow in flows.values() for chance in flow.endings.values()
    )
    one: Any = Fraction(1) if in_fractions else 1.0

    def zeros(*shape: int) -> Any:
        return np.full(shape, 0 * one)

    def below(chances: Any) -> Any:
        return np.concatenate([zeros(1), np.cumsum(chances[:-1])])

    scoring = {start: zeros(ranks) for start in flows}
    for start, flow in flows.items():
        for ending, chance in flow.endings.items():
            scoring[start][rank_of[by_ending[ending]]] += chance if in_fractions else float(chance)

    standing = zeros(ranks, seats + 1)  # By the best rank so far, and how many hold it.
    standing[0, 0] = one
    turns, busts = [], zeros(seats)
    counted: dict[Key, Any] = defaultdict(lambda: 0 * one)
    for seat, deal in enumerate(states.deals):
        facing: dict[int, list[Any]] = defaultdict(list)
        for best, start in deal.items():
            facing[start].append(rank_of[best])
        trails, ties, leads = zeros(ranks), zeros(ranks), zeros(ranks)
        for start, own in facing.items():
            bests, faced = own if len(facing) > 1 else slice(None), zeros(ranks)
            faced[bests] = standing[bests].sum(axis=1)
            trails[bests], ties[bests] = below(scoring[start])[bests], scoring[start][bests]
            leads += below(faced) * scoring[start]
            busts[seat] += faced.sum() * scoring[start][0]
            for key, counter in states.program.counters.items():
                counted[key] += faced.sum() * flows[start].means.get(counter, 0)
        holding = zeros(ranks, seats + 1)
        holding[:, 1:] = standing[:, :-1] * ties[:, None]
        holding[:, 1] += leads
        standing = standing * trails[:, None] + holding
        turns.append((trails, ties, holding))

    worth, wins = zeros(ranks, seats + 1), zeros(seats)
    for holders in range(1, seats + 1 if pot.ties == SPLIT else 2):
        worth[:, holders] = one / holders
    for seat, (trails, ties, holding) in reversed(list(enumerate(turns))):
        wins[seat] = (holding * worth).sum()
        worth[:, :-1] = worth[:, :-1] * trails[:, None] + worth[:, 1:] * ties[:, None]
    # A replayed tie starts afresh, so everything is in proportion to the deals that are decided.
    if not (decided := wins.sum()):
        raise AlwaysTied("with these dice every deal is a tie")
    means = {key: total / decided for key, total in counted.items()}
    for seat in range(seats):
        means |= {("win", str(seat + 1)): wins[seat] / decided, (BUST, str(seat + 1)): busts[seat]}
    return {key: mean if in_fractions else float(mean) for key, mean in means.items()}
