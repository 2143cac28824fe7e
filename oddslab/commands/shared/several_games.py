"""One set of options for several games. Each option goes to the games that have a use for it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.words import listing
from oddslab.model.game import Game, Setup
from oddslab.model.setup import set_up, setting_name
from oddslab.model.strategies import StrategyInput
from oddslab.rolling.loading import LoadedInput


def set_up_each(
    games: Sequence[Game],
    settings: Mapping[str, object],
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
) -> tuple[list[Setup], list[str]]:
    """The setups, and notes on the games that could not take an option.

    An option that no game can take is an error.
    """
    if len(games) == 1:
        return [set_up(games[0], settings, strategy, loaded)], []
    setups, chosen, notes = _with_settings(games, settings)
    options: dict[str, Any] = {"strategy": strategy, "loaded": loaded}
    for label, option in options.items():
        refusals = {}
        for place, game in enumerate(games if option else ()):
            try:
                setups[place] = set_up(game, **chosen[place], **{label: option})
                chosen[place][label] = option
            except InputError as error:
                refusals[game] = error
        if len(refusals) == len(games):
            game = max(games, key=lambda game: label == "strategy" and bool(game.strategies))
            raise InputError(f"No game here can take that {label} option. {refusals[game]}")
        if refusals:
            takers = [game.id for game in games if game not in refusals]
            notes.append(f"The {label} option applies only to {listing(takers)}.")
    return setups, notes


def _with_settings(
    games: Sequence[Game], settings: Mapping[str, object]
) -> tuple[list[Setup], list[dict[str, Any]], list[str]]:
    setups, notes = [], []
    chosen: list[dict[str, Any]] = []
    taken: set[str] = set()
    refusals: dict[str, str] = {}
    for game in games:
        own = {name: value for name, value in settings.items() if _has(game, name)}
        try:
            setups.append(set_up(game, own))
            taken |= own.keys()
        except InputError as error:
            refusals |= dict.fromkeys(own.keys() - refusals.keys(), f"{game.title}: {error}")
            notes.append(f"{game.title} keeps its usual settings. {error}")
            setups.append(set_up(game, own := {}))
        chosen.append({"settings": own})
    for name in settings:
        if name in refusals.keys() - taken:
            raise InputError(refusals[name])
        if name not in taken:
            names = sorted({setting.name for game in games for setting in game.settings})
            raise unknown("setting", name, names, "in these games")
    return setups, chosen, notes


def _has(game: Game, name: str) -> bool:
    with suppress(InputError):
        return bool(setting_name(game, name))
    return False
