"""A choice as a chart: the move, where two values decide it, or a threshold on a third."""

import re

import numpy as np

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised
from oddslab.cribs.choices import MOVE, Table
from oddslab.cribs.columns import NUMBER, Column
from oddslab.cribs.rows import runs_along
from oddslab.model.best_play import Axis, Grid

_MOST_LEVELS = 1000
_MOST_RUNS_A_CELL = 2.5
"""With more, on average, a threshold would be a poor picture of the policy."""


def grid_of(table: Table, main: Column | None) -> Grid | None:
    columns, best = table.columns, table.best
    if any(column.kind != NUMBER or len(column.levels) > _MOST_LEVELS for column in columns):
        return None
    if len(columns) == 2:
        across, down = sorted(columns, key=lambda column: len(column.levels))
        values = np.full((len(down.levels), len(across.levels)), np.nan)
        values[down.ranks, across.ranks] = best.ranks
        # A cell has room for "throw 5", but not for "throw with n = 5".
        moves = map(table.move_name.format, best.levels)
        names = {
            n: re.sub(r"( with|,) \w+ =", "", move).replace("_", " ")
            for n, move in enumerate(moves)
        }
        return Grid(_axis(across), _axis(down), values, "The best move", names, table.where, MOVE)
    if len(columns) != 3 or len(best.levels) != 2 or not main or main not in columns:
        return None
    across, down = sorted((c for c in columns if c is not main), key=lambda c: len(c.levels))
    cells = down.ranks * len(across.levels) + across.ranks
    firsts = runs_along(table, main)[0]
    if len(firsts) > _MOST_RUNS_A_CELL * len(np.unique(cells)):
        return None
    # One move is usual when the main value is at its lowest. The chart says where the other begins.
    lowest = firsts[np.unique(cells[firsts], return_index=True)[1]]
    later = int(np.bincount(best.ranks[lowest], minlength=2).argmin())
    taken = firsts[best.ranks[firsts] == later]
    values = np.full((len(down.levels), len(across.levels)), np.nan)
    np.fmin.at(values.reshape(-1), cells[taken], np.array(main.levels, float)[main.ranks[taken]])
    exceptions = np.zeros(values.shape, bool)
    is_above = np.array(main.levels, float)[main.ranks] > values.reshape(-1)[cells]
    exceptions.reshape(-1)[cells[is_above & (best.ranks != later)]] = True
    move = table.move_name.format(best.levels[later]).replace("_", " ")
    label = f"Lowest {main.words} at which to {'take ' * (table.move_name != '{}')}{move}"
    return Grid(_axis(across), _axis(down), values, label, None, table.where, exceptions=exceptions)


def _axis(column: Column) -> Axis:
    return Axis(capitalised(column.words), [write_number(level) for level in column.levels])
