"""Loaded dice for vector lanes: a die with whole weights is a fair die with repeated faces.

The d6 with weights 1,1,1,1,1,3 is a fair d8 whose sides show 1, 2, 3, 4, 5, 6, 6 and 6. Looking a
face up is slow in lanes. So side n shows n, except for some runs of sides that all show one face:
here a single run, of sixes, from the seventh side on.
"""

from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from oddslab.rolling.loading import LoadedDie, Loading

MOST_WEIGHT = 32
"""The most that a die's weights may sum to, so that three dice can share 16 random bits."""
EVERYONE = -1
SEAT, SIDES, WEIGHT, RUNS, SPARE, FIRST_RUN = 0, 1, 2, 3, 4, 7
"""The columns of a die's row. SPARE has three: how many values of 16 bits are left over by one, two
and three such dice. Each run has two: how many sides come before it, and its face."""


def fits_lanes(loading: Loading) -> bool:
    return all(sum(die.whole_weights) <= MOST_WEIGHT for die in loading.dice)


def repeated_faces(loading: Loading) -> NDArray[np.int16] | None:
    """A row for each loaded die, of which a later one overrules an earlier. None for fair dice."""
    dice = sorted(loading.dice, key=lambda die: die.seat is not None)
    return np.array([_row(die) for die in dice], np.int16) if dice else None


def _row(die: LoadedDie) -> list[int]:
    weights = die.whole_weights
    plain = len(list(takewhile(bool, weights)))
    side, runs = plain, []
    for face, weight in enumerate(weights, 1):
        if repeats := weight - (face <= plain):
            runs += [side, face]
            side += repeats
    seat, blank = EVERYONE if die.seat is None else die.seat, [0] * (2 * MOST_WEIGHT - len(runs))
    spare = [2**16 % side**count for count in (1, 2, 3)]
    return [seat, len(weights), side, len(runs) // 2, *spare, *runs, *blank]
