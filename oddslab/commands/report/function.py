"""Everything, as web pages, Markdown, CSV and plots."""

from collections.abc import Iterable, Sequence
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike, make_folder
from oddslab.base.words import quoted
from oddslab.catalog import GameInput, all_games, find_game
from oddslab.commands.claims.function import FIXED_SEED
from oddslab.commands.report.parts import make_parts
from oddslab.commands.report.publisher import check_room, publish
from oddslab.commands.report.workers import Crew
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, merged_settings, plain_loaded
from oddslab.commands.shared.containers import flattened, in_order
from oddslab.commands.shared.result import deliver
from oddslab.commands.shared.several_games import set_up_each
from oddslab.model.game import Game
from oddslab.model.strategies import StrategyInput
from oddslab.render.progress_bar import progress_bar
from oddslab.rolling.loading import LoadedInput
from oddslab.simulate.effort import Count, read_effort

REPORT_ROUNDS = 2_000_000
MAX_REPORT_GAMES = 100


def report(
    *games: GameInput | Iterable[GameInput],
    out: PathLike = "reports",
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    rounds: Count | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    **named_settings: object,
) -> Answer:
    """Writes a report on these games, or on all the built-in ones, into the folder `out`.

    Each game is played for 2,000,000 rounds from the seed 1, unless told otherwise. Other keywords
    are settings. A setting, strategy or loaded die goes to the games that can take it.

    >>> report("under-over", "pig", out="reports", rounds=100_000)
    """
    chosen = _read_games(games)
    wanted = merged_settings(settings, named_settings)
    plans = in_order(strategy, "strategy")
    setups, notes = set_up_each(chosen, wanted, plans, plain_loaded(loaded))
    effort = read_effort(rounds, precision, "both", seed, threads, None, REPORT_ROUNDS, FIXED_SEED)
    place = make_folder(out)
    check_room(place, chosen)
    with progress_bar() as progress, Crew(progress) as crew:
        view = publish(make_parts(setups, effort, crew), effort, place, notes, crew)
    return deliver(Answer(view, effort.seed), None)


def _read_games(given: Sequence[Any]) -> Sequence[Game]:
    listed = flattened(given, "games")
    if len(listed) > MAX_REPORT_GAMES:
        raise InputError(f"A report has room for {MAX_REPORT_GAMES} games. Split it up.")
    by_id: dict[str, Game] = {}
    for game in map(find_game, listed):
        if by_id.setdefault(game.id, game) is not game:
            raise InputError(
                f"Two games would share the page of {quoted(game.id)}. Rename one of the files."
            )
    return list(by_id.values()) or all_games()
