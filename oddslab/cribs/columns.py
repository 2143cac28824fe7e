"""The values that make up a position, and which of them decide the move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from oddslab.rolling.stack import Ints

NUMBER, FLAG, COMPARISON, TEXT = "number", "flag", "comparison", "text"

_MOST_COMPARED = 5


@dataclass(frozen=True, eq=False)
class Column:
    """One value, in each of many positions."""

    label: str
    levels: Sequence[Any]
    """What it can be, from low to high."""
    ranks: Ints
    """By position: the place of its value in `levels`."""
    kind: str = NUMBER
    note: str = ""
    """What the label means, if the game does not say."""
    parts: tuple[str, ...] = ()
    """What a flag says when it is 0 and when it is 1, or the two values that are compared."""
    is_comparable: bool = True
    """False if it would mean little to say that it is above or below another."""
    called: str = ""
    """What a person would say, if the label is written as code."""

    @property
    def words(self) -> str:
        return self.called or self.label


def column_of(label: str, values: Any, kind: str = NUMBER, **more: Any) -> Column:
    levels, ranks = np.unique(values, return_inverse=True)
    return Column(label, levels.tolist(), ranks, kind, **more)


def groups_of(size: int, *keys: Ints) -> Ints:
    """Numbers the positions from 0, in order of these keys. Those alike in all share a number."""
    groups = np.zeros(size, np.int64)
    for key in keys:
        ranks = _ranks(key)
        groups = _ranks(groups * (ranks.max() + 1) + ranks)
    return groups


def _ranks(values: Ints) -> Ints:
    """Counting is several times faster than sorting, where the values lie close together."""
    low, high = int(values.min()), int(values.max())
    if high - low > 4 * len(values):
        return np.unique(values, return_inverse=True)[1]
    return np.cumsum(np.bincount(values - low) > 0)[values - low] - 1


def described(label: str, keys: Sequence[Ints], describe: Any, kind: str = TEXT) -> Column:
    """A column whose value is `describe` of the keys. That is called once for each combination."""
    groups = groups_of(len(keys[0]), *keys)
    firsts = np.unique(groups, return_index=True)[1]
    values = [describe(*row) for row in zip(*(key[firsts].tolist() for key in keys), strict=True)]
    levels = list(dict.fromkeys(values)) if kind == TEXT else sorted(set(values))
    places = {level: place for place, level in enumerate(levels)}
    return Column(label, levels, np.array([places[value] for value in values])[groups], kind)


def deciding(columns: Sequence[Column], move: Column) -> list[Column]:
    """Leaves out each column, from the last, without which the others still decide the move."""
    size = len(move.ranks)
    varying = [column for column in columns if len(column.levels) > 1]
    earlier = [groups_of(size)]
    for column in varying[:-1]:
        earlier.append(groups_of(size, earlier[-1], column.ranks))
    kept: list[Column] = []
    later = earlier[0]
    for column in reversed(varying):
        groups = groups_of(size, earlier.pop(), later)
        some_move = np.zeros(size, np.int64)
        some_move[groups] = move.ranks
        if (some_move[groups] != move.ranks).any():
            kept.insert(0, column)
            later = groups_of(size, later, column.ranks)
    return kept


def comparisons(columns: Sequence[Column]) -> Iterator[Column]:
    """For each pair of numbers, -1, 0 or 1 as the first is below, equal to or above the second."""
    numbers = [c for c in columns if c.kind == NUMBER and len(c.levels) > 3 and c.is_comparable]
    for pair in combinations(numbers[:_MOST_COMPARED], 2):
        scale = {level: n for n, level in enumerate(sorted({*pair[0].levels, *pair[1].levels}))}
        one, other = (np.array([scale[level] for level in c.levels])[c.ranks] for c in pair)
        labels = tuple(column.words for column in pair)
        yield Column("", (-1, 0, 1), np.sign(one - other) + 1, COMPARISON, parts=labels)
