"""What a vector kernel may use. It plays WIDTH rounds at once, one in each lane.

It is written like NumPy code on arrays of WIDTH numbers, and compiles to vector instructions.
Settings are ordinary numbers, the same in every lane. A number that differs between rounds is
`Lanes`. Every lane takes every step, so in place of an `if`, a `Mask` says which rounds the step
concerns. This kernel counts the throws that it takes to reach 20:

    def play_many(dice, table, sheet, rounds):
        total = 0
        while rounds.go_on():
            total = np.where(rounds.fresh(), 0, total) + dice.roll(0, 6)
            sheet.throws += 1
            rounds.end(total >= 20)

Lanes have + - * & | ^ << >>, comparisons, np.where, np.minimum and np.maximum. Masks have & | ^ ~,
np.any and np.all, and count as 0 or 1. `array[lanes]` and `array[seat, lanes, lanes]` look each
lane up in an array, which takes several times as long as the rest.

np.where needs at least one argument that is Lanes or a Mask already on the first pass of a loop,
because numba works out the types from that pass. Where it has none, start from `all_lanes(0)`.

A lane holds 16 bits, so a game's `fast` must turn down settings that could pass LANE_MAX. Sums stop
there instead of wrapping, and a counter that gets there stops the run. Products and shifts wrap.
"""

from typing import Any, Protocol

import numpy as np

from oddslab.rolling.stack import SCRATCH_SIZE

WIDTH = 32
"""Fixed, so that results do not depend on how wide the processor's vectors are."""
LANE_MAX = 2**15 - 1

Lanes = Any
Mask = Any


class LaneDice(Protocol):
    """Dice thrown in every lane at once, with exactly their true chances.

    The seat may differ from lane to lane. Only loaded dice read it, so under fair dice the work of
    finding it compiles to nothing.
    """

    def roll(self, seat: Lanes, sides: int) -> Lanes:
        """One die, of up to LANE_MAX sides."""

    def pair(self, seat: Lanes, sides: int) -> tuple[Lanes, Lanes]:
        """Two dice of up to 255 sides, for little more than the cost of one."""

    def triple(self, seat: Lanes, sides: int) -> tuple[Lanes, Lanes, Lanes]:
        """Three dice of up to 40 sides, likewise."""

    def throw(self, seat: Lanes, count: int, sides: int) -> Lanes:
        """Up to three dice of up to 31 sides, as the throw's place in `every_throw`."""

    def pick(self, choices: int) -> Lanes:
        """A choice at random, from 0 to `choices - 1`. It is no die, so it is never loaded."""

    def picks(self, choices: int, others: int) -> tuple[Lanes, Lanes]:
        """Two such choices, for little more than the cost of one. Their product is under 2^16."""

    def is_loaded(self, sides: int) -> bool:
        """Whether anyone's die of this size is."""


class Rounds(Protocol):
    """The rounds in the lanes. As soon as one ends, a fresh one takes its lane."""

    def go_on(self) -> bool:
        """Whether some round that is wanted has yet to end."""

    def fresh(self) -> Mask:
        """The lanes whose round begins now. Their part of the sheet is blank."""

    def end(self, over: Mask) -> None:
        """Takes these lanes' results from the sheet.

        That costs about as much as a few throws, so a kernel with short steps takes a spell of them
        first. Where whole rounds are short, or alike in length, it is quicker to wait for them all
        and say `end(True)`. A kernel that does so must always do so.
        """


def all_lanes(number: int) -> Lanes:
    return np.full(WIDTH, number, np.int16)


def lane_scratch(size: int) -> Any:
    """Like `scratch`, but each entry is `Lanes`."""
    if not 0 <= size <= SCRATCH_SIZE:
        raise ValueError(f"lane_scratch holds at most {SCRATCH_SIZE} entries")
    return np.zeros((size, WIDTH), np.int16)
