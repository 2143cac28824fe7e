"""A grid of figures, in colour."""

import re
from collections.abc import Mapping, Sequence
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, ListedColormap, Normalize

from oddslab.commands.shared.many_runs_view import figure_cells
from oddslab.render import style
from oddslab.render.findings import ROUNDING
from oddslab.render.numbers import brief
from oddslab.render.pen import ink_on
from oddslab.render.style import literal
from oddslab.simulate.odds import Figure

_MOST_TICKS = 16
_MOST_LABELLED = 8
_LETTERS_ACROSS = 48
_LETTERS_A_LABEL = 24
_NOISE_MARGINS = 4


def draw_heat_map(
    axes: Axes,
    across: Sequence[str],
    down: Sequence[str],
    cells: Mapping[tuple[int, int], Figure],
    label: str,
    even: float | None = None,
    more_is_better: bool = True,
) -> None:
    """`cells` are by row and column. With `even`, blue is better than that and red is worse."""
    pen = style.pen_for(axes)
    pen.fill_axes()
    values = np.full((len(down), len(across)), np.nan)
    for place, figure in cells.items():
        values[place] = figure.best
    # The scale is kept wide beside the errors, so that noise does not look like a pattern.
    least = max(_NOISE_MARGINS * max(figure.margin for figure in cells.values()), 1e-4)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if even is None:
        middle, half = (low + high) / 2, max((high - low) / 2, least)
        colours, scale = style.SEQUENTIAL, Normalize(middle - half, middle + half)
    else:
        colours = style.DIVERGING + "_r" * (not more_is_better)
        scale = CenteredNorm(even, 1.15 * max(high - even, even - low, least))
    image = axes.imshow(values, colours, scale, aspect="auto", interpolation="nearest")
    labelled = len(across) <= _MOST_LABELLED and len(down) <= _MOST_LABELLED + 2
    first = next(iter(cells.values()))
    if high - low > ROUNDING:
        ticks = style.percent_ticks() if first.metric.is_percentage else None
        bar = axes.figure.colorbar(image, ax=axes, format=ticks)
        bar.set_label(literal(label, 40))
        bar.outline.set_linewidth(0)
    else:
        # With one value there is nothing for a scale to measure.
        image.set_cmap(ListedColormap([pen.faint]))
        if not labelled:
            words = f"{brief(first)} at every point"
            axes.text(
                0.5, 0.5, words, ha="center", va="center", transform=axes.transAxes, **pen.words()
            )
    if labelled:
        for (row, column), text in figure_cells(cells).items():
            ink = ink_on(image.cmap(scale(values[row, column])))
            size = 9 if max(len(across), len(down)) <= 5 else 7
            axes.text(
                column,
                row,
                text.replace(" ±", "\n±"),
                ha="center",
                va="center",
                **pen.words(size, ink),
            )
    label_across(axes, across)
    axes.set_yticks(*_thinned(down))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def label_across(axes: Axes, labels: Sequence[str]) -> None:
    """At 0, 1, 2 and so on, slanted if they would touch."""
    places, shown = _thinned(labels)
    if (max(map(len, shown)) + 1) * len(shown) > _LETTERS_ACROSS:
        axes.set_xticks(places, shown, rotation=35, ha="right", rotation_mode="anchor")
    else:
        axes.set_xticks(places, shown)


def _thinned(labels: Sequence[str]) -> tuple[range, list[str]]:
    places = range(0, len(labels), ceil(len(labels) / _MOST_TICKS))
    return places, [
        literal(label, _LETTERS_A_LABEL) for label in _told_apart(labels)[:: places.step]
    ]


def _told_apart(labels: Sequence[str]) -> Sequence[str]:
    """If long labels would be the same once cut short, they lose the parts that all have."""
    long = {
        label: re.findall(r"[^(),/]+", label) for label in labels if len(label) > _LETTERS_A_LABEL
    }
    if len({label[:_LETTERS_A_LABEL] for label in long}) == len(long):
        return labels
    shared = set.intersection(*map(set, long.values()))
    differing = {label: [p for p in parts if p not in shared] for label, parts in long.items()}
    return [f"…{','.join(differing[one])}" if differing.get(one) else one for one in labels]
