"""A game file's sweep as a `Job`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.toml import TomlFile
from oddslab.gamefiles.playing import interpreter as kernel
from oddslab.gamefiles.playing.interpreter import LANES, interpreter
from oddslab.gamefiles.playing.packing import Packed, pack
from oddslab.gamefiles.playing.sweeps import RESTING, Sweep
from oddslab.gamefiles.program.operations import Place
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.rolling.generators import aligned_zeros, generator_bank
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words, stream
from oddslab.simulate.scalar import BINS, LOWEST, SPILL_ROOM

_OPERATIONS_A_CHUNK = 3_000_000
_PILOTS_A_CHUNK = 64
_NOT_IN_ORDER = np.zeros((0, 0), np.int64)
_NO_SEEDS = np.zeros((0, 3), np.uint64)

Source = np.random.SeedSequence | Words
"""One stream for all the rounds; or, for a sweep from a `SeededWriter`, a seed for each."""


class _TooNarrow(Exception):
    pass


@dataclass(frozen=True)
class Shares:
    """Indexed by the winners, with a bit for each seat, it gives each seat's `win` cell."""

    seats: int

    def __getitem__(self, winners: Any) -> Any:
        wins = np.asarray(winners)[..., None] >> np.arange(self.seats) & 1
        return wins * wins.sum(axis=-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class FileJob:
    file: TomlFile
    cells: tuple[Cell, ...]
    versions: list[Packed] = field(repr=False)
    """In 16 bits, until that has been found too few, and in 64."""
    stages: Mapping[int, Place]
    """By step, for naming the one that a round cannot get out of."""
    outcomes: Ints | Shares | None = None
    """If the first output is the number of an outcome: what each leaves in the first cells."""
    cap: int = MAX_THROWS
    """On the sweeps of one round."""

    def chunk_rounds(self) -> int:
        # Both kernels are made now, so that no later edit of a file has to wait for one.
        for packed in self.versions[-1], self.versions[-1]._replace(initial=np.zeros(0, np.int16)):
            _Run(self, packed, stream(0), 0, _NOT_IN_ORDER).advance(0)
        sweeps = max(16, self._sweeps_a_call // _PILOTS_A_CHUNK)
        pilot = self._run(stream(0), 2**62, _NOT_IN_ORDER, lambda: True, sweeps)
        return max(4 * LANES, pilot.finished * self._sweeps_a_call // sweeps)

    @property
    def _sweeps_a_call(self) -> int:
        return max(1, _OPERATIONS_A_CHUNK // (len(self.versions[-1].code) + 20))

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        run = self._run(source, rounds, _NOT_IN_ORDER, halt, self._sweeps_a_call)
        counts = run.counts()
        tally = Tally(run.finished, draws=run.draws)
        if self.outcomes is not None:
            tally.add_outcomes(self.cells, self.outcomes, counts.pop(0))
        tally.counts.update(zip(self.cells[::-1], counts[::-1], strict=False))
        return tally

    def deal(self, source: Source, rounds: int, halt: Halt = never) -> tuple[Ints, int]:
        """A row of the cells for each round, in the order begun, and the work that took."""
        dealt = np.zeros((rounds, len(self.versions[-1].outputs)), np.int64)
        draws = self._run(source, rounds, dealt, halt, self._sweeps_a_call).draws
        if self.outcomes is None:
            return dealt, draws
        return np.hstack([self.outcomes[dealt[:, 0]], dealt[:, 1:]]), draws

    def _run(self, source: Source, rounds: int, in_order: Ints, halt: Halt, sweeps: int) -> "_Run":
        run = _Run(self, self.versions[0], source, rounds, in_order)
        try:
            run.advance(sweeps)
            while run.finished < rounds and not halt():
                run.advance(sweeps)
        except _TooNarrow:
            self.versions[0] = self.versions[-1]
            return self._run(source, rounds, in_order, halt, sweeps)
        return run


def file_job(
    file: TomlFile,
    cells: tuple[Cell, ...],
    sweep: Sweep,
    stages: Mapping[int, Place],
    outcomes: Ints | Shares | None = None,
) -> FileJob:
    if (wide := pack(sweep, np.int64)) is None:
        raise InputError(
            f"{file.name}: With these settings, a number in the game passes the limit of 18 "
            "digits. Use shorter numbers, or the method 'exact'."
        )
    return FileJob(file, cells, [pack(sweep, np.int16) or wide, wide], stages, outcomes)


class _Run:
    """The lanes of one chunk."""

    def __init__(
        self,
        job: FileJob,
        packed: Packed,
        source: Source,
        rounds: int,
        in_order: Ints,
    ) -> None:
        self._job, self._packed = job, packed
        self._kind = packed.initial.dtype.type
        self._rows = aligned_zeros(len(packed.initial) * LANES, self._kind).reshape(-1, LANES)
        self._rows[:] = packed.initial[:, None]
        if rounds:
            self._rows[packed.fresh[:, 0], rounds:] = packed.fresh[:, 2:]
        shared, seeds = (
            (stream(0), source) if isinstance(source, np.ndarray) else (source, _NO_SEEDS)
        )
        bank, words = generator_bank(shared)
        own = aligned_zeros(kernel.OWN_SIZE, np.uint64)
        own.reshape(-1, LANES)[:3, : len(seeds)] = seeds[:LANES].T
        words = own[-LANES:] if len(seeds) else words
        self._dice = bank, words, words.view(np.uint16), seeds, own
        self.clock = np.array([rounds, min(rounds, LANES), 0, 0, 0, kernel.SHORTS, 0], np.int64)
        self._begun = np.zeros(LANES, np.int64)
        room, bits = aligned_zeros(LANES, np.uint32), aligned_zeros(LANES // 16, np.uint16)
        rounds_in = np.arange(LANES, dtype=np.int64)
        self._lanes = self.clock, rounds_in, self._begun, room, (bits, bits.view(np.uint64))
        columns = len(packed.outputs)
        self._bins = np.zeros((columns, 0 if len(in_order) else BINS), np.int64)
        self._spill = np.empty((2, SPILL_ROOM + columns * LANES), np.int64)
        self._results = self._bins, self._spill, in_order
        self._counts: list[Counter[int]] = [Counter() for _ in range(columns)]

    @property
    def finished(self) -> int:
        return int(self.clock[kernel.FINISHED])

    @property
    def draws(self) -> int:
        """About one for each step of each round, leaving out the lanes that had none to play."""
        return int(self.clock[kernel.SWEEPS]) * min(LANES, int(self.clock[kernel.WANTED]))

    def advance(self, sweeps: int) -> None:
        packed, clock = self._packed, self.clock
        program = packed.code, packed.lists, packed.tables, packed.fresh, packed.outputs
        arguments: Any = program, self._rows, self._dice, self._lanes, self._results, sweeps
        ended = interpreter(self._kind)(*arguments)
        if ended == kernel.OVERFLOWED and self._kind is np.int16:
            raise _TooNarrow
        if ended in (kernel.FAILED, kernel.OVERFLOWED):
            place, cause, fix, _ = packed.failures[int(clock[kernel.STOPPED_AT])]
            raise self._job.file.error(place.path, f"{cause}. {fix}", place.part)
        if ended == kernel.ENDLESS or clock[kernel.SWEEPS] > self._job.cap:
            self._check_that_rounds_end(ended == kernel.ENDLESS)
        columns, numbers = self._spill[:, : clock[kernel.SPILLED]]
        clock[kernel.SPILLED] = 0
        for column in np.unique(columns).tolist():
            seen, counts = np.unique(numbers[columns == column], return_counts=True)
            self._counts[column].update(dict(zip(seen.tolist(), counts.tolist(), strict=True)))

    def _check_that_rounds_end(self, is_stuck: bool) -> None:
        steps = self._rows[self._packed.step]
        ages = np.where(steps == RESTING, 0, self.clock[kernel.SWEEPS] - self._begun)
        if is_stuck or ages.max() > self._job.cap:
            place = self._job.stages.get(int(steps[ages.argmax()]))
            where = self._job.file.place(*place) if place and not is_stuck else ""
            raise EndlessRound(where, self._job.cap)

    def counts(self) -> list[Counter[int]]:
        """For each output, how often each number came up."""
        columns, places = np.nonzero(self._bins)
        filled = columns.tolist(), places.tolist(), self._bins[columns, places].tolist()
        for column, place, count in zip(*filled, strict=True):
            self._counts[column][place + LOWEST] += count
        return self._counts
