"""From a report's figures to a folder of files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from oddslab.base.progress import Progress
from oddslab.base.words import counted, one_line
from oddslab.commands.report.claims_page import CLAIMS_PATH, claims_page
from oddslab.commands.report.folder import Folder
from oddslab.commands.report.game_page import game_page
from oddslab.commands.report.measuring import MeasuredReport
from oddslab.commands.report.overview import OVERVIEW_PATH, all_results, overview_page
from oddslab.commands.report.page import Page, game_paths
from oddslab.commands.report.payouts import CARD, table_card
from oddslab.commands.report.writing import ASSETS, page_files
from oddslab.model.game import Game
from oddslab.render.view import Block, Heading, Text, Tone, View
from oddslab.simulate.effort import MAX_ROUNDS
from oddslab.version import VERSION


def check_room(place: Path, games: Sequence[Game]) -> None:
    """Refuses before the work, as far as the names of the files are known by then."""
    pages = [OVERVIEW_PATH, *game_paths(games).values()]
    folders = {Path(page).parent for page in pages}
    names = [*ASSETS, *(page + suffix for page in pages for suffix in (".html", ".md"))]
    Folder(place).check(names, lambda name: Path(name).parent in folders)


def publish(report: MeasuredReport, place: Path, notes: Sequence[str], progress: Progress) -> View:
    """Writes the report, and returns its summary."""
    paths = game_paths([measured.setup.game for measured in report.measured_games])
    games = {
        game_id: replace(measured, page=path)
        for measured, (game_id, path) in zip(report.measured_games, paths.items(), strict=True)
    }
    report = replace(report, measured_games=list(games.values()))
    overview = overview_page(report.measured_games, report.verdicts, notes)
    pages, cards = [overview], {}
    menu = {"Overview": f"{OVERVIEW_PATH}.html", "Games": f"{OVERVIEW_PATH}.html#games"}
    if report.verdicts.checked:
        pages.append(claims_page(report.verdicts, games))
        menu["Claims"] = f"{CLAIMS_PATH}.html"
    for measured in report.measured_games:
        checked = [c for c in report.verdicts.checked if c.claim.game == measured.setup.game.id]
        pages.append(page := game_page(measured, checked))
        if card := table_card(measured, page.root):
            cards[page.folder + CARD] = card
    files = page_files(pages, menu, progress) | cards
    Folder(place).write(files, _facts(report))
    return _summary(report, overview, place, len(files) + 1)


def _facts(report: MeasuredReport) -> dict[str, object]:
    effort = report.effort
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
            for measured in report.measured_games
        },
    }


def _summary(report: MeasuredReport, overview: Page, place: Path, files: int) -> View:
    blocks: list[Block] = [Heading(overview.title, 1), *overview.notices, Text(overview.summary)]
    for tile in overview.tiles:
        blocks += [Heading(tile.question), Text(tile.answer)]
    start = one_line(place / f"{OVERVIEW_PATH}.html")
    blocks.append(Text(f"Open {start} in a browser.", Tone.LEAD))
    blocks.append(Text(f"{counted(files, 'file')} written. Seed {report.effort.seed}.", Tone.SMALL))
    charts = {name: c for section in overview.sections for name, c in section.charts.items()}
    return View("report", blocks, all_results(report.measured_games), charts=charts)
