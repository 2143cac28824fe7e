"""The cheat's profit against the risk of being caught."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from matplotlib.axes import Axes

from oddslab.commands.cheat.earnings import Cheating
from oddslab.render import style
from oddslab.render.numbers import rounded
from oddslab.render.odds_plots import set_title
from oddslab.simulate.odds import Figure, Record


def draw_risk(
    axes: Axes, record: Record, cheating: Cheating, play: Figure, fair: Sequence[Figure]
) -> None:
    """`fair` holds the evening's profit with fair dice, if that is known."""
    pen = style.pen_for(axes)
    widest = min(max(1.3 * cheating.break_even(play.best), 1.3 * float(cheating.risk), 0.1), 1)
    widest = max(pen.pooled("widest", widest))
    risks = [widest * step / 100 for step in range(101)]
    curve = [replace(cheating, risk=Fraction(risk)).evening(play) for risk in risks]
    axes.plot(risks, [mean for mean, _ in curve], color=pen.main, lw=2, label="Loaded dice")
    if play.margin:
        lows, highs = ([mean + side * margin for mean, margin in curve] for side in (-1, 1))
        axes.fill_between(risks, lows, highs, label="95% interval", **pen.band(1))
    for honest in fair:
        axes.axhline(honest.best, color=pen.rule, ls=":", label="Fair dice")
    chosen = f"At {rounded(cheating.risk, True)}"
    axes.plot(float(cheating.risk), cheating.evening(play)[0], "o", color=pen.accent, label=chosen)
    axes.axhline(0, color=pen.grey, lw=0.8)
    axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.set(xlim=(0, widest), xlabel="Chance of being caught on each use")
    axes.set_ylabel("Mean profit on the evening (gp)")
    pen.grid("y")
    set_title(axes, record, "the cheat's profit")
    style.legend_below(axes)
