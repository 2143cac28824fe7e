"""A sweep, arranged for a reader: where the figure is highest and lowest, then every point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from oddslab.base.words import counted, listing
from oddslab.commands.shared.many_runs_view import (
    alarms_of_runs,
    effort_line,
    figure_cells,
    fits,
    remarks_on_runs,
)
from oddslab.commands.sweep.grid import Grid
from oddslab.commands.sweep.measuring import Levels, Outline, Series, Sweep, level_text
from oddslab.commands.sweep.varied import VariedSetting, VariedStrategy
from oddslab.model.metrics import TABLE, Gauge, Key
from oddslab.render.findings import ROUNDING, clearly_apart
from oddslab.render.numbers import brief, briefs
from oddslab.render.odds_blocks import caption_of, loading_in_words
from oddslab.render.odds_rows import result_rows
from oddslab.render.view import Block, Chart, Drawing, Heading, Row, Rows, Table, Text, Tone, View
from oddslab.simulate.odds import select

_PLOTS = "oddslab.commands.sweep.plots"
_MOST_POINTS_SHOWN = 60


@dataclass(frozen=True)
class Focus:
    """What the table and the first plot show."""

    metric: str
    subject: str | None


def read_focus(grid: Grid, metric: str | None, subject: object) -> Focus:
    gauges = _gauges(grid)
    metric = gauges[0].metric.name if metric is None else metric
    select(gauges, metric, subject)
    return Focus(metric, None if subject is None else str(subject))


def sweep_view(sweep: Sweep, focus: Focus) -> View:
    setup, summaries = sweep.grid.points[0].setup, [odds for _, odds in sweep.finished]
    names = [varied.name for varied in sweep.grid.varied]
    every = {g.key: series for g in _gauges(sweep.grid) if (series := _series(sweep, g.key))}
    by_metric: dict[str, list[Series]] = {focus.metric: []}
    for (metric, subject), series in every.items():
        narrowed = metric == focus.metric or (metric, focus.subject) in every
        if not narrowed or focus.subject in (None, subject):
            by_metric.setdefault(metric, []).append(series)
    shown = by_metric[focus.metric]
    keys = (series[0][1].gauge.key for series in shown)
    fair = [series for key in keys if (series := _series(sweep, key, fair=True))]
    blocks = [
        Heading(f"{setup.game.heading}, by {listing(names)}", 1),
        *alarms_of_runs(summaries),
        *_progress(sweep),
        *([Text(_finding(_leading(shown), names), Tone.LEAD)] if shown else []),
        *(_table(sweep, shown) if shown else []),
        *(_table(sweep, fair, "With fair dice") if fair else []),
        *remarks_on_runs(summaries, "point"),
        *(Text(line, Tone.SMALL) for line in [_fixed(sweep.grid)] if line),
        Text(effort_line(summaries, summaries[0].seed, "point"), Tone.SMALL),
    ]
    outline = Outline(
        setup.game.heading,
        bool(setup.loading),
        sweep.partial,
        [(varied.name, varied.help) for varied in sweep.grid.varied],
        [point.levels for point in sweep.grid.points],
    )
    charts = {metric: _chart(outline, group) for metric, group in by_metric.items() if group}
    name, full_name = f"{setup.game.id[:44]}-sweep", f"{setup.game.id}-sweep"
    return View(name, blocks, _rows(sweep), charts=charts, full_name=full_name)


def _gauges(grid: Grid) -> list[Gauge]:
    """The gauges of all the points together, since seats and bets may come and go."""
    return list({g.key: g for p in grid.points for g in p.setup.gauges if g.listed}.values())


def _series(sweep: Sweep, key: Key, fair: bool = False) -> Series:
    runs = [(point.levels, odds.fair if fair else odds) for point, odds in sweep.finished]
    figures = [(point, odds.figures.get(key)) for point, odds in runs if odds]
    return [(point, f) for point, f in figures if f and (f.estimate or f.exact is not None)]


def _leading(group: Sequence[Series]) -> Series:
    """The first seat, or else the subject that the sweep moves most."""

    def movement(series: Series) -> float:
        values = [figure.best for _, figure in series]
        return round(max(values) - min(values), 9)

    return group[0] if group[0][0][1].metric.per_seat else max(group, key=movement)


def _rows(sweep: Sweep) -> Rows:
    rows: Rows = []
    for point, odds in sweep.finished:
        for row in result_rows(odds):
            levels: Row = {
                f"set_{varied.name}" if varied.name in {*row, "partial"} else varied.name: level
                for varied, level in zip(sweep.grid.varied, point.levels, strict=True)
            }
            rows.append(row | levels | ({"partial": True} if sweep.partial else {}))
    return rows


def _progress(sweep: Sweep) -> list[Block]:
    total, notes = counted(len(sweep.grid.points), "point"), []
    if sweep.resumed:
        notes.append(f"Resumed: {sweep.resumed:,} of {total} had been saved.")
    if sweep.partial:
        hint = " They are saved: run the same sweep again to go on." * sweep.saved
        notes.append(f"PARTIAL: interrupted after {len(sweep.finished):,} of {total}.{hint}")
    return [Text(note, Tone.NOTE) for note in notes]


def _finding(series: Series, names: Sequence[str]) -> str:
    def place(point: Levels) -> str:
        return " ".join(f"{n}={level_text(v)}" for n, v in zip(names, point, strict=True))

    (low_point, low), (high_point, high) = (
        pick(series, key=lambda entry: entry[1].best) for pick in (min, max)
    )
    what = low.metric.title
    if low.subject != TABLE:
        what += f" for seat {low.subject}" if low.metric.per_seat else f" on {low.subject}"
    if len(series) == 1:
        return f"{what} is {brief(low)} at {place(low_point)}."
    if clearly_apart(low, high):
        least, most = briefs([low, high])
        return f"{what} runs from {least} at {place(low_point)} to {most} at {place(high_point)}."
    if all(f.exact is not None for _, f in series) and high.best - low.best <= ROUNDING:
        return f"{what} is {brief(low)} at every point."
    first = f"{brief(series[0][1])} at {place(series[0][0])}"
    return f"{what} is {first}, and no point differs beyond the error."


def _table(sweep: Sweep, group: Sequence[Series], caption: str = "") -> list[Block]:
    """As many subjects as fit across a terminal."""
    points = [point for point, _ in sweep.finished[:_MOST_POINTS_SHOWN]]
    columns = [
        [varied.name, *(level_text(point.levels[place]) for point in points)]
        for place, varied in enumerate(sweep.grid.varied)
    ]
    metric, left_off = group[0][0][1].metric, len(group)
    cells = figure_cells({(f.subject, p): f for series in group for p, f in series})
    for subject in (series[0][1].subject for series in group):
        header = f"Seat {subject}" if metric.per_seat else subject
        column = [metric.title if subject == TABLE else header]
        column += [cells.get((subject, point.levels), "–") for point in points]
        if left_off < len(group) and not fits([*columns, column]):
            break
        columns.append(column)
        left_off -= 1
    headers, *rows = zip(*columns, strict=True)
    more = {"point": len(sweep.finished) - len(points), "column": left_off}
    missing = listing(counted(count, f"more {kind}") for kind, count in more.items() if count)
    note = [Text(f"The CSV has {missing}.", Tone.SMALL)] if missing else []
    return [Table(headers, rows, len(sweep.grid.varied), caption or caption_of(metric)), *note]


def _fixed(grid: Grid) -> str:
    """What all the points have in common."""
    setups = [point.setup for point in grid.points]
    varied = {one.name for one in grid.varied if type(one) is VariedSetting}
    # A list of values by seat also sets `players`, which then differs without being varied.
    shared = set.intersection(*(set(setup.settings_text.split()) for setup in setups))
    settings = [
        a for a in setups[0].settings_text.split() if a in shared and a.split("=")[0] not in varied
    ]
    by_seat = [
        {str(plan): plan.name for plan in plans}
        for plans in zip(*(s.plans for s in setups), strict=False)
    ]
    whole = any(type(one) is VariedStrategy for one in grid.varied)
    seats = [] if whole else list(map(_strategies_in_words, by_seat))
    parts = {
        "Settings": " ".join(settings),
        "Strategy": " ".join(seats if len(set(seats)) > 1 else seats[:1]),
        "Loaded dice": loading_in_words(setups[0]),
    }
    return " ".join(f"{label}: {text}." for label, text in parts.items() if text)


def _strategies_in_words(plans: Mapping[str, str]) -> str:
    """One seat's, over all the points, each with its name. A file's default can change too."""
    names = dict.fromkeys(plans.values())
    return f"{next(iter(names))}:varied" if len(names) < len(plans) else " or ".join(plans)


def _chart(outline: Outline, group: Sequence[Series]) -> Chart:
    names = [name for name, _ in outline.varied]
    if len(names) == 1:
        drawing = Drawing(_PLOTS, "draw_lines", outline, group)
    else:
        drawing = Drawing(_PLOTS, "draw_map", outline, _leading(group))
    return Chart(drawing, f"{group[0][0][1].metric.title} by {listing(names)}", (6.0, 4.0))
