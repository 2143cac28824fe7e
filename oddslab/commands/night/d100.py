"""The evening in one roll of a d100. Money is in copper."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

FACES = range(1, 101)
MOST_ROWS = 12
_ROUNDING = 1e-12


class D100Row(NamedTuple):
    first: int
    last: int
    net: int


def faces_of(nets: ArrayLike, weights: ArrayLike, faces: range = FACES) -> dict[int, int]:
    """Each face stands for an equal share of the evenings, from worst to best, and shows its middle
    one. `weights` are the chances of these `nets`, or how often each came up."""
    order = np.argsort(nets, kind="stable")
    running = np.cumsum(np.asarray(weights, float)[order])
    middles = ((np.arange(len(faces)) + 0.5) / len(faces) - _ROUNDING) * running[-1]
    shown = np.asarray(nets)[order][np.searchsorted(running, middles)]
    return dict(zip(faces, shown.tolist(), strict=True))


def d100_table(faces: Mapping[int, int], most: int = MOST_ROWS) -> list[D100Row]:
    """Where the faces make too many rows, a band of them shows the one nearest to its mean."""
    if len(set(faces.values())) > most:
        faces = _banded(faces, most)
    runs = (list(run) for _, run in groupby(faces, faces.__getitem__))
    return [D100Row(run[0], run[-1], faces[run[0]]) for run in runs]


def _banded(faces: Mapping[int, int], most: int) -> dict[int, int]:
    """Joins neighbouring rows, those first whose joining moves the least money. The worst result
    keeps its own row, and no loss is joined to a profit, so that their chances stay true."""
    bands = [tuple(run) for _, run in groupby(faces, faces.__getitem__)]

    def typical(band: tuple[int, ...]) -> int:
        mean = sum(faces[face] for face in band) / len(band)
        return min((faces[face] for face in band), key=lambda net: abs(net - mean))

    @cache
    def moved(band: tuple[int, ...]) -> int:
        shown = typical(band)
        return sum(abs(faces[face] - shown) for face in band)

    def cost(place: int) -> int:
        lower, upper = bands[place : place + 2]
        return moved(lower + upper) - moved(lower) - moved(upper)

    while len(bands) > most:
        pairs = range(1, len(bands) - 1)
        place = min((p for p in pairs if faces[bands[p][0]] * faces[bands[p + 1][0]] > 0), key=cost)
        bands[place : place + 2] = [bands[place] + bands[place + 1]]
    return {face: typical(band) for band in bands for face in band}
