"""Game files, turned into the same kind of game as the built-in ones."""

from oddslab.gamefiles.game import FileGame, game_from_text, read_game

__all__ = ["FileGame", "game_from_text", "read_game"]
