"""What a game's figures mean, in sentences that claim no more than the figures show."""

from collections.abc import Sequence

from oddslab.base.words import listing
from oddslab.engine.estimates import quantile_of
from oddslab.engine.metrics import TABLE, Kind, Metric
from oddslab.engine.odds import Figure, Odds
from oddslab.reporting.numbers import brief, one_in, rounded

ROUNDING = 1e-9
"""Exact values worked out in doubles count as equal within this."""
_MARGINS_APART = 1.7
"""The highest and lowest of up to 20 equal seats pass this about one time in a hundred, or less."""
_MOST_BETS_NAMED = 6


def findings(odds: Odds) -> list[str]:
    sentences = _edges(odds.of_metric("house_edge"))
    for place, metric in enumerate(odds.metrics):
        figures = [f for f in odds.of_metric(metric.name) if f.estimate or f.exact is not None]
        if not figures:
            continue
        if metric.per_seat and (place == 0 or metric.says or metric.kind is Kind.COUNT):
            sentences.append(_seats(metric, figures))
        elif figures[0].subject == TABLE and metric.kind is Kind.COUNT:
            sentences.append(_count(odds, figures[0]))
        elif metric.kind is Kind.MONEY and place == 0:
            profits = listing(f"{brief(figure)} on {figure.subject}" for figure in figures)
            sentences.append(f"The mean profit is {profits}.")
    return sentences


def clearly_apart(first: Figure, second: Figure) -> bool:
    """Whether two figures differ by more than their errors could explain."""
    slack = ROUNDING * max(1, abs(first.best))
    return abs(first.best - second.best) > _MARGINS_APART * (first.margin + second.margin) + slack


def _edges(figures: Sequence[Figure]) -> list[str]:
    groups: dict[str, list[Figure]] = {}
    for figure in sorted(figures, key=lambda figure: -figure.best):
        groups.setdefault(_edge(figure), []).append(figure)
    sentences = []
    for finding, group in groups.items():
        bets = listing(figure.subject for figure in group)
        sentences.append(f"On {'every bet' if 1 < len(group) == len(figures) else bets}, {finding}")
    return sentences if len(sentences) <= _MOST_BETS_NAMED else [sentences[0], sentences[-1]]


def _edge(figure: Figure) -> str:
    edge = figure.best if figure.exact is None else figure.exact
    size = edge if edge >= 0 else -edge
    if figure.exact is not None and size <= ROUNDING:
        return "the game is fair: the house edge is 0."
    if size <= figure.margin:
        return f"these rounds cannot tell who is ahead: the house edge is {brief(figure)}."
    if size <= 0.5:
        share = one_in(size, "gp")
    else:
        whole = figure.exact is not None and size * 100 % 1 == 0
        share = f"{'' if whole else 'about '}{rounded(size * 100, decimals=0)} gp in 100"
    who = "the house keeps" if edge > 0 else "the players gain"
    return f"{who} {share} (a house edge of {brief(figure)})."


def _seats(metric: Metric, figures: Sequence[Figure]) -> str:
    usual = f"averages {{}} {metric.unit or metric.name}"
    if metric.is_percentage:
        usual = f"has a {{}} chance of '{metric.name}'"
    says = metric.says or usual
    low, high = (pick(figures, key=lambda figure: figure.best) for pick in (min, max))
    if clearly_apart(low, high):
        return (
            f"Seat {high.subject} {says.format(brief(high))}, "
            f"against {brief(low)} for seat {low.subject}."
        )
    if low.exact is not None and high.exact is not None:
        return f"Every seat {says.format(brief(high))}."
    return f"Seat 1 {says.format(brief(figures[0]))}, and no seat differs beyond the error."


def _count(odds: Odds, figure: Figure) -> str:
    unit = figure.metric.unit or figure.metric.name
    sentence = f"{odds.setup.game.round_is.capitalize()} averages {brief(figure)} {unit}"
    if odds.rounds >= 100:
        low, high = (quantile_of(odds.counts(figure.gauge), level)[0] for level in (0.05, 0.95))
        if low < high:
            sentence += f"; at least 9 in 10 have from {rounded(low)} to {rounded(high)}"
    return f"{sentence}."
