"""A fast way to simulate a small game of several throws: one random byte for each throw.

A table has a row of 256 entries for each position in the game, which say where each byte leads.
A rejected throw leads back to the same position. If a byte does not settle the throw (see `ways`),
as a few do not with loaded dice, it leads to a row of its own for the next byte.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.jit.kernels import kernel_of
from oddslab.model.job import Halt, Job, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import stream
from oddslab.simulate.ways import BYTE, MOST_WAYS, Ranges, share_out

MOST_ROWS = 2048
"""Of positions and outcomes together."""

_MOST_WITH_LATER_BYTES = 8 * MOST_ROWS
"""The rows of later bytes are seldom read, so they need not fit in the processor's cache."""
_BLOCK_BYTES = 8 * BLOCK_WORDS
_BLOCKS_A_CALL = 2048
_PILOT_BLOCKS = 16


def staged_job(
    cells: Sequence[Cell], moves: Sequence[Mapping[int, int]], outcomes: Ints
) -> Job | None:
    """`moves` has, by position, the ways to each target: a position, or outcome N as ~N.

    A round begins at position 0. `outcomes` has what each leaves in the cells. None if the table
    would be too large.
    """
    firsts: list[Ints] = []
    later: list[Ints] = []
    for position, ways in enumerate(moves):
        used = len(moves) + len(later)
        if sum(ways.values()) > MOST_WAYS or used > _MOST_WITH_LATER_BYTES:
            return None
        first, *others = _rows_of_throw(share_out([*ways.values()]), [*ways, position], used)
        firsts.append(first)
        later += others
    rows, playing = np.array(firsts + later + firsts[:1] * len(outcomes)), len(firsts + later)
    rows = np.where(rows < 0, playing + ~rows, rows)
    return StagedJob(tuple(cells), outcomes, (rows.ravel() * BYTE).astype(np.uint32), playing)


def _rows_of_throw(ranges: Ranges, targets: Sequence[int], free: int) -> Iterator[Ints]:
    """The row of its first byte, and then those of later bytes, which are numbered from `free`."""
    read = np.zeros(1, np.uint64)
    for unread in reversed(range(ranges.size)):
        read = read[:, None] + np.arange(BYTE, dtype=np.uint64) * np.uint64(BYTE**unread)
        outcomes, is_sure = ranges.settled(read, unread)
        rows, read = np.array(targets)[outcomes], read[~is_sure]
        rows[~is_sure] = np.arange(free, free := free + len(read))
        yield from rows


def _follow_bytes(
    bank: Any, block: Any, rows: Any, seen: Any, at: int, ended: int, rounds: int, blocks: int
) -> tuple[np.int64, int]:
    """Returns the row reached and the rounds finished. No branch depends on the dice."""
    row, played = np.uint64(at), 0
    for _ in range(blocks):
        refill(bank)
        for place in range(_BLOCK_BYTES):
            row = np.uint64(rows[row + block[place]])
            seen[row >> np.uint64(8)] += 1
            played += int(np.int64(row) >= ended)
            if played == rounds:
                return np.int64(row), played
    return np.int64(row), played


@dataclass(frozen=True, eq=False)
class StagedJob:
    cells: tuple[Cell, ...]
    outcomes: Ints
    rows: NDArray[np.uint32]
    """256 for each position, each later byte and then each outcome: where the next row begins. An
    outcome's row is the first position's, so one round runs into the next."""
    playing: int
    """How many rows come before the outcomes'."""

    def _advance(
        self, generators: Any, seen: Ints, at: int, rounds: int, blocks: int
    ) -> tuple[int, int]:
        bank, block = generators
        ended = self.playing * BYTE
        at, played = kernel_of(_follow_bytes)(
            bank, block.view(np.uint8), self.rows, seen, at, ended, rounds, blocks
        )
        return at, played

    def chunk_rounds(self) -> int:
        seen = np.zeros(len(self.rows) // BYTE, np.int64)
        _, played = self._advance(generator_bank(stream(0)), seen, 0, 2**62, _PILOT_BLOCKS)
        return max(1, played * 2 * _BLOCKS_A_CALL // _PILOT_BLOCKS)

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        generators, seen = generator_bank(source), np.zeros(len(self.rows) // BYTE, np.int64)
        tally, at, stalled = Tally(), 0, 0
        while tally.rounds < rounds and not halt():
            at, played = self._advance(generators, seen, at, rounds - tally.rounds, _BLOCKS_A_CALL)
            tally.rounds += played
            stalled = 0 if played else stalled + _BLOCKS_A_CALL * _BLOCK_BYTES
            if stalled > MAX_THROWS:
                raise EndlessRound
        counts = dict(enumerate(seen[self.playing :].tolist()))
        tally.add_outcomes(self.cells, self.outcomes, counts)
        tally.draws = int(seen.sum()) // 8
        return tally
