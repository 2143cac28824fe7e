"""Rounds of a game, played by its own rules and kept in order.

An ordinary job keeps only a tally, which forgets the order of the rounds. A dealer writes out each
round instead, as a few numbers: one column for each cell that the session needs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from oddslab.jit.compiling import COMPILE_ERRORS, kernel
from oddslab.jit.dice import COUNTER, A, B, C, begin_round, copy_state, make_dice, next_word
from oddslab.jit.intrinsics import eight_words, multiply_wide
from oddslab.jit.kernels import kernel_of
from oddslab.model.game import Rules, Setup
from oddslab.model.metrics import Cell
from oddslab.model.sheet import Limits, places_on_sheet, sheet_type
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.one_throw import OneThrowJob
from oddslab.simulate.scalar import DRAWS_A_CHUNK, ScalarJob, scalar_job
from oddslab.simulate.sessions.reading import Reading
from oddslab.simulate.simulation import job_for
from oddslab.simulate.vector import VectorJob

_MOST_DEALT_AT_ONCE = 2**16


def _dealing(rules: Rules) -> Callable[..., int]:
    def deal(
        saved: Any,
        weights: Any,
        table: Any,
        sheets: Any,
        row: Any,
        places: Any,
        dealt: Any,
        width: int,
        rounds: int,
        seeds: Any,
    ) -> int:
        """Plays rounds into `dealt`, and returns how many. See `simulate.scalar` for the rest.

        Every cell must be cleared after a round, but only the first `width` are wanted. To save a
        test, all are copied out, and the next round overwrites those that were not wanted.
        If there are `seeds`, each round starts the generator afresh from its own.
        """
        state = eight_words()
        copy_state(saved, state)
        dice = make_dice(state, weights)
        sheet = sheets[0]
        pause_at = state[COUNTER] + np.uint64(DRAWS_A_CHUNK)
        played, first = 0, places[0]
        while played < rounds and state[COUNTER] < pause_at:
            if seeds is not None:
                pause_at -= state[COUNTER]
                state[A], state[B], state[C] = seeds[played, 0], seeds[played, 1], seeds[played, 2]
                state[COUNTER] = 0
            begin_round(state)
            rules(dice, table, sheet)
            dealt[np.uint64(played * width)], row[first] = row[first], 0
            for column in range(1, len(places)):
                place = places[np.uint64(column)]
                dealt[np.uint64(played * width + column)], row[place] = row[place], 0
            played += 1
        copy_state(state, saved)
        return played

    return deal


class Dealer(Protocol):
    @property
    def kept(self) -> tuple[Cell, ...]:
        """A round's columns. No cell may be there twice."""

    @property
    def spare(self) -> int:
        """How many places `room` needs beyond those of the rounds."""

    def deal(self, state: Words, room: Ints, rounds: int) -> int:
        """Plays up to `rounds` into `room`, and returns how many. They are fewer if they took
        long, so that the caller can be stopped."""


@dataclass(frozen=True, eq=False)
class RulesDealer:
    game: ScalarJob
    kept: tuple[Cell, ...]
    readings: tuple[Reading, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesDealer, (self.game, self.kept, self.readings)

    @property
    def spare(self) -> int:
        return len(self.game.cells)

    @cached_property
    def _kernel(self) -> Callable[..., int]:
        rules = self.game.rules
        name = f"{rules.__module__}.{rules.__name__}.deal"
        return kernel(_dealing(rules), name, trusted=self.game.trusted)

    @cached_property
    def _layout(self) -> tuple[np.dtype[Any], Any]:
        cells = self.game.cells
        place_of = dict(zip(cells, places_on_sheet(cells), strict=True))
        places = [place_of[cell] for cell in dict.fromkeys(self.kept + cells)]
        return sheet_type(cells), np.array(places, np.uint32)

    def deal(self, state: Words, room: Ints, rounds: int, seeds: Words | None = None) -> int:
        (layout, places), game, width = self._layout, self.game, len(self.kept)
        sheets, table = np.zeros(1, layout), game.lend_table()
        arguments = state, game.weights, table, sheets, sheets.view(np.int64), places
        try:
            if game.limits and game.limits.ranges:
                played = self._deal_within(game.limits, arguments, room, rounds, seeds)
            else:
                played = self._kernel(*arguments, room, width, rounds, seeds)
        except COMPILE_ERRORS:
            # The plain job fails on the same rules, and says why in the user's terms.
            game.chunk_rounds()
            raise
        game.check_left(table, sheets)
        for reading in self.readings:
            reading.apply(room[: played * width].reshape(played, width))
        return played

    def _deal_within(
        self, limits: Limits, arguments: Any, room: Ints, rounds: int, seeds: Words | None
    ) -> int:
        """Deals every cell, so that those which are not kept are checked too."""
        cells, width = list(dict.fromkeys(self.kept + self.game.cells)), len(self.kept)
        dealt = np.empty((rounds, len(cells)), np.int64)
        played = self._kernel(*arguments, dealt.ravel(), len(cells), rounds, seeds)
        for cell, numbers in zip(cells, dealt[:played].T, strict=True):
            if cell in limits.ranges:
                limits.check(cell, int(numbers.min()), int(numbers.max()))
        room[: played * width].reshape(played, width)[:] = dealt[:played, :width]
        return played


def _deal_throws(saved: Any, by_throw: Any, dealt: Any, rounds: int) -> None:
    """Each random word makes two throws. If `rounds` is odd, the extra one is never read."""
    state = eight_words()
    copy_state(saved, state)
    begin_round(state)
    for pair in range((rounds + 1) // 2):
        first, rest = multiply_wide(next_word(state), len(by_throw))
        second = multiply_wide(rest, len(by_throw))[0]
        dealt[np.uint64(2 * pair)] = by_throw[np.uint64(first)]
        dealt[np.uint64(2 * pair + 1)] = by_throw[np.uint64(second)]
    copy_state(state, saved)


@dataclass(frozen=True, eq=False)
class OneThrowDealer:
    """A faster dealer of one column, for a game whose round is a single throw."""

    kept: tuple[Cell, ...]
    by_throw: Ints
    """What each of the equally likely throws leaves in that column."""
    spare: int = 1

    def deal(self, state: Words, room: Ints, rounds: int) -> int:
        played = min(rounds, DRAWS_A_CHUNK)
        kernel_of(_deal_throws)(state, self.by_throw, room, played)
        return played


@dataclass(frozen=True, eq=False)
class JobDealer:
    """For a job that has a `deal` of its own, whose first columns are those that are kept."""

    job: Any
    kept: tuple[Cell, ...]
    readings: tuple[Reading, ...]
    spare: int = 0

    def deal(self, state: Words, room: Ints, rounds: int) -> int:
        source = np.random.SeedSequence(kernel_of(_two_words)(state))
        dealt, draws = self.job.deal(source, min(rounds, _MOST_DEALT_AT_ONCE))
        # The generator's counter is how a session's job measures the work done.
        state[COUNTER] += np.uint64(draws)
        kept = room[: len(dealt) * len(self.kept)].reshape(len(dealt), -1)
        unread = set(columns := range(len(self.kept)))
        for reading in self.readings:
            reading.apply(dealt, kept)
            unread -= set(columns[reading.columns])
        for column in unread:
            kept[:, column] = dealt[:, column]
        return len(dealt)


def _two_words(state: Any) -> tuple[int, int]:
    own = eight_words()
    copy_state(state, own)
    begin_round(own)
    words = next_word(own), next_word(own)
    copy_state(own, state)
    return words


def dealer_for(setup: Setup, kept: Sequence[Cell], readings: Sequence[Reading] = ()) -> Dealer:
    cells, dealing = tuple(kept), setup.game.dealing
    is_plain = len(kept) == 1 and not readings
    job = dealing(setup, cells) if dealing else job_for(setup)
    if is_plain and isinstance(job, OneThrowJob) and job.by_way is not None:
        column = np.array(job.outcomes, np.int64)[:, job.cells.index(kept[0])]
        return OneThrowDealer(cells, column[job.by_way])
    if isinstance(job, VectorJob):
        job = replace(job, cells=tuple(dict.fromkeys(cells + job.cells)))
    if dealing or isinstance(job, VectorJob):
        return JobDealer(job, cells, tuple(readings))
    return RulesDealer(scalar_job(setup), cells, tuple(readings))
