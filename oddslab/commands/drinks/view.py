"""What each character drinks, arranged for a reader."""

from collections.abc import Sequence
from dataclasses import replace

from oddslab.base.numbers import write_number
from oddslab.base.words import counted, listing
from oddslab.commands.drinks.bout import MAX_PLAYS, STRENGTHS, Bout, Save, takes_turns
from oddslab.commands.drinks.metrics import COMMON, LAST_UPRIGHT, PASS_OUT
from oddslab.commands.night.view import column_of
from oddslab.model.metrics import TABLE, Gauge, Kind, Metric
from oddslab.render.findings import clearly_apart, known, open_ended
from oddslab.render.numbers import brief, briefs, decimals_for, rounded, with_margin
from oddslab.render.odds_blocks import alarms, distribution_chart, remarks, seats_chart, setup_line
from oddslab.render.odds_rows import (
    quantile_result,
    result_rows,
    spread_csv,
)
from oddslab.render.stopping import what_stopped
from oddslab.render.view import Block, Chart, Heading, Rows, Table, Text, Tone, View
from oddslab.simulate.estimates import Estimate, chance_of, quantile_of
from oddslab.simulate.odds import Figure, Odds

_TOO_SMALL_TO_MENTION = 1e-4
_LIKELY_A_SCORE = 8
_HIGHEST_MODIFIER = 10
"""That of a score of 30."""
_QUANTILES = {"median": 0.5, "p95": 0.95}


def drink_distributions(odds: Odds) -> View:
    """From a plain run of a drinking game: one round's drinks, in the game's own measures."""
    metrics = [metric for metric in odds.metrics if metric.drink]
    blocks: list[Block] = [
        _amounts(odds, m, f"{m.drink.capitalize()}s in {odds.setup.game.round_is}") for m in metrics
    ]
    rows = [row for row in result_rows(odds) if row["metric"] in {m.name for m in metrics}]
    rows += _quantile_results(odds, metrics)
    return View(f"{odds.setup.game.id}-drinks", blocks, rows, {}, _spread_charts(odds, metrics))


def drinks_view(odds: Odds, bout: Bout) -> View:
    own = [metric for metric in odds.metrics if metric.drink]
    differs = len(own) > 1 or any(bout.worth_of(metric) != 1 for metric in own)
    shown = [*own, COMMON] if differs else own
    played = f"{counted(odds.rounds, 'bout')}, seed {odds.seed}." if odds.rounds else ""
    small_print = (_house_rules(odds, bout), setup_line(odds.setup), played)
    saves = bool(bout.cons and odds.rounds)
    blocks = [
        Heading(f"Drinking at {odds.setup.game.title}", 1),
        *alarms(odds),
        *(Text(sentence, Tone.LEAD) for sentence in _findings(odds, bout, shown[-1])),
        *([_saves(odds, bout)] if saves else []),
        *(_amounts(odds, metric, metric.help) for metric in shown),
        *remarks(odds),
        *(Text(sentence, Tone.NOTE) for sentence in _cautions(odds, bout)),
        *what_stopped([odds], "bout"),
        *(Text(line, Tone.SMALL) for line in small_print if line),
    ]
    rows = result_rows(odds) + _quantile_results(odds, [*own, COMMON])
    charts = _spread_charts(odds, shown[::-1])
    for metric in (PASS_OUT, LAST_UPRIGHT) if saves else ():
        if odds.of_metric(metric.name):
            charts[metric.name] = seats_chart(odds, metric, f"{metric.help}, by seat")
    rows = [row | {"bout": bout.text} for row in rows]
    return View(f"{odds.setup.game.id}-drinks", blocks, rows, spread_csv(odds), charts).noting(
        scores(bout.cons)
    )


def _quantile_results(odds: Odds, metrics: Sequence[Metric]) -> Rows:
    return [
        quantile_result(odds, figure.gauge.key, level, f"{metric.name}_{name}")
        for metric in (metrics if odds.rounds else ())
        for name, level in _QUANTILES.items()
        for figure in odds.of_metric(metric.name)
    ]


def _findings(odds: Odds, bout: Bout, amount: Metric) -> list[str]:
    sentences = []
    length = f"In {odds.setup.game.round_is}"
    if bout.plays > 1:
        length = f"In {bout.plays:,} rounds"
    if figures := known(odds.of_metric(PASS_OUT.name)):
        falls = _compared(figures, "passes out {} of the time")
        if not any(figure.best for figure in figures):
            falls = f"nobody passed out, in {counted(odds.rounds, 'try', 'tries')}"
        elif all(figure.best == 1 for figure in figures):
            falls = f"everyone passed out, in each of {counted(odds.rounds, 'try', 'tries')}"
        sentences.append(f"{length}, {falls}.")
        length = "In that time"
    if figures := known(odds.of_metric(amount.name)):
        unit = "drinks in the common measure" if amount is COMMON else amount.unit
        sentences.append(f"{length}, {_compared(figures, 'averages {} ' + unit)}.")
    if figures := known(odds.of_metric(LAST_UPRIGHT.name)):
        last = _compared(figures, "is the last one upright {} of the time")
        sentences.append(f"If they play on to the end, {last}.")
    return sentences


def _compared(figures: Sequence[Figure], says: str) -> str:
    low, high = (pick(figures, key=lambda figure: figure.best) for pick in (min, max))
    if clearly_apart(low, high) and high.best - low.best > _TOO_SMALL_TO_MENTION:
        most, least = briefs([high, low])
        return f"seat {high.subject} {says.format(most)}, against {least} for seat {low.subject}"
    first = says.format(brief(figures[0]))
    if len(figures) == 1 or figures[0].exact is not None:
        return f"{'a character' if len(figures) == 1 else 'every seat'} {first}"
    most, least = briefs([high, low])
    span = most if least == most else f"{least.partition(' ±')[0]} to {most}"
    return f"each seat {says.format(span)}: too close for these bouts to tell the seats apart"


def _amounts(odds: Odds, metric: Metric, caption: str) -> Table:
    figures = odds.of_metric(metric.name)
    columns = {"Seat": ["any" if f.subject == TABLE else f.subject for f in figures]}

    def means(of: Odds) -> list[str]:
        # A chance of having to drink one is a mean number of drinks too.
        return column_of([replace(f, gauge=_counting(f)) for f in of.of_metric(metric.name)])

    columns["Exact mean" if figures[0].exact is not None else "Mean"] = means(odds)
    if odds.rounds:
        spreads = [odds.counts(figure.gauge) for figure in figures]
        for header, level in zip(("Median", "95th percentile"), _QUANTILES.values(), strict=True):
            columns[header] = [rounded(quantile_of(counts, level)[0]) for counts in spreads]
        dry = (chance_of(counts.get(0, 0), odds.rounds) for counts in spreads)
        columns["Has none"] = [_seldom(chance) for chance in dry]
    if odds.fair:
        columns["Fair mean"] = means(odds.fair)
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption=caption)


def _seldom(chance: Estimate) -> str:
    """A margin larger than the chance itself would reach below nothing."""
    if chance.margin < chance.mean:
        return with_margin(chance, True)
    decimals = decimals_for(chance.high, True)
    ends = (rounded(end, True, decimals) for end in (chance.low, chance.high))
    return " to ".join(ends) if chance.mean else "never seen"


def _counting(figure: Figure) -> Gauge:
    return replace(figure.gauge, metric=replace(figure.metric, kind=Kind.COUNT))


def _saves(odds: Odds, bout: Bout) -> Table:
    columns = {
        "Seat": [str(seat + 1) for seat in range(bout.characters)],
        "Con": [f"{con:+}" for con in bout.cons],
    }
    for header, metric in (("Passes out", PASS_OUT), ("Last upright", LAST_UPRIGHT)):
        if figures := odds.of_metric(metric.name):
            columns[header] = briefs(figures)
            if odds.fair:
                columns[f"{header}, fair dice"] = briefs(odds.fair.of_metric(metric.name))
    return Table(list(columns), list(zip(*columns.values(), strict=True)), caption="Saving throws")


def scores(cons: Sequence[int]) -> list[str]:
    """A remark, if the modifiers look like ability scores, which are never under 1."""
    if not cons or min(cons) < 1:
        return []
    if max(cons) <= _HIGHEST_MODIFIER and sum(cons) < _LIKELY_A_SCORE * len(cons):
        return []
    modifiers = [str((score - 10) // 2) for score in (cons if len(set(cons)) > 1 else cons[:1])]
    return [
        "con takes modifiers, and these look like scores. They were added to each save as they "
        f"are. If they are scores, give con as {','.join(modifiers)}."
    ]


def _cautions(odds: Odds, bout: Bout) -> list[str]:
    if bout.cons and not odds.rounds:
        return ["Saving throws are only simulated. Run again with the method 'both'."]
    cautions = open_ended(odds.rounds, "bout", _QUANTILES["p95"], "the 95th percentile")
    if bout.cons and "con" in odds.setup.values:
        cautions.append(
            "The game has a setting of its own called con, which its rules use. The modifiers "
            "given here count only in the saves against passing out, and leave that as it is."
        )
    lasts = known(odds.of_metric(LAST_UPRIGHT.name))
    undecided = 1 - sum(figure.best for figure in lasts)
    if lasts and undecided > 0.5 / odds.rounds:
        cautions.append(
            f"In {rounded(undecided, True)} of bouts several characters were still upright after "
            f"{MAX_PLAYS:,} rounds, so nobody was the last."
        )
    return cautions


def _house_rules(odds: Odds, bout: Bout) -> str:
    sentences = [f"In the common measure, {measure_words(bout)}."]
    if takes_turns(odds.setup.game) and bout.characters > 1:
        sentences.append("Each character plays rounds of their own, with the same dice.")
    if bout.cons:
        sentences.append(save_words(bout.save))
    return " ".join(sentences)


def measure_words(bout: Bout) -> str:
    """'a tankard of spirits counts 2'."""
    named = {size: f" of {name}" * (size != 1) for name, size in STRENGTHS.items()}
    served = named.get(bout.strength, f" of strength {write_number(bout.strength)}")
    return listing(
        f"a {name}{served.replace('-', ' ')} counts {write_number(size * bout.strength)}"
        for name, size in bout.worths.items()
    )


def save_words(save: Save) -> str:
    rising = {0: "", 1: " + the drinks so far"}.get(save.step, f" + {save.step} a drink so far")
    return (
        f"After each whole drink: d20 + Con against {save.dc}{rising}; "
        f"out after {counted(save.failures, 'failure')}."
    )


def _spread_charts(odds: Odds, metrics: Sequence[Metric]) -> dict[str, Chart]:
    return {m.name: distribution_chart(odds, m.name) for m in metrics if odds.rounds}
