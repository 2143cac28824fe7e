"""Plots that set the games side by side."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from oddslab.commands.report.length import Length
from oddslab.render import style
from oddslab.render.findings import extremes
from oddslab.render.style import literal
from oddslab.render.view import Chart
from oddslab.simulate.odds import Figure

_LABEL_LETTERS = 30


class Bar(NamedTuple):
    label: str
    value: float
    margin: float
    text: str


def sized(draw: Callable[[Axes], None], alt: str, rows: int, inches_a_row: float) -> Chart:
    return Chart(draw, alt, (6.0, 1.3 + rows * inches_a_row))


def _label_rows(axes: Axes, labels: Sequence[str], title: str) -> Any:
    """Gives this answer's place in each row, and its height there."""
    pen = style.pen_for(axes)
    lines = [[literal(line, _LABEL_LETTERS) for line in label.split("\n")[:2]] for label in labels]
    axes.spines["left"].set_visible(False)
    pen.grid("x")
    axes.set_title(title)
    return pen.beside(pen.rows("\n".join(parts) for parts in lines), 0.62)


def _mark_zero(axes: Axes) -> None:
    pen = style.pen_for(axes)
    axes.axvline(0, color=pen.grey, lw=0.8, zorder=1.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def draw_lengths(axes: Axes, games: Sequence[tuple[str, Length]]) -> None:
    """On a scale of ratios, since the longest game is hundreds of times the shortest."""
    pen = style.pen_for(axes)
    rows, _ = _label_rows(axes, [name for name, _ in games], "How long a round takes")
    means = [length.throws.best for _, length in games]
    lows, highs = ([max(float(n.ends[end].value), 1) for _, n in games] for end in (0, 1))
    axes.hlines(rows, lows, highs, pen.light, lw=7, alpha=0.5, label="About 9 rounds in 10")
    margins = [length.throws.margin for _, length in games]
    label = "Mean, with 95% interval"
    axes.errorbar(means, rows, xerr=margins, fmt="o", ms=5, color=pen.main, label=label)
    axes.set_xscale("log")
    axes.set_xlim(0.85, 1.3 * max(*highs, *means, 10))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(style.count_ticks())
    axes.set_xlabel("Throws of the dice")
    style.legend_below(axes)


def draw_ranking(
    axes: Axes, bars: Sequence[Bar], title: str, axis: str, percent: bool = False
) -> None:
    """Bars from zero, with the 95% margin of any that is simulated."""
    pen = style.pen_for(axes)
    rows, height = _label_rows(axes, [bar.label for bar in bars], title)
    values = [bar.value for bar in bars]
    axes.barh(rows, values, height, color=[pen.main if v >= 0 else pen.colour(2) for v in values])
    if loose := [
        (bar.value, row, bar.margin) for row, bar in zip(rows, bars, strict=True) if bar.margin
    ]:
        means, places, margins = zip(*loose, strict=True)
        axes.errorbar(means, places, xerr=margins, fmt="none", color=pen.ink, lw=1)
    for row, bar in zip(rows, bars, strict=True):
        end = max(bar.value + bar.margin, 0)
        axes.annotate(
            bar.text, (end, row), (4, 0), textcoords="offset points", va="center", **pen.words(9)
        )
    low = min(0.0, *(bar.value - bar.margin for bar in bars))
    high = max(0.0, *(bar.value + bar.margin for bar in bars))
    axes.set_xlim(1.05 * low, high + 0.3 * (high - low) or 0.05)
    _mark_zero(axes)
    axes.xaxis.set_major_formatter(style.percent_ticks() if percent else style.count_ticks())
    axes.set_xlabel(axis)


def draw_seat_gaps(axes: Axes, games: Sequence[tuple[str, Sequence[Figure]]], title: str) -> None:
    """Each seat's figure against the mean of all seats, with the two ends numbered."""
    pen = style.pen_for(axes)
    rows, _ = _label_rows(axes, [name for name, _ in games], title)
    for row, (_, figures) in zip(rows, games, strict=True):
        even = sum(abs(figure.best) for figure in figures) / len(figures)
        gaps = {figure.subject: figure.best / even - 1 for figure in figures}
        low, high = extremes(figures)
        axes.hlines(row, gaps[low.subject], gaps[high.subject], pen.faint, lw=6, zorder=1.4)
        for figure in figures:
            colour = {low.subject: pen.accent, high.subject: pen.main}.get(figure.subject)
            axes.errorbar(
                gaps[figure.subject],
                row,
                xerr=figure.margin / even or None,
                fmt="o",
                ms=7 if colour else 4,
                color=colour or pen.grey,
                zorder=3 if colour else 2,
            )
        for end, way, side in ((low, -1, "right"), (high, 1, "left")):
            spot = gaps[end.subject] + way * end.margin / even, row
            axes.annotate(
                f"seat {end.subject}",
                spot,
                (7 * way, 0),
                textcoords="offset points",
                ha=side,
                va="center",
                **pen.words(9),
            )
    axes.margins(x=0.45)
    _mark_zero(axes)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda gap, _: f"{100 * gap:+.4g}%".replace("-", "−") if gap else "even")
    )
    axes.set_xlabel("Above or below an even share")
