"""Plots of a party's evening."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from oddslab.base.words import counted
from oddslab.commands.night.plots import BANDS
from oddslab.commands.party.measuring import LEVELS, Purses
from oddslab.model.metrics import Gauge
from oddslab.render import style
from oddslab.render.odds_plots import set_title
from oddslab.render.style import literal
from oddslab.render.view import Deferred
from oddslab.simulate.estimates import quantiles_of
from oddslab.simulate.odds import Figure, Record

_LETTERS_ACROSS = 60
_TAIL = 0.002


def _level(quantiles: Sequence[Sequence[float]], level: float) -> list[float]:
    return [own[LEVELS.index(level)] for own in quantiles]


def draw_purses(
    axes: Axes, record: Record, spreads: Mapping[str, tuple[float, Sequence[float]]]
) -> None:
    """`spreads` has each character's starting purse, and the final one at each of `LEVELS`."""
    pen = style.pen_for(axes)
    rows, height = pen.beside(pen.rows(literal(name, 20) for name in spreads), 0.55)
    starts, finals = zip(*spreads.values(), strict=True)
    for label, (low, high, strength) in BANDS.items():
        lows = _level(finals, low)
        widths = [end - start for start, end in zip(lows, _level(finals, high), strict=True)]
        axes.barh(rows, widths, height, lows, label=label, **pen.band(strength))
    tops, bottoms = rows - height / 2, rows + height / 2
    axes.vlines(_level(finals, 0.5), tops, bottoms, pen.main, lw=2.5, label="Median", clip_on=False)
    axes.plot(starts, rows, "D", color=pen.rule, ms=4, label="Starting purse", clip_on=False)
    axes.use_sticky_edges = False
    axes.set_xlim(left=min(0, *_level(finals, LEVELS[0])))
    axes.xaxis.set_major_formatter(style.count_ticks())
    axes.set_xlabel(f"Final purse (gp), from {record.rounds:,} evenings")
    pen.grid("x")
    set_title(axes, record, "the final purses")
    style.legend_below(axes)


def draw_purse(
    axes: Axes,
    record: Record,
    name: str,
    who: int,
    visits: Mapping[int, str],
    make_purses: Deferred[Purses],
) -> None:
    """`visits` names the tables, from 1, at which the character plays for money."""
    pen, purses = style.pen_for(axes), make_purses()
    steps = [purses.by_character[who][table] for table in (0, *visits)]
    letters = _LETTERS_ACROSS // len(steps)
    names = [
        fill(literal(n, 2 * letters), letters) if letters > 8 else str(t) for t, n in visits.items()
    ]
    spots, labels = pen.categories(["Start", *names])
    for label, (low, high, strength) in BANDS.items():
        lows, highs = _level(steps, low), _level(steps, high)
        axes.fill_between(spots, lows, highs, label=label, **pen.band(strength))
    axes.plot(spots, _level(steps, 0.5), "o-", color=pen.main, ms=4, label="Median", clip_on=False)
    axes.axhline(steps[0][0], color=pen.rule, ls=":", lw=1, label="Starting purse")
    axes.set_xticks(range(len(labels)), labels)
    axes.set_ylim(bottom=min(0, *_level(steps, LEVELS[0])))
    axes.yaxis.set_major_formatter(style.count_ticks())
    axes.set(xlabel=f"After each table (from {purses.evenings:,} evenings)", ylabel="Purse (gp)")
    pen.grid("y")
    set_title(axes, record, f"{name}'s purse")
    style.legend_below(axes)


def draw_net(axes: Axes, record: Record, net: Gauge) -> None:
    """As a running share, since stakes of several sizes would make a comb of a histogram."""
    pen, counts = style.pen_for(axes), record.counts(net)
    at_least = np.cumsum(list(counts.values())[::-1])[::-1] / record.rounds
    profits = np.array(list(counts), float)
    low, high = (float(end.value) for end in quantiles_of(counts, (_TAIL, 1 - _TAIL)))
    shown = (low <= profits) & (profits <= high)
    # The last step goes down to nothing, so that even a single result shows.
    corners = [*profits[shown], high], [*at_least[shown], 0]
    axes.step(*corners, where="pre", color=pen.main, lw=2, label=counted(record.rounds, "evening"))
    axes.axvline(0, color=pen.rule, ls=":", lw=1, label="Breaking even")
    axes.set_ylim(0, 1.02)
    axes.xaxis.set_major_formatter(style.count_ticks())
    axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set(xlabel="The whole party's profit (gp)", ylabel="Chance of that much or more")
    pen.grid("y")
    set_title(axes, record, "the party's profit")
    style.legend_below(axes)


def draw_falls(axes: Axes, record: Record, figures: Sequence[Figure]) -> None:
    pen = style.pen_for(axes)
    rows, height = pen.beside(pen.rows(literal(figure.subject, 20) for figure in figures), 0.55)
    estimates = [figure.estimate for figure in figures if figure.estimate]
    means = [estimate.mean for estimate in estimates]
    errors: Any = [[e.mean - e.low for e in estimates], [e.high - e.mean for e in estimates]]
    axes.barh(rows, means, height, color=pen.light, label="Simulated, with 95% interval")
    axes.errorbar(means, rows, xerr=errors, fmt="none", color=pen.ink, capsize=4)
    axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.set_xlabel("Share of evenings")
    pen.grid("x")
    set_title(axes, record, "who passes out")
    style.legend_below(axes)
