"""Quicker ways to play a file's bets, where the dice are fair and few enough to list."""

from collections import Counter
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddslab.gamefiles.layout import Layout
from oddslab.gamefiles.tables import Table, table_of, throws_in
from oddslab.jit.kernels import kernel_of
from oddslab.model.job import Halt, Job, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.rolling.generators import BLOCK_WORDS, generator_bank, refill
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import stream
from oddslab.simulate.one_throw import MAX_THROW_WAYS, tabled_job

OUTCOME, DRINKS = Cell("outcome"), Cell("drinks")

_BYTE = 256
_MOST_ROWS = 2048
_BLOCK_BYTES = 8 * BLOCK_WORDS
_BLOCKS_A_CALL = 2048
_PILOT_BLOCKS = 16


def fast_job(layout: Layout) -> Job | None:
    table = table_of(layout)
    results = [_results_by_throw(table, throw) for throw in range(len(table.throws) - 1)]
    if len(layout.steps) == 1 and results[0] is not None:
        moves = 1 + results[0]
        columns = [(~table.moves[moves]).tolist(), table.drinks[moves].tolist()]
        cells = (OUTCOME, DRINKS) if layout.design.has_drinks else (OUTCOME,)
        return tabled_job(cells, Counter(zip(*columns[: len(cells)], strict=True)))
    bytewise = {
        throw: listed
        for throw, listed in zip(throws_in(layout), results, strict=True)
        if listed is not None and len(listed) <= _BYTE
    }
    steps, outcomes = len(layout.steps), len(layout.outcomes)
    if layout.design.has_drinks or len(bytewise) < len(results) or steps + outcomes > _MOST_ROWS:
        return None
    rows = np.repeat(np.arange(steps + outcomes), _BYTE).reshape(-1, _BYTE)
    for number, step in enumerate(layout.steps):
        listed = bytewise[step.throw]
        targets = np.tile(np.array(step.targets)[listed], _BYTE // len(listed))
        rows[number, : len(targets)] = np.where(targets < 0, steps + ~targets, targets)
    rows[steps:] = rows[0]
    return StagedJob((rows.ravel() * _BYTE).astype(np.uint32), steps)


def _results_by_throw(table: Table, throw: int) -> Ints | None:
    """The result of each equally likely way for the dice to fall, unless there are too many."""
    results = np.zeros(1, np.int64)
    for roll in table.rolls[table.throws[throw] : table.throws[throw + 1]]:
        ways = prod(table.pools["ways"][roll["first_pool"] : roll["end_pool"]].tolist())
        if roll["listed"] < 0 or len(results) * ways > MAX_THROW_WAYS:
            return None
        readings = table.listed[roll["listed"] : roll["listed"] + ways]
        results = np.add.outer(results * roll["readings"], readings).ravel()
    return results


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

    rows: NDArray[np.uint32]
    """256 for each step and then each outcome: where the next row begins. An outcome's row is the
    first step's, so one round runs into the next."""
    steps: int

    def _advance(
        self, generators: Any, seen: Ints, at: int, rounds: int, blocks: int
    ) -> tuple[int, int]:
        bank, block = generators
        ended = self.steps * _BYTE
        at, played = kernel_of(_follow_bytes)(
            bank, block.view(np.uint8), self.rows, seen, at, ended, rounds, blocks
        )
        return at, played

    def chunk_rounds(self) -> int:
        seen = np.zeros(len(self.rows) // _BYTE, np.int64)
        _, played = self._advance(generator_bank(stream(0)), seen, 0, 2**62, _PILOT_BLOCKS)
        return max(1, played * 2 * _BLOCKS_A_CALL // _PILOT_BLOCKS)

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        generators, seen = generator_bank(source), np.zeros(len(self.rows) // _BYTE, np.int64)
        tally, at, stalled = Tally(), 0, 0
        while tally.rounds < rounds and not halt():
            at, played = self._advance(generators, seen, at, rounds - tally.rounds, _BLOCKS_A_CALL)
            tally.rounds += played
            stalled = 0 if played else stalled + _BLOCKS_A_CALL * _BLOCK_BYTES
            if stalled > MAX_THROWS:
                raise EndlessRound
        counts = enumerate(seen[self.steps :].tolist())
        tally.counts[OUTCOME].update({outcome: count for outcome, count in counts if count})
        tally.draws = int(seen.sum()) // 8
        return tally
