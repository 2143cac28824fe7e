"""Bets against a bank. The rules record how the round came out, and a pay table settles it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.quotes import TO_ONE, Quote
from oddslab.exact.distribution import Number, total_of
from oddslab.exact.spread import Spread
from oddslab.model.metrics import Cell, Gauge, Key, Kind, Metric, Value

HOUSE_EDGE = Metric("house_edge", "The mean loss for each unit staked", Kind.EDGE)
CHANCE = Metric("chance", "The chance that the bet wins", Kind.CHANCE)
PUSH = Metric("push", "The chance that the stake is simply returned", Kind.CHANCE)
PROFIT = Metric("net", "The profit on a stake of 1", Kind.MONEY, unit="stakes")


@dataclass(frozen=True)
class PayLine:
    """One way for a bet to end."""

    label: str
    """What happened, in a few words: "two dice show it"."""
    profit: Fraction
    """On a stake of 1, so -1 is a loss, and 0 a push."""
    outcomes: Collection[int]
    """The numbers in the bet's counter that mean this line."""
    setting: str = ""
    """The setting that fixes this profit, if one does."""
    wins: bool | None = None
    """Whether the bet has come in, where that is not the same as making a profit."""
    quote: Quote = TO_ONE
    """How the setting states the profit."""

    @property
    def won(self) -> bool:
        return self.profit > 0 if self.wins is None else self.wins


@dataclass(frozen=True)
class Bet:
    name: str
    lines: tuple[PayLine, ...]
    """Together they cover every outcome, losses included."""
    counter: str = "outcome"
    metrics: tuple[Metric, ...] = (HOUSE_EDGE, CHANCE)
    """Without HOUSE_EDGE, the bet has no price and only its chance is known."""
    profit_of: Callable[[int], Fraction] | None = None
    """Gives any outcome's profit. It is set only if there are too many for `lines` to list."""

    @property
    def priced(self) -> bool:
        return HOUSE_EDGE in self.metrics


def _line_value(metric: Metric, line: PayLine) -> Value:
    if metric.kind is Kind.CHANCE:
        return int(line.won if metric == CHANCE else line.profit == 0 and not line.won)
    return -line.profit if metric == HOUSE_EDGE else line.profit


def bet_gauges(bets: Collection[Bet]) -> list[Gauge]:
    gauges = []
    for metric in (HOUSE_EDGE, CHANCE, PUSH, PROFIT):
        for bet in bets:
            listed = metric in bet.metrics
            if listed or (metric == PROFIT and bet.priced):
                gauges.append(_gauge(metric, bet, listed))
    return gauges


def _gauge(metric: Metric, bet: Bet, listed: bool) -> Gauge:
    if profit_of := bet.profit_of:

        def value(outcome: int) -> Value:
            return _line_value(metric, PayLine("", profit_of(outcome), ()))

        limits = (0, 1) if metric.kind is Kind.CHANCE else None
        return Gauge(metric, bet.name, Cell(bet.counter), value, limits, listed)
    values: dict[int, Value] = {}
    for line in bet.lines:
        values |= dict.fromkeys(line.outcomes, _line_value(metric, line))
    bounds = (0, 1) if metric.kind is Kind.CHANCE else (min(values.values()), max(values.values()))
    return Gauge(metric, bet.name, Cell(bet.counter), values.__getitem__, bounds, listed)


def bet_means(bets: Collection[Bet], chances: Mapping[str, list[Number]]) -> dict[Key, Number]:
    """Every bet's metrics, from the exact chance of each of its lines."""
    return {
        (metric.name, bet.name): total_of(
            chance * _line_value(metric, line)
            for line, chance in zip(bet.lines, chances[bet.name], strict=True)
        )
        for bet in bets
        for metric in bet.metrics
    }


def bet_spreads(bets: Collection[Bet], chances: Mapping[str, list[Number]]) -> dict[Key, Spread]:
    """The exact chance of each profit, for every bet that pays."""
    return {
        (PROFIT.name, bet.name): Spread([line.profit for line in bet.lines], chances[bet.name])
        for bet in bets
        if bet.priced or PROFIT in bet.metrics
    }
