"""A plot for a narrow page. A picture's type shrinks with it, so one that is to be read on a phone
is laid out on a small figure, with no small type."""

import re
from collections.abc import Sequence
from itertools import pairwise
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator

INCHES, DOTS_AN_INCH = 4.4, 180
LEAST_POINTS = 9.5
"""This comes to 11 pixels on a screen that is 375 wide."""
LETTER = 0.6
"""The usual width of a letter or a digit, as a share of the type's size."""
_POINTS_ACROSS = 72 * INCHES
PLOT_POINTS = 0.78 * _POINTS_ACROSS
"""About what is left for the plot itself, beside the labels of its other axis."""


def fit_words(axes: Axes, title: str, look: dict[str, Any]) -> None:
    """The title takes the figure's whole width, and what is too long for its place is wrapped."""
    title, across = _unbroken(title), _unbroken(axes.get_xlabel())
    # To wrap a text, matplotlib measures it word by word, so a short one is spared that.
    axes.figure.suptitle(title, x=0.02, ha="left", wrap=len(title) > 30, **look).set(
        usetex=False, parse_math=True
    )
    axes.set_xlabel(across, wrap=len(across) > 24)
    letters_up = int(9 * axes.figure.bbox.height / axes.figure.dpi)
    axes.set_ylabel(fill(axes.get_ylabel(), letters_up))
    if isinstance(axes.xaxis.get_major_locator(), FixedLocator):
        ticks = axes.get_xticklabels()
        # Labels that touch read as one, so each takes half a letter more.
        widths = [(len(t.get_text()) + 0.5) * LETTER * float(t.get_fontsize()) for t in ticks]
        widest = max(((a + b) / 2 for a, b in pairwise(widths)), default=0)
        if widest * len(ticks) > PLOT_POINTS:
            axes.tick_params(axis="x", labelrotation=90)


def _unbroken(text: str) -> str:
    """Without the breaks that were put inside its sentences for a wider figure."""
    return re.sub(r"\n(?=[a-z\d])", " ", text)


def legend_columns(labels: Sequence[str], most: int) -> int:
    """As many as fit across the figure. A legend fills each column before the next."""
    for columns in range(min(most, len(labels)), 1, -1):
        rows = -(-len(labels) // columns)
        letters = sum(max(map(len, labels[n : n + rows])) for n in range(0, len(labels), rows))
        if LEAST_POINTS * (0.54 * letters + 3.1 * columns) < _POINTS_ACROSS:
            return -(-len(labels) // rows)
    return 1
