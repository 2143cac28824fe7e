"""How far each ruling's other reading moves the odds."""

from oddslab.commands.report.measured_game import MeasuredGame, Reading
from oddslab.commands.report.page import Section
from oddslab.model.metrics import TABLE, Key, Kind
from oddslab.render.findings import bet_name, clearly_apart, hardly_apart
from oddslab.render.numbers import briefs
from oddslab.render.odds_rows import result_rows
from oddslab.render.view import Block, Bullets, Heading, Row, Rows, Table, Text
from oddslab.simulate.odds import Figure, Odds

_MOST_FIGURES = 3


def rulings_section(measured: MeasuredGame) -> Section | None:
    rulings = measured.setup.game.rulings
    if not rulings:
        return None
    blocks: list[Block] = []
    for ruling in rulings:
        if readings := [reading for reading in measured.readings if reading.ruling is ruling]:
            blocks.append(Text(ruling.text))
            blocks += [_effect(measured.odds, reading) for reading in readings]
    contested = {reading.ruling for reading in measured.readings}
    if settled := [ruling.text for ruling in rulings if ruling not in contested]:
        blocks += [Heading("Other rulings", 3)] * bool(blocks) + [Bullets(settled)]
    return Section("rulings", "Rulings", blocks, csv_files={"rulings": _rows(measured)})


def _effect(ruled: Odds, reading: Reading) -> Block:
    other, opening = reading.odds, f"Read the other way ({reading.settings})"
    if other is None:
        return Bullets([f"{opening}, it cannot be played with these settings."])
    moves = _greatest_moves(ruled, other)
    if felt := [move for move in moves if not hardly_apart(*move)]:
        # Where something else moves, the profit only follows it.
        shown = [move for move in felt if move[0].metric.kind is not Kind.MONEY] or felt
        rows = [(figure_name(move[0]), *briefs(move)) for move in shown[:_MOST_FIGURES]]
        return Table(("What moves most", "As ruled", f"With {reading.settings}"), rows)
    if moves:
        return Bullets([f"{opening}, no figure moves by as much as a thousandth of itself."])
    if any(f.exact is None for odds in (ruled, other) for f in odds.figures.values()):
        return Bullets([f"{opening}, no figure moves far enough for these rounds to show it."])
    return Bullets([f"{opening}, no figure moves at all."])


def _greatest_moves(ruled: Odds, other: Odds) -> list[tuple[Figure, Figure]]:
    """For each metric, the subject that moves furthest, if any moves beyond the error."""
    moves = []
    for metric in ruled.metrics:
        pairs = [(f, other.figures.get(f.gauge.key)) for f in ruled.of_metric(metric.name)]
        if clear := [(a, b) for a, b in pairs if b and clearly_apart(a, b)]:
            moves.append(max(clear, key=lambda pair: abs(pair[0].best - pair[1].best)))
    return moves


def figure_name(figure: Figure) -> str:
    title, subject = figure.metric.title, figure.subject
    if subject == TABLE:
        return title
    if figure.metric.per_seat:
        return f"{title}, seat {subject}"
    return f"{title} on {bet_name(subject)}"


def _rows(measured: MeasuredGame) -> Rows:
    def as_ruled(key: Key) -> Row:
        figure = measured.odds.figures.get(key)
        estimate = figure.estimate if figure and figure.exact is None else None
        return {
            "as_ruled": figure.best if figure else None,
            "as_ruled_se": estimate.se if estimate else None,
        }

    return [
        {"reading": reading.settings, **row, **as_ruled(key)}
        for reading in measured.readings
        if reading.odds
        for key, row in zip(reading.odds.figures, result_rows(reading.odds), strict=True)
    ]
