"""From whatever a user calls a game to the game itself."""

import os

from oddslab.base.background import load
from oddslab.base.errors import InputError, unknown
from oddslab.base.words import quoted
from oddslab.games.registry import built_in, built_in_games, loosely
from oddslab.model.game import Game

GameInput = str | os.PathLike[str] | Game


def all_games() -> tuple[Game, ...]:
    """The built-in games, without the gallery."""
    return built_in_games()


def gallery_games() -> tuple[Game, ...]:
    """The game files that come with oddslab."""
    from oddslab.gamefiles import game_from_text
    from oddslab.gamefiles.gallery import gallery_ids, gallery_text

    return tuple(game_from_text(gallery_text(name), f"{name}.toml") for name in gallery_ids())


def _in_gallery(name: object) -> str | None:
    """The id of the gallery's game of that name."""
    from oddslab.gamefiles.gallery import gallery_ids

    return next((known for known in gallery_ids() if loosely(known) == loosely(str(name))), None)


def copied_games() -> tuple[Game, ...]:
    """The built-in games that also come as a file to copy."""
    from oddslab.gamefiles.copies import copy_of

    return tuple(game for game in all_games() if copy_of(game.id))


def text_to_copy(name: object) -> str:
    """The game file of a gallery game, or of a built-in game."""
    from oddslab.gamefiles.copies import copy_of, why_no_copy
    from oddslab.gamefiles.gallery import gallery_text

    if game := built_in(str(name)):
        if text := copy_of(game.id):
            return text
        raise InputError(
            f"{game.title} cannot be copied as a game file, since {why_no_copy(game.id)}. "
            f"For what you can change with --set, see: oddslab rules {game.id}"
        )
    if known := _in_gallery(name):
        return gallery_text(known)
    raise _no_such_game(name, copied_games(), "to copy")


def find_game(given: GameInput) -> Game:
    """An id wins over a file of the same name, which ./ in front then selects."""
    if isinstance(given, Game):
        return given if given.step is None else load("oddslab.steps.game").game_in_steps(given)
    name = os.fspath(given) if isinstance(given, os.PathLike) else str(given)
    is_path = isinstance(given, os.PathLike) or name.lower().endswith(".toml")
    is_path = is_path or any(separator in name for separator in ("/", os.sep))
    if not is_path and (game := built_in(name)):
        return game
    # Built-in games start sooner without the machinery of files.
    from oddslab.gamefiles import game_from_text, read_game
    from oddslab.gamefiles.gallery import gallery_text

    if not is_path and (known := _in_gallery(name)):
        return game_from_text(gallery_text(known), f"{known}.toml")
    if is_path or os.path.isfile(name):  # noqa: PTH113 (Path's raises on an overlong name)
        return read_game(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on a stray ~)
    if os.path.isfile(f"{name}.toml"):  # noqa: PTH113
        raise InputError(f"There is no game {quoted(name)}. For the file, write {name}.toml.")
    raise _no_such_game(given, all_games())


def find_listed(name: str) -> Game:
    """A built-in or gallery game, and never a file."""
    if built_in(name) or _in_gallery(name):
        return find_game(built_in(name) or str(_in_gallery(name)))
    raise _no_such_game(name, all_games())


def _no_such_game(given: object, games: tuple[Game, ...], where: str = "") -> InputError:
    """It offers these games and the gallery's."""
    from oddslab.gamefiles.gallery import gallery_ids

    ids = [*(game.id for game in games), *gallery_ids()]
    near = [name for game in all_games() for name in (game.id, *game.aliases)]
    return unknown("game", given, ids, where, aliases=near)
