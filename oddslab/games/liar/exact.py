"""Liar, solved by carrying the chance of each position forward, one duel at a time.

A position is the units that each seat has in play, and who opens. `duel` gives the chances of the
four ways in which a duel can end, and each leads to a new position. Every duel adds one unit to the
pot, so no position comes round twice, and all the positions of one step have the same pot.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import comb

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.liar.duel import Duellist, duel_endings
from oddslab.games.shared.seats import by_seat
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key

Position = tuple[tuple[int, ...], int]
"""The units in play by seat, and who opens."""


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    seats, units = setup.seats, setup["units"]
    duellists = [
        Duellist(plan, tuple(setup.die(seat, 6).get(face, Fraction()) for face in range(1, 7)))
        for seat, plan in enumerate(setup.plans)
    ]
    distinct = list(dict.fromkeys(duellists))
    playable = setup["winnings"] == "lives"
    _require(setup, budget, len(distinct))

    @cache
    def endings(opener: int, other: int) -> list[list[float]]:
        return [*duel_endings(distinct[opener], distinct[other], setup["straights"]).tolist()]

    def first_in(held: tuple[int, ...] | list[int], seat: int) -> int:
        while not held[seat % seats]:
            seat += 1
        return seat % seats

    # Seats with the same strategy and dice duel alike, so they share their endings.
    style = [distinct.index(duellist) for duellist in duellists]
    doubter_opens = setup["opener"] == "doubter"
    wins, nets = [0.0] * seats, [0.0] * seats
    pot, duels = 0, 0.0
    positions: dict[Position, float] = {((units,) * seats, 0): 1.0}
    budget.progress.begin("Solving Liar", seats * units)
    while positions:
        following: dict[Position, float] = defaultdict(float)
        for (held, opener), chance in positions.items():
            other = first_in(held, opener + 1)
            if other == opener:
                wins[opener] += chance
                nets[opener] += chance * pot
                continue
            duels += chance
            pairs = (opener, other), (other, opener)
            for (claimer, doubter), ways in zip(
                pairs, endings(style[opener], style[other]), strict=True
            ):
                for payer, way, lied in (doubter, ways[0], False), (claimer, ways[1], True):
                    if not way:
                        continue
                    now = list(held)
                    now[payer] -= 1
                    nets[payer] -= chance * way
                    if lied and now[payer]:
                        now[payer] -= 1
                        now[doubter] += playable
                        nets[payer] -= chance * way
                        nets[doubter] += chance * way
                    opens = first_in(now, doubter if doubter_opens else opener + 1)
                    following[tuple(now), opens] += chance * way
        positions, pot = following, pot + 1
        budget.progress.advance()
    return by_seat("win", wins) | by_seat("net", nets) | {("duels", TABLE): duels}


def _require(setup: Setup, budget: Budget, styles: int) -> None:
    seats, units = setup.seats, setup["units"]
    if setup["winnings"] == "lives":
        # Play reaches few of the ways to hold the units, so this is rough.
        states = 2 * comb(seats * units + seats, seats)
    else:
        # With units set aside, the same holdings can go with several sizes of pot.
        states = seats * (units + 1) ** seats * (1 + seats * units // 8)
    seconds = 0.04 * styles + 0.01 * styles**2 + 1.6e-5 * states / seats
    budget.require(states, seconds, memory=1000 * states / (seats * units))
