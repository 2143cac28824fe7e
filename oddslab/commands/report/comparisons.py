"""What the overview's comparisons of the games share. Each gives a tile and a section, or None."""

from collections.abc import Iterable, Sequence

from oddslab.commands.report.assumptions import laps_of, table_of, title_of
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Section, Tile
from oddslab.render.findings import clearly_apart, some_of
from oddslab.render.odds_rows import estimate_cells
from oddslab.render.view import Block, Row, Table, Text, Tone
from oddslab.simulate.odds import Figure

Answered = tuple[Tile, Section]


def title(measured: GameSummary) -> str:
    return title_of(measured.setup)


def figure_cells(figure: Figure | None, prefix: str = "") -> Row:
    estimate, exact = (figure.estimate, figure.exact) if figure else (None, None)
    cells = estimate_cells(estimate) | {
        "exact": None if exact is None else float(exact),
        "rounds": estimate.rounds if estimate else None,
    }
    return {prefix + name: cell for name, cell in cells.items()}


def figure_row(measured: GameSummary, figure: Figure, **more: str | float | None) -> Row:
    """The figure, then `more`, then all that it rests on."""
    setup = measured.setup
    return {
        "game": setup.game.id,
        "metric": figure.metric.name,
        "subject": figure.subject,
        **figure_cells(figure),
        **more,
        "title": title(measured),
        "table": table_of(setup),
        "players": setup.seats if setup.seats > 1 else None,
        "laps": laps_of(setup),
        "settings": setup.settings_text,
        "strategy": setup.strategy_text,
        "loaded": str(setup.loading),
    }


def games_table(
    headers: Sequence[str],
    rows: Sequence[tuple[GameSummary, Sequence[str]]],
    words: int,
    caption: str = "",
) -> Table:
    return Table(
        ("Game", *headers),
        [(title(measured), *cells) for measured, cells in rows],
        words,
        caption,
        [measured.page for measured, _ in rows],
    )


def strategies(measured_games: Iterable[GameSummary]) -> list[Block]:
    """For games with choices, whose figures depend on how they are played."""
    played = {
        f"{m.setup.strategy_words} in {title(m)}": None for m in measured_games if m.setup.plans
    }
    return [Text(f"The play supposed is {'; '.join(played)}.", Tone.SMALL)] if played else []


def left_out(reason: str, measured_games: Iterable[GameSummary]) -> list[Block]:
    """So that no game is missing from a comparison without a word."""
    titles = "; ".join(map(title, measured_games))
    return [Text(f"{reason}: {titles}.")] if titles else []


def level_with_first(ranked: Sequence[tuple[GameSummary, Figure]]) -> str:
    """So that a lead within the error is not passed off as a lead."""
    (leader, top), *rest = ranked
    level = [title(s) for s, figure in rest if s is not leader and not clearly_apart(top, figure)]
    return f" That is level with {some_of(list(dict.fromkeys(level)))}." if level else ""
