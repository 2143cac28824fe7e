"""The positions of Killers while one group of players stays alive, and the moves between them.

Players are numbered within the group. A player's standing is twice the lives lost, plus 1 for a
Killer, so every change leads to a position that is later in dictionary order.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from oddslab.games.killers.flow import Network


class Chance(NamedTuple):
    """Names a chance, or a mean, that depends on the players' numbers."""

    what: str
    """One of: promotion, darts, killer's darts (with any defence), wound, any wound."""
    thrower: int
    victim: int = -1
    liking: tuple[int, ...] = ()
    """How the thrower ranks each player as a target; higher is preferred."""


def network_of(
    strategies: Sequence[str], lives: int, darts: int, opening: bool
) -> tuple[Network, list[Chance]]:
    """The network, and the `Chance` that each of its columns stands for.

    The `opening` network is entered only at the start of the game, so it leaves out the positions
    that cannot be reached from there.
    """
    size, phases = len(strategies), len(strategies) * darts
    columns: dict[Chance, int] = defaultdict(lambda: len(columns))
    inner: list[tuple[int, int, int]] = []
    edges: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    # A position's number has one digit for each player's standing, and these are their units.
    steps = [(2 * lives) ** (size - 1 - player) for player in range(size)]
    reached = {0}
    for position, standings in enumerate(product(range(2 * lives), repeat=size)):
        if opening and position not in reached:
            continue
        for phase in range(phases):
            thrower, row, following = phase // darts, len(inner), (phase + 1) % phases
            if standings[thrower] % 2 == 0:
                change, thrown = Chance("promotion", thrower), Chance("darts", thrower)
                moves = [(thrower, 1, change)]
            else:
                liking = _liking(strategies[thrower], standings, thrower)
                change = Chance("any wound", thrower, liking=liking)
                thrown = Chance("killer's darts", thrower)
                victims = [player for player in range(size) if player != thrower]
                moves = [(v, 2, Chance("wound", thrower, v, liking)) for v in victims]
            inner.append((position * phases + phase, columns[change], columns[thrown]))
            for player, rise, chance in moves:
                if standings[player] + rise < 2 * lives:
                    later = position + rise * steps[player]
                    reached.add(later)
                    target = -1, later * phases + following
                else:
                    # The player is out. Drop their digit, and find the next dart in the shorter
                    # lap.
                    before, after = divmod(position, steps[player])
                    rest = before // (2 * lives) * steps[player] + after
                    resumes = (phase + 1 - darts * (player < thrower)) % (phases - darts)
                    target = player, rest * (phases - darts) + resumes
                edges[target].append((row, columns[chance]))

    exits = sorted(target for target in edges if target[0] >= 0)
    rows = [(-1, node) for node, _, _ in inner] + exits
    arrays = (
        [node for _, node in rows],
        [change for _, change, _ in inner],
        [thrown for _, _, thrown in inner],
        [player for player, _ in exits],
        [0, *accumulate(len(edges[row]) for row in rows)],
        [source for row in rows for source, _ in edges[row]],
        [column for row in rows for _, column in edges[row]],
    )
    return Network(phases, *(np.array(array, np.int64) for array in arrays)), list(columns)


def _liking(strategy: str, standings: tuple[int, ...], thrower: int) -> tuple[int, ...]:
    """Ranks the players as the thrower's targets. Only the order is kept, so that positions which
    rank them alike share their chances."""

    def appeal(standing: int) -> tuple[int, int]:
        lost, killer = divmod(standing, 2)
        if strategy == "random":
            return 0, 0
        return killer * (strategy == "killers-first"), -lost if strategy == "strongest" else lost

    appeals = [appeal(standing) for standing in standings]
    ladder = sorted({*appeals[:thrower], *appeals[thrower + 1 :]})
    return tuple(0 if n == thrower else ladder.index(a) for n, a in enumerate(appeals))
