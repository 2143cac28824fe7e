"""A layout as arrays. Every file gives the same types, so no file compiles anything of its own."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.gamefiles.layout import Layout
from oddslab.gamefiles.throws import Reader, Throw
from oddslab.rolling.facts import HAND, reading_of
from oddslab.rolling.stack import Ints

Records = NDArray[np.void]

_MOST_LISTED_WAYS = 2**16
_MOST_LISTED_IN_ALL = 2**18
_MOST_DICE_AT_ONCE = 31


def _fields(names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names.split()], align=True)


# Each first_X and end_X bound a run of the array of Xs. `listed` is where a small roll's readings
# begin in `Table.listed`, or -1; `root` is its first branch; `hand` is how many dice end its path.
_ROLL = _fields("first_pool end_pool first_fact end_fact readings listed root bonus compares hand")
_POOL = _fields("count sides ways first_side kept better sign explosions top")
_SIDE = _fields("face rerolled")
_FACT = _fields("kind of")
_BRANCH = _fields("value first_branch end_branch")


class Table(NamedTuple):
    moves: Ints
    """A step's throw, and then for each result the next step's place here, or ~outcome."""
    drinks: Ints
    """Beside `moves`, in parts of a drink."""
    deals: Ints
    """In a contest, the first step by seat and by the rank of the best score."""
    replays_ties: bool
    throws: Ints
    """Throw N is the rolls from throws[N] up to throws[N + 1]."""
    rolls: Records
    pools: Records
    sides: Records
    facts: Records
    listed: Ints
    """For small rolls, the reading of each ordered throw."""
    branches: Records
    """For other rolls, a tree with a level for each fact. A leaf's first_branch is its reading."""


def throws_in(layout: Layout) -> list[Throw]:
    """In the order that numbers them."""
    return list(dict.fromkeys(step.throw for step in layout.steps))


@lru_cache(maxsize=4)
def table_of(layout: Layout) -> Table:
    throws = {throw: number for number, throw in enumerate(throws_in(layout))}
    places = np.cumsum([0, *(1 + len(step.targets) for step in layout.steps)]).tolist()
    contest = layout.design.contest
    outcomes: Sequence[int] = range(len(layout.outcomes))
    if contest:
        outcomes = [layout.ranks[layout.machine.endings[~at].value] for (at,) in layout.outcomes]
    moves, drinks = [], []
    for step in layout.steps:
        moves.append(throws[step.throw])
        moves += [places[to] if to >= 0 else ~outcomes[~to] for to in step.targets]
        drinks += [0, *(int(amount * layout.drink_parts) for amount in step.drinks)]
    deals = np.zeros((len(layout.deals), len(layout.scores)), np.int64)
    for seat, deal in enumerate(layout.deals):
        deals[seat, list(deal)] = [places[layout.numbers[start,]] for start in deal.values()]
    dice = _DiceTables()
    for throw in throws:
        for reader in throw.readers:
            dice.add(reader)
    return Table(
        np.array(moves, np.int64),
        np.array(drinks, np.int64),
        deals,
        bool(contest and contest.replays_ties),
        np.cumsum([0, *(len(throw.readers) for throw in throws)], dtype=np.int64),
        np.array(dice.rolls, _ROLL),
        np.array(dice.pools, _POOL),
        np.array(dice.sides, _SIDE),
        np.array(dice.facts, _FACT),
        np.array(dice.listed, np.int64),
        np.array(dice.branches, _BRANCH),
    )


class _DiceTables:
    def __init__(self) -> None:
        self.rolls: list[tuple[int, ...]] = []
        self.pools: list[tuple[int, ...]] = []
        self.sides: list[tuple[int, ...]] = []
        self.facts: list[tuple[int, ...]] = []
        self.branches: list[tuple[int, ...]] = []
        self.listed: list[int] = []

    def add(self, reader: Reader) -> None:
        roll = reader.roll
        first_pool, first_fact, root = len(self.pools), len(self.facts), len(self.branches)
        listed = len(self.listed) if self._can_list(reader) else -1
        for pool, explosions in zip(roll.pools, reader.explosions, strict=True):
            ways = pool.sides**pool.count if listed >= 0 else 0
            better = -1 if pool.keeps_lowest else 1
            shape = pool.count, pool.sides, ways, len(self.sides), pool.kept
            self.pools.append((*shape, better, pool.sign, explosions, max(pool.faces)))
            self.sides += [(face, face in pool.rerolled) for face in pool.faces]
        self.facts += [fact for fact in reader.facts if fact.kind != HAND]
        hand = roll.kept * any(fact.kind == HAND for fact in reader.facts)
        if listed >= 0:
            self._list(reader)
        else:
            self._grow([(*r[:-1], *r[-1]) for r in reader.readings] if hand else reader.readings)
        runs = first_pool, len(self.pools), first_fact, len(self.facts)
        self.rolls.append(
            (*runs, len(reader.readings), listed, root, roll.bonus, reader.compares, hand)
        )

    def _can_list(self, reader: Reader) -> bool:
        pools = reader.roll.pools
        if any(pool.rerolled or pool.explodes or pool.count > _MOST_DICE_AT_ONCE for pool in pools):
            return False
        ways: int = prod(pool.sides**pool.count for pool in pools)
        return ways <= min(_MOST_LISTED_WAYS, _MOST_LISTED_IN_ALL - len(self.listed))

    def _list(self, reader: Reader) -> None:
        numbers = {reading: number for number, reading in enumerate(reader.readings)}
        throws = product(*(product(pool.faces, repeat=pool.count) for pool in reader.roll.pools))
        self.listed += [numbers[reading_of(reader.roll, reader.facts, dice)] for dice in throws]

    def _grow(self, paths: Sequence[tuple[int, ...]]) -> None:
        """Level by level, so that the branches of one fork lie together, in rising order."""
        level: list[tuple[int, Sequence[int]]] = [(0, range(len(paths)))]
        for values in zip(*paths, strict=True):
            below = len(self.branches) + len(level)
            forks: list[tuple[int, Sequence[int]]] = []
            for value, members in level:
                first = below + len(forks)
                forks += [(v, list(group)) for v, group in groupby(members, values.__getitem__)]
                self.branches.append((value, first, below + len(forks)))
            level = forks
        self.branches += [(value, members[0], 0) for value, members in level]
