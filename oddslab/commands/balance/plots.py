"""The house edge against the payout."""

from matplotlib.axes import Axes

from oddslab.commands.balance.edge_plot import EdgePlot, Spot
from oddslab.render import style
from oddslab.render.numbers import rounded
from oddslab.render.style import literal


def draw_edge_against_payout(axes: Axes, plot: EdgePlot) -> None:
    pen = style.pen_for(axes)

    def name(spot: Spot, label: str, side: int) -> None:
        axes.annotate(
            literal(f"{label}: {spot.words}"),
            (spot.payout, spot.edge),
            (7 * side, 7 * side),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="bottom" if side > 0 else "top",
            **pen.words(9),
            # The target's line may pass behind the words.
            bbox={"facecolor": pen.ground, "edgecolor": "none", "pad": 1},
        )

    best, now, offers = plot.payable[0], plot.now, [spot[:2] for spot in plot.payable]
    axes.axhline(0, color=pen.grey, lw=0.8)
    target = f"Target: {rounded(plot.target, True)}"
    axes.axhline(float(plot.target), color=pen.colour(2), ls="--", lw=1.2, label=target)
    axes.plot(*zip(*offers, strict=True), "o", color=pen.main, label="Payable at a table")
    # Each label points inwards, and lies on its own side of the line.
    side = -1 if now and now[:2] < best[:2] else 1
    name(best, "Best", side)
    if plot.exact:
        axes.plot(*plot.exact[:2], "D", color=pen.colour(2), ms=5, label="Exact")
    if now:
        axes.plot(*now[:2], "s", color=pen.accent, label="Now")
        # Answers for one game start from the same table, which is named once.
        if now[:2] != best[:2] and now not in pen.pooled("now", now)[: pen.place]:
            name(now, "Now", -side)
    axes.margins(x=0.15, y=0.2)
    left, right = axes.get_xlim()
    ends = max(left, 0) if min(offers)[0] > 0 else left, right
    axes.set(xlim=ends, ylim=axes.get_ylim())
    if plot.curve:
        # A table of other proportions may be played otherwise, and then lies off the curve.
        label = "Best, scaled" if plot.several_payouts else None
        axes.plot(*zip(*plot.curve, strict=True), color=pen.light, zorder=1.5, label=label)
    else:
        edges = [best.edge - plot.slope * (x - best.payout) for x in ends]
        axes.plot(ends, edges, color=pen.light, zorder=1.5)
    axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set_xlabel(literal(plot.measure, 70))
    axes.set_ylabel(literal(f"House edge{plot.play}", 45))
    pen.grid("y")
    first, *others = plot.bets
    bets = literal(first, 20) + f" and {len(others)} like it" * bool(others)
    axes.set_title(f"{literal(plot.game, 28)}: edge on {bets}")
    style.legend_below(axes)
