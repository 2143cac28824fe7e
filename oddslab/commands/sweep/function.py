"""How do the odds move with the rules?"""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import replace

from oddslab.base.files import PathLike
from oddslab.catalog import GameInput, find_game
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, merged_settings, plain_loaded
from oddslab.commands.shared.containers import in_order, plain
from oddslab.commands.shared.result import deliver, working
from oddslab.commands.sweep.grid import VaryInput, read_grid
from oddslab.commands.sweep.measuring import sweep_grid
from oddslab.commands.sweep.resuming import SavedPoints
from oddslab.commands.sweep.view import read_focus, sweep_view
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort


def sweep(
    game: GameInput,
    *,
    vary: VaryInput | None = None,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    metric: str | None = None,
    subject: str | int | None = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    method: str = "both",
    seed: int | str | None = None,
    threads: int | str | None = None,
    executor: Executor | None = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Answer:
    """Runs a game at every combination of the values in `vary`. Other keywords are settings.

    `vary` maps a name to a list, or to text such as "2..6". The name is a setting, a strategy that
    takes a value, a value of your own function, or "strategy" for a list of whole strategies.
    `rounds` and `precision` are for each point. `metric` and `subject` choose what the table and
    the first plot show; the rows hold every figure. With `out`, a sweep that was cut off resumes.

    >>> sweep("pig", vary={"players": range(2, 7), "goal": [50, 100]}, seed=1).plot()
    """
    found, chosen = find_game(game), merged_settings(settings, named_settings)
    grid = read_grid(
        found, _plain_vary(vary), chosen, in_order(strategy, "strategy"), plain_loaded(loaded)
    )
    focus = read_focus(grid, metric, subject)
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    setups = [point.setup for point in grid.points]
    with working(out) as progress:
        saved = None if out is None else SavedPoints(out, setups, effort, game)
        if saved and seed is None and (earlier := saved.seed()) is not None:
            effort = replace(effort, seed=earlier)
        swept = sweep_grid(grid, effort, progress, saved)
    answer = deliver(Answer(sweep_view(swept, focus), effort.seed), out, swept.partial)
    if saved:
        saved.discard(effort.seed)
    return answer


def _plain_vary(vary: VaryInput | None) -> VaryInput:
    """The points may come in any order, but the seats of one point may not."""
    given: VaryInput = plain(vary, "vary")
    if not isinstance(given, Mapping):
        return given
    return {
        name: (in_order(point, "A point") for point in points)
        if isinstance(points, Iterable) and not isinstance(points, str | Mapping)
        else in_order(points, "The list of points")
        for name, points in given.items()
    }
