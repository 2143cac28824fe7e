"""A game's figures, arranged for a reader: the answer first, then the tables."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from oddslab.base.words import counted
from oddslab.model.bets import PUSH
from oddslab.model.game import Setup
from oddslab.model.metrics import TABLE, Metric
from oddslab.render.findings import findings, known
from oddslab.render.numbers import decimals_for, exactly, number, to_decimals
from oddslab.render.odds_rows import (
    convergence_rows,
    distribution_rows,
    quantile_rows,
    result_rows,
)
from oddslab.render.view import Block, Chart, Heading, Table, Text, Tone, View
from oddslab.simulate.odds import Figure, Odds


def odds_view(odds: Odds) -> View:
    game = odds.setup.game
    blocks = [
        Heading(game.title, 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in findings(odds)),
        *figure_tables(odds),
        *remarks(odds),
        *small_print(odds),
    ]
    gauges = [figure.gauge for figure in odds.figures.values()]
    tables = {
        "distributions": lambda: distribution_rows(odds, odds.spread_gauges),
        "quantiles": lambda: quantile_rows(odds, odds.spread_gauges),
        "convergence": lambda: convergence_rows(odds, gauges),
    }
    return View(game.id, blocks, result_rows(odds), tables, odds_charts(odds))


def alarms(odds: Odds) -> list[Block]:
    blocks: list[Block] = [
        Text(
            f"DO NOT TRUST THESE FIGURES. For {figure.metric.name} ({figure.subject}) the "
            f"simulation gives {figure.estimate.mean:.6g} but the solver {figure.best:.6g}, "
            "further apart than chance allows. One of them has a fault.",
            Tone.ALARM,
        )
        for figure in odds.disagreements[:3]
        if figure.estimate
    ]
    if odds.partial:
        played = counted(odds.rounds, "round")
        blocks.append(Text(f"PARTIAL: interrupted after {played}.", Tone.NOTE))
    return blocks


def remarks(odds: Odds) -> list[Block]:
    game = odds.setup.game
    sentences = [*(game.warnings(odds.setup) if game.warnings else ()), odds.no_exact]
    return [Text(sentence, Tone.NOTE) for sentence in sentences if sentence]


def small_print(odds: Odds) -> list[Block]:
    played = f"{counted(odds.rounds, 'round')}, seed {odds.seed}." if odds.rounds else ""
    return [Text(line, Tone.SMALL) for line in (setup_line(odds.setup), played) if line]


def setup_line(setup: Setup) -> str:
    parts = {
        "Settings": setup.settings_text,
        "Strategy": setup.strategy_text,
        "Loaded dice": str(setup.loading),
    }
    return " ".join(f"{label}: {text}." for label, text in parts.items() if text)


def figure_tables(odds: Odds) -> list[Block]:
    """One for each metric with several subjects, and one for all those of the whole table."""
    tables: list[Block] = []
    for metric in odds.metrics:
        figures = [f for f in odds.of_metric(metric.name) if f.subject != TABLE]
        if figures and not (metric == PUSH and all(map(_never_happens, figures))):
            header = "Seat" if metric.per_seat else "Bet"
            tables.append(figure_table(odds, figures, header, caption_of(metric)))
    if whole := [figure for figure in odds.figures.values() if figure.subject == TABLE]:
        tables.append(figure_table(odds, whole, "Figure", "The whole round"))
        # A count's name says what it is, but a chance's seldom does.
        chances = [figure.metric for figure in whole if figure.metric.is_percentage]
        tables += [Text(f"{_explained(m)}.", Tone.SMALL) for m in chances if m.help]
    return tables


def _never_happens(figure: Figure) -> bool:
    return figure.exact == 0 and not (figure.estimate and figure.estimate.mean)


def caption_of(metric: Metric) -> str:
    """'Win: the seat's share of the pot', or the help alone where that has the name in it."""
    if metric.title.lower() in metric.help.lower().split() or not metric.help:
        return metric.help or metric.title
    return _explained(metric)


def _explained(metric: Metric) -> str:
    return f"{metric.title}: {metric.help[:1].lower()}{metric.help[1:]}"


def figure_table(odds: Odds, figures: Sequence[Figure], header: str, caption: str) -> Table:
    by_metric = len({figure.subject for figure in figures}) == 1 and header != "Bet"
    columns = {header: [f.metric.title if by_metric else f.subject for f in figures]}
    places = [_decimals(figure, figures) for figure in figures]
    if odds.rounds:
        cells = [_estimate_cells(f, decimals) for f, decimals in zip(figures, places, strict=True)]
        columns["Simulated"], columns["95% interval"] = map(list, zip(*cells, strict=True))
    if any(figure.exact is not None for figure in figures):
        columns["Exact"] = [
            exactly(figure.exact, figure.metric.is_percentage, max(decimals, 2))
            for figure, decimals in zip(figures, places, strict=True)
        ]
    if odds.fair:
        fair = [odds.fair.figures[figure.gauge.key] for figure in figures]
        columns["Fair dice"] = [
            to_decimals(figure, decimals) if known([figure]) else "–"
            for figure, decimals in zip(fair, places, strict=True)
        ]
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption=caption)


def _decimals(figure: Figure, beside: Sequence[Figure]) -> int:
    """The same down a column of one metric."""
    margins = [f.estimate.margin for f in beside if f.estimate and f.metric == figure.metric]
    return decimals_for(max(margins), figure.metric.is_percentage) if margins else 4


def _estimate_cells(figure: Figure, decimals: int) -> tuple[str, str]:
    estimate = figure.estimate
    assert estimate
    mean, low, high = (
        number(value, figure.metric.is_percentage, decimals)
        for value in (estimate.mean, estimate.low, estimate.high)
    )
    return mean, f"{low} to {high}"


def odds_charts(odds: Odds) -> dict[str, Chart]:
    """`seats`, `estimates` and `convergence` for the first metric; then each distribution."""

    def chart(draw: str, shown: Any, alt: str, height: float = 3.6) -> Chart:
        def on(axes: Any) -> None:
            # matplotlib takes most of a second to import, and most runs draw nothing.
            getattr(import_module("oddslab.render.odds_plots"), draw)(axes, odds, shown)

        return Chart(on, alt, (6.0, height))

    metric = odds.metrics[0]
    figures = known(odds.of_metric(metric.name))
    charts = {}
    if figures and metric.per_seat:
        charts["seats"] = chart("draw_seats", figures, f"{metric.title} for each seat")
    if figures:
        alt = f"{metric.title}: estimates and their intervals against the exact values"
        height = min(1.9 + 0.3 * len(figures), 20)
        charts["estimates"] = chart("draw_estimates", figures, alt, height)
    for name in dict.fromkeys(gauge.metric.name for gauge in odds.spread_gauges):
        gauges = [gauge for gauge in odds.spread_gauges if gauge.metric.name == name]
        charts[name] = chart("draw_distribution", gauges, f"The distribution of {name}")
    if odds.rounds:
        alt = "The estimate narrowing inside its error band as rounds are played"
        charts["convergence"] = chart("draw_convergence", figures[0], alt)
    return charts
