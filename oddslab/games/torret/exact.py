"""Torret, solved as an absorbing Markov chain.

A state is who holds how many Laymen and whose turn it is, with the progress of the last Rolls. One
move is one throw. The chain gives the mean of whatever is counted on the moves: throws, and each
seat's win.
"""

from collections.abc import Iterator
from math import comb

from oddslab.exact.budget import Budget
from oddslab.exact.chain import expected_rewards
from oddslab.exact.distribution import Number
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Key
from oddslab.model.pot import win_and_net

State = tuple[tuple[int, ...], int, int, bool]
"""The markers by seat, the thrower, their safe Rolls so far, and whether any Roll has failed."""
Move = tuple[float, State | None, dict[object, int]]

THROW: dict[object, int] = {"throws": 1}


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    seats, markers = setup.seats, setup.seats * setup["laymen"]
    states = seats * comb(markers + seats - 1, seats)
    budget.require(states, seconds=states * 3.5e-5, memory=states * 1200)
    effects = [_effects(setup, seat) for seat in range(seats)]

    def after(held: list[int], seat: int, failed: bool = False) -> State:
        """The state in which the next seat that has a Layman is to throw."""
        ahead = ((seat + step) % seats for step in range(1, seats + 1))
        return tuple(held), next(other for other in ahead if held[other]), 0, failed

    def last_rolls(held: tuple[int, ...], seat: int, safe: int, failed: bool) -> Iterator[Move]:
        for (_, sixes, _), chance in effects[seat].items():
            if sixes:
                yield chance, after([held[other - 1] for other in range(seats)], seat, True), THROW
            elif safe == 2:
                yield chance, None, {seat: 1, "first_rolls": int(not failed), **THROW}
            else:
                yield chance, (held, seat, safe + 1, failed), THROW

    def moves(state: State) -> Iterator[Move]:
        held, seat, _, _ = state
        if sum(held) == 1:
            yield from last_rolls(*state)
            return
        for (ones, sixes, inquisition), chance in effects[seat].items():
            now = list(held)
            for _ in range(ones):
                if now[seat] and sum(now) > 1:
                    now[seat] -= 1
            for _ in range(sixes):
                if now[seat]:
                    now[seat] -= 1
                    now[(seat + 1) % seats] += 1
            victims = _victims(setup, now, seat) if inquisition else []
            for victim in victims:
                poorer = [count - (other == victim) for other, count in enumerate(now)]
                yield chance / len(victims), after(poorer, seat), THROW
            if not victims:
                yield chance, after(now, seat), THROW

    budget.progress.begin("Solving Torret", states)
    totals = expected_rewards(((setup["laymen"],) * seats, 0, 0, False), moves, budget.progress)
    wins = [float(totals[seat]) for seat in range(seats)]
    return win_and_net(setup, wins) | {
        (name, TABLE): totals[name] for name in ("first_rolls", "throws")
    }


def _effects(setup: Setup, seat: int) -> dict[tuple[int, int, bool], float]:
    """The chance of each number of 1s and 6s, and of calling the Inquisition."""
    throws = setup.die(seat, 6).repeated(2)
    effects = throws.map(lambda t: (t.count(1), t.count(6), setup["inquisition"] and t == (5, 5)))
    return {effect: float(chance) for effect, chance in effects.items()}


def _victims(setup: Setup, held: list[int], seat: int) -> list[int]:
    leftwards = [(seat + step) % len(held) for step in range(1, len(held))]
    holders = [other for other in leftwards if held[other]]
    if setup.plans[seat].name == "random" or not holders:
        return holders
    return [max(holders, key=lambda other: held[other])]
