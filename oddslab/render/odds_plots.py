"""Plots of a game's figures."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, ScalarFormatter

from oddslab.exact.distribution import Number
from oddslab.exact.spread import exact_quantiles
from oddslab.model.metrics import TABLE, Gauge, Kind, Metric, Value
from oddslab.render import style
from oddslab.render.numbers import brief, briefs, rounded
from oddslab.render.style import literal
from oddslab.simulate.estimates import Estimate, chance_of, quantiles_of
from oddslab.simulate.odds import Figure, Record

_MOST_BARS = 60
_MOST_SERIES = 6
_TAIL = 0.0005
_TITLE_LETTERS, _LABEL_LETTERS = 48, 66


class _Series(NamedTuple):
    """One distribution: simulated, exact or both."""

    counts: Mapping[Value, int]
    chances: Mapping[Value, Number]

    def usual_ends(self) -> list[Value]:
        levels = _TAIL, 1 - _TAIL
        if self.chances:
            return [end for end in exact_quantiles(self.chances, levels) if end is not None]
        return [end.value for end in quantiles_of(self.counts, levels)]


def subject_label(gauge: Gauge) -> str:
    if gauge.subject == TABLE:
        return literal(gauge.metric.title, 28)
    return f"Seat {gauge.subject}" if gauge.metric.per_seat else literal(gauge.subject, 28)


def _axis_label(metric: Metric) -> str:
    unit = "" if metric.unit.removesuffix("s") in metric.help.lower() else f" ({metric.unit})"
    return fill(literal(metric.help + unit, 120), _LABEL_LETTERS)


def set_title(axes: Axes, record: Record, what: str) -> None:
    loaded = all(style.pen_for(axes).pooled("loaded", record.loaded))
    marks = ", loaded dice" * loaded + " (partial run)" * record.partial
    game, what = literal(record.title, 44), literal(what, 36) + marks
    gap = " " if len(game + what) < _TITLE_LETTERS else "\n"
    axes.set_title(f"{game}:{gap}{what}")


def _errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[e.mean - e.low for e in estimates], [e.high - e.mean for e in estimates]]


def draw_estimates(axes: Axes, record: Record, figures: Sequence[Figure]) -> None:
    """Each estimate with its interval, against the exact value."""
    pen = style.pen_for(axes)
    metric = figures[0].metric
    places, height = pen.beside(pen.rows(subject_label(f.gauge) for f in figures), 0.6)
    exact = [(f.best, row) for row, f in zip(places, figures, strict=True) if f.exact is not None]
    if estimates := [figure.estimate for figure in figures if figure.estimate]:
        axes.errorbar(
            [estimate.mean for estimate in estimates],
            places[: len(estimates)],
            xerr=_errors(estimates),
            fmt="o",
            color=pen.main,
            capsize=4,
            label=f"{record.rounds:,} rounds, with 95% interval",
        )
    if exact and estimates:
        values, rows = zip(*exact, strict=True)
        axes.plot(values, rows, "|", color=pen.accent, ms=15, mew=2, label="Exact", zorder=1.9)
    elif exact:
        # With no interval to set the scale, it starts from zero.
        values, rows = zip(*exact, strict=True)
        axes.barh(rows, values, height, color=pen.light, label="Exact")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if metric.is_percentage:
        axes.xaxis.set_major_formatter(style.percent_ticks())
    axes.set_xlabel(_axis_label(metric))
    pen.grid("x")
    set_title(axes, record, metric.title.lower())
    style.legend_below(axes)


def draw_seats(
    axes: Axes, record: Record, figures: Sequence[Figure], fair: Sequence[Figure]
) -> None:
    """Bars from zero, so that a small advantage looks small."""
    pen = style.pen_for(axes)
    metric, every_seat = figures[0].metric, range(1, max(pen.pooled("seats", len(figures))) + 1)
    seats, width = pen.beside(every_seat[: len(figures)], 0.6 if pen.count == 1 else 0.8)
    estimates = [figure.estimate for figure in figures if figure.estimate]
    heights = [e.mean for e in estimates] or [figure.best for figure in figures]
    label = "Simulated, with 95% interval" if estimates else "Exact"
    axes.bar(seats, heights, width, color=pen.light, label=label)
    if estimates:
        axes.errorbar(seats, heights, _errors(estimates), fmt="none", color=pen.ink, capsize=5)
        if all(figure.exact is not None for figure in figures):
            exact = [figure.best for figure in figures]
            axes.plot(seats, exact, "D", color=pen.accent, ms=4, label="Exact", zorder=3)
    if fair:
        levels = [figure.best for figure in fair]
        reach = 0.38 if pen.count == 1 else width / 2
        axes.hlines(levels, seats - reach, seats + reach, pen.ink, "dotted", label="Fair dice")
    texts = [text.replace(" ±", "\n±") for text in briefs(figures)]
    letters = sum(max(map(len, text.split("\n"))) for text in texts)
    if len(every_seat) * pen.count <= 8 and pen.has_room(letters, 9):
        for seat, figure, text in zip(seats, figures, texts, strict=True):
            top = max(figure.estimate.high if figure.estimate else 0, figure.best, 0)
            axes.annotate(
                text, (seat, top), (0, 6), textcoords="offset points", ha="center", **pen.words(9)
            )
    if metric.is_percentage:
        axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set_xticks(every_seat)
    axes.margins(y=0.12 if figures[0].exact is not None else 0.2)
    if metric.kind is Kind.CHANCE and axes.get_ylim()[1] > 1:
        # The room above is for the labels: no chance is 120%.
        axes.set_yticks(np.linspace(0, 1, 6))
    axes.set(xlabel="Seat, in order of play", ylabel=fill(literal(metric.help, 60), 30))
    pen.grid("y")
    deed, is_a_chance, _ = metric.says.partition(" {} of the time")
    set_title(axes, record, f"who {deed}" if is_a_chance else f"{metric.title.lower()} by seat")
    style.legend_below(axes)


def draw_distribution(axes: Axes, record: Record, gauges: Sequence[Gauge]) -> None:
    """Bars for one subject; for several, a series each, thinned to six."""
    pen = style.pen_for(axes)
    if len(gauges) > _MOST_SERIES:
        gauges = [gauges[round(place)] for place in np.linspace(0, len(gauges) - 1, _MOST_SERIES)]
    series = [_Series(record.counts(gauge), record.exact_chances(gauge)) for gauge in gauges]
    everyone = pen.pooled("spreads", series)
    edges, centres, width, remark = _bins([one for own in everyone for one in own])
    few = len(centres) <= 12
    # A few values far apart, such as a loss and a jackpot, stand side by side.
    uneven = few and not np.allclose(np.diff(centres), width)
    ticks = np.arange(len(centres), dtype=float) if uneven else centres
    alone = max(map(len, everyone)) == 1
    how = "Simulated, with 95% intervals" if record.rounds else "Exact"
    labels = [how] if alone else list(map(subject_label, gauges))
    looks, marks = [0] if alone else pen.series(labels), list[tuple[float, float]]()
    for place, (label, look, one) in enumerate(zip(labels, looks, series, strict=True)):
        exact, spots, colour = _binned(one.chances, edges), ticks, pen.colour(look)
        hits = _binned(one.counts, edges) if one.counts else ()
        shares = [chance_of(int(hit), record.rounds) for hit in hits]
        heights = [share.mean for share in shares] or exact
        if few or alone:
            spots, bar = pen.beside(ticks, 0.8 * (1 if uneven else width))
            bar /= len(gauges)
            spots = spots + (place - (len(gauges) - 1) / 2) * bar
            axes.bar(spots, heights, bar, label=label, **pen.bars(look))
            colour = pen.ink
        else:
            axes.plot(spots, heights, ms=3, lw=1, label=label, **pen.line(look))
        if shares:
            axes.errorbar(spots, heights, _errors(shares), fmt="none", color=colour, lw=0.8)
            marks += [(x, chance) for x, chance in zip(spots, exact, strict=True) if chance]
    if marks:
        paint: dict[str, Any] = {
            "color": pen.accent if alone else pen.ground,
            "mec": pen.ink,
            "mew": 0.5,
        }
        axes.plot(*zip(*marks, strict=True), "D", ms=4 if few else 3, label="Exact", **paint)
    if few:
        axes.set_xticks(ticks, [rounded(centre) for centre in centres])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(ScalarFormatter())
    metric = gauges[0].metric
    axes.yaxis.set_major_formatter(style.percent_ticks())
    axes.set_ylim(bottom=0)
    if not alone and not any(one.counts for own in everyone for one in own):
        remark = "; ".join(filter(None, ("exact", remark)))
    axes.set_xlabel(f"{_axis_label(metric)}\n({remark})" if remark else _axis_label(metric))
    axes.set_ylabel("Share of rounds")
    pen.grid("y")
    set_title(axes, record, f"spread of {metric.title.lower()}")
    style.legend_below(axes, _MOST_SERIES)


def _binned(weights: Mapping[Value, Number], edges: np.ndarray) -> list[float]:
    values, amounts = (list(map(float, part)) for part in (weights, weights.values()))
    # `histogram` takes differences of running sums, which would lose the smallest chances.
    places = np.searchsorted(edges, values, side="right")
    return list(np.bincount(places, amounts, len(edges) + 1)[1:-1])


def _bins(series: Sequence[_Series]) -> tuple[np.ndarray, np.ndarray, float, str]:
    """Edges, centres, the width of a bar, and a remark on wide bars and on tails left off."""
    everything = list(
        dict.fromkeys(sorted(value for one in series for value in (*one.chances, *one.counts)))
    )
    values, cut = everything, ""
    if len(values) > 12:
        ends = [end for one in series for end in one.usual_ends()]
        low, high = min(ends), max(ends)
        values = [value for value in everything if low <= value <= high]
        cut = "rarest 0.1% not shown" if len(values) < len(everything) else ""
    centres = np.array(values, float)
    step = float(np.diff(centres).min()) if len(values) > 1 else 1.0
    if len(values) <= 12:
        steps = (centres - centres[0]) / step
        if steps[-1] < 12 and np.allclose(steps, steps.round()):
            # A value that never came up keeps its place in the row.
            centres = centres[0] + step * np.arange(round(steps[-1]) + 1)
        return np.append(centres - step / 4, centres[-1] + step / 4), centres, step, cut
    width = step * np.ceil((np.ptp(centres) / step + 1) / _MOST_BARS)
    edges = np.arange(centres[0] - step / 2, centres[-1] + width, width)
    wide = f"each step spans {rounded(width)}" if width > step else ""
    return edges, edges[:-1] + width / 2, float(width), "; ".join(filter(None, (wide, cut)))


def draw_convergence(axes: Axes, record: Record, figure: Figure) -> None:
    """The running estimate inside its error band."""
    pen = style.pen_for(axes)
    steps = record.convergence(figure.gauge)
    rounds = [step.rounds for step in steps]
    lows, highs = [step.low for step in steps], [step.high for step in steps]
    axes.fill_between(rounds, lows, highs, label="95% interval", **pen.band(0.35))
    axes.plot(rounds, [s.mean for s in steps], "o-", color=pen.main, ms=3, label="Estimate so far")
    if figure.exact is not None:
        axes.axhline(figure.best, color=pen.accent, ls="--", label=f"Exact: {brief(figure)}")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(style.count_ticks())
    axes.xaxis.set_minor_locator(NullLocator())
    if figure.metric.is_percentage:
        axes.yaxis.set_major_formatter(style.percent_ticks())
    subject = "" if figure.subject == TABLE else f": {subject_label(figure.gauge)}"
    axes.set(xlabel="Rounds played", ylabel=literal(figure.metric.title, 30) + subject)
    pen.grid("y")
    set_title(axes, record, "the estimate settles")
    style.legend_below(axes)
