"""What a vector kernel may use. It plays WIDTH rounds at once, one in each lane.

It is written like NumPy code on arrays of WIDTH numbers, and compiles to vector instructions. Seats
and settings are ordinary numbers, the same in every lane. A number that differs between rounds is
`Lanes`. Every lane takes every step, so in place of an `if`, a `Mask` says which rounds the step
concerns:

    total, throwing = 0, True
    while np.any(throwing):
        face = dice.roll(6)
        total += np.where(throwing, face, 0)
        throwing &= total < 20

Lanes have + - * & | ^ << >>, comparisons, np.where, np.minimum and np.maximum. Masks have & | ^ ~,
np.any and np.all, and count as 0 or 1. `array[lanes]` looks each lane up in an array of whole
numbers, which takes several times as long as the rest.

np.where needs at least one argument that is Lanes or a Mask already on the first pass of a loop,
because numba works out the types from that pass. Above, `face` is that argument, since `throwing`
starts as a plain True.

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
    """Fair dice, thrown in every lane at once. They are exactly uniform, by rejection."""

    def roll(self, sides: int) -> Lanes:
        """One die, of up to LANE_MAX sides."""

    def pair(self, sides: int) -> tuple[Lanes, Lanes]:
        """Two dice of up to 255 sides, for little more than the cost of one."""


def lane_scratch(size: int) -> Any:
    """Like `scratch`, but each entry is `Lanes`."""
    if not 0 <= size <= SCRATCH_SIZE:
        raise ValueError(f"lane_scratch holds at most {SCRATCH_SIZE} entries")
    return np.zeros((size, WIDTH), np.int16)
