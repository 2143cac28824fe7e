"""All the simulating and solving behind a report, with none of its drawing or writing."""

from collections.abc import Sequence
from dataclasses import dataclass

from oddslab.base.progress import SILENT, Progress
from oddslab.catalog import all_games
from oddslab.commands.claims.built_in import CLAIMS
from oddslab.commands.claims.checking import Verdicts, check_claims
from oddslab.commands.report.measured_game import MeasuredGame, measure_game
from oddslab.model.game import Setup
from oddslab.simulate.effort import Effort

REPORT_ROUNDS = 2_000_000


@dataclass(frozen=True)
class MeasuredReport:
    measured_games: Sequence[MeasuredGame]
    verdicts: Verdicts
    effort: Effort


class _Step(Progress):
    """Says which part of the whole a stage belongs to."""

    def __init__(self, progress: Progress, name: str) -> None:
        super().__init__(progress)
        self._progress, self._name = progress, name

    def on_begin(self, label: str, total: float | None) -> None:
        self._progress.begin(f"{self._name}: {label}", total)

    def on_advance(self, amount: float) -> None:
        self._progress.advance(amount)


def measure_report(
    setups: Sequence[Setup], effort: Effort, progress: Progress = SILENT
) -> MeasuredReport:
    measured_games = [
        measure_game(setup, effort, _Step(progress, f"Game {place} of {len(setups)}"))
        for place, setup in enumerate(setups, 1)
    ]
    # A game file may have the name of a built-in game, but the rulebooks say nothing about it.
    built_in = [setup for setup in setups if setup.game in all_games()]
    claims = [claim for claim in CLAIMS if claim.game in {setup.game.id for setup in built_in}]
    return MeasuredReport(
        measured_games, check_claims(claims, effort, _Step(progress, "Claims"), built_in), effort
    )
