"""A comparison, arranged for a reader: what the change does, and then the tables."""

from collections.abc import Sequence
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


def compare_view(found: Comparison) -> View:
    games = found.first.setup.game, found.second.setup.game
    title = " and ".join(dict.fromkeys(game.title for game in games))
    figures = found.first.figures | found.second.figures
    metrics = {figure.metric.name: figure.metric for figure in figures.values()}
    keys = {name: [key for key in figures if key[0] == name] for name in metrics}
    blocks = [
        Heading(f"{title}: what the change does", 1),
        *dict.fromkeys([*alarms(found.first), *alarms(found.second), *_alarms(found)]),
        *(Text(sentence, Tone.LEAD) for sentence in findings(found)),
        *(
            _table(found, metric, keys[name])
            for name, metric in metrics.items()
            if metric != PUSH or any(_happens(odds, keys[name]) for odds in found.cases)
        ),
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


def _table(found: Comparison, metric: Metric, keys: Sequence[Key]) -> Table:
    is_whole = keys[0][1] == TABLE
    header = "Figure" if is_whole else "Seat" if metric.per_seat else "Bet"
    columns = {header: [metric.title if is_whole else subject for _, subject in keys]}
    scale = 100 if metric.is_percentage else 1
    changes = [found.differences.get(key) for key in keys]
    estimates = [change.estimate if change else None for change in changes]
    exact = [None if not change or change.exact is None else change.best for change in changes]
    margins = [estimate.margin for estimate in estimates if estimate]
    decimals = decimals_for(max(margins), metric.is_percentage) if margins else 4

    own = [[odds.figures.get(key) for key in keys] for odds in found.cases]
    widest = max(figure.margin for figures in own for figure in figures if figure)
    usual = 2 if metric.is_percentage else min(max(decimals, 2), 4)
    own_decimals = decimals_for(widest, metric.is_percentage) if widest else usual
    for name, figures in zip(_NAMES, own, strict=True):
        columns[name] = [
            to_decimals(f, own_decimals) if f and known([f]) else _NONE for f in figures
        ]

    def written(value: float) -> str:
        return signed_number(value * scale, decimals)

    if margins:
        columns["Change"] = [written(e.mean) if e else _NONE for e in estimates]
        columns["95% interval"] = [
            f"{written(e.low)} to {written(e.high)}" if e else _NONE for e in estimates
        ]
    if any(value is not None for value in exact):
        columns["Exact change"] = [
            _NONE if value is None else _exactly(value * scale, max(decimals, 2)) for value in exact
        ]
    caption = caption_of(metric) + " (changes in percentage points)" * metric.is_percentage
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption=caption)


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
