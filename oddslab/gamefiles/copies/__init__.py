"""Built-in games written as game files, which `new` copies for house rules.

ID.toml is the copy of the game with that id. Where there is none, ID.txt may say why, in a clause
that follows "since". These files are not games of their own: an id always means the built-in game.
"""

from importlib.resources import files


def copy_of(game_id: str) -> str | None:
    return _text(f"{game_id}.toml")


def why_no_copy(game_id: str) -> str:
    return " ".join((_text(f"{game_id}.txt") or "nobody has written it as one yet").split())


def _text(name: str) -> str | None:
    file = files(__name__) / name
    return file.read_text("utf-8") if file.is_file() else None
