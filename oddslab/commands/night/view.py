"""An evening, arranged for a reader: how it ends, how widely that varies, and a d100 table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from oddslab.base.money import GP, in_gp, write_money
from oddslab.base.words import counted
from oddslab.commands.night.d100 import D100Row
from oddslab.commands.night.evening import has_house
from oddslab.commands.night.exact import KNACK, SURVIVAL
from oddslab.commands.night.findings import cautions, evening_findings, house_rules, staking_words
from oddslab.commands.night.measuring import MeasuredEvening
from oddslab.commands.night.metrics import HOUSE, NOTHING_LEFT, PLAYER
from oddslab.model.metrics import Value
from oddslab.render.findings import known
from oddslab.render.numbers import briefs, interval_of, rounded
from oddslab.render.odds_blocks import alarms, figure_table, remarks, setup_line
from oddslab.render.odds_rows import (
    quantile_result,
    result_row,
    result_rows,
    spread_csv,
)
from oddslab.render.stopping import what_stopped
from oddslab.render.view import (
    Block,
    Chart,
    Deferred,
    Drawing,
    Heading,
    Rows,
    Table,
    Text,
    Tone,
    View,
)
from oddslab.simulate.estimates import quantile_of, quantiles_of
from oddslab.simulate.odds import Figure, Odds

_PLOTS = "oddslab.commands.night.plots"
_PLAYER_LABELS = {
    "net": "Mean profit, gp",
    "ahead": "Ends ahead",
    "broke": "Short of a stake",
    NOTHING_LEFT.name: "Has nothing left",
    "stop_loss": "Hits the stop-loss",
    "stop_win": "Hits the stop-win",
    "plays": "Plays made",
    "dip": "Worst dip, gp",
}
_HOUSE_LABELS = {"net": "Mean takings, gp", "ahead": "Ends ahead", "dip": "Worst dip, gp"}
_SPREAD = {0.05: "5%", 0.25: "25%", 0.5: "Median", 0.75: "75%", 0.95: "95%"}
_SURVIVALS = (0.9, SURVIVAL, 0.999)
_BEYOND_A_LEVEL = 10
"""A bankroll is shown only if about so many of the evenings played would have broken it."""


def evening_view(measured: MeasuredEvening) -> View:
    odds, evening = measured.odds, measured.evening
    house = has_house(odds.setup, evening)
    first = "The player" if evening.players == 1 else "Seat 1"
    d100 = measured.d100()
    played = f"{counted(odds.rounds, 'evening')}, seed {odds.seed}." if odds.rounds else ""
    small_print = (house_rules(measured), setup_line(odds.setup), played)
    blocks = [
        Heading(f"An evening of {odds.setup.game.heading}", 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in evening_findings(measured)),
        _figures(odds, PLAYER, _player_labels(measured), first),
        *([_seats(measured)] if evening.seats_differ else []),
        *([_spread(measured, first)] if odds.rounds else []),
        *([_figures(odds, HOUSE, _HOUSE_LABELS, "The house"), *bankrolls(odds)] if house else []),
        _d100(measured, d100),
        *remarks(odds),
        *(Text(sentence, Tone.NOTE) for sentence in cautions(measured)),
        *what_stopped([odds], "evening"),
        *(Text(line, Tone.SMALL) for line in small_print if line),
    ]
    rows = result_rows(odds)
    if house:
        rows.append(quantile_result(odds, ("dip", HOUSE), SURVIVAL, "bankroll"))
    if (worth := odds.exact.get((KNACK, PLAYER))) is not None:
        rows.append(result_row(odds, (KNACK, PLAYER), exact=worth))
    extra_csv = spread_csv(odds)
    extra_csv["d100"] = partial(_d100_rows, d100)
    rows = [row | {"evening": evening.text} for row in rows]
    charts = _charts(measured, _d100(measured, d100))
    return View(f"{odds.setup.game.id}-night", blocks, rows, extra_csv, charts)


def _player_labels(measured: MeasuredEvening) -> dict[str, str]:
    if not measured.broke_is_penniless:
        return _PLAYER_LABELS
    labels = _PLAYER_LABELS | {"broke": "Goes broke"}
    del labels[NOTHING_LEFT.name]
    return labels


def _figures(odds: Odds, subject: str, labels: Mapping[str, str], caption: str) -> Table:
    figures = [odds.figures[name, subject] for name in labels if (name, subject) in odds.figures]
    table = figure_table(odds, figures, "Figure", caption)
    rows = zip(figures, table.rows, strict=True)
    return replace(table, rows=[(labels[figure.metric.name], *row[1:]) for figure, row in rows])


def column_of(figures: Sequence[Figure]) -> list[str]:
    """As `briefs`, with a dash for a figure that was neither simulated nor solved."""
    found = known(figures)
    shown = dict(zip((f.subject for f in found), briefs(found) if found else [], strict=True))
    return [shown.get(figure.subject, "–") for figure in figures]


def _seats(measured: MeasuredEvening) -> Table:
    odds, evening = measured.odds, measured.evening
    seats = [str(seat + 1) for seat in range(evening.players)]
    columns = {"Seat": seats} | ({"Bet": list(evening.bets)} if evening.bets else {})
    words = len(columns)
    for name in ("net", "ahead", "broke"):
        figures = [odds.figures[name, seat] for seat in seats]
        columns[_player_labels(measured)[name]] = column_of(figures)
    if odds.fair:
        columns["Fair profit"] = column_of([odds.fair.figures["net", seat] for seat in seats])
    return Table(list(columns), list(zip(*columns.values(), strict=True)), words, "Every seat")


def _spread(measured: MeasuredEvening, who: str) -> Table:
    labels = {"purse": "Final purse, gp", "dip": "Worst dip, gp", "plays": "Plays made"}
    counts = {label: measured.counts(name) for name, label in labels.items()}
    rows = [
        (label, *(rounded(found.value) for found in quantiles_of(values, _SPREAD)))
        for label, values in counts.items()
    ]
    return Table(("Percentile", *_SPREAD.values()), rows, caption=f"{who}: how evenings vary")


def bankrolls(odds: Odds) -> list[Block]:
    def coins(amount: Value) -> str:
        return write_money(int(amount * GP))

    dips, rows = odds.counts(odds.figures["dip", HOUSE].gauge), []
    fair = odds.fair.counts(odds.fair.figures["dip", HOUSE].gauge) if odds.fair else {}
    for level in _SURVIVALS:
        if round(odds.rounds * (1 - level)) >= _BEYOND_A_LEVEL:
            found = quantile_of(dips, level)
            needed, interval = coins(found.value), interval_of(found, coins)
            beside = [coins(quantile_of(fair, level)[0])] if fair else []
            rows.append((f"{rounded(level, True)} of evenings", needed, interval, *beside))
    headers = ("To survive", "Bankroll", "95% interval", *["Fair dice"] * bool(fair))
    return [Table(headers, rows, caption="The bankroll that the house needs")] if rows else []


def d100_cells(row: D100Row, purse: int) -> tuple[str, str, str]:
    """The roll, the result and the final purse."""
    roll = f"{row.first:02}" + f"–{row.last:02}" * (row.last > row.first)
    result = f"{'Win' if row.net > 0 else 'Lose'} {write_money(abs(row.net))}"
    return roll, result if row.net else "Break even", write_money(purse + row.net)


def card_inches(d100: Table) -> tuple[float, float]:
    return 4.6 + 1.2 * (len(d100.headers) > 3), 1.2 + 0.3 * len(d100.rows)


def _d100(measured: MeasuredEvening, d100: list[D100Row]) -> Table:
    rows = [d100_cells(row, measured.evening.purse) for row in d100]
    caption = f"The evening in one roll ({'exact' if measured.is_solved else 'simulated'})"
    return Table(("d100", "Result", "Final purse"), rows, 2, caption)


def _d100_rows(d100: Sequence[D100Row]) -> Rows:
    return [{"first": row.first, "last": row.last, "net": float(in_gp(row.net))} for row in d100]


def _charts(measured: MeasuredEvening, d100: Table) -> dict[str, Chart]:
    record, evening = measured.odds.record, measured.evening
    below = f"{staking_words(evening)}."
    card = Chart(
        Drawing(_PLOTS, "draw_card", record.title, below, d100, record.loaded),
        "The d100 table, as a card to print",
        card_inches(d100),
    )
    gauge = measured.odds.figures["purse", PLAYER].gauge
    purse = Chart(
        Drawing(_PLOTS, "draw_purse", record, gauge), "The distribution of the final purse"
    )
    if not record.rounds:
        return {"d100": card} | ({"purse": purse} if record.is_solved(gauge) else {})
    return {
        "fan": Chart(
            Drawing(_PLOTS, "draw_fan", record, evening, Deferred(measured.fan)),
            "The purse over the evening: its median and spread",
        ),
        "purse": purse,
        "d100": card,
    }
