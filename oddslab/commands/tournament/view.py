"""A tournament, arranged for a reader: who comes first, the ranking, then every pairing."""

import re
from collections import Counter
from dataclasses import replace

from oddslab.base.numbers import short_fraction
from oddslab.base.words import listing
from oddslab.commands.shared.many_runs_view import (
    alarms_of_runs,
    effort_line,
    figure_cells,
    fits,
    remarks_on_runs,
)
from oddslab.commands.tournament.entrants import Entrant
from oddslab.commands.tournament.ranking import Standing, Tournament
from oddslab.render.numbers import alike, briefs, with_margin
from oddslab.render.odds_blocks import setup_line
from oddslab.render.odds_rows import estimate_cells, result_rows
from oddslab.render.view import (
    Block,
    Chart,
    Deferred,
    Drawing,
    Heading,
    Row,
    Rows,
    Table,
    Text,
    Tone,
    View,
)
from oddslab.simulate.odds import Figure
from oddslab.version import VERSION

EVERYONE = "all"
_PLOTS = "oddslab.commands.tournament.plots"


def tournament_view(held: Tournament) -> View:
    line_ups = list(held.line_ups.values())
    setup = line_ups[0].setup
    notes = list(held.field.left_out)
    if held.unplayed:
        missing = listing(entrant.name for entrant in held.unplayed)
        notes.append(f"PARTIAL: interrupted, so this ranking leaves out {missing}.")
    blocks = [
        Heading(f"{setup.game.title}: a tournament", 1),
        *alarms_of_runs(line_ups),
        *(b for one in held.by_aim for b in (Text(_finding(one), Tone.LEAD), _ranking(one))),
        *([] if held.field.is_alone else _pairings(held)),
        *(Text(note, Tone.NOTE) for note in notes),
        *remarks_on_runs(line_ups, "line-up"),
        Text(setup_line(replace(setup, plans=())), Tone.SMALL),
        Text(effort_line(line_ups, held.seed, "line-up"), Tone.SMALL),
    ]
    return View(
        f"{setup.game.id[:39]}-tournament",
        blocks,
        [row for one in held.by_aim for row in _rows(one)],
        {"line-ups": Deferred(lambda: [row for odds in line_ups for row in result_rows(odds)])},
        {"edges": _edges_chart(held)} if held.field.is_alone else {"pairings": _chart(held)},
        f"{setup.game.id}-tournament",
    )


def _opponents(held: Tournament) -> list[Entrant]:
    return [s.entrant for s in held.standings if s.entrant in held.field.opponents]


def _results(held: Tournament) -> dict[tuple[int, int], Figure]:
    """By row and column, each in order of rank."""
    return {
        (row, column): held.result(standing.entrant, opponent)
        for row, standing in enumerate(held.standings)
        for column, opponent in enumerate(_opponents(held))
    }


def _finding(held: Tournament) -> str:
    finding = _who_leads(held)
    if not held.aim.bet:
        return finding
    return f"On the bet {held.aim.bet}, {re.sub('^Th(?=e |ese )', 'th', finding)}"


def _who_leads(held: Tournament) -> str:
    standings = held.standings
    says = "faces a house edge of {}" if held.aim.bet else held.aim.says
    first, last = standings[0], standings[-1]
    beaten = {entrant for standing in standings for entrant in standing.ahead_of}
    leaders = [s.entrant.name for s in standings if s.entrant not in beaten]
    exact = all(standing.score.exact is not None for standing in standings)
    best, worst = briefs([first.score, last.score])
    result = says.replace("{}", best)
    if not beaten:
        if exact:
            return f"The strategies all do equally well: each {result}."
        return "These rounds cannot tell the strategies apart: no gap is beyond the error."
    if len(first.ahead_of) == len(standings) - 1:
        return (
            f"{first.entrant.name} does best. It {result}, against {worst} for {last.entrant.name}."
        )
    if exact:
        return f"{listing(leaders)} do best, and equally well."
    close = [
        s.entrant.name
        for s in standings
        if s.entrant not in first.ahead_of or s.entrant not in beaten
    ]
    return f"These rounds cannot tell which of {listing(close)} does best."


def _ranking(held: Tournament) -> Table:
    metric, standings = held.aim.metric, held.standings
    sharing = Counter(standing.rank for standing in standings)
    columns = {
        "Rank": [f"{s.rank}{'=' * (sharing[s.rank] > 1)}" for s in standings],
        "Strategy": [standing.entrant.name for standing in standings],
    }
    if estimates := [s.score.estimate for s in standings if s.score.estimate]:
        columns["Simulated"] = [with_margin(e, metric.is_percentage) for e in estimates]
    if solved := {s.entrant: s.score.exact for s in standings if s.score.exact is not None}:
        texts = dict(zip(solved, alike(list(solved.values()), metric.is_percentage), strict=True))
        columns["Exact"] = [texts.get(standing.entrant, "–") for standing in standings]
    if fair := held.with_fair_dice:
        columns["Fair dice"] = briefs([fair.result(standing.entrant) for standing in standings])
    columns["Clearly ahead of"] = [str(len(standing.ahead_of)) for standing in standings]
    better = "more" if held.aim.more_is_better else "less"
    over = ", over all seats and opponents" * (not held.field.is_alone)
    over = f" of {held.aim.bet}" if held.aim.bet else over
    caption = f"{metric.title}{over} ({better} is better)"
    return Table(list(columns), list(zip(*columns.values(), strict=True)), 2, caption)


def _pairings(held: Tournament) -> list[Block]:
    """In as many tables as it takes to fit a terminal."""
    names = ["Strategy", *(standing.entrant.name for standing in held.standings)]
    groups: list[list[list[str]]] = []
    cells = figure_cells(_results(held))
    for place, opponent in enumerate(_opponents(held)):
        column = [opponent.name, *(cells[row, place] for row in range(len(held.standings)))]
        if not groups or not fits([*groups[-1], column]):
            groups.append([names])
        groups[-1].append(column)
    caption = f"Each row's strategy, against {_others(held)} the column's"
    return [
        Table([one[0] for one in group], list(zip(*group, strict=True))[1:], caption=caption)
        for group in groups
    ]


def _others(held: Tournament) -> str:
    others = held.field.seats - 1
    return "a player who uses" if others == 1 else f"{others} players who use"


def _rows(held: Tournament) -> Rows:
    scores = [_row(held, standing, None) for standing in held.standings]
    if held.field.is_alone:
        return scores
    return scores + [_row(held, s, other) for s in held.standings for other in _opponents(held)]


def _row(held: Tournament, standing: Standing, opponent: Entrant | None) -> Row:
    setup = next(iter(held.line_ups.values())).setup
    figure, rounds = (
        held.result(standing.entrant, opponent),
        held.rounds(standing.entrant, opponent),
    )
    row: Row = {
        "game": setup.game.id,
        "metric": figure.metric.name,
        **({"bet": held.aim.bet} if held.aim.bet else {}),
        "strategy": standing.entrant.name,
        "opponent": opponent.name if opponent else EVERYONE,
        "rank": standing.rank,
        **estimate_cells(figure.estimate),
        "exact": _exact(figure),
        "fraction": short_fraction(figure.exact),
        "rounds": rounds or None,
        "seed": held.seed if rounds else None,
        "settings": setup.settings_text,
        "loaded": str(setup.loading),
        "version": VERSION,
    }
    if held.with_fair_dice:
        fair = held.with_fair_dice.result(standing.entrant, opponent)
        cells = estimate_cells(fair.estimate)
        row |= {
            "fair_estimate": cells["estimate"],
            "fair_se": cells["se"],
            "fair_exact": _exact(fair),
        }
    return row | ({"partial": True} if held.unplayed else {})


def _exact(figure: Figure) -> float | None:
    return None if figure.exact is None else float(figure.exact)


def _edges_chart(held: Tournament) -> Chart:
    edges = {
        one.aim.bet: {standing.entrant.name: standing.score for standing in one.standings}
        for one in held.by_aim
    }
    title = next(iter(held.line_ups.values())).setup.game.title
    what = held.aim.metric.title + ", in percent" * held.aim.metric.is_percentage
    label = f"{what} ({'more' if held.aim.more_is_better else 'less'} is better for the player)"
    drawing = Drawing(_PLOTS, "draw_edges", title, edges, label, bool(held.unplayed))
    height = min(1.4 + 0.36 * len(edges) * len(held.standings), 12.0)
    alt = "The house edge against" if held.aim.bet else f"{held.aim.metric.title} with"
    return Chart(drawing, f"{alt} each strategy", (6.0, height))


def _chart(held: Tournament) -> Chart:
    opponents = _opponents(held)
    drawing = Drawing(
        _PLOTS,
        "draw_pairings",
        next(iter(held.line_ups.values())).setup.game.title,
        [standing.entrant.name for standing in held.standings],
        [opponent.name for opponent in opponents],
        _results(held),
        sum(held.result(opponent, opponent).best for opponent in opponents) / len(opponents),
        held.aim.more_is_better,
        _others(held),
        bool(held.unplayed),
    )
    side = min(3.0 + 0.3 * len(held.standings), 7.0)
    return Chart(drawing, "Each strategy's result against each other", (6.0, side))
