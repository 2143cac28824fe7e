"""The values that make up a position, under the file's own words for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from oddslab.gamefiles.program.steps import BEST_VARIABLE, HOLDERS_VARIABLE, Program
from oddslab.gamefiles.solving.policy import Positions
from oddslab.rolling.stack import Ints

NUMBER, FLAG, COMPARISON, TEXT = "number", "flag", "comparison", "text"
DIE_VARIABLE, DECK_VARIABLE = "#held ", "#deck "

_MOST_COMPARED = 5
_NOTES = {
    BEST_VARIABLE: "the best score so far, or 0 if there is none",
    "#rethrows": "how many rethrows are left",
    "#opener": "the seat that began this deal",
}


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
    """What the label means, if the file does not say."""
    parts: tuple[str, ...] = ()
    """What a flag says when it is 0 and when it is 1, or the two labels that are compared."""
    is_comparable: bool = True
    """False if it would mean little to say that it is above or below another."""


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


def columns_of(program: Program, at: Positions, rows: Ints) -> list[Column]:
    """All but the dice of a rethrow. The file's own values come first, and the obscurest last."""
    values = dict(zip(at.names, rows.T, strict=True))
    own: list[Column] = []
    obscure: list[Column] = []
    for name, tops in values.items():
        if name.endswith("/") or name.startswith(DIE_VARIABLE):
            continue
        label = program.labels.get(name, name.lstrip("#").strip())
        if name == HOLDERS_VARIABLE:
            note = "how many players have the best score so far"
            own.append(column_of("tied", _bits(tops).sum(axis=0), note=note))
            obscure.append(described("tied seats", [tops], _seats_in))
        elif words := _flag_words(name, label, at):
            obscure.append(column_of(words[0], tops != 0, FLAG, parts=words[1:]))
        elif f"{name}/" in values:
            own.append(described(label, [tops, values[f"{name}/"]], Fraction, NUMBER))
        elif name.startswith(DECK_VARIABLE):
            obscure.append(column_of(label, tops, is_comparable=False))
        elif name.startswith(f"#{at.choice.key} "):
            place, pick, end = name.removeprefix(f"#{at.choice.key} ").split()
            label = f"{'min' if end == 'from' else 'max'} {pick}"
            if sum(pick in option.picks for option in at.choice.options) > 1:
                label += f" for {at.choice.options[int(place)].name}"
            note = f"the {'bottom' if end == 'from' else 'top'} of that pick's range"
            obscure.append(column_of(label, tops, note=note, is_comparable=False))
        else:
            own.append(column_of(label, tops, note=_NOTES.get(name, "")))
    return own + obscure


def _bits(masks: Ints) -> Ints:
    return np.array([masks >> bit & 1 for bit in range(int(masks.max()).bit_length() + 1)])


def _seats_in(mask: int) -> str:
    return " ".join(str(bit + 1) for bit in range(mask.bit_length()) if mask >> bit & 1)


def _flag_words(name: str, label: str, at: Positions) -> tuple[str, ...]:
    """For a variable that is yes or no: its label, and how to say no and yes."""
    if name == "#replaying":
        return "replaying", "this is the first deal", "a tie is being replayed"
    if name.partition("@")[0] == "#in":
        return label, f"{label} is no", f"{label} is yes"
    for place, option in enumerate(at.choice.options):
        if name == f"#{at.choice.key} {place} offered":
            word = option.name
            return f"{word} on offer", f"{word} is not on offer", f"{word} is on offer"
    return ()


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
        labels = tuple(column.label for column in pair)
        yield Column("", (-1, 0, 1), np.sign(one - other) + 1, COMPARISON, parts=labels)
