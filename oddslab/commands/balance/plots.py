"""The house edge against the payout."""

from matplotlib.axes import Axes

from oddslab.commands.balance.offers import Advice, Balance
from oddslab.commands.balance.wagers import Changes
from oddslab.render import style
from oddslab.render.numbers import rounded
from oddslab.render.style import literal


def draw_edge_against_payout(axes: Axes, balance: Balance, advice: Advice) -> None:
    """Every pay table lies on one line, since only its average payout bears on the edge."""
    wager = advice.wager
    wins = float(wager.chance_to_win)

    def point(changes: Changes) -> tuple[float, float]:
        paid = sum(way.chance * way.profit(changes) for way in wager.winning)
        return float(paid) / wins, float(wager.edge(changes))

    def name(changes: Changes, label: str, side: int) -> None:
        pays = wager.quoted(changes)
        edge = rounded(wager.edge(changes), True)
        axes.annotate(
            literal(f"{label}: {pays[0]} ({edge})" if len(pays) == 1 else f"{label}: {edge}"),
            point(changes),
            (7 * side, 7 * side),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="bottom" if side > 0 else "top",
            size=9,
        )

    best, offers = advice.friendly[0], list(map(point, advice.friendly))
    axes.axhline(0, color=style.GREY, lw=0.8)
    target = f"Target: {rounded(balance.target, True)}"
    axes.axhline(float(balance.target), color=style.GREEN, ls="--", lw=1.2, label=target)
    axes.plot(*zip(*offers, strict=True), "o", color=style.BLUE, label="Payable at a table")
    # Each label points inwards, and lies on its own side of the line.
    side = -1 if wager.bet.priced and point({}) < point(best) else 1
    name(best, "Best", side)
    if advice.exact is not None:
        axes.plot(*point(advice.exact), "D", color=style.GREEN, ms=5, label="Exact")
    if wager.bet.priced:
        axes.plot(*point({}), "s", color=style.VERMILION, label="Now")
        if point({}) != point(best):
            name({}, "Now", -side)
    axes.margins(x=0.15, y=0.2)
    left, right = axes.get_xlim()
    ends, (payout, edge) = (max(left, 0), right), point(best)
    axes.set(xlim=ends, ylim=axes.get_ylim())
    axes.plot(ends, [edge - wins * (x - payout) for x in ends], color=style.SKY, zorder=1.5)
    axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set_xlabel("What a win pays" + " on average" * (len(wager.winning) > 1) + ", to 1")
    axes.set_ylabel("House edge")
    axes.grid(axis="y")
    first, *others = advice.names
    bets = literal(first, 20) + f" and {len(others)} like it" * bool(others)
    axes.set_title(f"{literal(balance.setup.game.title, 28)}: edge on {bets}")
    style.legend_below(axes)
