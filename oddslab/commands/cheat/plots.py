"""The cheat's profit against the risk of being caught, or against when they stop."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oddslab.base.words import counted
from oddslab.commands.cheat.earnings import Cheating
from oddslab.render import style
from oddslab.render.numbers import rounded
from oddslab.render.odds_plots import set_title
from oddslab.simulate.odds import Figure, Record

_MOST_POINTS = 200


def draw_risk(
    axes: Axes, record: Record, cheating: Cheating, play: Figure, fair: Sequence[Figure]
) -> None:
    """`fair` holds the evening's profit with fair dice, if that is known."""
    pen = style.pen_for(axes)
    widest = min(
        max(1.3 * cheating.break_even(play.best), 1.3 * float(cheating.suspicion.first), 0.1), 1
    )
    widest = max(pen.pooled("widest", widest))
    risks = [widest * step / 100 for step in range(101)]
    curve = [cheating.at_risk(Fraction(risk)).evening(play) for risk in risks]
    _draw_curve(axes, risks, curve)
    for honest in fair:
        axes.axhline(honest.best, color=pen.rule, ls=":", label="Fair dice")
    chosen = f"At {rounded(cheating.suspicion.first, True)}"
    axes.plot(
        float(cheating.suspicion.first),
        cheating.evening(play)[0],
        "o",
        color=pen.accent,
        label=chosen,
    )
    axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.set(xlim=(0, widest), xlabel="Chance of being caught on each use")
    _finish(axes, record, "the cheat's profit")


def draw_stop(axes: Axes, record: Record, cheating: Cheating, play: Figure, best: int) -> None:
    pen = style.pen_for(axes)
    # Far past the best stop the curve only sinks, and would flatten the part that matters.
    last = min(max(3 * best, 10), cheating.plays)
    uses = sorted({*range(0, last, 1 + last // _MOST_POINTS), best, last})
    _draw_curve(axes, uses, [cheating.evening(play, count) for count in uses])
    label = f"Best: {counted(best, 'use')}"
    axes.plot(best, cheating.evening(play, best)[0], "o", color=pen.accent, label=label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Uses before the cheat stops")
    _finish(axes, record, "when to stop")


def _draw_curve(axes: Axes, places: Sequence[float], curve: Sequence[tuple[float, float]]) -> None:
    """`curve` has a mean and its margin for each place."""
    pen = style.pen_for(axes)
    axes.plot(places, [mean for mean, _ in curve], color=pen.main, lw=2, label="Loaded dice")
    if any(margin for _, margin in curve):
        lows, highs = ([mean + side * margin for mean, margin in curve] for side in (-1, 1))
        axes.fill_between(places, lows, highs, label="95% interval", **pen.band(1))


def _finish(axes: Axes, record: Record, title: str) -> None:
    pen = style.pen_for(axes)
    axes.axhline(0, color=pen.grey, lw=0.8)
    axes.set_ylabel("Mean profit on the evening (gp)")
    pen.grid("y")
    set_title(axes, record, title)
    style.legend_below(axes)
