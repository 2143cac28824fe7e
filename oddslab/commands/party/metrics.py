"""What is noted of a party's evening, and the metrics read from it."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from oddslab.base.money import in_gp
from oddslab.commands.drinks.metrics import PASS_OUT, in_drinks
from oddslab.commands.night.metrics import (
    AHEAD,
    DIP,
    HOUSE,
    HOUSE_DIP,
    HOUSE_NET,
    NET,
    NOTHING_LEFT,
    PARTY,
    PLAYS,
    PURSE,
)
from oddslab.commands.party.plan import Party
from oddslab.model.metrics import Bounds, Cell, Gauge, Kind, Metric, Value

REGULARS = "regulars"
GROUPS = (PARTY, HOUSE, REGULARS)
"""The subjects that are no one character."""

BROKE = Metric("broke", "The chance of being unable to cover a stake at some table", Kind.CHANCE)
DRINKS = Metric("drinks", "Drinks in the common measure", unit="drinks")
ANY_BROKE = Metric("any_broke", "The chance that someone cannot cover a stake", Kind.CHANCE)
ANY_PASS_OUT = Metric("any_pass_out", "The chance that someone passes out", Kind.CHANCE)
_PASS_OUT = replace(PASS_OUT, per_seat=False)

HOUSE_AHEAD, REGULARS_NET, NEVER = Cell("house ahead"), Cell(REGULARS), Cell("never")
"""NEVER holds 0 in every evening. Any other cell is named like its metric, and is a character's or,
without a seat, the whole party's."""


def after_cell(tables: int, who: int) -> Cell:
    """A character's profit after so many tables."""
    return Cell(f"after {tables}", who)


def sum_cell(cell: Cell) -> Cell:
    """It holds no counts, but under the number 1 the exact sum of a cell that was rounded."""
    return Cell(f"sum of {cell.counter}", cell.seat)


def fates(nets: Any, passed_out: Any) -> Any:
    """A profit and whether the character passed out, in one number that `divmod` by 2 undoes."""
    return 2 * nets + passed_out


def is_rounded(party: Party) -> bool:
    """Whether amounts could take too many values to count each. One flat stake gives few."""
    staked = [place.evening for table in party.tables for place in table.places if place.evening]
    return len(staked) > 1 or any(evening.share for evening in staked)


def table_metric(number: int) -> Metric:
    """The party's profit at one table, counted from 0."""
    return Metric(f"net_table_{number + 1}", "Profit at one table", Kind.MONEY, unit="gp")


def _final_purse(purse: int, net: int) -> Value:
    return in_gp(purse + net)


def _always(_: int) -> int:
    return 1


def party_gauges(party: Party) -> tuple[list[Gauge], dict[tuple[str, str], Value]]:
    """With the values that are certain, such as the drinks of one who is served none."""
    gauges: list[Gauge] = []
    certain: dict[tuple[str, str], Value] = {}

    def add(
        metric: Metric,
        subject: str,
        cell: Cell,
        varies: object,
        value: Callable[[int], Value] = int,
    ) -> None:
        bounds: Bounds | None = (0, 1) if metric.kind is Kind.CHANCE else None
        if not varies:
            certain[metric.name, subject] = Fraction(value(0))
            cell, bounds = NEVER, (value(0), value(0))
        gauges.append(Gauge(metric, subject, cell, value, bounds))

    for who, character in enumerate(party.characters):
        name, gambles, net = character.name, party.gambles(who), Cell(NET.name, who)
        add(NET, name, net, gambles, in_gp)
        add(PURSE, name, net, gambles, partial(_final_purse, character.purse))
        for metric in (AHEAD, BROKE):
            add(metric, name, Cell(metric.name, who), gambles)
        # One who comes with nothing, and never plays for money, is sure to leave with nothing.
        penniless = int if gambles or character.purse else _always
        add(NOTHING_LEFT, name, Cell(NOTHING_LEFT.name, who), gambles, penniless)
        add(PLAYS, name, Cell(PLAYS.name, who), party.visits(who))
        add(DRINKS, name, Cell(DRINKS.name, who), party.drinks(who), in_drinks)
        add(_PASS_OUT, name, Cell(PASS_OUT.name, who), party.saves(who))
    gamble, save = list(map(party.gambles, party.everyone)), list(map(party.saves, party.everyone))
    add(NET, PARTY, Cell(NET.name), any(gamble), in_gp)
    for metric, varies in (
        *((AHEAD, any(gamble)), (BROKE, all(gamble)), (ANY_BROKE, any(gamble))),
        *((_PASS_OUT, all(save)), (ANY_PASS_OUT, any(save))),
    ):
        add(metric, PARTY, Cell(metric.name), varies)
    add(DRINKS, PARTY, Cell(DRINKS.name), any(table.pours for table in party.tables), in_drinks)
    staked = [number for number, table in enumerate(party.tables) if table.evening]
    for number in staked:
        cell = Cell("table", number) if staked[1:] else Cell(NET.name)
        add(table_metric(number), PARTY, cell, True, in_gp)
    add(NET, HOUSE, HOUSE_NET, staked, in_gp)
    add(AHEAD, HOUSE, HOUSE_AHEAD, staked)
    add(DIP, HOUSE, HOUSE_DIP, staked, in_gp)
    if any(table.pays_regulars for table in party.tables):
        add(NET, REGULARS, REGULARS_NET, True, in_gp)
    return gauges, certain
