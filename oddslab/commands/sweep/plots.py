"""Plots of a sweep: lines for one varied setting, and a heat map for more."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oddslab.base.words import listing
from oddslab.commands.shared.heat_map import draw_heat_map, label_across
from oddslab.commands.sweep.measuring import Outline, Series, level_text
from oddslab.model.metrics import TABLE
from oddslab.render import style
from oddslab.render.odds_plots import subject_label
from oddslab.render.style import literal

_MOST_LINES = 6
_MOST_MARKED = 40


def draw_lines(axes: Axes, sweep: Outline, group: Sequence[Series]) -> None:
    """A line for each subject, thinned to six. A simulated point has its interval."""
    pen = style.pen_for(axes)
    _, levels = pen.categories(point[0] for point in sweep.points)
    spots = {v: float(v) for v in levels if isinstance(v, int | float) and not isinstance(v, bool)}
    if len(spots) < len(levels):
        places = {level: float(place) for place, level in enumerate(levels)}
        label_across(axes, [level_text(level) for level in levels])
    else:
        places = dict(spots.items())
        whole = all(isinstance(level, int) for level in levels)
        axes.xaxis.set_major_locator(MaxNLocator(integer=whole, steps=[1, 2, 5, 10]))
    kept = np.linspace(0, len(group) - 1, min(len(group), _MOST_LINES))
    shown = [group[round(place)] for place in kept]
    labels = [subject_label(series[0][1].gauge) for series in shown]
    for line, label, unsorted in zip(pen.series(labels), labels, shown, strict=True):
        colour = pen.colour(line)
        series = sorted(unsorted, key=lambda entry: places[entry[0][0]])
        across = np.array([places[point[0]] for point, _ in series])
        values, margins = np.array([(figure.best, figure.margin) for _, figure in series]).T
        marked = len(series) <= _MOST_MARKED
        # Hollow and shrinking, so that a line does not hide an equal one beneath it.
        look: dict[str, Any] = pen.line(line) | {
            "ms": max(7 - 1.5 * (line + pen.place), 4) * marked
        }
        axes.plot(across, values, lw=1.4, mfc="none", label=label, **look)
        if marked:
            rough = margins > 0
            axes.errorbar(across[rough], values[rough], margins[rough], fmt="none", color=colour)
        else:
            axes.fill_between(
                across, values - margins, values + margins, color=colour, alpha=0.25, lw=0
            )
    metric = group[0][0][1].metric
    if metric.is_percentage:
        axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set(xlabel=_axis_label(sweep, 0), ylabel=fill(literal(metric.help, 60), 30))
    pen.grid("y")
    _title(axes, sweep, metric.title.lower(), [entry for series in group for entry in series])
    if len(group) > 1 or group[0][0][1].subject != TABLE:
        style.legend_below(axes, _MOST_LINES)


def draw_map(axes: Axes, sweep: Outline, series: Series) -> None:
    """The first varied setting runs across, and each combination of the others has a row."""
    across = list(dict.fromkeys(point[0] for point in sweep.points))
    down = list(dict.fromkeys(point[1:] for point in sweep.points))
    columns, rows = {v: n for n, v in enumerate(across)}, {v: n for n, v in enumerate(down)}
    cells = {(rows[p[1:]], columns[p[0]]): figure for p, figure in series}
    gauge, others = series[0][1].gauge, sweep.varied[1:]
    what = gauge.metric.title
    if gauge.subject != TABLE:
        what += f", seat {gauge.subject}" if gauge.metric.per_seat else f" on {gauge.subject}"
    row_labels = [", ".join(map(level_text, levels)) for levels in down]
    draw_heat_map(axes, [level_text(level) for level in across], row_labels, cells, what)
    axes.invert_yaxis()
    names = literal(listing(name for name, _ in others), 44)
    axes.set(
        xlabel=_axis_label(sweep, 0),
        ylabel=_axis_label(sweep, 1, 44) if len(others) == 1 else names,
    )
    _title(axes, sweep, what[:1].lower() + what[1:], series)


def _axis_label(sweep: Outline, place: int, width: int = 70) -> str:
    name, meaning = sweep.varied[place]
    described = f"{meaning} ({name})"
    return literal(described if meaning and len(described) <= width else name)


def _title(axes: Axes, sweep: Outline, what: str, series: Series) -> None:
    pen = style.pen_for(axes)
    loaded = all(pen.pooled("loaded", sweep.loaded))
    marks = ", loaded dice" * loaded + " (partial sweep)" * sweep.partial
    axes.set_title(f"{literal(sweep.game, 28)}: {literal(what, 32)}{marks}")
    simulated = [figure for _, figure in series if figure.exact is None]
    source = "Exact values"
    if simulated:
        some = "Simulated" if len(simulated) == len(series) else "Some exact, some simulated"
        worst = max(simulated, key=lambda figure: figure.margin)
        margin = (
            f"{worst.margin * 100:.2g}%" if worst.metric.is_percentage else f"{worst.margin:.2g}"
        )
        source = f"{some}; 95% intervals reach at most ± {margin}"
    pen.note = source
