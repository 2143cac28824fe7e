"""The games side by side. Each comparison gives a tile and a section, or None."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.commands.drinks.bout import MEASURES
from oddslab.commands.report.comparison_plots import (
    Bar,
    draw_lengths,
    draw_ranking,
    draw_seat_gaps,
    sized,
)
from oddslab.commands.report.length import Length
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Section, Tile
from oddslab.model.bets import HOUSE_EDGE
from oddslab.model.game import gauges_of
from oddslab.model.metrics import Kind, Metric
from oddslab.render.findings import (
    bet_name,
    clearly_apart,
    extremes,
    findings,
    hardly_apart,
    seat_sentence,
    some_of,
    usual_ends,
    usual_range,
    who_gains,
)
from oddslab.render.numbers import brief, briefs, decimals_for, rounded, to_decimals
from oddslab.render.odds_rows import estimate_cells
from oddslab.render.view import Block, Row, Table, Text, Tone
from oddslab.simulate.estimates import Z95, Estimate
from oddslab.simulate.odds import Figure, plain_gauge

Answered = tuple[Tile, Section]

SECONDS_A_THROW = 6
_HOW_TIMED = (
    f"Time supposes {SECONDS_A_THROW} seconds a throw. Where a game keeps no count of its throws, "
    "they are counted over a sample of 100 to 1,000 rounds."
)
_MOST_EDGES = 16
_DRINKS = Metric("drinks", "Drinks for one character, in the common measure")


def _row(measured: GameSummary, figure: Figure) -> Row:
    return {
        "game": measured.setup.game.id,
        "metric": figure.metric.name,
        "subject": figure.subject,
        **estimate_cells(figure.estimate),
        "exact": None if figure.exact is None else float(figure.exact),
        "rounds": figure.estimate.rounds if figure.estimate else None,
    }


def _title(measured: GameSummary) -> str:
    return measured.setup.game.title + " (loaded dice)" * bool(measured.setup.loading)


def _table(
    headers: Sequence[str], rows: Sequence[tuple[GameSummary, Sequence[str]]], words: int
) -> Table:
    return Table(
        ("Game", *headers),
        [(_title(measured), *cells) for measured, cells in rows],
        words,
        links=[measured.page for measured, _ in rows],
    )


def _strategies(measured_games: Iterable[GameSummary]) -> list[Block]:
    """For game files with choices, whose figures depend on how well they are played."""
    played = {
        f"{measured.setup.strategy_text} in {_title(measured)}": None
        for measured in measured_games
        if measured.setup.game.usual_plan
    }
    return [Text(f"The strategy is {listing(played)}.", Tone.SMALL)] if played else []


def _level_with_first(ranked: Sequence[tuple[GameSummary, Figure]]) -> str:
    """So that a lead within the error is not passed off as a lead."""
    (leader, top), *rest = ranked
    level = [_title(s) for s, figure in rest if s is not leader and not clearly_apart(top, figure)]
    return f" That is level with {some_of(list(dict.fromkeys(level)))}." if level else ""


def edges(measured_games: Sequence[GameSummary]) -> Answered | None:
    groups: dict[tuple[int, str], list[Figure]] = {}
    for place, measured in enumerate(measured_games):
        for figure in measured.odds.of_metric(HOUSE_EDGE.name):
            groups.setdefault((place, brief(figure)), []).append(figure)
    if not groups:
        return None
    ranked = [(measured_games[place], figures) for (place, _), figures in groups.items()]
    ranked.sort(key=lambda entry: -entry[1][0].best)

    def bets(measured: GameSummary, figures: Sequence[Figure]) -> str:
        every = 1 < len(figures) == len(measured.odds.of_metric(HOUSE_EDGE.name))
        return "every bet" if every else some_of([bet_name(f.subject) for f in figures])

    def sentence(measured: GameSummary, figures: Sequence[Figure]) -> str:
        return f"On {bets(measured, figures)} in {_title(measured)}, {who_gains(figures[0])}."

    shown = ranked if len(ranked) <= _MOST_EDGES else [*ranked[: _MOST_EDGES - 4], *ranked[-4:]]
    texts = briefs([figures[0] for _, figures in shown])
    listed = list(zip(shown, texts, strict=True))
    rows = [(s, (bets(s, f), capitalised(who_gains(f[0])), text)) for (s, f), text in listed]
    bars = [Bar(f"{_title(s)}\n{bets(s, f)}", f[0].best, f[0].margin, t) for (s, f), t in listed]
    worst = sentence(*ranked[0]) + _level_with_first([(s, f[0]) for s, f in ranked])
    best = f" {sentence(*ranked[-1])}" if len(ranked) > 1 else ""
    blocks: list[Block] = [
        Text(worst + best, Tone.LEAD),
        _table(("Bets", "In the long run", "House edge"), rows, 3),
        *_strategies(measured for measured, _ in shown),
    ]
    if len(shown) < len(ranked):
        blocks.append(Text("Bets in the middle are on their games' pages.", Tone.SMALL))
    blocks += [
        Text(f"{_title(measured)} has no house. {findings(measured.odds)[0]}")
        for measured in measured_games
        if (metric := measured.odds.metrics[0]).kind is Kind.MONEY and not metric.per_seat
    ]
    axis = "House edge: the mean loss on a stake"
    draw = partial(draw_ranking, bars=bars, title="What the house keeps", axis=axis, percent=True)
    question = "Which bets fleece the players?"
    chart = sized(draw, "The house edge of each bet", len(bars), 0.48)
    csv_rows = [_row(measured, figure) for measured, figures in ranked for figure in figures]
    section = Section(
        "edges", question, blocks, {"edges": chart}, {"edges": csv_rows}, label="Bets"
    )
    return Tile("edges", question, texts[0], worst), section


def _lower(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _evenness(figures: Sequence[Figure]) -> str:
    """In what way the seats are alike, or "" if they are not."""
    if hardly_apart(*extremes(figures)):
        return "Even, but for a trace"
    if clearly_apart(*extremes(figures)):
        return ""
    return "Too close to call" if any(f.exact is None for f in figures) else "Exactly even"


def seats(measured_games: Sequence[GameSummary]) -> Answered | None:
    seated = [
        (measured, figures)
        for measured in measured_games
        if (metric := measured.odds.metrics[0]).per_seat and metric.kind is not Kind.MONEY
        if len(figures := measured.odds.of_metric(metric.name)) > 1
    ]
    if not seated:
        return None

    def gap(figures: Sequence[Figure]) -> float:
        low, high = extremes(figures)
        return (high.best - low.best) * len(figures) / (sum(abs(f.best) for f in figures) or 1)

    uneven = [entry for entry in seated if not _evenness(entry[1])]
    uneven.sort(key=lambda entry: -gap(entry[1]))
    question = "Which games favour a seat?"
    answer = "No game here shows one seat doing clearly better than another."
    blocks: list[Block] = []
    charts = {}
    if uneven:
        rows = []
        for measured, figures in uneven:
            low, high = extremes(figures)
            least, most = briefs([low, high])
            ends = f"seat {high.subject}: {most}", f"seat {low.subject}: {least}"
            rows.append((measured, (low.metric.title, *ends)))
        measured, figures = uneven[0]
        answer = f"The gap is widest in {_title(measured)}: {_lower(seat_sentence(figures))}"
        blocks.append(_table(("Figure", "Most", "Least"), rows, 4))
        named = [(f"{_title(s)} ({f[0].metric.name})", f) for s, f in uneven]
        alt = "How far each seat is from an even share, game by game"
        charts["seats"] = sized(partial(draw_seat_gaps, games=named), alt, len(named), 0.36)
    for kind in sorted({_evenness(figures) for _, figures in seated} - {""}, reverse=True):
        alike = [_title(measured) for measured, figures in seated if _evenness(figures) == kind]
        blocks.append(Text(f"{kind}: {listing(alike)}."))
    blocks += _strategies(measured for measured, _ in seated)
    csv_rows = [_row(measured, figure) for measured, figures in seated for figure in figures]
    blocks.insert(0, Text(answer, Tone.LEAD))
    section = Section("seats", question, blocks, charts, {"seats": csv_rows}, label="Seats")
    return Tile("seats", question, f"{len(uneven)} of {len(seated)}", answer), section


def _at_the_table(throws: float) -> str:
    seconds = throws * SECONDS_A_THROW
    if seconds >= 90 * 60:
        return f"{rounded(seconds / 3600, decimals=1)} hours"
    return f"{seconds / 60:,.0f} min" if seconds >= 90 else f"{seconds:.0f} s"


def _throws(length: Length) -> str:
    figure = length.throws
    if figure.exact is not None:
        return to_decimals(figure, 1)
    if len(length.counts) == 1:
        return f"{rounded(figure.best)} each time"
    return to_decimals(figure, max(decimals_for(figure.margin, False) - 1, 0))


def lengths(measured_games: Sequence[GameSummary]) -> Answered | None:
    timed = [(measured, measured.length) for measured in measured_games if measured.length]
    ranked = [(measured, length) for measured, length in timed if set(length.counts) != {1}]
    if not ranked:
        return None
    ranked.sort(key=lambda entry: -entry[1].throws.best)
    rows = [
        (s, (_throws(length), usual_range(length.counts) or "–", _at_the_table(length.throws.best)))
        for s, length in ranked
    ]
    longest, most = ranked[0][0], ranked[0][1].throws.best
    question = "How long does each take?"
    level = _level_with_first([(measured, length.throws) for measured, length in ranked])
    about = f"about {rounded(float(f'{most:.2g}'))} throws"
    answer = f"{_title(longest)} takes{' the longest,' * (len(ranked) > 1)} {about}.{level}"
    blocks: list[Block] = [
        Text(answer, Tone.LEAD),
        _table(("Throws", "9 in 10 take", "Time"), rows, 1),
    ]
    if single := [_title(measured) for measured, length in timed if set(length.counts) == {1}]:
        blocks.append(Text(f"Settled in one throw: {'; '.join(single)}."))
    blocks.append(Text(_HOW_TIMED, Tone.SMALL))
    draw = partial(draw_lengths, games=[(_title(measured), length) for measured, length in ranked])
    chart = sized(draw, "The throws in a round of each game", len(ranked) + 1, 0.34)
    csv_rows = []
    for measured, length in timed:
        usual = usual_ends(length.counts)
        ends = [float(end) for end in usual] if usual else (None, None)
        csv_rows.append(
            _row(measured, length.throws) | dict(zip(("from", "to"), ends, strict=True))
        )
    section = Section(
        "lengths", question, blocks, {"lengths": chart}, {"lengths": csv_rows}, label="Length"
    )
    return Tile("lengths", question, _at_the_table(most), answer), section


def _mean_drinks(measured: GameSummary) -> Figure | None:
    """For one character in the common measure, averaged over the seats. The parts' margins are
    added whole, which is safe however they are correlated."""
    parts = [
        (figure, MEASURES[figure.metric.drink] / len(measured.odds.of_metric(figure.metric.name)))
        for figure in measured.odds.figures.values()
        if figure.metric.drink
    ]
    if not parts:
        return None
    gauge = plain_gauge(gauges_of(_DRINKS, measured.setup)[0])
    mean = sum(figure.best * weight for figure, weight in parts)
    if all(figure.exact is not None for figure, _ in parts):
        return Figure(gauge, None, mean)
    margin = sum(figure.margin * weight for figure, weight in parts)
    bounds = mean - margin, mean + margin
    return Figure(gauge, Estimate(mean, margin / Z95, *bounds, measured.odds.rounds, 0), None)


def drinks(measured_games: Sequence[GameSummary]) -> Answered | None:
    ranked = [(measured, mean) for measured in measured_games if (mean := _mean_drinks(measured))]
    if not ranked:
        return None
    ranked.sort(key=lambda entry: -entry[1].best)
    rows = [
        (s, (s.setup.game.round_is, brief(f), _at_the_table(n.throws.best) if n else "–"))
        for s, f in ranked
        for n in [s.length]
    ]
    bars = [Bar(_title(measured), mean.best, mean.margin, brief(mean)) for measured, mean in ranked]
    hardest, most = ranked[0]
    answer = (
        f"{_title(hardest)}{' pours the most' * (len(ranked) > 1)}: a character averages "
        f"{brief(most)} drinks in {hardest.setup.game.round_is}.{_level_with_first(ranked)}"
    )
    worths = listing(f"a {name} counts {write_number(n)}" for name, n in MEASURES.items())
    blocks: list[Block] = [
        Text(answer, Tone.LEAD),
        _table(("A round is", "Drinks", "Time"), rows, 2),
        Text(f"Each is the mean over the seats. {capitalised(worths)}.", Tone.SMALL),
    ]
    axis = "Mean drinks for one character in one round"
    draw = partial(draw_ranking, bars=bars, title="What a round pours", axis=axis)
    chart = sized(draw, "The mean drinks in a round of each game", len(bars), 0.3)
    question, figure = "How hard do they drink?", f"{rounded(most.best, decimals=1)} drinks"
    csv_files = {"drinks": [_row(measured, mean) for measured, mean in ranked]}
    section = Section("drinks", question, blocks, {"drinks": chart}, csv_files, label="Drinks")
    return Tile("drinks", question, figure, answer), section


COMPARISONS: Sequence[Callable[[Sequence[GameSummary]], Answered | None]] = (
    edges,
    seats,
    lengths,
    drinks,
)
