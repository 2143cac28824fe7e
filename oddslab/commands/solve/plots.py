"""Plots of best play."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, Colormap, ListedColormap, Normalize
from matplotlib.ticker import MaxNLocator

from oddslab.base.words import capitalised
from oddslab.cribs.choices import MOVE
from oddslab.exact.chain import Floats
from oddslab.model.best_play import Grid
from oddslab.render import style
from oddslab.render.pen import PALETTE, Pen, ink_on
from oddslab.render.style import literal
from oddslab.simulate.estimates import Z95

_MOST_LABELLED = 14
"""Cells along one side, up to which each has its value written in it."""
_MOST_IN_LEGEND = 24
_LETTERS_ACROSS = 75
"""So many fit in a row of cells before the type has to be smaller."""


def draw_policy(axes: Axes, grid: Grid, title: str) -> None:
    pen = style.pen_for(axes)
    pen.fill_axes()
    values = np.ma.masked_invalid(grid.values)
    present = np.unique(values.compressed())

    def name(value: float, width: int = 12) -> str:
        return literal((grid.names or {}).get(int(value), f"{value:g}"), width)

    marked = np.zeros(values.shape, bool) if grid.exceptions is None else grid.exceptions
    marked = marked & ~np.isnan(grid.values)
    cells = {
        place: name(value) + "*" * int(marked[place])
        for place, value in np.ndenumerate(grid.values)
        if not np.isnan(value) and values.size <= 2 * _MOST_LABELLED**2
    }
    letters = values.shape[1] * max(map(len, cells.values()), default=1)
    size = 8 * min(1, max(0.6, _LETTERS_ACROSS / letters))
    written = values.shape[1] <= _MOST_LABELLED and values.shape[0] <= 2 * _MOST_LABELLED
    written = written and pen.has_room(letters, size)
    are_moves = grid.column == MOVE
    colours, norm = _by_move(pen, present) if are_moves else _by_size(present, written)
    colours = colours.with_extremes(bad=pen.faint)
    image = axes.imshow(
        values, colours, norm, origin="lower", aspect="auto", interpolation="nearest"
    )
    for axis, side in ((axes.xaxis, grid.across), (axes.yaxis, grid.down)):
        axis.set_ticks(*_ticks(side.ticks, len(side.ticks) if written else _MOST_LABELLED))
        axis.set_label_text(literal(side.label))
    axes.set_title(fill(literal(title, 110), 48))

    below = [literal(grid.across.label)]
    if written:
        for (row, column), text in cells.items():
            ink = ink_on(colours(norm(grid.values[row, column])))
            axes.text(column, row, text, ha="center", va="center_baseline", **pen.words(size, ink))
        below.append(f"Each cell: {literal(grid.label[:1].lower() + grid.label[1:])}")
    elif are_moves:
        for move in present[:: -(-len(present) // _MOST_IN_LEGEND)]:
            axes.fill([], [], color=colours(norm(move)), label=name(move, 24))
        style.legend_below(axes)
    else:
        figure: Any = axes.get_figure()
        bar = figure.colorbar(image, ax=axes, label=literal(grid.label))
        if grid.names:
            marks = present[:: -(-len(present) // 10) or 1]
            bar.set_ticks(marks, labels=[name(mark) for mark in marks])
        else:
            bar.set_ticks(MaxNLocator(integer=True))
    if marked.any():
        some = "* With" if written else "Some cells have"
        below.append(f"{some} exceptions: see the full table")
    axes.set_xlabel("\n".join(below))


def _by_move(pen: Pen, moves: Floats) -> tuple[Colormap, Normalize]:
    """Moves are no quantity, so each has a colour of its own. Many are mostly the values of a
    pick, in order, and those get a run of shades."""
    if len(moves) <= len(PALETTE):
        colours: Any = [pen.colour(place) for place in range(len(moves))]
    else:
        colours = matplotlib.colormaps["viridis"](np.linspace(0, 1, len(moves)))
    return ListedColormap(colours), BoundaryNorm([*(moves - 0.5), moves[-1] + 0.5], len(moves))


def _by_size(present: Floats, written: bool) -> tuple[Colormap, Normalize]:
    low, high = (present[0], max(present[-1], present[0] + 1)) if len(present) else (0, 1)
    if written and len(present) > 2 and present[1] - present[0] > 2 * (present[-1] - present[1]):
        # One far value, such as "stand on anything", would leave the others all one colour.
        low = present[1] - (present[-1] - present[1]) / 4
    return matplotlib.colormaps[style.SEQUENTIAL], Normalize(low, high)


def _ticks(labels: Sequence[int | str], most: int) -> tuple[range, list[str]]:
    steps = (step * 10**power for power in range(6) for step in (1, 2, 5))
    step = next(step for step in steps if len(labels) <= most * step)
    places = range(0, len(labels), step)
    return places, [literal(str(labels[place]), 16) for place in places]


def draw_gains(
    axes: Axes,
    names: Sequence[str],
    figures: Sequence[Sequence[float]],
    usual: str,
    unit: str,
    title: str,
) -> None:
    """`figures` has each named strategy's gain over the `usual` one, and its standard error."""
    pen = style.pen_for(axes)
    gains, errors = np.array(figures).T
    rows, height = pen.beside(
        pen.rows(fill(literal(capitalised(name), 52), 28) for name in names), 0.6
    )
    axes.barh(rows, gains, height, color=pen.light)
    if errors.any():
        axes.errorbar(gains, rows, xerr=Z95 * errors, fmt="none", color=pen.ink, capsize=4)
    axes.axvline(0, color=pen.grey, lw=1)
    how = "with 95% intervals" if errors.any() else "exact"
    axes.set_xlabel(fill(f"Gain over {literal(usual, 52)}, in {unit} ({how})", 44))
    pen.grid("x")
    axes.set_title(fill(literal(title, 110), 40))
