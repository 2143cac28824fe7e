"""A `Job` that plays whole sessions, each of which counts as one round of the simulation.

It takes two steps in turn until enough sessions are done: the dealers fill the shoe with rounds,
and `settle` uses them up. A session starts only if the shoe holds enough for the longest possible
one, so no session ever has to pause half-way.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from oddslab.jit.dice import COUNTER
from oddslab.jit.kernels import kernel_of
from oddslab.model.job import Halt, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words, generator_state, stream
from oddslab.simulate.scalar import DRAWS_A_CHUNK
from oddslab.simulate.sessions.counting import blurred, count_numbers
from oddslab.simulate.sessions.dealer import Dealer

_NUMBERS_IN_A_SHOE = 2**16
_NUMBERS_IN_A_CHUNK = 2**19
_PILOT_SESSIONS, _PILOT_ROUNDS = 32, 4096


class Shoe(NamedTuple):
    """Rounds waiting to be used, in a row for each dealer."""

    numbers: Ints
    width: int
    """How many numbers make a round."""
    at: Ints
    """For each dealer, where its next unused round begins."""
    last: Ints
    """For each dealer, the last value of `at` from which a session may begin."""
    state: Words
    """The generator, for a session that throws dice of its own."""


Settle = Callable[[Shoe, Any, Ints, int], int]
"""`settle(shoe, terms, results, done)` fills `results[cell, session]` from session `done` on,
while the shoe lasts, and returns how many are then done. numba must be able to compile it."""


@dataclass(frozen=True, eq=False)
class SessionJob:
    dealers: tuple[Dealer, ...]
    settle: Settle
    terms: Any
    """Whatever `settle` needs besides the rounds, such as the stake."""
    cells: tuple[Cell, ...]
    longest: int
    """The most rounds that one session can use."""
    coarse: frozenset[Cell] = frozenset()
    """Cells that take so many values that they are rounded first, by `counting.blurred`."""
    anchors: tuple[int, ...] = ()
    """Values that this rounding must not cross."""

    def chunk_rounds(self) -> int:
        sessions = min(max(_PILOT_ROUNDS // self.longest, 1), _PILOT_SESSIONS)
        pilot = self.play(stream(0), sessions)
        cost = pilot.draws // sessions + len(self.cells)
        return max(1, min(DRAWS_A_CHUNK // cost, _NUMBERS_IN_A_CHUNK // len(self.cells)))

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        width, dealers = len(self.dealers[0].kept), len(self.dealers)
        capacity = self.longest + max(self.longest, _NUMBERS_IN_A_SHOE // width)
        room = capacity * width + self.dealers[0].spare
        state = generator_state(source)
        first_draw = int(state[COUNTER])
        at, ends = np.zeros((2, dealers), np.int64)
        shoe = Shoe(np.empty((dealers, room), np.int64), width, at, ends.copy(), state)
        results = np.zeros((len(self.cells), rounds), np.int64)
        done = dealt = 0
        while done < rounds:
            # Most sessions use far fewer rounds than they might, and any left at the end are
            # wasted. So deal for the mean length so far, and for one session of the longest.
            usual = -(-(dealt - int((ends - at).sum()) // width) // done) if done else 1
            wanted = min(capacity, self.longest + (rounds - done - 1) * usual) * width
            for row, dealer in enumerate(self.dealers):
                numbers, held = shoe.numbers[row], int(ends[row] - at[row])
                # Unused rounds move to the front, and new ones follow them.
                numbers[:held] = numbers[at[row] : ends[row]]
                while held < wanted:
                    if halt():
                        return Tally()
                    played = dealer.deal(state, numbers[held:], (wanted - held) // width)
                    dealt += played
                    held += played * width
                at[row], ends[row], shoe.last[row] = 0, held, held - self.longest * width
            done = kernel_of(self.settle)(shoe, self.terms, results, done)
        # The work reported leaves out the rounds that were dealt but never used.
        used = dealt - int((ends - at).sum()) // width
        tally = Tally(rounds, draws=(int(state[COUNTER]) - first_draw + dealt) * used // dealt)
        for cell, numbers in zip(self.cells, results, strict=True):
            kept = blurred(numbers, self.anchors, state) if cell in self.coarse else numbers
            tally.counts[cell].update(count_numbers(kept))
        return tally
