"""What are the odds?"""

from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.catalog import GameInput
from oddslab.commands.run.view import run_view
from oddslab.commands.shared.arguments import SettingsInput, read_setup
from oddslab.commands.shared.previews import with_previews
from oddslab.commands.shared.result import Result, deliver, working
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort
from oddslab.simulate.odds import measure


def run(
    game: GameInput,
    *,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Result:
    """Simulates a game, and solves it too where that is quick. Other keywords are its settings.

    >>> run("pig", players=3, strategy="hold-at:25", rounds=10**7, seed=1).to_frame()
    """
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    effort = with_previews(effort, run_view)
    with working(out) as progress:
        odds = measure(setup, replace(effort, keep_partial=True), progress)
    return deliver(Result(run_view(odds), odds.record), out, odds.partial)
