"""A fast way to simulate a small game of several throws: one random byte for each throw.

A table has a row of 256 entries for each position in the game, which say where each byte leads.
The bytes that are left over, after each throw has its equal share, lead back to the same row.
"""

from collections.abc import Sequence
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

BYTE = 256
MOST_ROWS = 2048
"""Of positions and outcomes together."""

_BLOCK_BYTES = 8 * BLOCK_WORDS
_BLOCKS_A_CALL = 2048
_PILOT_BLOCKS = 16


def staged_job(cells: Sequence[Cell], targets: Sequence[Ints], outcomes: Ints) -> Job:
    """`targets` has, by position and by equally likely throw, a position or outcome N as ~N.

    A round begins at position 0. `outcomes` has what each leaves in the cells.
    """
    positions = len(targets)
    rows = np.repeat(np.arange(positions + len(outcomes)), BYTE).reshape(-1, BYTE)
    for position, own in enumerate(targets):
        shared_out = np.tile(own, BYTE // len(own))
        rows[position, : len(shared_out)] = np.where(
            shared_out < 0, positions + ~shared_out, shared_out
        )
    rows[positions:] = rows[0]
    return StagedJob(tuple(cells), outcomes, (rows.ravel() * BYTE).astype(np.uint32), positions)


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
    """Each random byte is one throw, or is rejected and leaves the round where it was."""

    cells: tuple[Cell, ...]
    outcomes: Ints
    rows: NDArray[np.uint32]
    """256 for each position and then each outcome: where the next row begins. An outcome's row
    is the first position's, so one round runs into the next."""
    positions: int

    def _advance(
        self, generators: Any, seen: Ints, at: int, rounds: int, blocks: int
    ) -> tuple[int, int]:
        bank, block = generators
        ended = self.positions * BYTE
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
        counts = dict(enumerate(seen[self.positions :].tolist()))
        tally.add_outcomes(self.cells, self.outcomes, counts)
        tally.draws = int(seen.sum()) // 8
        return tally
