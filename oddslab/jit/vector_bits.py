"""Random bits for every lane at once, 16 for each.

They are made a block at a time, by `rolling.generators`. That keeps the generators' state out of
the processor's few vector registers, which a game needs for itself.
"""

from typing import Any, NamedTuple

from numba.extending import register_jitable

from oddslab.jit.dice import inlined
from oddslab.jit.intrinsics import seldom
from oddslab.jit.options import CALLED
from oddslab.jit.vector_memory import rows_of
from oddslab.rolling.dice import EndlessRound
from oddslab.rolling.generators import BLOCK, BLOCK_WORDS, refill
from oddslab.rolling.vector import WIDTH

_ROW_WORDS = WIDTH // 4
_FIRST_ROW, _ROWS = BLOCK // _ROW_WORDS, BLOCK_WORDS // _ROW_WORDS

_refill = register_jitable(**CALLED)(refill)


class Bits(NamedTuple):
    bank: Any
    drawn: Any
    """One number: how many draws have been made."""
    limit: int
    """The number of draws at which a round is called endless."""


@inlined
def next_bits(bits: Bits) -> Any:
    row = bits.drawn[0] & _ROWS - 1
    if seldom(row == 0):
        if bits.drawn[0] >= bits.limit:
            raise EndlessRound
        _refill(bits.bank)
    bits.drawn[0] += 1
    return rows_of(bits.bank)[_FIRST_ROW + row]
