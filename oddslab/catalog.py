"""From whatever a user calls a game to the game itself."""

import os

from oddslab.base.errors import unknown
from oddslab.engine.game import Game
from oddslab.games.registry import built_in, built_in_games

GameInput = str | os.PathLike[str] | Game


def all_games() -> tuple[Game, ...]:
    """Those that come with oddslab."""
    return built_in_games()


def find_game(given: GameInput) -> Game:
    if isinstance(given, Game):
        return given
    if game := built_in(str(given)):
        return game
    raise unknown("game", given, [game.id for game in all_games()])
