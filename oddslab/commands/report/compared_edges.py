"""Which bets fleece the players. Fixed payouts lead, and a sample stands apart from them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from oddslab.base.words import capitalised
from oddslab.commands.report.assumptions import table_of
from oddslab.commands.report.comparison_plots import Bar, draw_ranking, sized
from oddslab.commands.report.comparisons import (
    Answered,
    figure_row,
    games_table,
    left_out,
    level_with_first,
    strategies,
    title,
)
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Section, Tile
from oddslab.model.bets import HOUSE_EDGE
from oddslab.model.game import BETTING
from oddslab.model.metrics import Kind
from oddslab.render.findings import bet_name, findings, some_of, who_gains
from oddslab.render.numbers import brief, briefs
from oddslab.render.view import Block, Table, Text, Tone
from oddslab.simulate.odds import Figure

_MOST_EDGES = 16


class _Bets(NamedTuple):
    """Those of one game that have the same edge."""

    game: GameSummary
    figures: list[Figure]

    @property
    def edge(self) -> Figure:
        return self.figures[0]

    @property
    def names(self) -> str:
        every = 1 < len(self.figures) == len(self.game.odds.of_metric(HOUSE_EDGE.name))
        return "every bet" if every else some_of([bet_name(f.subject) for f in self.figures])

    @property
    def sentence(self) -> str:
        return f"On {self.names} in {title(self.game)}, {who_gains(self.edge)}."


def _ranked(measured_games: Sequence[GameSummary]) -> list[_Bets]:
    groups: dict[tuple[int, str], _Bets] = {}
    for place, measured in enumerate(measured_games):
        for figure in measured.odds.of_metric(HOUSE_EDGE.name):
            groups.setdefault((place, brief(figure)), _Bets(measured, [])).figures.append(figure)
    return sorted(groups.values(), key=lambda bets: -bets.edge.best)


def _table(listed: Sequence[_Bets], caption: str = "") -> Table:
    texts = briefs([bets.edge for bets in listed])
    rows = [
        (bets.game, (bets.names, capitalised(who_gains(bets.edge)), text))
        for bets, text in zip(listed, texts, strict=True)
    ]
    return games_table(("Bets", "In the long run", "House edge"), rows, 3, caption)


def _without_a_house(measured_games: Sequence[GameSummary]) -> list[Block]:
    blocks: list[Block] = []
    unpriced, others = [], False
    for measured in measured_games:
        metric = measured.odds.metrics[0]
        if measured.odds.of_metric(HOUSE_EDGE.name):
            continue
        if metric.kind is Kind.MONEY and not metric.per_seat:
            profits = findings(measured.odds)[0]
            if table := table_of(measured.setup):
                profits = f"Its odds depend on who backs what: here, {table}. {profits}"
            blocks.append(Text(f"{title(measured)} has no house. {profits}"))
        elif measured.setup.game.family == BETTING:
            unpriced.append(measured)
        else:
            others = True
    blocks += left_out("No bet with a price", unpriced)
    return blocks + [Text("The other games have no bets against a house.")] * others


def edges(measured_games: Sequence[GameSummary]) -> Answered | None:
    every = _ranked(measured_games)
    samples = [bets for bets in every if bets.game.setup.game.sample]
    fixed = [bets for bets in every if not bets.game.setup.game.sample]
    if not (ranked := fixed or samples):
        return None
    shown = ranked if len(ranked) <= _MOST_EDGES else [*ranked[: _MOST_EDGES - 4], *ranked[-4:]]
    worst = ranked[0].sentence + level_with_first([(bets.game, bets.edge) for bets in ranked])
    best = f" {ranked[-1].sentence}" if len(ranked) > 1 else ""
    blocks: list[Block] = [
        Text(worst + best, Tone.LEAD),
        _table(shown),
        *strategies(bets.game for bets in shown),
    ]
    if len(shown) < len(ranked):
        blocks.append(Text("Bets in the middle are in the data, and on their pages.", Tone.SMALL))
    blocks += _without_a_house(measured_games)
    if fixed and samples:
        blocks.append(_table(samples, "The sample bout, which is not ranked with the rest"))
    blocks += [Text(m.sample_note, Tone.NOTE) for m in measured_games if m.sample_note]

    texts = briefs([bets.edge for bets in shown])
    bars = [
        Bar(f"{title(bets.game)}\n{bets.names}", bets.edge.best, bets.edge.margin, text)
        for bets, text in zip(shown, texts, strict=True)
    ]
    axis = "House edge: the mean loss on a stake"
    draw = partial(draw_ranking, bars=bars, title="What the house keeps", axis=axis, percent=True)
    chart = sized(draw, "The house edge of each bet", len(bars), 0.48)
    rows = [
        figure_row(game, edge, in_the_long_run=who_gains(edge), sample=bool(game.setup.game.sample))
        for game, figures in (*fixed, *samples)
        for edge in figures
    ]
    question = "Which bets fleece the players?"
    section = Section("edges", question, blocks, {"edges": chart}, {"edges": rows}, label="Bets")
    return Tile("edges", question, texts[0], worst), section
