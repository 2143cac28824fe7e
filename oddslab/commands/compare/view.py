"""A comparison, arranged for a reader: what the change does, and then the tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from oddslab.base.words import counted
from oddslab.commands.compare.findings import by_metric, findings, signed_number, what_changed
from oddslab.commands.compare.measuring import Comparison
from oddslab.model.bets import PUSH
from oddslab.model.metrics import TABLE, Key, Metric
from oddslab.render.findings import known
from oddslab.render.numbers import decimals_for, rounded, to_decimals
from oddslab.render.odds_blocks import alarms, caption_of, remarks, setup_line
from oddslab.render.odds_rows import result_row
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Chart, Drawing, Heading, Row, Table, Text, Tone, View
from oddslab.simulate.odds import Figure, Odds

_NAMES = ("First", "Second")
_NONE = "–"
_POINTS = "change in points"

Keys = Mapping[str, Sequence[Key]]
"""By metric, those of either case."""


def compare_view(found: Comparison) -> View:
    games = found.first.setup.game, found.second.setup.game
    title = " and ".join(dict.fromkeys(game.heading for game in games))
    figures = found.first.figures | found.second.figures
    metrics = {figure.metric.name: figure.metric for figure in figures.values()}
    keys = {name: [key for key in figures if key[0] == name] for name in metrics}
    blocks = [
        Heading(f"{title}: what the change does", 1),
        *dict.fromkeys([*alarms(found.first), *alarms(found.second), *_alarms(found)]),
        *(Text(sentence, Tone.LEAD) for sentence in findings(found)),
        *_tables(found, metrics, keys),
        *_remarks(found),
        *what_stopped([found.first], judged="the changes in {}"),
        *(Text(line, Tone.SMALL) for line in _small_print(found)),
    ]
    rows = [_row(found, key) for name in metrics for key in keys[name]]
    return View(f"{games[0].id}-compare", blocks, rows, charts=_charts(found, title))


def _happens(odds: Odds, keys: Sequence[Key]) -> bool:
    return any(odds.figures[key].best for key in keys if key in odds.figures)


def _alarms(found: Comparison) -> list[Text]:
    """A paired difference is so precise that it can show a fault which neither case's run does."""
    return [
        Text(
            f"DO NOT TRUST THESE FIGURES. For the change in {f.metric.name} ({f.subject}) the "
            f"simulation gives {f.estimate.mean:.6g} but the solver {f.best:.6g}, further apart "
            "than chance allows. One of them has a fault.",
            Tone.ALARM,
        )
        for f in found.differences.values()
        if f.estimate and f.disagrees
    ][:1]


def _tables(found: Comparison, metrics: Mapping[str, Metric], keys: Keys) -> list[Block]:
    """One for each metric of seats or bets, and one for all those of the whole table."""
    tables: list[Block] = []
    whole: list[list[str]] = []
    for name, metric in metrics.items():
        rows = _cells(found, metric, keys[name])
        if [subject for _, subject in keys[name]] == [TABLE]:
            whole.append([metric.title + f" ({_POINTS})" * metric.is_percentage, *rows[0][1:]])
        elif metric != PUSH or any(_happens(odds, keys[name]) for odds in found.cases):
            caption = caption_of(metric) + f" ({_POINTS})" * metric.is_percentage
            tables.append(_table("Seat" if metric.per_seat else "Bet", rows, caption))
    return tables + [_table("Figure", whole, "The whole round")] if whole else tables


def _table(header: str, rows: Sequence[Sequence[str]], caption: str) -> Table:
    """A column with nothing in it is left out."""
    headers = (header, *_NAMES, "Change", "95% interval", "Exact change")
    kept = [place for place in range(len(headers)) if any(row[place] != _NONE for row in rows)]
    return Table([headers[p] for p in kept], [[row[p] for p in kept] for row in rows], 1, caption)


def _cells(found: Comparison, metric: Metric, keys: Sequence[Key]) -> list[list[str]]:
    """A row for each subject. The decimals are the same down a column."""
    own = [[odds.figures.get(key) for odds in found.cases] for key in keys]
    changes = [found.differences.get(key) for key in keys]
    margins = [change.estimate.margin for change in changes if change and change.estimate]
    percentage, scale = metric.is_percentage, 100 if metric.is_percentage else 1
    decimals = decimals_for(max(margins), percentage) if margins else 2 if percentage else 4
    own_decimals = 2 if percentage else min(max(decimals, 2), 4)
    if widest := max(figure.margin for pair in own for figure in pair if figure):
        own_decimals = decimals_for(widest, percentage)
    rows = []
    for (_, subject), pair, change in zip(keys, own, changes, strict=True):
        means = [to_decimals(f, own_decimals) if f and known([f]) else _NONE for f in pair]
        simulated, exact = [_NONE, _NONE], _NONE
        if estimate := change and change.estimate:
            ends = (estimate.mean, estimate.low, estimate.high)
            mean, low, high = (signed_number(value * scale, decimals) for value in ends)
            simulated = [mean, f"{low} to {high}"]
        if change and change.exact is not None:
            exact = _exactly(change.best * scale, max(decimals, 2))
        rows.append([subject, *means, *simulated, exact])
    return rows


def _exactly(change: float, decimals: int) -> str:
    """However small, a change is never shown as none."""
    if round(change, decimals):
        return signed_number(change, decimals)
    return "+" * (change > 0) + rounded(change, decimals=decimals) if change else "0"


def _remarks(found: Comparison) -> list[Block]:
    """What holds for one case alone says which."""
    first, second = (
        [block for block in remarks(odds) if isinstance(block, Text)] for odds in found.cases
    )
    blocks: list[Block] = [remark for remark in first if remark in second]
    for name, own, others in ("First", first, second), ("Second", second, first):
        blocks += [
            replace(remark, text=type(remark.text)(f"{name} case: {remark.text}"))
            for remark in own
            if remark not in others
        ]
    if found.first.figures.keys() != found.second.figures.keys():
        words = "A seat, bet or metric that only one case has is listed without a change."
        blocks.append(Text(words, Tone.NOTE))
    return blocks


def _small_print(found: Comparison) -> list[str]:
    lines = [
        f"{name}: {odds.setup.game.id}. {setup_line(odds.setup)}".strip()
        for name, odds in zip(_NAMES, found.cases, strict=True)
    ]
    if rounds := found.first.rounds:
        lines.append(
            f"{counted(rounds, 'round')} of each on the same dice, seed {found.first.seed}."
        )
        if unsolved := found.unsolved:
            lines.append(
                f"To allow for luck among {counted(unsolved, 'simulated figure')}, a change is "
                f"called real only if it is over {found.margins_needed:.1f} times its margin."
            )
    return lines


def _row(found: Comparison, key: Key) -> Row:
    change, second = found.differences.get(key), found.second.setup
    row = result_row(
        found.first, key, *((change.estimate, change.exact) if change else (None, None))
    )
    row = {name: cell for name, cell in row.items() if not name.startswith("fair_")}
    first_cells, second_cells = (_own_cells(odds.figures.get(key)) for odds in found.cases)
    for ending in first_cells:
        row |= {f"first{ending}": first_cells[ending], f"second{ending}": second_cells[ending]}
    return row | {
        "real": found.is_real(change) if change and known([change]) else None,
        "second_game": second.game.id,
        "second_settings": second.settings_text,
        "second_strategy": second.strategy_text,
        "second_loaded": str(second.loading),
    }


def _own_cells(figure: Figure | None) -> dict[str, float | None]:
    """The mean is the simulated one where there is one, so that the two differ by `estimate`."""
    estimate = figure.estimate if figure else None
    exact = None if figure is None or figure.exact is None else float(figure.exact)
    mean, se = (estimate.mean, estimate.se) if estimate else (exact, None)
    return {"": mean, "_se": se, "_exact": exact}


def _charts(found: Comparison, title: str) -> dict[str, Chart]:
    """One for each metric, since their units differ."""
    change = what_changed(found.first.setup, found.second.setup)
    record = replace(found.first.record, title=title, loaded=False)
    return {
        figures[0].metric.name: Chart(
            Drawing("oddslab.commands.compare.plots", "draw_changes", record, figures, change),
            f"The change in {figures[0].metric.name}, with its interval and any exact value",
            (6.0, min(2.2 + 0.3 * len(figures), 20)),
        )
        for figures in by_metric(found)
    }
