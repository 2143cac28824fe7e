"""Each strategy's result against each other, as a heat map; or for a lone player, as bars."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from oddslab.commands.shared.heat_map import draw_heat_map
from oddslab.render import style
from oddslab.render.numbers import brief
from oddslab.render.style import literal
from oddslab.simulate.odds import Figure


def draw_pairings(
    axes: Axes,
    game: str,
    entrants: Sequence[str],
    opponents: Sequence[str],
    results: Mapping[tuple[int, int], Figure],
    even: float,
    more_is_better: bool,
    against: str,
    partial: bool,
) -> None:
    """`even` is the mean result of a strategy against itself, where the colours turn."""
    label = f"{results[0, 0].metric.title} (blue is better for the row)"
    draw_heat_map(axes, opponents, entrants, results, label, even, more_is_better)
    axes.set_title(f"{literal(game, 24)}: which strategy beats which{' (partial)' * partial}")
    axes.set(xlabel=f"Against {against}", ylabel="Strategy")


def draw_edges(
    axes: Axes, game: str, edges: Mapping[str, Mapping[str, Figure]], label: str, partial: bool
) -> None:
    """`edges` is by bet, or "" if there is none, and by strategy."""
    pen = style.pen_for(axes)
    names = [
        f"{literal(bet, 16)}: " * (len(edges) > 1) + literal(name, 24)
        for bet, own in edges.items()
        for name in own
    ]
    figures = [figure for own in edges.values() for figure in own.values()]
    scale = 100 if figures[0].metric.is_percentage else 1
    margins = [scale * figure.margin if figure.exact is None else 0 for figure in figures]
    rows, height = pen.beside(pen.rows(names), 0.6)
    bars = axes.barh(
        rows,
        [scale * figure.best for figure in figures],
        height,
        xerr=margins if any(margins) else None,
        color=pen.light,
        ecolor=pen.ink,
    )
    axes.bar_label(bars, [brief(figure) for figure in figures], padding=4, **pen.words(8))
    axes.margins(x=0.3)
    axes.axvline(0, color=pen.grey, lw=1)
    axes.set_xlabel(literal(label))
    axes.set_title(f"{literal(game, 24)}: which strategy does best{' (partial)' * partial}")
