"""The fast way to simulate a game whose round is a single throw.

The rules are played beforehand on every possible throw, to find each outcome and in how many ways
the dice give it. Each outcome then owns a range of the values of some random bytes: see `ways`.

Every round still throws, by taking those bytes. To tally the rounds we need only count how many
fall in each range, and vector instructions do that very quickly. They count a throw's head, which
is its first byte or two. Its tail is drawn only if a range ends among the values with that head.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Setup
from oddslab.model.job import Halt, Job, never
from oddslab.model.metrics import Cell
from oddslab.model.sheet import PlainRules
from oddslab.model.tally import Tally
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill
from oddslab.rolling.scripted import ScriptedDice
from oddslab.rolling.stack import Ints
from oddslab.simulate.ways import BYTE, MOST_WAYS, Ranges, share_out, weighted_throws

MOST_LISTED = 2**16
"""Of throws, or of ways."""

_BLOCK_BYTES = 8 * BLOCK_WORDS
_MOST_BLOCKS_WITH_TAILS = 4096
"""At once. This bounds the memory that the tails take."""
_FEW_CUTS = {1: 12, 2: 48}
"""By the bytes in a head. With more, it is quicker to count every value."""


def _count_at_most(bank: Any, heads: Any, cuts: Any, counts: Any, blocks: int) -> None:
    """For few outcomes: counts the heads that are at most each cut."""
    for _ in range(blocks):
        refill(bank)
        for number in range(len(cuts)):
            cut = cuts[number]
            count = np.uint16(0)
            for place in range(_BLOCK_BYTES // heads.itemsize):
                count = np.uint16(count + np.uint16(heads[place] <= cut))
            counts[number] += count


def _count_pairs(bank: Any, block: Any, seen: Any, blocks: int) -> None:
    """For many outcomes: counts how often each pair of bytes comes up."""
    for _ in range(blocks):
        refill(bank)
        for place in range(_BLOCK_BYTES // 2):
            seen[block[place]] += np.uint32(1)


def _next_block(bank: Any) -> None:
    refill(bank)


class _Throws:
    """The throws of one chunk, counted by outcome."""

    def __init__(self, ranges: Ranges, source: np.random.SeedSequence) -> None:
        self._ranges = ranges
        self._bank, block = generator_bank(source)
        self._heads: Any = block.view(np.uint8 if ranges.size == 1 else np.uint16)
        self._tail = ranges.size - self._heads.itemsize
        self._tail_bits = np.uint64(8 * self._tail)
        # The bank was seeded from the first words of this stream, so the tails take later ones.
        self._tails = np.random.Generator(np.random.SFC64(source))
        self._tails.bit_generator.random_raw(len(self._bank))
        # A cut is the last of a run of heads that have one outcome, or that are one unsure head.
        cuts = (ranges.lasts >> self._tail_bits).astype(np.int64)
        self._cuts = np.union1d(cuts, cuts[cuts > 0] - 1) if self._tail else cuts
        firsts = self._cuts.astype(np.uint64) << self._tail_bits
        self._outcomes, self._is_sure = ranges.settled(firsts, self._tail)

    def up_to(self, most: int) -> Ints:
        """Of the next throws: at most so many, and fewer where some are rejected."""
        if not (blocks := most // len(self._heads)):
            # The last few are taken from a block in order, so that there are no more than asked.
            kernel_of(_next_block)(self._bank)
            return self._counted(self._completed(self._heads)[:most])
        if not self._tail:
            return self._in_runs(blocks)
        in_run, sure = self._in_runs(min(blocks, _MOST_BLOCKS_WITH_TAILS)), self._is_sure
        counts = self._counted(self._completed(np.repeat(self._cuts[~sure], in_run[~sure])))
        np.add.at(counts, self._outcomes[sure], in_run[sure])
        return counts

    def _in_runs(self, blocks: int) -> Ints:
        """Throws whole blocks, and counts the heads in the run that each cut ends."""
        bank, heads, cuts = self._bank, self._heads, self._cuts
        if len(cuts) <= _FEW_CUTS[heads.itemsize]:
            counts = np.zeros(len(cuts), np.int64)
            kernel_of(_count_at_most)(bank, heads, cuts.astype(heads.dtype), counts, blocks)
            return np.diff(counts, prepend=0)
        seen = np.zeros(BYTE**2, np.uint32)
        kernel_of(_count_pairs)(bank, heads.view(np.uint16), seen, blocks)
        if heads.itemsize == 1:
            # Each pair is two throws, so count its first byte and its second.
            square = seen.reshape(BYTE, BYTE)
            seen = square.sum(0, np.uint32) + square.sum(1, np.uint32)
        return np.diff(np.cumsum(seen, dtype=np.int64)[cuts], prepend=0)

    def _completed(self, heads: Any) -> Any:
        """The throws that begin so, without those that are rejected."""
        tails = self._tails.integers(BYTE**self._tail, size=len(heads), dtype=np.uint64)
        values = heads.astype(np.uint64) << self._tail_bits | tails
        return values[values <= self._ranges.lasts[-1]]

    def _counted(self, values: Any) -> Ints:
        return np.bincount(self._ranges.outcomes(values), minlength=len(self._ranges.lasts))


@dataclass(frozen=True)
class OneThrowJob:
    cells: tuple[Cell, ...]
    outcomes: tuple[tuple[int, ...], ...]
    """What each outcome leaves in the cells."""
    ways: tuple[int, ...]
    """In how many equally likely ways the dice give each outcome."""

    def chunk_rounds(self) -> int:
        self.play(np.random.SeedSequence(0), 2 * _BLOCK_BYTES)
        return 2**26

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        throws, counts = _Throws(share_out(self.ways), source), np.zeros(len(self.ways), np.int64)
        while left := rounds - int(counts.sum()):
            counts += throws.up_to(left)
        tally = Tally(rounds, draws=rounds // 8)
        tally.add_outcomes(self.cells, self.outcomes, dict(enumerate(counts.tolist())))
        return tally

    @cached_property
    def by_way(self) -> Ints | None:
        """The outcome of each way, unless they are too many to list."""
        if sum(self.ways) > MOST_LISTED:
            return None
        return np.repeat(np.arange(len(self.ways)), self.ways)

    def deal(self, source: np.random.SeedSequence, rounds: int) -> tuple[Any, int]:
        """A row of the cells for each round, and the work that took."""
        thrown = np.random.Generator(np.random.SFC64(source)).integers(sum(self.ways), size=rounds)
        if self.by_way is None:
            outcomes = np.cumsum(self.ways).searchsorted(thrown, "right")
        else:
            outcomes = self.by_way[thrown]
        return np.array(self.outcomes, np.int64)[outcomes], rounds


def job_from_ways(cells: Sequence[Cell], ways: Mapping[tuple[int, ...], int]) -> Job | None:
    """`ways` is by outcome. None if they are too many, as they are with very fine weights."""
    if sum(ways.values()) > MOST_WAYS:
        return None
    return OneThrowJob(tuple(cells), tuple(ways), tuple(ways.values()))


def one_throw_job(setup: Setup, seat: int, count: int, sides: int) -> Job | None:
    """For a game's `fast`, when its rules have that seat throw these dice once and nothing else."""
    rules, unused, ways = PlainRules(setup), np.random.SFC64(0), Counter[tuple[int, ...]]()
    for faces, own in weighted_throws(count, range(1, sides + 1), setup.loading.weights(seat)):
        ways[tuple(rules.play(ScriptedDice(faces, unused)).values())] += own
    return job_from_ways(setup.cells, ways)
