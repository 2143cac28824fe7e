"""The chance of each total of a roll."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oddslab.commands.dice.view import MOST_BARS, Span
from oddslab.render import style
from oddslab.render.numbers import rounded
from oddslab.render.style import literal, percent_ticks


def draw_totals(
    axes: Axes, roll: str, spans: Sequence[Span], step: int, whole: int, mean: Fraction
) -> None:
    pen = style.pen_for(axes)
    # The totals of 2d6*10 are a step of ten apart, and its bars are as wide.
    widths = [span.high - span.low + step for span in spans]
    middles = [(span.low + span.high) / 2 for span in spans]
    rooms = [width * (0.85 if len(spans) <= MOST_BARS else 1) for width in widths]
    heights = [span.ways / whole * step / width for span, width in zip(spans, widths, strict=True)]
    # Bars of unequal widths cannot take turns, so they are seen through instead.
    alike = len({w for own in pen.pooled("widths", widths) for w in own}) == 1
    spots, bars = pen.beside(middles, rooms) if alike else (middles, rooms)
    axes.bar(
        spots,
        heights,
        bars,
        alpha=1 if alike or pen.count == 1 else 0.5,
        color=pen.main,
    )
    axes.axvline(float(mean), color=pen.accent, linestyle="--", label=f"Mean {rounded(mean)}")
    axes.set(title=literal(f"What {roll} gives", 60), xlabel="Total", ylabel="Chance")
    axes.xaxis.set_major_locator(
        MaxNLocator(integer=True, nbins=16, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    axes.yaxis.set_major_formatter(percent_ticks())
    pen.grid("y")
    axes.margins(y=0.15)
    pen.legend_corner = "upper right"
