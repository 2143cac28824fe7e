"""The whole policy as a table."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from oddslab.cribs.choices import MOVE, Player, Table
from oddslab.cribs.columns import Column, groups_of
from oddslab.rolling.stack import Ints

_MOST_UNMERGED = 5000


def rows_of(player: Player, mains: Mapping[Table, Column]) -> Iterator[dict[str, Any]]:
    """Every row has every column, with None for a value that does not matter to its choice."""
    found = [_cells(table, mains.get(table)) for table in player.tables]
    names = list(dict.fromkeys(name for cells in found for name in cells if name != MOVE))
    for table, cells in zip(player.tables, found, strict=True):
        blank = {**table.heading, **dict.fromkeys(names)}
        for row in zip(*cells.values(), strict=True):
            yield blank | dict(zip(cells, row, strict=True))


def runs_along(table: Table, main: Column) -> tuple[Ints, Ints]:
    """The first and last position of each run of `main` in which nothing else changes."""
    others = [column.ranks for column in table.columns if column is not main]
    order = np.lexsort([main.ranks, *others[::-1]])
    keys = np.stack([table.best.ranks, *others])[:, order]
    changes = (keys[:, 1:] != keys[:, :-1]).any(axis=0)
    return order[np.r_[True, changes]], order[np.r_[changes, True]]


def _cells(table: Table, main: Column | None) -> dict[str, list[Any]]:
    """By column. In a long table a row covers a run of the `main` value."""
    groups = groups_of(len(table.states), *(column.ranks for column in table.columns))
    firsts = np.unique(groups, return_index=True)[1]
    ends, long_columns = {}, [column for column in table.columns if len(column.levels) > 2]
    if len(firsts) <= _MOST_UNMERGED or main not in long_columns:
        main = None
    if main:
        firsts, lasts = runs_along(table, main)
        ends = {f"{main.label} from": _at(main, firsts), f"{main.label} to": _at(main, lasts)}
    cells = {column.label: _at(column, firsts) for column in table.columns if column is not main}
    return cells | ends | {MOVE: _at(table.best, firsts)}


def _at(column: Column, positions: Ints) -> list[Any]:
    levels: Sequence[Any] = [float(v) if isinstance(v, Fraction) else v for v in column.levels]
    return [levels[rank] for rank in column.ranks[positions].tolist()]
