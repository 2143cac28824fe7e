"""The general way to simulate: the game's own rules, compiled, play one round after another.

After each round, the kernel reads every cell of the sheet, adds one to the bin for the number that
it finds there, and clears the cell. A number too large or too small to have a bin is spilled: it
goes on a list, which Python adds to the tally when the kernel returns.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from oddslab.base.errors import InputError
from oddslab.jit.compiling import COMPILE_ERRORS, kernel, why_not_compiled
from oddslab.jit.dice import COUNTER, begin_round, copy_state, make_dice
from oddslab.jit.intrinsics import eight_words
from oddslab.model.game import Rules, Setup
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.model.sheet import Limits, limits_of, places_on_sheet, sheet_type, table_for
from oddslab.model.tally import Tally
from oddslab.rolling.streams import Weights, generator_state, stream, weights_of

# Each cell has BINS bins, for the numbers from LOWEST up.
LOWEST = -64
BINS = 2056
SPILL_ROOM = 16_384

# Work is measured in draws from the generator, not in time, so that it is the same everywhere.
DRAWS_A_CHUNK = 2**23
_DRAWS_A_ROUND_IS_WORTH = 2
_PILOT_ROUNDS, _PILOT_DRAWS = 256, 2**16


def _driver(rules: Rules) -> Callable[..., tuple[int, int]]:
    """The loop around these rules, which is compiled together with them."""

    def play_rounds(
        saved: Any,
        weights: Any,
        table: Any,
        sheets: Any,
        row: Any,
        places: Any,
        bins: Any,
        spill: Any,
        rounds: int,
        draws: int,
    ) -> tuple[int, int]:
        """Returns how many rounds it played, and how many numbers it spilled.

        It stops early once it has used `draws` or filled `spill`. `saved` is the generator's
        state. `sheets` holds the one sheet, `row` is the same memory as a flat array, and `places`
        says where in it each cell lies.
        """
        state = eight_words()
        copy_state(saved, state)
        dice = make_dice(state, weights)
        sheet = sheets[0]
        pause_at = state[COUNTER] + np.uint64(draws)
        played = spilled = 0
        while played < rounds and state[COUNTER] < pause_at and spilled < SPILL_ROOM:
            begin_round(state)
            rules(dice, table, sheet)
            played += 1
            for column in range(len(places)):
                number = row[places[column]]
                row[places[column]] = 0
                # Unsigned, a number under LOWEST becomes huge, so one test covers both ends.
                place = np.uint64(number - LOWEST)
                if place < np.uint64(BINS):
                    bins[np.uint64(column * BINS) + place] += 1
                else:
                    spill[0, spilled] = column
                    spill[1, spilled] = number
                    spilled += 1
        copy_state(state, saved)
        return played, spilled

    return play_rounds


@dataclass(frozen=True, eq=False)
class ScalarJob:
    """A `Job` for any rules. `VectorJob` replaces the class attributes and `room_for`."""

    rules: Rules
    table: Any
    cells: tuple[Cell, ...]
    weights: Weights | None = None
    trusted: bool = False
    """As `Game.trusted`."""
    limits: Limits | None = None

    width: ClassVar[int] = 1
    """How many rounds one call of the rules plays."""
    counter: ClassVar[int] = COUNTER
    """Where the generator's state counts its draws."""
    draws_a_chunk: ClassVar[int] = DRAWS_A_CHUNK
    driver = staticmethod(_driver)
    first_state = staticmethod(generator_state)

    def room_for(self, sheets: Any) -> Any:
        """The numbers that the rules write, as one flat array."""
        return sheets.view(np.int64)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the kernel, which each process compiles or loads for itself."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def _kernel(self) -> Callable[..., tuple[int, int]]:
        name = f"{self.rules.__module__}.{self.rules.__name__}"
        return kernel(self.driver(self.rules), name, trusted=self.trusted)

    def chunk_rounds(self) -> int:
        """A few pilot rounds, always from the same seed, show what a round costs."""
        try:
            pilot = self._play(stream(0), _PILOT_ROUNDS, _PILOT_DRAWS, halt=lambda: True)
        except COMPILE_ERRORS as error:
            raise InputError(
                f"The rules cannot be compiled: {why_not_compiled(error)}. "
                "Keep to numbers, arrays, loops and plain functions."
            ) from None
        cost = pilot.draws * self.width // pilot.rounds + _DRAWS_A_ROUND_IS_WORTH
        return max(1, self.draws_a_chunk // (cost + len(self.cells) // 2)) * self.width

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        return self._play(source, rounds, self.draws_a_chunk, halt)

    def _play(self, source: np.random.SeedSequence, rounds: int, draws: int, halt: Halt) -> Tally:
        state = self.first_state(source)
        first_draw = int(state[self.counter])
        sheets = np.zeros(1, sheet_type(self.cells))
        places = np.array(places_on_sheet(self.cells), np.uint32)
        bins = np.zeros(len(places) * BINS, np.int32)
        spill = np.empty((2, SPILL_ROOM + len(places) * self.width), np.int64)
        table = self.lend_table()
        arguments = state, self.weights, table, sheets, self.room_for(sheets), places
        tally = Tally()
        while tally.rounds < rounds:
            played, spilled = self._kernel(*arguments, bins, spill, rounds - tally.rounds, draws)
            tally.rounds += played
            if spilled:
                self._add_spill(tally, *spill[:, :spilled])
            if halt():
                break
        filled = np.flatnonzero(bins != 0)
        for place, count in zip(filled.tolist(), bins[filled].tolist(), strict=True):
            tally.counts[self.cells[place // BINS]][place % BINS + LOWEST] += count
        self.check_left(table, sheets)
        if self.limits:
            for cell, counts in tally.counts.items():
                self.limits.check(cell, min(counts), max(counts))
        tally.draws = int(state[self.counter]) - first_draw
        return tally

    def lend_table(self) -> Any:
        """Checked rules get a copy of the settings, so that a change to them can be seen."""
        return self.table.copy() if self.limits and isinstance(self.table, np.void) else self.table

    def check_left(self, table: Any, sheets: Any) -> None:
        """Refuses rules whose rounds left something behind, for later rounds to find."""
        if self.limits:
            self.limits.check_cleared(sheets)
            if table is not self.table and table != self.table:
                raise self.limits.slip("change `table`. Copy the setting to a variable first")

    def _add_spill(self, tally: Tally, columns: Any, numbers: Any) -> None:
        for column in np.unique(columns).tolist():
            seen, counts = np.unique(numbers[columns == column], return_counts=True)
            tally.counts[self.cells[column]].update(
                dict(zip(seen.tolist(), counts.tolist(), strict=True))
            )


def scalar_job(setup: Setup) -> ScalarJob:
    game, weights = setup.game, weights_of(setup.loading)
    return ScalarJob(
        game.rules, table_for(setup), setup.cells, weights, game.trusted, limits_of(setup)
    )
