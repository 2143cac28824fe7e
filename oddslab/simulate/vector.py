"""The fast way to simulate a game with turns: its vector kernel plays WIDTH rounds at once.

Each round has a lane of its own (see `rolling.vector`), so each cell of the sheet is a row of WIDTH
numbers. They are tallied into the same bins as in `simulate.scalar`, by the quickest of three ways
that suits the row.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oddslab.base.errors import CannotFinish
from oddslab.jit.vector_dice import (
    STEPS,
    begin_rounds,
    below_unsigned,
    lane_state,
    load_dice,
    save_dice,
)
from oddslab.jit.vector_memory import open_sheet
from oddslab.jit.vectors import lanes_in
from oddslab.model.game import Rules
from oddslab.rolling.generators import aligned_zeros
from oddslab.rolling.vector import LANE_MAX, WIDTH
from oddslab.simulate.scalar import BINS, LOWEST, SPILL_ROOM, ScalarJob

_FEW = 6
"""A counter whose lanes are all under this is tallied without visiting each."""
_TOO_LONG = "A round ran longer than the vector kernel can count. Run it with smaller settings."


def _driver(rules: Rules) -> Callable[..., tuple[int, int]]:
    def play_rounds(
        saved: Any,
        weights: Any,
        table: Any,
        sheets: Any,
        shorts: Any,
        places: Any,
        bins: Any,
        spill: Any,
        rounds: int,
        draws: int,
    ) -> tuple[int, int]:
        """As in `simulate.scalar`, but the sheet's memory is `shorts`, which holds 16-bit rows.

        Every lane plays to its end, even if fewer rounds are wanted. Keeping those that end first
        would favour short rounds.
        """
        dice = load_dice(saved)
        sheet, rows = open_sheet(sheets, shorts)
        pause_at = begin_rounds(dice) + draws
        played = spilled = 0
        while played < rounds and begin_rounds(dice) < pause_at and spilled < SPILL_ROOM:
            rules(dice, table, sheet)
            wanted = min(WIDTH, rounds - played)
            played += wanted
            for column in range(len(places)):
                row, zero = np.int64(places[column]), column * BINS - LOWEST
                numbers = rows[row]
                if wanted == WIDTH and np.all(below_unsigned(numbers, _FEW)):
                    # All are small: count the lanes that hold each value.
                    for few in range(_FEW):
                        bins[np.uint64(zero + few)] += lanes_in(numbers == few)
                elif np.all(below_unsigned(numbers - LOWEST, BINS)):
                    # All have bins: visit each lane.
                    for lane in range(wanted):
                        bins[np.uint64(zero + shorts[np.uint64(row * WIDTH + lane)])] += 1
                elif np.any((numbers >= LANE_MAX) | (numbers <= -LANE_MAX)):
                    raise CannotFinish(_TOO_LONG)
                else:
                    # Some have no bin: spill the whole row.
                    for lane in range(wanted):
                        spill[0, spilled] = column
                        spill[1, spilled] = shorts[row * WIDTH + lane]
                        spilled += 1
                rows[row] = 0
        save_dice(dice, saved)
        return played, spilled

    return play_rounds


class VectorJob(ScalarJob):
    """Here `rules` is a game's vector kernel, and a draw is one step of all the generators."""

    width = WIDTH
    counter = STEPS
    draws_a_chunk = 2**22
    driver = staticmethod(_driver)
    first_state = staticmethod(lane_state)

    def room_for(self, sheets: Any) -> Any:
        return aligned_zeros(sheets.nbytes // 8 * WIDTH, np.int16)
