"""Boxing, period by period, on the joint distribution of the two fighters' hit points.

Within a period the two streams of blows are independent, and each can be run to the bell as if
nobody fell. The fighter whose running damage first reaches the other's hit points wins by knockout;
if both get there in the same exchange, the coin decides. Only sums and products of chances are
taken, never differences, so that the rarest endings keep their precision.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.exact.pools import count_readings
from oddslab.games.boxing.markets import (
    DECISION,
    EARLY_KNOCKOUT,
    LATE_KNOCKOUT,
    NEITHER,
    A,
    B,
    outcome_of,
)
from oddslab.model.game import Setup
from oddslab.rolling.facts import TOTAL, Fact
from oddslab.rolling.rolls import Roll, faces_of, pools_in, sum_of

Standing = dict[tuple[int, int, int], Floats]
"""The bouts that are still going. A key is A's lead in periods and the remedies that A and B have
had. Its grid is the chance of each pair of hit points, with A's by row and B's by column."""


class Blows(NamedTuple):
    """What one fighter's blows do over a period."""

    fells: Floats
    """`fells[exchange, hp]` is the chance that an opponent who began the period with those hit
    points falls in that exchange."""
    spares: Floats
    """`spares[exchange, hp]` is the chance that the opponent still stands after it."""
    deals: Floats
    """The chance of each total of damage that is too little to fell a fresh opponent."""


def solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    endings = _endings(setup, budget)
    return {
        bet.name: [float(sum(endings[o] for o in line.outcomes)) for line in bet.lines]
        for bet in setup.bets
    }


def _endings(setup: Setup, budget: Budget) -> dict[int, float]:
    """The chance of each way in which the bout can end."""
    full, periods = (setup["a_hp"], setup["b_hp"]), setup["periods"]
    grids = [(2 * done + 1) * (min(done, setup["remedies"]) + 1) ** 2 for done in range(periods)]
    cells = (full[A] + 1) * (full[B] + 1)
    steps = sum(grids[:-1]) * max(full)
    budget.require(
        cells * sum(grids),
        seconds=steps * (2e-5 + cells * 5e-9) + sum(grids) * cells * max(full) * 1e-10,
        memory=8 * (cells * 3 * grids[-1] + 2 * max(full) ** 2),
    )
    a, b = _blows(setup, A), _blows(setup, B)
    remedy = [_remedy(setup, fighter) for fighter in (A, B)]
    budget.progress.begin("Solving Boxing", sum(grids[:-1]))
    # If both would fall in the same exchange, the coin gives each half of that chance.
    together = b.fells.T @ a.fells / 2
    knocks_out = {A: b.spares.T @ a.fells + together, B: b.fells.T @ a.spares + together}

    fresh = np.zeros((full[A] + 1, full[B] + 1))
    fresh[full] = 1
    standing: Standing = {(0, 0, 0): fresh}
    endings: dict[int, float] = defaultdict(float)
    for period in range(1, periods + 1):
        how = LATE_KNOCKOUT if period == periods else EARLY_KNOCKOUT
        for grid, winner in product(standing.values(), (A, B)):
            endings[outcome_of(winner, how)] += np.sum(grid * knocks_out[winner])
        if period < periods:
            standing = _treated(_at_the_bell(standing, a, b, budget), remedy, setup["remedies"])
    for point, chances in _last_period(a, b, fresh.shape):
        for (lead, _, _), grid in standing.items():
            winner = NEITHER if lead + point == 0 else A if lead + point > 0 else B
            endings[outcome_of(winner, DECISION)] += np.sum(grid * chances)
    return endings


def _blows(setup: Setup, fighter: int) -> Blows:
    mine, theirs = ("a", "b") if fighter == A else ("b", "a")
    full, roll = setup[f"{theirs}_hp"], setup[f"{mine}_damage"]
    d20 = setup.die(fighter, 20)
    needed = setup[f"{theirs}_armor"] - setup[f"{mine}_attack"]
    ordinary = d20.chance(lambda face: 1 < face < 20 and face >= needed)
    critical = d20.chance(lambda face: face == 20)
    swing = np.zeros(full + 1)
    swing[0] = 1 - ordinary - critical
    twice = sum_of([(1, roll.roll), (1, roll.roll), (-1, roll.bonus)])
    for chance, dice in ((ordinary, roll.roll), (critical, twice)):
        swing += float(chance) * _clipped(setup, fighter, dice, 1, full)

    # `enough[n]` is the chance that one swing deals n or more.
    enough = np.cumsum(swing[::-1])[::-1]
    enough[0] = 0
    deals = np.zeros(full)
    deals[0] = 1
    fells, spares = [], []
    for _ in range(setup["exchanges"]):
        fells.append(np.convolve(deals, enough)[: full + 1])
        deals = np.convolve(deals, swing)[:full]
        spares.append(np.cumsum(np.append(0, deals)))
    return Blows(np.array(fells), np.array(spares), deals)


def _clipped(setup: Setup, fighter: int, roll: Roll, least: int, most: int) -> Floats:
    """The chance of each total from 0 to `most`. Those beyond a bound count as that bound."""
    try:
        weights = {}
        for sides in {len(faces_of(pool)) for pool in pools_in(roll)}:
            loaded = setup.loading.chances(fighter, sides) or ()
            scale = lcm(*(chance.denominator for chance in loaded))
            weights[sides] = [int(chance * scale) for chance in loaded]
        ways = count_readings(roll, [Fact(TOTAL)], weights).ways
    except InputError:
        raise NoExactAnswer("its damage or remedy dice can fall in too many ways") from None
    chances, whole = np.zeros(most + 1), sum(ways.values())
    for (total,), count in ways.items():
        chances[min(max(total, least), most)] += count / whole
    return chances


def _at_the_bell(standing: Standing, a: Blows, b: Blows, budget: Budget) -> Standing:
    """Plays one period, and keeps the bouts in which both fighters still stand."""
    after: Standing = defaultdict(lambda: np.zeros((len(b.deals) + 1, len(a.deals) + 1)))
    for (lead, a_had, b_had), grid in standing.items():
        after[lead + 1, a_had, b_had] += _outdone(grid, b.deals, a.deals)
        after[lead - 1, a_had, b_had] += _outdone(grid.T, a.deals, b.deals).T
        for damage, (by_a, by_b) in enumerate(zip(a.deals, b.deals, strict=False)):
            survivors = grid[1 + damage :, 1 + damage :]
            rows, columns = survivors.shape
            after[lead, a_had, b_had][1 : 1 + rows, 1 : 1 + columns] += by_a * by_b * survivors
        budget.progress.advance()
    return after


def _outdone(grid: Floats, to_rows: Floats, to_columns: Floats) -> Floats:
    """The grid after a period in which both stay standing, and the fighter of the columns takes
    more damage than the fighter of the rows."""
    after, took_less = np.zeros_like(grid), np.zeros_like(grid)
    rows, columns = grid.shape
    for damage, chance in enumerate(to_columns):
        after[:, 1 : columns - damage] += chance * took_less[:, 1 + damage :]
        if damage < len(to_rows):
            took_less[1 : rows - damage] += to_rows[damage] * grid[1 + damage :]
    return after


def _last_period(a: Blows, b: Blows, shape: tuple[int, ...]) -> Iterator[tuple[int, Floats]]:
    """Yields each change in A's lead, with the chance from each pair of hit points that the last
    period brings it and both still stand. The hit points left no longer matter."""
    both = np.outer(b.deals, a.deals)
    for point, part in (
        (1, np.triu(both, 1)),
        (0, np.triu(np.tril(both))),
        (-1, np.tril(both, -1)),
    ):
        chances = np.zeros(shape)
        chances[1:, 1:] = part.cumsum(0).cumsum(1)
        yield point, chances


def _remedy(setup: Setup, fighter: int) -> Floats:
    """The chance that a remedy takes the fighter from the row's hit points to the column's. Only
    the rows at or below half of full are there."""
    full = setup["a_hp" if fighter == A else "b_hp"]
    heals = _clipped(setup, fighter, setup["remedy"].roll, 0, full)
    moves = np.zeros((full // 2 + 1, full + 1))
    for hp, row in enumerate(moves):
        row[hp:full] = heals[: full - hp]
        row[full] = heals[full - hp :].sum()
    return moves


def _treated(standing: Standing, remedy: list[Floats], remedies: int) -> Standing:
    """Gives the remedies between periods. Each pass treats the fighter of the rows and then swaps
    rows with columns, so two passes treat both and restore the order."""
    for moves in remedy:
        after: Standing = {}
        for (lead, had, other_had), grid in standing.items():
            parts = {had: grid.copy()}
            if had < remedies:
                parts[had][: len(moves)] = 0
                parts[had + 1] = moves.T @ grid[: len(moves)]
            for now_had, part in parts.items():
                if part.any():
                    after[lead, other_had, now_had] = part.T + after.get(
                        (lead, other_had, now_had), 0
                    )
        standing = after
    return standing
