"""The arguments that many public functions share."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.progress import SILENT, reporting_to
from oddslab.base.words import one_line
from oddslab.catalog import GameInput, find_game
from oddslab.commands.shared.containers import in_order, plain
from oddslab.commands.shared.options import Typed
from oddslab.model.game import Game, Setup
from oddslab.model.rehearsal import rehearse
from oddslab.model.setup import read_assignments, set_up
from oddslab.model.strategies import StrategyInput
from oddslab.render.progress_bar import progress_bar
from oddslab.rolling.loading import LoadedInput

SettingsInput = Mapping[str, object] | str | None


def merged_settings(settings: SettingsInput, named: Mapping[str, object]) -> dict[str, object]:
    """`settings={...}`, or the text of a CSV's settings column, together with keywords."""
    settings = plain(settings, "settings")
    if isinstance(settings, str):
        settings = read_assignments(settings.split())
    if settings is not None and not isinstance(settings, Mapping):
        raise InputError("settings must be a dictionary, as in settings={'players': 3}.")
    if twice := named.keys() & (settings or {}).keys():
        raise InputError(f"The setting '{min(twice)}' is given twice. Keep one.")
    return {
        name: value if isinstance(value, float) else in_order(value, one_line(name))
        for name, value in {**(settings or {}), **named}.items()
        if value is not None
    }


def keywords_left(
    game: Game, settings: SettingsInput, named: dict[str, object], **keywords: object
) -> list[Any]:
    """The values of keywords that a released function has gained, in the order given.

    One that names a setting of the game meant that setting before, and still does: it is added to
    `named`, and is None here. It is the function's own only if `settings` gives the setting too.
    """
    elsewhere = {str(name).lower().replace("-", "_") for name in merged_settings(settings, {})}
    taken = {setting.name.lower() for setting in game.settings} - elsewhere
    for name, value in keywords.items():
        if isinstance(value, Typed):
            keywords[name] = value.value
        elif name in taken and value is not None:
            named[name], keywords[name] = value, None
    return list(keywords.values())


def plain_loaded(loaded: LoadedInput) -> LoadedInput:
    dice: LoadedInput = plain(loaded, "loaded")
    if isinstance(dice, Mapping):
        return {seat: in_order(weights, "A die's weights") for seat, weights in dice.items()}
    return dice


def read_setup(
    game: GameInput,
    settings: SettingsInput,
    named: Mapping[str, object],
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
) -> Setup:
    found, chosen = find_game(game), merged_settings(settings, named)
    with ExitStack() as showing:
        # Setting up a game in steps may list its states, which can take minutes.
        if found.step and (progress := showing.enter_context(progress_bar())) is not SILENT:
            showing.enter_context(reporting_to(progress))
        setup = set_up(found, chosen, in_order(strategy, "strategy"), plain_loaded(loaded))
    if not setup.game.trusted:
        rehearse(setup)
    return setup
