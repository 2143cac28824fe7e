"""Ways to say which dice to keep, and the facts of the dice that a crib may go by.

The dice are by position and die, highest first.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from oddslab.cribs.columns import Column, column_of
from oddslab.rolling.stack import Ints

STAND = "stand"
_MOST_FACES = 20


def rethrow_in_words(mask: int, *dice: int) -> str:
    thrown = [str(die) for place, die in enumerate(dice) if mask >> place & 1]
    return f"rethrow {' '.join(thrown)}" if thrown else STAND


def facts_of(dice: Ints) -> list[Column]:
    return [
        column_of("alike", _matches(dice).max(axis=1), note="the most dice that show one face"),
        column_of("distinct", _is_last(dice).sum(axis=1), note="how many different faces show"),
        column_of("straight", _runs(dice).max(axis=1), note="the length of the longest run"),
        column_of("the dice's total", dice.sum(axis=1)),
        column_of("the highest die", dice[:, 0]),
        column_of("the lowest die", dice[:, -1]),
    ]


def ways_to_keep(dice: Ints) -> Iterator[tuple[str, Ints]]:
    """Each in words, with the rethrow that it comes to in each position. The plainest are first."""
    for words, kept in _ways(dice):
        yield words, ~kept @ (1 << np.arange(dice.shape[1]))


def _ways(dice: Ints) -> Iterator[tuple[str, Any]]:
    """Of equal dice the last are kept, since the machine offers to rethrow only the first."""
    faces = np.unique(dice).tolist()
    faces = faces[:: -(-len(faces) // _MOST_FACES)]
    matches, is_last, runs = _matches(dice), _is_last(dice), _runs(dice)
    rows = np.arange(len(dice))
    yield STAND, np.ones(dice.shape, bool)
    yield "rethrow all the dice", np.zeros(dice.shape, bool)
    for face in faces[1:]:
        words = f"the {face}s" if face == dice.max() else f"the dice that show {face} or more"
        yield f"keep {words}", dice >= face
    for face in faces[:-1]:
        words = f"the {face}s" if face == faces[0] else f"the dice that show {face} or less"
        yield f"keep {words}", dice <= face
    for face in faces[1:-1]:
        yield f"keep the {face}s", dice == face
    commonest = dice[rows, matches.argmax(axis=1), None]
    yield "keep the largest set of dice alike (the highest, if sets tie)", dice == commonest
    yield "keep every die that matches another", matches > 1
    yield "keep one die of each face", is_last
    top, length = dice[rows, runs.argmax(axis=1), None], runs.max(axis=1)[:, None]
    in_run = is_last & (dice <= top) & (dice > top - length)
    yield "keep the longest run (the highest, if runs tie)", in_run
    for low in faces[:3]:
        for high in faces[-3:]:
            if low < high:
                words = f"keep one die of each face from {low} to {high}"
                yield words, is_last & (low <= dice) & (dice <= high)
    beside_top = (dice == faces[0]) & (dice[:, :1] == faces[-1])
    words = f"keep one die of each face, but no {faces[0]} beside a {faces[-1]}"
    yield words, is_last & ~beside_top
    yield "keep the highest die", is_last & (dice == dice[:, :1])
    lowest = dice == dice[:, -1:]
    yield "rethrow the lowest die", ~(lowest & (lowest.cumsum(axis=1) == 1))


def _matches(dice: Ints) -> Any:
    """For each die, how many show its face."""
    return (dice[:, :, None] == dice[:, None, :]).sum(axis=2)


def _is_last(dice: Ints) -> Any:
    return np.c_[dice[:, :-1] != dice[:, 1:], np.ones(len(dice), bool)]


def _runs(dice: Ints) -> Ints:
    """For each die, the length of the run that goes down from it."""
    runs = np.ones(dice.shape, np.int64)
    for place in reversed(range(dice.shape[1] - 1)):
        gap = dice[:, place] - dice[:, place + 1]
        runs[:, place] = np.where(gap <= 1, runs[:, place + 1] + gap, 1)
    return runs
