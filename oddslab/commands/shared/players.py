"""`players`, in commands that can seat a party at a game that has no such setting."""

from oddslab.model.game import Game


def has_players(game: Game) -> bool:
    return any(setting.name == "players" for setting in game.settings)


def take_players(game: Game, chosen: dict[str, object]) -> object:
    """Removes `players` from the settings and returns it, unless it is the game's own."""
    return None if has_players(game) else chosen.pop("players", None)
