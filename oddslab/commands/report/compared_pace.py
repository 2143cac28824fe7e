"""How long each game takes, and how much it pours in an hour. Both suppose one pace of play."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from oddslab.base.numbers import write_number
from oddslab.base.words import capitalised, listing
from oddslab.commands.drinks.bout import MEASURES, drink_metrics, takes_turns
from oddslab.commands.report.assumptions import laps_of, table_of, table_parts
from oddslab.commands.report.comparison_plots import Bar, draw_lengths, draw_ranking, sized
from oddslab.commands.report.comparisons import (
    Answered,
    figure_cells,
    figure_row,
    games_table,
    left_out,
    level_with_first,
    strategies,
    title,
)
from oddslab.commands.report.length import PRECISION, Length
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Section, Tile
from oddslab.model.game import DRINKING, gauges_of
from oddslab.model.metrics import Metric
from oddslab.render.numbers import brief, decimals_for, rounded, to_decimals
from oddslab.render.view import Block, Row, Text, Tone
from oddslab.simulate.estimates import Z95, Estimate
from oddslab.simulate.odds import Figure, plain_gauge

SECONDS_A_THROW = 6
_TAKING_TURNS = 4
"""The size of table that is supposed for a game whose round is one character's turn."""
_DRINKS = Metric("drinks", "Drinks for one character, in the common measure")
_OUR_LAPS = "Where a rulebook gives a game no end, the number of laps is ours. It decides the {}."
_UNTIMED = "A round ran too long for its throws to be counted"


def _roughly(value: float, digits: int = 2) -> str:
    return rounded(float(f"{value:.{digits}g}"))


def _time(length: Length) -> str:
    seconds = length.throws.best * SECONDS_A_THROW
    if seconds >= 90 * 60:
        return f"{rounded(seconds / 3600, decimals=1)} hours"
    return f"{seconds / 60:,.0f} min" if seconds >= 90 else f"{seconds:.0f} s"


def _round_of(measured: GameSummary) -> str:
    """The table, and what a round is where that is less than a whole game."""
    table, one_round = table_of(measured.setup), measured.setup.game.round_is
    is_part = one_round in ("one hand", "one player's turn")
    return ", ".join(filter(None, (table, one_round * (is_part or not table))))


def _with_table(measured: GameSummary) -> str:
    """A clause that follows the game's title."""
    parts = table_parts(measured.setup)
    return f", with {listing(parts)}," if parts else ""


def _laps_note(measured_games: Sequence[GameSummary], decides: str) -> list[Block]:
    has_laps = any(laps_of(measured.setup) for measured in measured_games)
    return [Text(_OUR_LAPS.format(decides), Tone.SMALL)] * has_laps


def _with_margin(figure: Figure) -> str:
    """With one digit of the margin, which is enough beside a pace that is only supposed."""
    return to_decimals(figure, max(decimals_for(figure.margin, False) - 1, 0))


def _throws(length: Length) -> str:
    figure = length.throws
    if figure.exact is not None:
        return to_decimals(figure, 1)
    if length.is_fixed:
        return f"{rounded(figure.best)} each time"
    return _with_margin(figure)


def _usual(length: Length) -> str:
    low, high = (_roughly(float(end.value), 3) for end in length.ends)
    return "–" if length.is_fixed else low if low == high else f"{low} to {high}"


def _length_row(measured: GameSummary, length: Length) -> Row:
    ends = {
        name + part: None if value is None else float(value)
        for part, place in (("", 0), ("_low", 1), ("_high", 2))
        for name, end in zip(("from", "to"), length.ends, strict=True)
        for value in [end[place]]
    }
    return figure_row(measured, length.throws, **ends) | _pace_cells(measured, length)


def _pace_cells(measured: GameSummary, length: Length | None) -> Row:
    return {
        "round_is": measured.setup.game.round_is,
        "seconds": length.throws.best * SECONDS_A_THROW if length else None,
        "seconds_a_throw": SECONDS_A_THROW,
    }


def lengths(measured_games: Sequence[GameSummary]) -> Answered | None:
    timed = [(measured, measured.length) for measured in measured_games if measured.length]
    ranked = [(measured, length) for measured, length in timed if set(length.counts) - {0, 1}]
    if not ranked:
        return None
    ranked.sort(key=lambda entry: -entry[1].throws.best)
    rows = [(s, (_round_of(s), _throws(n), _usual(n), _time(n))) for s, n in ranked]
    longest, most = ranked[0]
    answer = (
        f"{title(longest)}{_with_table(longest)} takes{' the longest:' * (len(ranked) > 1)} about "
        f"{_roughly(most.throws.best)} throws, at {SECONDS_A_THROW} seconds each."
    ) + level_with_first([(measured, length.throws) for measured, length in ranked])
    rough = [s for s, n in ranked if not n.is_fixed and n.throws.margin > PRECISION * n.throws.best]
    how = (
        f"Time supposes {SECONDS_A_THROW} seconds a throw. Throws are the mean for a round, "
        f"exact or counted until known within {PRECISION:.0%}. Every range is an estimate from "
        "the rounds played: about 1 round in 20 is shorter, and 1 in 20 longer."
    )
    blocks: list[Block] = [
        Text(answer, Tone.LEAD),
        games_table(("Table", "Throws", "9 in 10 take about", "Time"), rows, 2),
        *left_out("Settled in one throw", (s for s, n in timed if set(n.counts) <= {0, 1})),
        *left_out(f"Too long or too varied to know within {PRECISION:.0%}", rough),
        *left_out(_UNTIMED, (measured for measured in measured_games if not measured.length)),
        Text(how, Tone.SMALL),
        *_laps_note(measured_games, "length"),
        *strategies(measured for measured, _ in ranked),
    ]
    draw = partial(draw_lengths, games=[(title(measured), length) for measured, length in ranked])
    charts = {"lengths": sized(draw, "The throws in a round of each game", len(ranked) + 1, 0.34)}
    csv_files = {"lengths": [_length_row(measured, length) for measured, length in timed]}
    question = "How long does each take?"
    section = Section("lengths", question, blocks, charts, csv_files, label="Length")
    return Tile("lengths", question, _time(most), answer), section


class _Poured(NamedTuple):
    """What one character drinks, in the common measure and averaged over the seats."""

    game: GameSummary
    characters: int
    a_round: Figure
    an_hour: Figure | None


def _figure(measured: GameSummary, mean: float, margin: float | None, rounds: int) -> Figure:
    """It is exact if it has no margin."""
    gauge = plain_gauge(gauges_of(_DRINKS, measured.setup)[0])
    if margin is None:
        return Figure(gauge, None, mean)
    return Figure(
        gauge, Estimate(mean, margin / Z95, mean - margin, mean + margin, rounds, 0), None
    )


def _poured(measured: GameSummary) -> _Poured:
    """The parts' margins are added whole, which is safe however they are correlated."""
    odds, game, length = measured.odds, measured.setup.game, measured.length
    parts = [
        (figure, MEASURES.get(metric.drink, 1) / len(odds.of_metric(metric.name)))
        for metric in drink_metrics(game)
        for figure in odds.of_metric(metric.name)
    ]
    mean = sum(figure.best * weight for figure, weight in parts)
    margin = sum(figure.margin * weight for figure, weight in parts)
    is_exact = all(figure.exact is not None for figure, _ in parts)
    a_round = _figure(measured, mean, None if is_exact else margin, odds.rounds)
    seats = measured.setup.seats
    characters = _TAKING_TURNS if takes_turns(game) and seats == 1 else seats
    if not length or not length.throws.best:
        return _Poured(measured, characters, a_round, None)
    throws = length.throws
    rounds = 3600 / (SECONDS_A_THROW * throws.best) / (characters if takes_turns(game) else 1)
    doubt = 0 if length.is_fixed else throws.margin / throws.best
    hourly_margin = None if is_exact and not doubt else (margin + mean * doubt) * rounds
    counted = sum(length.counts.values()) if is_exact else odds.rounds
    an_hour = _figure(measured, mean * rounds, hourly_margin, counted)
    return _Poured(measured, characters, a_round, an_hour)


def _hourly(figure: Figure) -> str:
    return _with_margin(figure) if figure.exact is None else _roughly(figure.best, 3)


def _drinkers(poured: _Poured) -> str:
    if poured.characters == poured.game.setup.seats:
        return _round_of(poured.game)
    return f"{poured.characters} players by turns; a round is {poured.game.setup.game.round_is}"


def drinks(measured_games: Sequence[GameSummary]) -> Answered | None:
    every = [_poured(each) for each in measured_games if drink_metrics(each.setup.game)]
    ranked = [(poured, poured.an_hour) for poured in every if poured.an_hour]
    if not ranked:
        return None
    ranked.sort(key=lambda entry: -entry[1].best)
    rows = [
        (p.game, (_drinkers(p), _hourly(hourly), brief(p.a_round), _time(p.game.length)))
        for p, hourly in ranked
        if p.game.length
    ]
    hardest, most = ranked[0]
    table = _with_table(hardest.game) or f", with {hardest.characters} players,"
    answer = (
        f"{title(hardest.game)}{table} pours{' the fastest:' * (len(ranked) > 1)} about "
        f"{_roughly(most.best, 3)} drinks an hour for each character, at "
        f"{SECONDS_A_THROW} seconds a throw with no pause."
    ) + level_with_first([(poured.game, hourly) for poured, hourly in ranked])
    dry = [measured for measured in measured_games if not drink_metrics(measured.setup.game)]
    named = [measured for measured in dry if measured.setup.game.family == DRINKING]
    worths = listing(f"a {name} counts {write_number(n)}" for name, n in MEASURES.items())
    how = (
        f"An hour supposes a throw every {SECONDS_A_THROW} seconds, round after round, with no "
        "pause to drink. At half that pace, halve every figure: the order stays. Each is the mean "
        f"over the seats. {capitalised(worths)}. How much a drink holds is for you to say."
    )
    blocks: list[Block] = [
        Text(answer, Tone.LEAD),
        games_table(("Table", "Drinks an hour", "Drinks a round", "A round lasts"), rows, 2),
        *(Text(f"{title(m)} has no drinks to count. {m.setup.game.summary}") for m in named),
        *[Text("The other games are not played for drink.")] * (len(named) < len(dry)),
        *left_out(_UNTIMED, (poured.game for poured in every if not poured.an_hour)),
        Text(how, Tone.SMALL),
        *_laps_note([poured.game for poured in every], "drinks in a round"),
        *strategies(poured.game for poured, _ in ranked),
    ]
    bars = [Bar(title(p.game), hourly.best, hourly.margin, _hourly(hourly)) for p, hourly in ranked]
    axis = f"Drinks for one character, at {SECONDS_A_THROW} s a throw"
    draw = partial(draw_ranking, bars=bars, title="What an hour pours", axis=axis)
    charts = {"drinks": sized(draw, "The mean drinks in an hour of each game", len(bars), 0.3)}
    csv_rows = [
        figure_row(p.game, p.a_round)
        | {"players": p.characters}
        | _pace_cells(p.game, p.game.length)
        | figure_cells(p.an_hour, "hourly_")
        for p in sorted(every, key=lambda p: -p.an_hour.best if p.an_hour else 0)
    ]
    question = "How hard do they drink?"
    section = Section("drinks", question, blocks, charts, {"drinks": csv_rows}, label="Drinks")
    return Tile("drinks", question, f"{_roughly(most.best, 3)} an hour", answer), section
