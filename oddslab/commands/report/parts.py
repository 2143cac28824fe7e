"""Each game's part of a report. One process measures it, checks its claims and draws its page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from matplotlib import rcParams
from matplotlib.font_manager import FontEntry, fontManager

from oddslab.base.manifest import Files
from oddslab.base.progress import Progress
from oddslab.catalog import all_games
from oddslab.commands.claims.built_in import CLAIMS
from oddslab.commands.claims.checking import Verdicts, check_claims
from oddslab.commands.report.card import CARD, report_card
from oddslab.commands.report.game_page import game_page
from oddslab.commands.report.measured_game import GameSummary, measure_game
from oddslab.commands.report.overview import top_menu
from oddslab.commands.report.page import game_paths
from oddslab.commands.report.workers import Crew
from oddslab.commands.report.writing import page_files, plots_of
from oddslab.model.game import Setup
from oddslab.simulate.chunks import usable_cores
from oddslab.simulate.effort import Effort

_MOST_PROCESSES = 8
"""Each takes some hundreds of megabytes, and more would only wait for the slowest game."""
_LONG_RUN = 20_000_000
"""Beyond so many rounds, playing takes far longer than compiling and drawing."""


@dataclass(frozen=True)
class Part:
    summary: GameSummary
    verdicts: Verdicts
    files: Files


class _Step(Progress):
    """Says which part of the whole a stage belongs to."""

    def __init__(self, progress: Progress, name: str) -> None:
        super().__init__(progress)
        self._progress, self._name = progress, name

    def on_begin(self, label: str, total: float | None) -> None:
        self._progress.begin(f"{self._name}: {label}", total)

    def on_advance(self, amount: float) -> None:
        self._progress.advance(amount)


def make_parts(setups: Sequence[Setup], effort: Effort, crew: Crew) -> list[Part]:
    # A game file may have the name of a built-in game, but the rulebooks say nothing about it.
    built_in = {place: setup for place, setup in enumerate(setups) if setup.game in all_games()}
    # Users' own games and strategies stay in this process, so they need not pickle.
    portable = [place for place, setup in built_in.items() if not setup.has_own_strategy]
    processes, threads = _division(effort, min(len(setups), len(portable) + 1))
    crew.start(processes - 1, _same_look())
    make = partial(
        _make_part,
        effort=replace(effort, threads=threads),
        built_in=[replace(setup, plans=()) for setup in built_in.values()],
    )
    pages = game_paths([setup.game for setup in setups]).values()
    # The games are numbered as they are begun, and those that must stay here come first.
    begun = sorted(range(len(setups)), key=portable.__contains__)
    tasks = [
        partial(make, f"Game {begun.index(place) + 1} of {len(setups)}", setup, page)
        for place, (setup, page) in enumerate(zip(setups, pages, strict=True))
    ]
    return crew.share_out(tasks, portable)


def _division(effort: Effort, most_processes: int) -> tuple[int, int]:
    """How many processes work, and on how many threads each of them plays."""
    processes = min(most_processes, effort.threads, usable_cores(), _MOST_PROCESSES)
    if effort.threads >= usable_cores():
        # Each may use every core, so none stands idle while the slowest game is played.
        return processes, effort.threads
    if effort.rounds > _LONG_RUN:
        return 1, effort.threads
    return processes, effort.threads // processes


def _make_part(
    name: str,
    setup: Setup,
    path: str,
    progress: Progress,
    *,
    effort: Effort,
    built_in: Sequence[Setup],
) -> Part:
    """`built_in` gives the settings that the claims follow."""
    progress, ids = _Step(progress, name), {each.game.id for each in built_in}
    measured = replace(measure_game(setup, effort, progress), page=path)
    claims = [claim for claim in CLAIMS if claim.game in ids]
    own = [claim for claim in claims if claim.game == setup.game.id]
    verdicts = check_claims(own, effort, progress, built_in)
    page = game_page(measured, verdicts.checked)
    files = page_files(page, top_menu(bool(claims)))
    files |= {name: draw(progress) for name, draw in plots_of(page).items()}
    files[page.folder + CARD] = report_card(measured, page.root)
    return Part(measured.summary, verdicts, files)


def joined_verdicts(parts: Sequence[Part]) -> Verdicts:
    """In the rulebooks' order."""
    checked = {each.claim.id: each for part in parts for each in part.verdicts.checked}
    return replace(
        parts[0].verdicts,
        checked=[checked[claim.id] for claim in CLAIMS if claim.id in checked],
        runs=[odds for part in parts for odds in part.verdicts.runs],
    )


def _same_look() -> Callable[[], None]:
    """What makes a worker draw as this process does, whose user may have changed matplotlib."""
    # Reading the back end would make matplotlib choose one.
    settings = {name: rcParams[name] for name in rcParams if name != "backend"}
    return partial(_adopt_look, settings, list(fontManager.ttflist))


def _adopt_look(settings: Mapping[Any, Any], fonts: list[FontEntry]) -> None:
    rcParams.update(settings)
    fontManager.ttflist = fonts
