"""The chance that each line implies, beside its fair chance."""

from matplotlib.axes import Axes

from oddslab.commands.line.fair_chances import Book, Chances
from oddslab.render import style
from oddslab.render.numbers import rounded


def draw_chances(axes: Axes, book: Book, method: str, fair: Chances | None) -> None:
    pen = style.pen_for(axes)
    middles, room = pen.beside(pen.rows(style.literal(line, 20) for line in book.lines), 0.76)
    series: list[tuple[str, Chances, str]] = [("Implied by the line", book.implied, pen.light)]
    if fair:
        series.append((f"Fair ({method} method)", fair, pen.main))
    for place, (label, chances, colour) in enumerate(series):
        rows = middles + room / 2 * (place - (len(series) - 1) / 2)
        bars = axes.barh(
            rows, list(map(float, chances)), room / 2 - 0.02, color=colour, label=label
        )
        axes.bar_label(
            bars, [rounded(chance, True, 1) for chance in chances], padding=3, **pen.words(9)
        )
    axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.margins(x=0.1)
    axes.set_xlabel("Chance of winning")
    pen.grid("x")
    overround = "" if book.overround is None else f": overround {rounded(book.overround, True)}"
    axes.set_title(f"Betting lines{overround}")
    style.legend_below(axes)
