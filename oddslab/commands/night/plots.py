"""Plots of an evening."""

from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from oddslab.base.money import GP
from oddslab.commands.night.evening import Evening
from oddslab.commands.night.measuring import Fan
from oddslab.model.metrics import Gauge
from oddslab.render import style
from oddslab.render.odds_plots import draw_distribution, set_title
from oddslab.render.style import literal
from oddslab.render.view import Deferred, Table
from oddslab.simulate.odds import Record

BANDS = {"9 in 10": (0.05, 0.95, 0.3), "Middle half": (0.25, 0.75, 0.75)}


def draw_fan(axes: Axes, record: Record, evening: Evening, make_fan: Deferred[Fan]) -> None:
    pen = style.pen_for(axes)
    fan = make_fan()
    for label, (low, high, strength) in BANDS.items():
        lows, highs = fan.purses[low], fan.purses[high]
        axes.fill_between(fan.plays, lows, highs, label=label, **pen.band(strength))
    axes.plot(fan.plays, fan.purses[0.5], color=pen.main, lw=2, label="Median", clip_on=False)
    axes.axhline(evening.purse / GP, color=pen.rule, ls=":", lw=1, label="Starting purse")
    axes.set_xlim(0, fan.plays[-1])
    axes.set_ylim(bottom=min(0, *fan.purses[0.05]))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(style.count_ticks())
    axes.set(xlabel=f"Plays (from {fan.evenings:,} evenings)", ylabel="Purse (gp)")
    pen.grid("y")
    set_title(axes, record, "the purse, play by play")
    style.legend_below(axes)


def draw_purse(axes: Axes, record: Record, purse: Gauge) -> None:
    draw_distribution(axes, record, [purse])
    axes.set_ylabel("Share of evenings")
    set_title(axes, record, "the final purse")


def draw_card(axes: Axes, title: str, below: str, table: Table, loaded: bool = False) -> None:
    pen = style.pen_for(axes)
    pen.fill_axes()
    lefts = (0.02, 0.22) if table.text_columns < 3 else (0.02, 0.17, 0.45)
    columns = [*((across, "left") for across in lefts), (0.98, "right")][: len(table.headers)]
    for line, row in enumerate((table.headers, *table.rows)):
        if line % 2:
            axes.axhspan(line - 0.5, line + 0.5, color=pen.faint, lw=0)
        for (across, side), text in zip(columns, row, strict=True):
            weight = 400 if line else 700
            axes.text(across, line, text, ha=side, va="center", weight=weight, **pen.words())
    axes.set(xlim=(0, 1), ylim=(len(table.rows) + 0.5, -0.5), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    axes.set_xlabel(fill(literal(below, 180), 64), **pen.words(8), loc="left")
    axes.set_title(literal(title, 28) + ", loaded dice" * loaded)
