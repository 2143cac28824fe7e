"""Best play as a lookup, which rules can follow without the list of states.

A position is the state as a step began, and then all that the step has seen. It is folded into one
number of 62 bits: two hashes side by side, each modulo a prime.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.exact.budget import NoExactAnswer
from oddslab.rolling.stack import Ints

_BITS = 62
_HIGH_PRIME, _LOW_PRIME = 2**31 - 1, 2**31 - 19
_HIGH_FACTOR, _LOW_FACTOR = 1_583_458_089, 1_132_489_760


class Choices(NamedTuple):
    keys: Ints
    """Of the positions, in rising order, and last one that is larger than any."""
    options: Ints
    starts: Ints
    """Keys are evenly spread. By `key >> shift`, this says where to start looking."""
    shift: int


def key_of(position: Iterable[Any]) -> Any:
    """Given an array for each of a position's numbers, it gives the keys of many positions."""
    high, low = _LOW_FACTOR, _HIGH_FACTOR
    for number in position:
        high = (high * _HIGH_FACTOR ^ number) % _HIGH_PRIME
        low = (low * _LOW_FACTOR ^ number) % _LOW_PRIME
    return high << 31 | low


def gathered(parts: Sequence[tuple[Ints, Ints]]) -> Choices:
    """From keys and their options, in any order."""
    keys = np.concatenate([*(keys for keys, _ in parts), [2**_BITS]])
    options = np.concatenate([*(options for _, options in parts), [0]])
    order = keys.argsort()
    keys, options = keys[order], options[order]
    if ((keys[1:] == keys[:-1]) & (options[1:] != options[:-1])).any():
        raise NoExactAnswer("two of its positions happen to share a key. Reorder its state")
    shift = _BITS - len(keys).bit_length()
    return Choices(
        keys, options, keys.searchsorted(np.arange(2 ** (_BITS - shift)) << shift), shift
    )


def option_in(choices: Choices, position: Any) -> int:
    key = key_of(position)
    place = choices.starts[key >> choices.shift]
    while choices.keys[place] < key:
        place += 1
    if choices.keys[place] != key:
        raise InputError(
            "A round came to a choice that was not met when the states were listed, so the step "
            "depends on more than its state, or means something else once compiled. "
            "Keep all that matters in `state`, and take all chance from `dice`."
        )
    return int(choices.options[place])
