"""Random bytes in bulk, for vector lanes and for games of a single throw.

A bank holds many SFC64 generators side by side, and `refill` steps them all in a loop that the
compiler turns into vector instructions. Their number is fixed, so results do not depend on how
wide the processor's vectors are.
"""

from typing import Any

import numpy as np

from oddslab.rolling.streams import Words

GENERATORS = 64
BLOCK_WORDS = 8 * GENERATORS

_A, _B, _C, _COUNTER = (part * GENERATORS for part in range(4))
BLOCK = 4 * GENERATORS


def generator_bank(source: np.random.SeedSequence) -> tuple[Words, Words]:
    """The bank, and a view of its last part: the block of words that `refill` fills."""
    bank = aligned_zeros(BLOCK + BLOCK_WORDS, np.uint64)
    bank[:_COUNTER] = np.random.SFC64(source).random_raw(3 * GENERATORS)
    bank[_COUNTER:BLOCK] = 1
    return bank, bank[BLOCK:]


def aligned_zeros(size: int, kind: Any) -> Any:
    """Zeros that start on a 64-byte cache line, since a vector across two lines loads slowly."""
    room = np.zeros(size * np.dtype(kind).itemsize + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + len(room) - 64].view(kind)


def refill(bank: Words) -> None:
    """Fills the block with fresh words.

    States and block share one array, at fixed places, so that the compiler can see that they do
    not overlap. Otherwise it would not use vector instructions.
    """
    for lane in range(GENERATORS):
        a, b, c, counter = bank[_A + lane], bank[_B + lane], bank[_C + lane], bank[_COUNTER + lane]
        for step in range(BLOCK_WORDS // GENERATORS):
            word = a + b + counter
            counter += np.uint64(1)
            a = b ^ (b >> np.uint64(11))
            b = c + (c << np.uint64(3))
            c = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
            bank[BLOCK + step * GENERATORS + lane] = word
        bank[_A + lane], bank[_B + lane], bank[_C + lane], bank[_COUNTER + lane] = a, b, c, counter
