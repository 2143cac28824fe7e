"""The chance of each total of a roll."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oddslab.commands.dice.view import MOST_BARS, Span
from oddslab.render.numbers import rounded
from oddslab.render.style import BLUE, VERMILION, literal, percent_ticks


def draw_totals(
    axes: Axes, roll: str, spans: Sequence[Span], step: int, whole: int, mean: Fraction
) -> None:
    # The totals of 2d6*10 are a step of ten apart, and its bars are as wide.
    widths = [span.high - span.low + step for span in spans]
    axes.bar(
        [(span.low + span.high) / 2 for span in spans],
        [span.ways / whole * step / width for span, width in zip(spans, widths, strict=True)],
        [width * (0.85 if len(spans) <= MOST_BARS else 1) for width in widths],
        color=BLUE,
    )
    axes.axvline(float(mean), color=VERMILION, linestyle="--", label=f"Mean {rounded(mean)}")
    axes.set(title=literal(f"What {roll} gives", 60), xlabel="Total", ylabel="Chance")
    axes.xaxis.set_major_locator(
        MaxNLocator(integer=True, nbins=16, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    axes.yaxis.set_major_formatter(percent_ticks())
    axes.grid(axis="y")
    axes.margins(y=0.15)
    axes.legend(loc="upper right")
