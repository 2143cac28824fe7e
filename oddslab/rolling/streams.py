"""Seeds, and the arrays that compiled dice are made from."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.rolling.dice import MAX_SEATS
from oddslab.rolling.loading import Loading

WEIGHT_BITS = 62

Words = NDArray[np.uint64]


class Weights(NamedTuple):
    """Loaded dice, as compiled code reads them.

    A die's thresholds are the running totals of its chances, times 2^WEIGHT_BITS. To throw it,
    draw that many random bits: the face is 1 plus the number of thresholds that the draw reaches.
    """

    start: NDArray[np.int64]
    """By seat and sides: where that die's thresholds begin, or -1 for a fair die."""
    thresholds: NDArray[np.int64]


def stream(seed: int, *key: int) -> np.random.SeedSequence:
    """An independent stream for each key under one seed."""
    return np.random.SeedSequence(seed, spawn_key=key)


def generator_state(source: np.random.SeedSequence) -> Words:
    """The four words that NumPy's SFC64 starts from."""
    return np.array(np.random.SFC64(source).state["state"]["state"], np.uint64)


def weights_of(loading: Loading) -> Weights | None:
    """None for fair dice, which compile to faster code."""
    if not loading:
        return None
    sizes = sorted({len(die.weights) for die in loading.dice})
    start = np.full((MAX_SEATS, sizes[-1] + 1), -1, np.int64)
    thresholds: list[int] = []
    for seat in range(MAX_SEATS):
        for sides in sizes:
            if chances := loading.chances(seat, sides):
                start[seat, sides] = len(thresholds)
                thresholds += [round(below * 2**WEIGHT_BITS) for below in accumulate(chances)]
    return Weights(start, np.array(thresholds, np.int64))
