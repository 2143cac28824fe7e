"""The fast way to simulate a game whose round is a single throw.

The rules are played beforehand on every possible throw, to find each outcome and how many throws
give it. The values of a random byte (or of two, for a larger throw) are then shared out evenly
among the throws, with those of one outcome side by side. The few values left over are rejected.

Every round still throws, by taking a random byte. To tally the rounds we need only count how many
bytes fall below the end of each outcome's range, and vector instructions do that very quickly.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup
from oddslab.model.job import Halt, Job, never
from oddslab.model.metrics import Cell
from oddslab.model.sheet import PlainRules
from oddslab.model.tally import Tally
from oddslab.rolling.dice import every_throw
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill
from oddslab.rolling.scripted import ScriptedDice

MAX_THROW_WAYS = 2**16

_BLOCK_BYTES = 8 * BLOCK_WORDS
_FEW_OUTCOMES = 12


def _count_below(bank: Any, block: Any, lasts: Any, below: Any, rounds: int) -> int:
    """For few outcomes: adds to `below` how many bytes are at most each outcome's last value.

    It takes whole blocks, as long as one more cannot pass `rounds`.
    """
    while below[-1] + _BLOCK_BYTES <= rounds:
        refill(bank)
        for outcome in range(len(lasts)):
            last = lasts[outcome]
            count = np.uint16(0)
            for place in range(_BLOCK_BYTES):
                count = np.uint16(count + np.uint16(block[place] <= last))
            below[outcome] += count
    return int(below[-1])


def _count_pairs(bank: Any, block: Any, seen: Any, blocks: int) -> None:
    """For many outcomes: counts how often each pair of bytes comes up."""
    for _ in range(blocks):
        refill(bank)
        for place in range(_BLOCK_BYTES // 2):
            seen[block[place]] += np.uint32(1)


def _next_block(bank: Any) -> None:
    refill(bank)


@dataclass(frozen=True)
class OneThrowJob:
    cells: tuple[Cell, ...]
    outcomes: tuple[tuple[int, ...], ...]
    """What each outcome leaves in the cells."""
    ways: tuple[int, ...]
    """How many of the equally likely throws give each outcome."""

    def chunk_rounds(self) -> int:
        self.play(np.random.SeedSequence(0), 2 * _BLOCK_BYTES)
        return 2**26

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        span = 256 if sum(self.ways) <= 256 else 2**16
        # An outcome owns the values from the end before it up to its own.
        ends = np.cumsum(self.ways) * (span // sum(self.ways))
        bank, block = generator_bank(source)
        below = np.zeros(len(ends), np.int64)
        if span == 256 and len(ends) <= _FEW_OUTCOMES:
            lasts = (ends - 1).astype(np.uint8)
            kernel_of(_count_below)(bank, block.view(np.uint8), lasts, below, rounds)
        elif rounds >= _BLOCK_BYTES:
            below += self._count_by_pairs(bank, block, span, ends, rounds)
        # The last few rounds are taken from a block in order, so that there are no more than asked.
        while below[-1] < rounds:
            kernel_of(_next_block)(bank)
            draws = block.view(np.uint8 if span == 256 else np.uint16)
            throws = draws[draws < ends[-1]] if ends[-1] < span else draws
            below += np.searchsorted(np.sort(throws[: rounds - below[-1]]), ends)
        tally = Tally(rounds, draws=rounds // 8)
        counts = dict(enumerate(np.diff(below, prepend=0).tolist()))
        tally.add_outcomes(self.cells, self.outcomes, counts)
        return tally

    def deal(self, source: np.random.SeedSequence, rounds: int) -> tuple[Any, int]:
        """A row of the cells for each round, and the work that took."""
        by_throw = np.repeat(np.arange(len(self.ways)), self.ways)
        throws = np.random.Generator(np.random.SFC64(source)).integers(len(by_throw), size=rounds)
        return np.array(self.outcomes, np.int64)[by_throw[throws]], rounds

    @staticmethod
    def _count_by_pairs(bank: Any, block: Any, span: int, ends: Any, rounds: int) -> Any:
        """How many throws fell below each end, from as many whole blocks as fit in `rounds`."""
        seen = np.zeros(2**16, np.uint32)
        throws_a_block = _BLOCK_BYTES if span == 256 else _BLOCK_BYTES // 2
        below = np.zeros(len(ends), np.int64)
        while blocks := (rounds - int(below[-1])) // throws_a_block:
            kernel_of(_count_pairs)(bank, block.view(np.uint16), seen, blocks)
            by_draw = seen
            if span == 256:
                # Each pair is two throws, so count its first byte and its second.
                square = seen.reshape(256, 256)
                by_draw = square.sum(0, np.uint32) + square.sum(1, np.uint32)
            below = np.cumsum(by_draw, dtype=np.int64)[ends - 1]
        return below


def job_from_ways(cells: Sequence[Cell], ways: Mapping[tuple[int, ...], int]) -> Job:
    """`ways` maps each outcome to how many throws give it, which sum to MAX_THROW_WAYS at most."""
    return OneThrowJob(tuple(cells), tuple(ways), tuple(ways.values()))


def one_throw_job(setup: Setup, count: int, sides: int) -> Job | None:
    """For a game's `fast`, when its rules throw these dice once and nothing else."""
    if setup.loading:
        return None
    rules, unused = PlainRules(setup), np.random.SFC64(0)
    ways = Counter(
        tuple(rules.play(ScriptedDice(faces, unused)).values())
        for faces in every_throw(count, sides)
    )
    return job_from_ways(setup.cells, ways)
