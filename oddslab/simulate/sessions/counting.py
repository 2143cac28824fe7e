"""Counting how often each number came up, in bounded memory.

A figure such as a purse can take millions of values, which is too many to count one by one. Such
figures are first `blurred`, which rounds them at random and leaves their mean as it was.
"""

from typing import Any

import numpy as np

from oddslab.jit.dice import begin_round, copy_state, next_word
from oddslab.jit.intrinsics import eight_words, multiply_wide, seldom
from oddslab.jit.kernels import kernel_of
from oddslab.rolling.stack import Ints
from oddslab.rolling.streams import Words
from oddslab.simulate.sessions.sizes import DIGITS_KEPT

_SLOT_BITS = 13
_SLOTS = 2**_SLOT_BITS
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
"""2^64 over the golden ratio. Multiplying by it sends neighbouring numbers to distant slots."""
_EMPTY = -(2**63)
_FIRST_TOO_LONG = 10**DIGITS_KEPT


def _count(numbers: Any, keys: Any, counts: Any) -> bool:
    """Counts into the hash map `keys`, `counts`. Returns False if it gets half full."""
    different = 0
    for place in range(len(numbers)):
        number = numbers[place]
        slot = np.uint64(number) * _SCATTER >> np.uint64(64 - _SLOT_BITS)
        while seldom(keys[slot] != number):
            if keys[slot] != _EMPTY:
                slot = (slot + np.uint64(1)) & np.uint64(_SLOTS - 1)
            elif different == _SLOTS // 2:
                return False
            else:
                keys[slot] = number
                different += 1
        counts[slot] += 1
    return True


def _blur(numbers: Any, anchors: Any, saved: Any) -> None:
    state = eight_words()
    copy_state(saved, state)
    begin_round(state)
    for place in range(len(numbers)):
        number, step = numbers[place], 1
        while abs(number) >= step * _FIRST_TOO_LONG:
            step *= 10
        below = number // step * step
        above = below + step
        for anchor in anchors:
            below = anchor if below < anchor <= number else below
            above = anchor if number < anchor < above else above
        chosen = multiply_wide(next_word(state), above - below)[0]
        numbers[place] = above if chosen < number - below else below
    copy_state(state, saved)


def count_numbers(numbers: Ints) -> dict[int, int]:
    keys, counts = np.full(_SLOTS, _EMPTY, np.int64), np.zeros(_SLOTS, np.int64)
    if not kernel_of(_count)(numbers, keys, counts):
        keys, counts = np.unique(numbers, return_counts=True)
    seen = np.flatnonzero(counts != 0)
    return dict(zip(keys[seen].tolist(), counts[seen].tolist(), strict=True))


def blurred(numbers: Ints, anchors: tuple[int, ...], state: Words) -> Ints:
    """Rounds each number, in place, to DIGITS_KEPT significant digits.

    It goes up or down at random, with the chances that leave its mean where it was. It may stop
    at an anchor but never crosses one, so a small loss cannot turn into a gain, say.
    """
    kernel_of(_blur)(numbers, np.array(anchors, np.int64), state)
    return numbers
