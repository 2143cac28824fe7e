"""From a report's figures to a folder of files."""

from collections.abc import Sequence
from pathlib import Path

from oddslab.base.words import counted, one_line
from oddslab.commands.report.claims_page import claims_page
from oddslab.commands.report.folder import Folder
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.overview import OVERVIEW_PATH, all_results, overview_page, top_menu
from oddslab.commands.report.page import Page, game_paths
from oddslab.commands.report.parts import Part, joined_verdicts
from oddslab.commands.report.workers import Crew
from oddslab.commands.report.writing import ASSETS, asset_files, page_files, plots_of
from oddslab.model.game import Game
from oddslab.render.view import Block, Heading, Text, Tone, View
from oddslab.simulate.effort import MAX_ROUNDS, Effort
from oddslab.version import VERSION


def check_room(place: Path, games: Sequence[Game]) -> None:
    """Refuses before the work, as far as the names of the files are known by then."""
    pages = [OVERVIEW_PATH, *game_paths(games).values()]
    folders = {Path(page).parent for page in pages}
    names = [*ASSETS, *(page + suffix for page in pages for suffix in (".html", ".md"))]
    Folder(place).check(names, lambda name: Path(name).parent in folders)


def publish(
    parts: Sequence[Part], effort: Effort, place: Path, notes: Sequence[str], crew: Crew
) -> View:
    """Adds the pages that span the games, writes the report, and returns its summary."""
    games, verdicts = [part.summary for part in parts], joined_verdicts(parts)
    pages = [overview := overview_page(games, verdicts, notes)]
    if verdicts.checked:
        pages.append(claims_page(verdicts, {game.setup.game.id: game for game in games}))
    files = asset_files()
    for page in pages:
        plots = plots_of(page)
        files |= zip(plots, crew.share_out([*plots.values()], range(len(plots))), strict=True)
        files |= page_files(page, top_menu(bool(verdicts.checked)))
    for part in parts:
        files |= part.files
    Folder(place).write(files, _facts(games, effort))
    return _summary(games, effort.seed, overview, place, len(files) + 1)


def _facts(games: Sequence[GameSummary], effort: Effort) -> dict[str, object]:
    return {
        "version": VERSION,
        "seed": effort.seed,
        "rounds": None if effort.rounds == MAX_ROUNDS else effort.rounds,
        "precision": effort.precision,
        "games": {
            measured.setup.game.id: {
                "rounds": measured.odds.rounds,
                "settings": measured.setup.settings_text,
                "strategy": measured.setup.strategy_text,
                "loaded": str(measured.setup.loading),
            }
            for measured in games
        },
    }


def _summary(
    games: Sequence[GameSummary], seed: int, overview: Page, place: Path, files: int
) -> View:
    blocks: list[Block] = [Heading(overview.title, 1), *overview.notices, Text(overview.summary)]
    for tile in overview.tiles:
        blocks += [Heading(tile.question), Text(tile.answer)]
    start = one_line(place / f"{OVERVIEW_PATH}.html")
    blocks.append(Text(f"Open {start} in a browser.", Tone.LEAD))
    blocks.append(Text(f"{counted(files, 'file')} written. Seed {seed}.", Tone.SMALL))
    charts = {name: c for section in overview.sections for name, c in section.charts.items()}
    return View("report", blocks, all_results(games), charts=charts)
