"""How often each counter held each number. All in integers, so merging order cannot matter."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oddslab.model.metrics import Cell


@dataclass
class Tally:
    rounds: int = 0
    counts: defaultdict[Cell, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    draws: int = 0
    """A measure of the work done, in words taken from the generator."""

    def add(self, other: "Tally") -> None:
        self.rounds += other.rounds
        self.draws += other.draws
        for cell, counts in other.counts.items():
            self.counts[cell].update(counts)

    def add_outcomes(self, cells: Sequence[Cell], outcomes: Any, counts: Mapping[int, int]) -> None:
        """`counts` has how often each outcome came up, and `outcomes` its row of the cells."""
        for outcome, count in counts.items():
            for cell, number in zip(cells, outcomes[outcome], strict=False) if count else ():
                self.counts[cell][int(number)] += count

    def copy(self) -> "Tally":
        duplicate = Tally()
        duplicate.add(self)
        return duplicate
