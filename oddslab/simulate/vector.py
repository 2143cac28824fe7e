"""The fast way to simulate a game with turns: its vector kernel plays WIDTH rounds at once.

The kernel writes out a batch of rounds, with a row for each cell. A run then tallies the rows, and
an evening or a bout reads them in order, so one kernel for each game serves them all.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from mmap import ACCESS_COPY, mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.errors import CannotFinish
from oddslab.jit.compiling import kernel
from oddslab.jit.kernels import kernel_of
from oddslab.jit.vector_bits import Bits
from oddslab.jit.vector_dice import lane_dice
from oddslab.jit.vector_memory import align_stack, as_sheet, rows_of
from oddslab.jit.vector_rounds import WANTED, Tickets, begin
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.model.sheet import places_on_sheet, sheet_type
from oddslab.model.tally import Tally
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.rolling.generators import aligned_zeros, generator_bank
from oddslab.rolling.stack import scratch
from oddslab.rolling.streams import stream
from oddslab.rolling.vector import LANE_MAX, WIDTH, lane_scratch

DRAWS_A_CHUNK = 2**22
_BATCH = 2**16 - 2 * WIDTH
"""Under 2^16, so that `_tally` can count in 16 bits."""
_PILOT_ROUNDS, _PILOT_DRAWS = 2048, 2**16
_ROOM_TO_SPARE = 16
"""Long rounds grow rare geometrically, so none will last this many times the pilot's longest."""
_FEW_VALUES = 16
_COLUMNS = 4
_TOO_LONG = (
    "A round ran longer than the vector kernel can count. Run it with smaller settings, or with "
    "dice that are loaded less."
)


Seed = np.random.SeedSequence


class Batch(NamedTuple):
    results: Any
    """By cell and round, with some room left over."""
    rounds: int
    draws: int

    @property
    def played(self) -> Any:
        return self.results[:, : self.rounds]


def _driver(rules: Callable[..., None]) -> Callable[..., tuple[int, int]]:
    def play_batch(
        bank: Any,
        loaded: Any,
        table: Any,
        layout: Any,
        sheet: Any,
        places: Any,
        results: Any,
        held: Any,
        wanted: int,
        draws: int,
    ) -> tuple[int, int]:
        """Returns the rounds played and the draws made. It begins no more rounds after `draws`."""
        align_stack()
        bits = Bits(bank, scratch(1), draws + MAX_THROWS)
        counts, renewed = scratch(3), lane_scratch(1)
        rounds = Tickets(bits, sheet, places, results, held, counts, renewed)
        begin(rounds, wanted)
        rules(lane_dice(bits, loaded), table, as_sheet(rows_of(sheet), layout), rounds)
        return counts[WANTED], bits.drawn[0]

    return play_batch


def _tally(results: Any, rounds: int, bins: Any, lows: Any, highs: Any) -> None:
    """Adds each cell's numbers to its `bins`, and widens its low and high to hold them."""
    for cell in range(len(results)):
        numbers, own = results[cell, :rounds], bins[cell]
        low = high = numbers[0]
        for place in range(rounds):
            low, high = min(low, numbers[place]), max(high, numbers[place])
        lows[cell], highs[cell] = min(lows[cell], low), max(highs[cell], high)
        if high - low < _FEW_VALUES:
            # Vector instructions count one value so quickly that a pass for each is best.
            left = rounds
            for value in range(low, high):
                count, short = np.uint16(0), np.int16(value)
                for place in range(rounds):
                    count = np.uint16(count + np.uint16(numbers[place] == short))
                own[np.uint16(value), 0] += count
                left -= int(count)
            own[np.uint16(high), 0] += left
        else:
            # Neighbours count in different columns, so that one need not wait for the other.
            whole = rounds // _COLUMNS * _COLUMNS
            for first in range(0, whole, _COLUMNS):
                for column in range(_COLUMNS):
                    own[np.uint16(numbers[np.uint64(first + column)]), column] += np.uint32(1)
            for place in range(whole, rounds):
                own[np.uint16(numbers[place]), 0] += np.uint32(1)


@dataclass(frozen=True, eq=False)
class VectorJob:
    rules: Callable[..., None]
    """A game's vector kernel."""
    table: Any
    cells: tuple[Cell, ...]
    loaded: NDArray[np.int16] | None = None
    """From `repeated_faces`."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the kernel, which each process compiles or loads for itself."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def _kernel(self) -> Callable[..., tuple[int, int]]:
        name = f"{self.rules.__module__}.{self.rules.__name__}"
        return kernel(_driver(self.rules), name, trusted=True)

    @cached_property
    def _layout(self) -> tuple[Any, Any]:
        return np.zeros(1, sheet_type(self.cells)), np.array(places_on_sheet(self.cells), np.uint32)

    def _batches(self, source: Seed, rounds: int, draws: int) -> Iterator[Batch]:
        layout, places = self._layout
        sheet = aligned_zeros(layout.nbytes // 8 * WIDTH, np.int16)
        room = (min(rounds, _BATCH) // WIDTH + 1) * WIDTH
        results = np.empty((len(places), room), np.int16)
        bank, held = generator_bank(source)[0], np.zeros(WIDTH, np.int64)
        arguments = bank, self.loaded, self.table, layout, sheet, places, results, held
        while rounds:
            batch = Batch(results, *self._kernel(*arguments, min(rounds, _BATCH), draws))
            rounds -= batch.rounds
            yield batch

    @cached_property
    def _pilot(self) -> Batch:
        """A few rounds, always from the same seed."""
        return next(self._batches(stream(0), _PILOT_ROUNDS, _PILOT_DRAWS))

    def has_room_to_spare(self, cells: Collection[Cell]) -> bool:
        """Whether these stay so far inside 16 bits in the pilot that no round will pass them."""
        try:
            numbers = self._pilot.played[[cell in cells for cell in self.cells]].astype(int)
            return bool((abs(numbers) * _ROOM_TO_SPARE < LANE_MAX).all())
        except EndlessRound:
            return False

    def chunk_rounds(self) -> int:
        cost = self._pilot.draws * WIDTH // self._pilot.rounds + len(self.cells)
        self.play(stream(0), 1)
        return max(1, DRAWS_A_CHUNK // cost) * WIDTH

    def play(self, source: Seed, rounds: int, halt: Halt = never) -> Tally:
        tally, cells = Tally(), len(self.cells)
        bins = _empty_bins(cells)
        lows, highs = np.full(cells, LANE_MAX), np.full(cells, -LANE_MAX)
        for batch in self._batches(source, rounds, DRAWS_A_CHUNK):
            kernel_of(_tally)(batch.results, batch.rounds, bins, lows, highs)
            tally.rounds += batch.rounds
            tally.draws += batch.draws
            if halt():
                break
        _check_room(lows, highs)
        for cell, own, low, high in zip(self.cells, bins, lows, highs, strict=True):
            numbers = np.arange(low, high + 1)
            counts = own[numbers].sum(axis=1)
            seen = counts.nonzero()
            tally.counts[cell].update(
                dict(zip(numbers[seen].tolist(), counts[seen].tolist(), strict=True))
            )
        return tally

    def deal(self, source: Seed, rounds: int) -> tuple[Any, int]:
        """Up to `rounds`, each a row of the cells, and the work that took."""
        batch = next(self._batches(source, rounds, DRAWS_A_CHUNK))
        _check_room(batch.played, batch.played)
        return batch.played.T, batch.draws


def _empty_bins(cells: int) -> Any:
    """Few of them are ever used. Memory that comes straight from the system is cleared only where
    it is touched, while `np.zeros` may clear it all."""
    memory = mmap(-1, cells * 2**16 * _COLUMNS * 4, access=ACCESS_COPY)
    return np.frombuffer(memory, np.uint32).reshape(cells, 2**16, _COLUMNS)


def _check_room(lows: Any, highs: Any) -> None:
    if lows.min() <= -LANE_MAX or highs.max() >= LANE_MAX:
        raise CannotFinish(_TOO_LONG)
