"""Finds the built-in games by looking in this folder, so that no list of them is kept."""

import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from oddslab import games
from oddslab.model.game import BETTING, DRINKING, OTHER, POT, Game

FAMILIES = (BETTING, POT, DRINKING, OTHER)


def loosely(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\s_'’:-]", "", name.lower())


@cache
def _modules() -> dict[str, str]:
    return {loosely(module.name): module.name for module in iter_modules(games.__path__)}


def _game_in(module: str) -> Game | None:
    return getattr(import_module(f"{games.__name__}.{module}"), "GAME", None)


@cache
def built_in_games() -> tuple[Game, ...]:
    found = filter(None, map(_game_in, _modules().values()))
    return tuple(sorted(found, key=lambda game: (FAMILIES.index(game.family), game.id)))


def built_in(name: str) -> Game | None:
    """By id, name or alias. An id costs the import of one game alone."""
    wanted = loosely(name)
    if wanted in _modules() and (game := _game_in(_modules()[wanted])):
        return game
    for game in built_in_games():
        if wanted in map(loosely, (game.id, game.name, *game.aliases)):
            return game
    return None
