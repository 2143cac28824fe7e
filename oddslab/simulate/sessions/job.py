"""A `Job` that plays whole sessions, each of which counts as one round of the simulation.

It takes two steps in turn until enough sessions are done: the dealers fill the shoe with rounds,
and `settle` uses them up. A session starts only if the shoe holds enough for the longest possible
one, so no session has to pause half-way, unless it is dealt on demand.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from oddslab.jit.dice import COUNTER
from oddslab.jit.kernels import kernel_of
from oddslab.model.job import Halt, Job, never
from oddslab.model.metrics import Cell
from oddslab.model.tally import Tally
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words, generator_state, stream
from oddslab.simulate.scalar import DRAWS_A_CHUNK
from oddslab.simulate.sessions.counting import blurred, count_numbers
from oddslab.simulate.sessions.dealer import Dealer

_NUMBERS_IN_A_ROW, _NUMBERS_IN_A_SHOE = 2**18, 2**22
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
    asked: Ints
    """One number: the dealer whose rounds ran out, in a sitting that is dealt `on_demand`."""


Settle = Callable[[Shoe, Any, Ints, int], int]
"""`settle(shoe, terms, results, done)` fills `results[cell, session]` from session `done` on,
while the shoe lasts, and returns how many are then done. numba must be able to compile it."""


@dataclass(frozen=True, eq=False)
class Sitting:
    """The dealers of one table, and the kernel that uses their rounds."""

    dealers: Sequence[Dealer]
    settle: Settle
    terms: Any
    """Whatever `settle` needs besides the rounds, such as the stake."""
    longest: int
    """The most rounds that one session can use; or, on demand, the fewest worth dealing."""
    on_demand: bool = False
    """True if the dealers are too many to keep them all dealing. `settle` then pauses at any play,
    and names in `Shoe.asked` the one that it needs."""

    def play(self, state: Words, results: Ints, halt: Halt) -> int | None:
        """Settles a session in each column of `results`. Returns its work, or None if halted."""
        width, dealers, sessions = len(self.dealers[0].kept), len(self.dealers), results.shape[1]
        in_a_row = min(_NUMBERS_IN_A_ROW, _NUMBERS_IN_A_SHOE // dealers)
        capacity = self.longest + max(self.longest, in_a_row // width)
        room = capacity * width + self.dealers[0].spare
        first_draw = int(state[COUNTER])
        at, ends, dealt = np.zeros((3, dealers), np.int64)
        numbers, asked = np.empty((dealers, room), np.int64), np.zeros(1, np.int64)
        shoe = Shoe(numbers, width, at, np.full(dealers, -1, np.int64), state, asked)

        def used(rows: Sequence[int]) -> int:
            return sum(int(dealt[row] - (ends[row] - at[row]) // width) for row in rows)

        done = 0
        while done < sessions:
            rows = asked.tolist() if self.on_demand else range(dealers)
            # Most sessions use far fewer rounds than they might, and any left at the end are
            # wasted. So deal for the mean length so far, and for one session of the longest.
            usual = used(rows) / done if done else int(not self.on_demand)
            ahead = (sessions - done - 1) * (usual if self.on_demand else ceil(usual))
            wanted = min(capacity, self.longest + int(ahead)) * width
            for row in rows:
                own, held = numbers[row], int(ends[row] - at[row])
                # Unused rounds move to the front, and new ones follow them.
                own[:held] = own[at[row] : ends[row]]
                while held < wanted:
                    if halt():
                        return None
                    played = self.dealers[row].deal(state, own[held:], (wanted - held) // width)
                    dealt[row] += played
                    held += played * width
                    if held >= self.longest * width:
                        # Setting a dealer going again for the last few would cost too much.
                        break
                kept_back = 1 if self.on_demand else self.longest
                at[row], ends[row], shoe.last[row] = 0, held, held - kept_back * width
            done = kernel_of(self.settle)(shoe, self.terms, results, done)
        # The work reported leaves out the rounds that were dealt but never used.
        every = int(dealt.sum())
        unused = int((ends - at).sum()) // width
        return (int(state[COUNTER]) - first_draw + every) * (every - unused) // every


def sessions_in_a_chunk(job: Job, longest: int, numbers: int) -> int:
    """For sessions of up to `longest` rounds, of which each leaves so many `numbers`."""
    sessions = min(max(_PILOT_ROUNDS // longest, 1), _PILOT_SESSIONS)
    cost = job.play(stream(0), sessions).draws // sessions + numbers
    return max(1, min(DRAWS_A_CHUNK // cost, _NUMBERS_IN_A_CHUNK // numbers))


@dataclass(frozen=True, eq=False)
class SessionJob:
    sitting: Sitting
    cells: tuple[Cell, ...]
    coarse: frozenset[Cell] = frozenset()
    """Cells that take so many values that they are rounded first, by `counting.blurred`."""
    anchors: tuple[int, ...] = ()
    """Values that this rounding must not cross."""

    def chunk_rounds(self) -> int:
        return sessions_in_a_chunk(self, self.sitting.longest, len(self.cells))

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        state, results = generator_state(source), np.zeros((len(self.cells), rounds), np.int64)
        if (draws := self.sitting.play(state, results, halt)) is None:
            return Tally()
        tally = Tally(rounds, draws=draws)
        for cell, numbers in zip(self.cells, results, strict=True):
            kept = blurred(numbers, self.anchors, state) if cell in self.coarse else numbers
            tally.counts[cell].update(count_numbers(kept))
        return tally
