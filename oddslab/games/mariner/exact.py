"""Mariner, solved as a geometric series of deals.

After as many replays as there are seats, the deal is back where it began. If that happens with
chance Q, a win in deal d of the first circuit recurs in deal d + kn with Q^k times its chance.
"""

import numpy as np

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.mariner.deals import crews_by_place, deals, moves_by_seat, turns_of
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    seats = setup.seats
    budget.require(seats**2 * 26 * 24, seconds=seats**2 * 3e-4)
    crews = crews_by_place(turns_of(setup), moves_by_seat(setup))
    wins, replays = deals(crews)
    # `reached[d]` is the chance that the first d deals are all replayed. Its last entry is Q.
    reached = np.cumprod([1, *replays])
    first_circuit = reached[:-1, None] * wins
    # This is 1 - Q, found as a sum so that no precision is lost.
    settled = first_circuit.sum()
    shares = first_circuit.sum(axis=0) / settled
    mean_deal = np.arange(1, seats + 1) + seats * reached[-1] / settled
    deals_if_won = mean_deal @ first_circuit / settled
    antes = deals_if_won if setup["reante"] else shares
    return (
        by_seat("win", shares.tolist())
        | by_seat("net", (float(setup["ante"]) * (seats * antes - antes.sum())).tolist())
        | by_seat("qualify", [float(places[0][0, 0, 1:].sum()) for places in crews])
        | {("deals", TABLE): float(deals_if_won.sum())}
    )
