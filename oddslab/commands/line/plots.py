"""The chance that each line implies, beside its fair chance."""

from matplotlib.axes import Axes

from oddslab.commands.line.fair_chances import Book, Chances
from oddslab.render import style
from oddslab.render.numbers import rounded


def draw_chances(axes: Axes, book: Book, method: str, fair: Chances | None) -> None:
    series: list[tuple[str, Chances, str]] = [("Implied by the line", book.implied, style.SKY)]
    if fair:
        series.append((f"Fair ({method} method)", fair, style.BLUE))
    for place, (label, chances, colour) in enumerate(series):
        rows = [row + 0.38 * (place - (len(series) - 1) / 2) for row in range(len(chances))]
        bars = axes.barh(rows, list(map(float, chances)), 0.36, color=colour, label=label)
        axes.bar_label(bars, [rounded(chance, True, 1) for chance in chances], padding=3, size=9)
    axes.set_yticks(range(len(book.lines)), [style.literal(line, 20) for line in book.lines])
    axes.set_ylim(len(book.lines) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.margins(x=0.1)
    axes.set_xlabel("Chance of winning")
    axes.grid(axis="x")
    overround = "" if book.overround is None else f": overround {rounded(book.overround, True)}"
    axes.set_title(f"Betting lines{overround}")
    style.legend_below(axes)
