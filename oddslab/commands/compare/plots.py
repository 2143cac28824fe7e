"""The plot of a comparison."""

from collections.abc import Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from oddslab.render import style
from oddslab.render.odds_plots import draw_estimates, set_title
from oddslab.simulate.odds import Figure, Record

_LABEL_LETTERS = 60


def draw_changes(axes: Axes, record: Record, changes: Sequence[Figure], cause: str) -> None:
    """Each change with its interval, beside a line for no change."""
    metric = changes[0].metric
    draw_estimates(axes, record, changes)
    axes.axvline(0, color=style.pen_for(axes).ink, lw=0.8, zorder=1)
    # The line would otherwise lie on the plot's edge whenever all the changes go one way.
    axes.use_sticky_edges = False
    axes.update_datalim([(0, 0)], updatey=False)
    axes.autoscale_view(scaley=False)
    scale = 100 if metric.is_percentage else 1
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x * scale:+,.6g}" if x else "0"))
    unit = "percentage points" if metric.is_percentage else metric.unit
    label = style.literal(cause, 2 * _LABEL_LETTERS) + f" ({style.literal(unit)})" * bool(unit)
    axes.set_xlabel(fill(label, _LABEL_LETTERS))
    set_title(axes, record, f"change in {metric.title.lower()}")
