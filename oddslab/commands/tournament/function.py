"""Which strategy beats which?"""

from concurrent.futures import Executor

from oddslab.base.files import PathLike
from oddslab.catalog import GameInput, find_game
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, merged_settings, plain_loaded
from oddslab.commands.shared.containers import in_order
from oddslab.commands.shared.result import deliver, working
from oddslab.commands.tournament.entrants import read_field
from oddslab.commands.tournament.ranking import hold_tournament
from oddslab.commands.tournament.view import tournament_view
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort


def tournament(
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
) -> Answer:
    """Plays every strategy against every other, from every seat. Other keywords are settings.

    `strategy` lists the entrants, as names or plain functions. By default they are all of the
    game's own but best-reply. `rounds` and `precision` are for each line-up of the seats.

    >>> tournament("pig", strategy=["hold-at:15", "hold-at:20", "hold-at:25"], seed=1).to_frame()
    """
    found, chosen = find_game(game), merged_settings(settings, named_settings)
    field = read_field(found, chosen, in_order(strategy, "strategy"), plain_loaded(loaded))
    effort = read_effort(rounds, precision, method, seed, threads, executor)
    with working(out) as progress:
        held = hold_tournament(field, effort, progress)
    return deliver(Answer(tournament_view(held), effort.seed), out, bool(held.unplayed))
