"""Each strategy's result against each other, as a heat map."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from oddslab.commands.shared.heat_map import draw_heat_map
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
