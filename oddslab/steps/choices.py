"""Best play as a lookup, which rules can follow without the list of states.

A position is the state as a step began, and then all that the step has seen. It is folded into one
number of 62 bits: two polynomial hashes side by side, each modulo a prime.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.exact.budget import NoExactAnswer
from oddslab.rolling.stack import Ints

_HIGH_PRIME, _LOW_PRIME = 2**31 - 1, 2**31 - 19
_HIGH_FACTOR, _LOW_FACTOR = 1_583_458_089, 1_132_489_760


class Choices(NamedTuple):
    keys: Ints
    """Of the positions, in rising order."""
    options: Ints


def key_of(position: Iterable[Any]) -> Any:
    """Given an array for each of a position's numbers, it gives the keys of many positions."""
    high = low = 1
    for number in position:
        high = (high * _HIGH_FACTOR + number % _HIGH_PRIME) % _HIGH_PRIME
        low = (low * _LOW_FACTOR + number % _LOW_PRIME) % _LOW_PRIME
    return high << 31 | low


def gathered(parts: Sequence[Choices]) -> Choices:
    """All in one, from parts in any order."""
    nothing = np.zeros(0, np.int64)
    keys = np.concatenate([nothing, *(part.keys for part in parts)])
    options = np.concatenate([nothing, *(part.options for part in parts)])
    order = keys.argsort()
    keys, options = keys[order], options[order]
    if ((keys[1:] == keys[:-1]) & (options[1:] != options[:-1])).any():
        raise NoExactAnswer("two of its positions happen to share a key. Reorder its state")
    return Choices(keys, options)


def option_in(choices: Choices, position: Any) -> int:
    key = key_of(position)
    place = np.searchsorted(choices.keys, key)
    if place == len(choices.keys) or choices.keys[place] != key:
        raise InputError(
            "A round came to a choice that was not met when the states were listed, so the step "
            "depends on more than its state, or means something else once compiled. "
            "Keep all that matters in `state`, and take all chance from `dice`."
        )
    return int(choices.options[place])
