"""A game's figures, arranged for a reader: the answer first, then the tables."""

from functools import partial

from oddslab.model.bets import PUSH
from oddslab.model.metrics import TABLE
from oddslab.render.findings import findings, known
from oddslab.render.odds_blocks import (
    ODDS_PLOTS,
    alarms,
    caption_of,
    distribution_chart,
    explained,
    figure_table,
    remarks,
    seats_chart,
    small_print,
)
from oddslab.render.odds_rows import convergence_rows, result_rows, spread_csv
from oddslab.render.view import Block, Chart, Drawing, Heading, Text, Tone, View
from oddslab.simulate.odds import Figure, Odds


def run_view(odds: Odds) -> View:
    game = odds.setup.game
    blocks = [
        Heading(game.heading, 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in findings(odds)),
        *figure_tables(odds),
        *remarks(odds),
        *small_print(odds),
    ]
    gauges = [figure.gauge for figure in odds.figures.values()]
    extra_csv = spread_csv(odds)
    extra_csv["convergence"] = partial(convergence_rows, odds.record, gauges)
    return View(game.id, blocks, result_rows(odds), extra_csv, odds_charts(odds))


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
        tables += [Text(f"{explained(m)}.", Tone.SMALL) for m in chances if m.help]
    return tables


def _never_happens(figure: Figure) -> bool:
    return figure.exact == 0 and not (figure.estimate and figure.estimate.mean)


def odds_charts(odds: Odds) -> dict[str, Chart]:
    """`seats`, `estimates` and `convergence` for the first metric, and each distribution."""
    metric = odds.metrics[0]
    figures = known(odds.of_metric(metric.name))
    charts = {}
    if figures and metric.per_seat:
        charts["seats"] = seats_chart(odds, metric, f"{metric.title} for each seat")
    if figures:
        charts["estimates"] = Chart(
            Drawing(ODDS_PLOTS, "draw_estimates", odds.record, figures),
            f"{metric.title}: estimates and their intervals against the exact values",
            (6.0, min(1.9 + 0.3 * len(figures), 20)),
        )
    for name in dict.fromkeys(gauge.metric.name for gauge in odds.spread_gauges):
        taken = name in charts or name == "convergence"
        charts[f"{name}-distribution" if taken else name] = distribution_chart(odds, name)
    if odds.rounds:
        charts["convergence"] = Chart(
            Drawing(ODDS_PLOTS, "draw_convergence", odds.record, figures[0]),
            "The estimate narrowing inside its error band as rounds are played",
        )
    return charts
