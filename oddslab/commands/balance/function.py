"""What should it pay?"""

from pathlib import Path

from oddslab.base.files import PathLike
from oddslab.base.words import listing, one_line
from oddslab.catalog import GameInput, find_game
from oddslab.commands.balance.assumptions import warnings_about_play
from oddslab.commands.balance.offers import Balance, balance_bets
from oddslab.commands.balance.request import Names, is_a_setting, read_bets, read_edge, read_locks
from oddslab.commands.balance.saving import check_writable, save_game
from oddslab.commands.balance.solved_bets import solve_bets
from oddslab.commands.balance.view import balance_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, keywords_left, plain_loaded, read_setup
from oddslab.commands.shared.result import deliver, working
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.game import unused_parts
from oddslab.model.settings import Flag
from oddslab.model.strategies import StrategyInput
from oddslab.render.view import Text, Tone, View
from oddslab.rolling.loading import LoadedInput


class Offers(Answer):
    """It keeps what was found, from which the workbench takes any offer."""

    def __init__(self, view: View, found: Balance) -> None:
        super().__init__(view)
        self._found = found

    def __reduce__(self) -> tuple[type[Answer], tuple[View]]:
        """What was found holds the game, so a stored answer goes without it."""
        return Answer, (self._view,)


def balance(
    game: GameInput,
    *,
    edge: float | str,
    bet: Names = None,
    lock: Names = None,
    whole: bool | None = None,
    write: PathLike | None = None,
    settings: SettingsInput = None,
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
    out: PathLike | None = None,
    **named_settings: object,
) -> Answer:
    """The payouts that give the house `edge` exactly, and a handful that a table can pay.

    `bet` names one bet or several. `lock` names payouts to leave alone: by place in the bet
    (from 1), by setting, or by what they pay ("5 to 1"). `whole` offers whole numbers only.
    `write` saves a game file with the best payable ones, as a new file or over the game's own.
    Where players choose, every edge is against best play for its own payouts, unless `strategy`
    names another way to play.

    >>> balance("anchors-three", edge="5%", lock="single").to_frame()
    """
    loaded = plain_loaded(loaded)
    game = find_game(game)
    if is_a_setting(strategy, game):
        named_settings, strategy = {**named_settings, "strategy": strategy}, None
    (given_whole,) = keywords_left(game, settings, named_settings, whole=whole)
    whole = Flag("whole", False, "").read_one(given_whole or False)
    setup = read_setup(game, settings, named_settings, strategy, loaded)
    target, bets = read_edge(edge), read_bets(bet, setup)
    locked = read_locks(lock, bets, setup)
    if write is not None:
        check_writable(setup, write)
    with working(out) as progress:
        solved_bets = solve_bets(setup, progress)
        asked = {chosen.name for chosen in bets}
        found = balance_bets(setup, solved_bets, asked, target, locked, whole)
        warnings = list(warnings_about_play(found, loaded, progress))
    closing = _how_to_use(found) if write is None else _saved(found, Path(write))
    if isinstance(setup.game, FileGame):
        warnings += unused_parts(setup)
    notes = [Text(warning, Tone.NOTE) for warning in warnings]
    # The view solves more pay tables, and so comes first: if that fails, no file has changed.
    view = balance_view(found, [*notes, *closing])
    if write is not None:
        save_game(found, Path(write), loaded)
    return deliver(Offers(view, found), out)


def _saved(found: Balance, path: Path) -> list[Text]:
    setup = found.setup
    needs = ["the same loaded dice"] * bool(setup.loading)
    if setup.plans and not all(plan.strategy is setup.game.strategies[0] for plan in setup.plans):
        needs.append(f"the strategy {setup.strategy_text}")
    proviso = f" Its edges hold only with {listing(needs)}." if needs else ""
    return [Text(f"Saved the game with these payouts as {one_line(path)}.{proviso}", Tone.NOTE)]


def _how_to_use(found: Balance) -> list[Text]:
    if not found.changes:
        return []
    if isinstance(found.setup.game, FileGame):
        return [Text("To save the game with these payouts, add: --write NEW.toml")]
    options = {
        f"--set {name}={value}": None
        for solved in found.solved_bets
        for name, value in solved.settings(found.changes).items()
    }
    return [Text(f"To play with these payouts, use: {' '.join(options)}")] if options else []
