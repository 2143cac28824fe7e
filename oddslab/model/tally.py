"""How often each counter held each number. All in integers, so merging order cannot matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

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

    def copy(self) -> "Tally":
        duplicate = Tally()
        duplicate.add(self)
        return duplicate
