"""Dealers for tables at which the characters do not all play the same game."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oddslab.jit.dice import COUNTER
from oddslab.model.metrics import Cell
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.seeded import SeededRounds, seeds_from
from oddslab.simulate.sessions.dealer import Dealer
from oddslab.simulate.sessions.reading import Reading

_MOST_AT_ONCE = 2**15
"""Enough rounds to repay setting a dealer going, and few enough that a run can be stopped."""
_making = threading.RLock()


@dataclass(frozen=True, eq=False)
class SameDice:
    """Several versions of a game, side by side. In each round, all are played on the same dice."""

    versions: Sequence[tuple[SeededRounds, Sequence[Reading]]]
    kept: tuple[Cell, ...]
    """Every version's columns, one version after another."""
    spare: int = 0

    def deal(self, state: Words, room: Ints, rounds: int) -> int:
        rounds = min(rounds, _MOST_AT_ONCE)
        seeds = seeds_from(np.random.SeedSequence(state.tolist()), rounds)
        parts = room[: rounds * len(self.kept)].reshape(rounds, len(self.versions), -1)
        for place, (version, readings) in enumerate(self.versions):
            parts[:, place] = version.deal(seeds)
            for reading in readings:
                reading.apply(parts[:, place])
        # The generator's counter measures the work done. Moving it gives the next deal new seeds.
        state[COUNTER] += np.uint64(seeds.size * len(self.versions))
        return rounds


@dataclass(frozen=True, eq=False)
class OwnDice:
    """Rounds that several characters each play for themselves, side by side."""

    dealers: Sequence[Dealer]
    spare: int = 0

    @property
    def kept(self) -> tuple[Cell, ...]:
        return tuple(cell for dealer in self.dealers for cell in dealer.kept)

    def deal(self, state: Words, room: Ints, rounds: int) -> int:
        rounds, width = min(rounds, _MOST_AT_ONCE), len(self.dealers[0].kept)
        parts = room[: rounds * len(self.kept)].reshape(rounds, len(self.dealers), width)
        for place, dealer in enumerate(self.dealers):
            own = np.empty(rounds * width + dealer.spare, np.int64)
            # A dealer whose rounds took long gives fewer, and the others then give no more.
            rounds = dealer.deal(state, own, rounds)
            parts[:rounds, place] = own[: rounds * width].reshape(rounds, width)
        return rounds


@dataclass(frozen=True, eq=False)
class WhenNeeded(Sequence[Dealer]):
    """Dealers that are made when first asked for, since most seatings never come up."""

    size: int
    make: Callable[[int], Dealer]
    _made: dict[int, Dealer] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, number: Any) -> Any:
        if number not in self._made:
            with _making:
                self._made[number] = self._made.get(number) or self.make(range(self.size)[number])
        return self._made[number]

    def __reduce__(self) -> tuple[Any, ...]:
        return WhenNeeded, (self.size, self.make)
