"""A game's figures as tidy rows, at full precision."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from oddslab.base.numbers import short_fraction
from oddslab.exact.distribution import Number
from oddslab.exact.spread import exact_quantiles
from oddslab.model.metrics import Gauge, Key, Value
from oddslab.render.view import Row, Rows
from oddslab.simulate.estimates import Estimate, Quantile, chance_of, quantile_of, quantiles_of
from oddslab.simulate.odds import Figure, Odds, Record
from oddslab.version import VERSION

LEVELS = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)


def result_rows(odds: Odds) -> Rows:
    return [_result_row(odds, figure) for figure in odds.figures.values()]


def _result_row(odds: Odds, figure: Figure) -> Row:
    fair = odds.fair.figures.get(figure.gauge.key) if odds.fair else None
    return result_row(odds, figure.gauge.key, figure.estimate, figure.exact, fair)


def result_row(
    odds: Odds,
    key: Key,
    estimate: Estimate | None = None,
    exact: Number | None = None,
    fair: Figure | None = None,
) -> Row:
    """One row of results. It also serves for a figure that is derived from the run's own."""
    setup = odds.setup
    row: Row = {
        "game": setup.game.id,
        "metric": key[0],
        "subject": key[1],
        **estimate_cells(estimate),
        "exact": _plain(exact),
        "fraction": short_fraction(exact),
        "rounds": odds.rounds or None,
        "seed": odds.seed if odds.rounds else None,
        "settings": setup.settings_text,
        "strategy": setup.strategy_text,
        "loaded": str(setup.loading),
        "version": VERSION,
    }
    if setup.loading:
        row["fair_estimate"] = fair.estimate.mean if fair and fair.estimate else None
        row["fair_se"] = fair.estimate.se if fair and fair.estimate else None
        row["fair_exact"] = _plain(fair.exact) if fair else None
    return row | _mark(odds.record)


def quantile_result(odds: Odds, key: Key, level: float, name: str) -> Row:
    """A result row for a quantile of a figure, as the metric `name`. Its interval is by ranks."""

    def quantile(of: Odds | None) -> tuple[float | None, ...]:
        if not of or not of.rounds:
            return None, None, None
        return tuple(map(_plain, quantile_of(of.counts(of.figures[key].gauge), level)))

    named = name, key[1]
    row = result_row(odds, named, exact=odds.exact.get(named))
    row |= dict(zip(("estimate", "low", "high"), quantile(odds), strict=True))
    if odds.fair:
        row["fair_estimate"] = quantile(odds.fair)[0]
        row["fair_exact"] = _plain(odds.fair.exact.get(named))
    return row


def distribution_rows(record: Record, gauges: Sequence[Gauge]) -> Rows:
    """One for each value that came up, or that the solver knows to be possible."""

    @cache
    def simulated(count: int) -> Row:
        share = chance_of(count, record.rounds) if record.rounds else None
        return {"count": count if share else None, **estimate_cells(share, "chance")}

    rows: Rows = []
    for gauge in gauges:
        counts, chances = record.counts(gauge), record.exact_chances(gauge)
        for value in sorted({**chances, **counts}):
            exact = chances.get(value, 0 if chances else None)
            cells = {"exact": _plain(exact), "fraction": short_fraction(exact)}
            named = _naming(record, gauge) | {"value": _value(value)}
            rows.append(named | simulated(counts.get(value, 0)) | cells | _mark(record))
    return rows


def quantile_rows(
    record: Record, gauges: Sequence[Gauge], levels: Sequence[float] = LEVELS
) -> Rows:
    rows: Rows = []
    for gauge in gauges:
        counts = record.counts(gauge)
        seen = quantiles_of(counts, levels) if counts else [(None, None, None)] * len(levels)
        solved = exact_quantiles(record.exact_chances(gauge), levels)
        for level, found, exact in zip(levels, seen, solved, strict=True):
            parts = zip((*Quantile._fields, "exact"), (*found, exact), strict=True)
            cells: Row = {name: _value(part) for name, part in parts}
            rows.append(_naming(record, gauge) | {"level": level} | cells | _mark(record))
    return rows


def convergence_rows(record: Record, gauges: Sequence[Gauge]) -> Rows:
    return [
        {**_naming(record, gauge), "rounds": step.rounds, **estimate_cells(step), **_mark(record)}
        for gauge in gauges
        for step in record.convergence(gauge)
    ]


def spread_csv(odds: Odds) -> dict[str, Callable[[], Rows]]:
    """The extra CSV files of every command that returns a `Result`."""
    return {
        "distributions": partial(distribution_rows, odds.record, odds.spread_gauges),
        "quantiles": partial(quantile_rows, odds.record, odds.spread_gauges),
    }


def estimate_cells(estimate: Estimate | None, name: str = "estimate") -> Row:
    if estimate is None:
        return dict.fromkeys((name, "se", "low", "high"))
    return {name: estimate.mean, "se": estimate.se, "low": estimate.low, "high": estimate.high}


def _naming(record: Record, gauge: Gauge) -> Row:
    return {"game": record.game, "metric": gauge.metric.name, "subject": gauge.subject}


def _mark(record: Record) -> Row:
    return {"partial": True} if record.partial else {}


def _plain(value: Number | None) -> float | None:
    return None if value is None else float(value)


def _value(value: Value | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)
