"""What is noted of each evening, and the metrics read from it."""

from collections.abc import Callable

from oddslab.base.money import in_gp
from oddslab.commands.night.evening import Evening, has_house
from oddslab.model.game import Setup
from oddslab.model.metrics import Cell, Gauge, Kind, Metric, Value

PLAYER, PARTY, HOUSE = "player", "party", "house"
BROKE, STOP_LOSS, STOP_WIN, LEFT_EARLY = -1, -2, -3, -4
"""Why a player can place no further stake."""

NET = Metric("net", "Profit on the evening", Kind.MONEY, unit="gp")
PURSE = Metric("purse", "The final purse", Kind.MONEY, unit="gp")
DIP = Metric("dip", "The worst dip below the starting purse", Kind.MONEY, unit="gp")
PLAYS = Metric("plays", "Plays made")
AHEAD = Metric("ahead", "The chance of ending with a profit", Kind.CHANCE)
NOTHING_LEFT = Metric("nothing_left", "The chance of ending with no money at all", Kind.CHANCE)
ENDINGS = {
    BROKE: Metric("broke", "The chance of being unable to cover the next stake", Kind.CHANCE),
    STOP_LOSS: Metric("stop_loss", "The chance of reaching the stop-loss", Kind.CHANCE),
    STOP_WIN: Metric("stop_win", "The chance of reaching the stop-win", Kind.CHANCE),
}

# The kernels write these rows first, then SEAT_ROWS for each seat, then any marks.
HOUSE_NET, HOUSE_DIP, ALL_BROKE = TABLE_ROWS = (Cell("takings"), Cell("deficit"), Cell("ruined"))
SEAT_ROWS = ("net", "dip", "plays", "ending")


def cells_of(evening: Evening) -> tuple[Cell, ...]:
    seats = range(evening.players)
    return (*TABLE_ROWS, *(Cell(name, seat) for seat in seats for name in SEAT_ROWS))


def mark_cell(play: int) -> Cell:
    """The first player's profit after that many plays."""
    return Cell("mark", play)


def subjects_of(evening: Evening) -> dict[str, int]:
    """Each subject's seat. `player` is the first seat; in a party, seats are also numbered."""
    numbered = range(evening.players if evening.players > 1 else 0)
    return {PLAYER: 0} | {str(seat + 1): seat for seat in numbered}


def evening_gauges(setup: Setup, evening: Evening) -> list[Gauge]:
    def chance(metric: Metric, subject: str, cell: Cell, holds: Callable[[int], bool]) -> Gauge:
        return Gauge(metric, subject, cell, lambda number: int(holds(number)), (0, 1))

    def final_purse(net: int) -> Value:
        return in_gp(evening.purse + net)

    def is_profit(net: int) -> bool:
        return net > 0

    def is_ruin(net: int) -> bool:
        return net <= -evening.purse

    endings = {BROKE: True, STOP_LOSS: evening.stop_loss, STOP_WIN: evening.stop_win}
    gauges = []
    for subject, seat in subjects_of(evening).items():
        net, dip, plays, ending = (Cell(name, seat) for name in SEAT_ROWS)
        gauges += [
            Gauge(NET, subject, net, in_gp),
            Gauge(PURSE, subject, net, final_purse),
            chance(AHEAD, subject, net, is_profit),
            *(chance(ENDINGS[e], subject, ending, e.__eq__) for e in endings if endings[e]),
            Gauge(PLAYS, subject, plays, int, (0, evening.plays)),
            Gauge(DIP, subject, dip, in_gp),
        ]
        # With a share, amounts are tallied rounded, and a few coppers could pass for none.
        if not evening.share:
            gauges.append(chance(NOTHING_LEFT, subject, net, is_ruin))
    if has_house(setup, evening):
        if evening.players > 1:
            gauges.append(chance(ENDINGS[BROKE], PARTY, ALL_BROKE, bool))
        gauges += [
            Gauge(NET, HOUSE, HOUSE_NET, in_gp),
            chance(AHEAD, HOUSE, HOUSE_NET, is_profit),
            Gauge(DIP, HOUSE, HOUSE_DIP, in_gp),
        ]
    elif evening.is_series:
        gauges.append(Gauge(NET, HOUSE, HOUSE_NET, in_gp))
    return gauges
