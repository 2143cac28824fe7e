"""Which games favour a seat. A game with choices is judged by the best play that is known."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from oddslab.base.words import continued, listing
from oddslab.commands.report.assumptions import table_of, table_parts
from oddslab.commands.report.best_table import Standing, seat_figures
from oddslab.commands.report.comparison_plots import draw_seat_gaps, sized
from oddslab.commands.report.comparisons import (
    Answered,
    figure_cells,
    figure_row,
    games_table,
    left_out,
    title,
)
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Section, Tile
from oddslab.model.aim import aims_of
from oddslab.render.findings import clearly_apart, extremes, hardly_apart, seat_sentence
from oddslab.render.numbers import briefs
from oddslab.render.view import Block, Rows, Table, Text, Tone
from oddslab.simulate.odds import Figure

_BEST_KNOWN = (
    "Only play that is called optimal is proved best. For the rest, seat 1 tried each named "
    "strategy, and the whole table took up any that did clearly better, until none did."
)
_UNSETTLED = (
    "In {}, each simple rule that the table took up was beaten by another, so the best seat may "
    "change with how the others play. The rule shown is the best against this report's own play."
)
_DOUBTS = {
    Standing.UNBEATEN: " That play is only a simple rule, chosen to suit seat 1.",
    Standing.UNSETTLED: " That play is only a simple rule, which others beat in turn, so the best "
    "seat may change with the play.",
}
"""What follows a sentence on the best play known, where that is not proved best."""
_RULINGS = (
    "Seat 1 goes first. Who follows, and who starts with what, is often our ruling: each game's "
    "page shows how far another reading moves the odds."
)


class _Seats(NamedTuple):
    """One game's seats, under one way of playing."""

    game: GameSummary
    figures: Sequence[Figure]
    play: str

    @property
    def basis(self) -> str:
        return ", ".join(filter(None, (table_of(self.game.setup), self.play)))

    @property
    def standing(self) -> Standing | None:
        return self.game.best.standing if self.game.best else None

    @property
    def described(self) -> str:
        """Its play, for a sentence that has no caption to say that it is the best."""
        is_plain = self.standing in (None, Standing.OPTIMAL)
        return self.play if is_plain else f"the best play known ({self.play})"

    @property
    def sentence(self) -> str:
        """To follow `described`."""
        doubt = _DOUBTS.get(self.standing, "") if self.standing else ""
        return continued(seat_sentence(self.figures)) + doubt

    @property
    def evenness(self) -> str:
        """In what way the seats are alike, or "" if they are not."""
        if hardly_apart(*extremes(self.figures)):
            return "Even, but for a trace"
        if clearly_apart(*extremes(self.figures)):
            return ""
        return "Too close to call" if any(f.exact is None for f in self.figures) else "Exactly even"

    @property
    def gap(self) -> float:
        """Between the ends, in even shares."""
        low, high = extremes(self.figures)
        total = sum(abs(figure.best) for figure in self.figures)
        return (high.best - low.best) * len(self.figures) / (total or 1)


def _as_given(measured: GameSummary) -> _Seats:
    return _Seats(measured, seat_figures(measured.odds), measured.setup.strategy_words)


def _at_best(measured: GameSummary) -> _Seats:
    if not (best := measured.best):
        return _as_given(measured)
    figures, setup = seat_figures(best.odds), best.odds.setup
    if best.standing is not Standing.OPTIMAL:
        return _Seats(measured, figures, setup.strategy_words)
    # Optimal play may be after something other than the figure that is shown.
    aim, ends = aims_of(setup.game)[0], ["fair dice"] * bool(setup.loading)
    if setup.game.best_play and setup.game.best_play.opening:
        ends.append("each hand")
    elif aim.metric.name != figures[0].metric.name:
        ends.append(f"{'more' if aim.more_is_better else 'fewer'} {aim.metric.title.lower()}")
    return _Seats(measured, figures, "optimal play" + f" for {listing(ends)}" * bool(ends))


def led_by_best_play(measured: GameSummary, findings: Sequence[str]) -> list[str]:
    """For a game's own page, whose first finding is about the seats under the report's play."""
    if not _differs(measured):
        return [*findings]
    best = _at_best(measured)
    return [
        f"With {best.described} in every seat, {best.sentence}",
        f"With {measured.setup.strategy_words}, {continued(findings[0])}",
        *findings[1:],
    ]


def _differs(measured: GameSummary) -> bool:
    return bool(measured.best and measured.best.odds.setup.plans != measured.setup.plans)


def _table(listed: Sequence[_Seats], caption: str) -> Table:
    rows = []
    for seats in listed:
        low, high = extremes(seats.figures)
        least, most = briefs([low, high])
        ends = f"seat {high.subject}: {most}", f"seat {low.subject}: {least}"
        if seats.evenness:
            ends = f"any seat: {most}", seats.evenness.lower()
        rows.append((seats.game, (seats.basis, low.metric.title, *ends)))
    return games_table(("Table and play", "Figure", "Most", "Least"), rows, 5, caption)


def _rows(listed: Sequence[_Seats]) -> Rows:
    rows = []
    for at_best in listed:
        measured, best = at_best.game, at_best.game.best
        for given, figure in zip(seat_figures(measured.odds), at_best.figures, strict=True):
            row = figure_row(measured, given)
            row["best_play"] = at_best.play if best else None
            row["best_strategy"] = best.odds.setup.strategy_text if best else None
            rows.append(row | figure_cells(figure if best else None, "best_"))
    return rows


def seats(measured_games: Sequence[GameSummary]) -> Answered | None:
    seated = [_at_best(measured) for measured in measured_games if seat_figures(measured.odds)]
    if not seated:
        return None
    uneven = sorted((each for each in seated if not each.evenness), key=lambda each: -each.gap)
    with_choices = any(each.game.best for each in seated)
    answer = "No game here shows one seat doing clearly better than another"
    answer += ", with the best play known." if with_choices else "."
    blocks: list[Block] = []
    charts = {}
    if uneven:
        first = uneven[0]
        parts = filter(None, (*table_parts(first.game.setup), first.described))
        where = "The gap is widest in" if len(seated) > 1 else "In"
        answer = f"{where} {title(first.game)}, with {listing(parts)}: {first.sentence}"
        blocks.append(_table(uneven, "With the best play known" * with_choices))
        named = [(f"{title(s.game)} ({s.figures[0].metric.name})", s.figures) for s in uneven]
        heading = "Does the seat matter" + ", with best play" * with_choices + "?"
        alt = "How far each seat is from an even share, game by game"
        draw = partial(draw_seat_gaps, games=named, title=heading)
        charts["seats"] = sized(draw, alt, len(named), 0.36)
    for kind in sorted({each.evenness for each in seated} - {""}, reverse=True):
        alike = [f"{title(s.game)} ({s.basis})" for s in seated if s.evenness == kind]
        blocks.append(Text(f"{kind}: {'; '.join(alike)}."))
    if others := [_as_given(each.game) for each in seated if _differs(each.game)]:
        others.sort(key=lambda each: -each.gap)
        blocks.append(_table(others, "With the play that the rest of this report supposes"))
    unseated = (measured for measured in measured_games if not seat_figures(measured.odds))
    blocks += left_out("No seats to compare", unseated)
    if unsettled := [title(each.game) for each in seated if each.standing is Standing.UNSETTLED]:
        blocks.append(Text(_UNSETTLED.format(listing(unsettled))))
    unknown = (each.game for each in seated if each.game.setup.plans and not each.standing)
    blocks += left_out("No best play is known, so the report's own stands for it", unknown)
    if any(each.standing is Standing.UNBEATEN for each in seated):
        blocks.append(Text(_BEST_KNOWN, Tone.SMALL))
    if any(each.game.setup.game.rulings for each in uneven):
        blocks.append(Text(_RULINGS, Tone.SMALL))
    question = "Which games favour a seat?"
    blocks.insert(0, Text(answer, Tone.LEAD))
    section = Section("seats", question, blocks, charts, {"seats": _rows(seated)}, label="Seats")
    return Tile("seats", question, f"{len(uneven)} of {len(seated)}", answer), section
