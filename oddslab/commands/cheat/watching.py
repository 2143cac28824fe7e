"""How long a watchful player needs to catch a loaded die.

The watcher counts how often the die shows one of its favoured faces, and after n throws cries
foul if the count is one that a fair die reaches at most FALSE_ALARM of the time. The count is
binomial, so every chance here is exact. Power is not monotone in n, since counts are whole; but a
test that may toss a coin on the borderline count is monotone, and at least as strong. Bisecting on
that one finds where to begin looking.
"""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from oddslab.base.background import load
from oddslab.rolling.loading import LoadedDie

FALSE_ALARM = 0.05
SURENESS = (0.5, 0.9, 0.99)
MAX_WATCHED = 10**8
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Watch:
    """Cry foul if `faces` come up `threshold` times or more in `throws` throws of the die."""

    faces: tuple[int, ...]
    throws: int
    threshold: int
    false_alarm: float
    catches: float


def is_fair(die: LoadedDie) -> bool:
    return len(set(die.weights)) == 1


def shortest_watch(die: LoadedDie, sureness: float) -> Watch | None:
    """The fewest throws that catch the die so often; None if MAX_WATCHED would not do."""
    if is_fair(die):
        return None
    faces = _telling_faces(die)
    fair, loaded = _chances(die, faces)

    def could_do(throws: int) -> bool:
        return bool(_tests(throws, fair, loaded)[3] >= sureness - _ROUNDING)

    first, span = bisect_left(range(1, MAX_WATCHED + 1), True, key=could_do) + 1, 64
    while first <= MAX_WATCHED:
        lengths = np.arange(first, first + span)
        thresholds, alarms, catches, _ = _tests(lengths, fair, loaded)
        for at in np.flatnonzero(catches >= sureness - _ROUNDING)[:1]:
            chances = float(alarms[at]), float(catches[at])
            return Watch(faces, int(lengths[at]), int(thresholds[at]), *chances)
        first, span = first + span, 2 * span
    return None


def _chances(die: LoadedDie, faces: tuple[int, ...]) -> tuple[float, float]:
    """Of showing one of these faces, for a fair die and for this one."""
    weight = sum((die.weights[face - 1] for face in faces), Fraction(0))
    return len(faces) / len(die.weights), float(weight / sum(die.weights))


def _telling_faces(die: LoadedDie) -> tuple[int, ...]:
    """Of the sets "this weight or more", the one that the normal approximation finds quickest."""
    total, sides = float(sum(die.weights)), len(die.weights)
    heaviest = sorted(die.weights, reverse=True)
    running = np.cumsum([float(weight) / total for weight in heaviest])
    strict, sure = map(NormalDist().inv_cdf, (1 - FALSE_ALARM, SURENESS[1]))

    def speed(count: int) -> float:
        fair, loaded = count / sides, min(float(running[count - 1]), 1)
        noise = strict * sqrt(fair * (1 - fair)) + sure * sqrt(loaded * (1 - loaded))
        return (loaded - fair) / noise

    count = max((n for n in range(1, sides) if heaviest[n] < heaviest[n - 1]), key=speed)
    return tuple(face for face, weight in enumerate(die.weights, 1) if weight > heaviest[count])


def _tests(throws: Any, fair: float, loaded: float) -> tuple[Any, Any, Any, Any]:
    """The threshold, its false alarms, its catches, and the catches with a coin toss allowed."""
    binom = load("scipy.stats").binom
    borderline = binom.isf(FALSE_ALARM + _ROUNDING, throws, fair)
    alarms, catches = (binom.sf(borderline, throws, chance) for chance in (fair, loaded))
    toss = (FALSE_ALARM - alarms) / binom.pmf(borderline, throws, fair)
    return borderline + 1, alarms, catches, catches + toss * binom.pmf(borderline, throws, loaded)
