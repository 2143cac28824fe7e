"""The second case, from the first and the changes."""

from collections.abc import Mapping

from oddslab.base.errors import InputError
from oddslab.catalog import GameInput, find_game
from oddslab.commands.shared.arguments import read_setup
from oddslab.commands.shared.containers import plain
from oddslab.model.game import Game, Setup
from oddslab.model.setup import read_assignments, setting_name
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput


def second_case(
    game: Game,
    other: GameInput | None,
    settings: Mapping[str, object],
    change: object,
    strategy: StrategyInput,
    loaded: LoadedInput,
) -> Setup:
    """It is read from what the user gave, so that a default which depends on a changed setting,
    or on the game, is worked out afresh. `other` takes those of the `settings` that it has."""
    second, changes = game if other is None else find_game(other), _read_changes(change)
    loaded = plain(loaded, "change_loaded")
    try:
        declared = {setting.name.lower(): setting.name for setting in second.settings}
        given = {setting_name(game, name).lower(): value for name, value in settings.items()}
        chosen = {declared[name]: value for name, value in given.items() if name in declared}
        chosen |= {setting_name(second, name): value for name, value in changes.items()}
        return read_setup(second, chosen, {}, strategy, None if _is_fair(loaded) else loaded)
    except InputError as error:
        raise InputError(f"In the second case: {error}") from None


def _read_changes(change: object) -> Mapping[str, object]:
    """A setting that is changed to None goes back to its default."""
    given = plain(change, "change")
    if given is None or isinstance(given, Mapping):
        return given or {}
    texts = given.split() if isinstance(given, str) else given
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        raise InputError("change must be a dictionary, as in change={'goal': 101}.")
    return read_assignments(texts)


def _is_fair(loaded: object) -> bool:
    words = loaded if isinstance(loaded, list) else [loaded]
    return [str(word).strip().lower() for word in words] == ["fair"]
