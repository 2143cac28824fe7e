"""Start me a game file."""

import os
import shlex
from importlib.resources import files
from pathlib import Path

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.files import PathLike, make_folder
from oddslab.base.words import one_line, quoted
from oddslab.catalog import text_to_copy
from oddslab.commands.shared.answer import Answer
from oddslab.render.view import Text, Tone, View


def new(file: PathLike, *, like: str | None = None) -> Answer:
    """Writes a commented starter game, or a copy of the game `like`. It never overwrites.

    Every gallery game can be copied, and most built-in games. `like="party"` writes a party file.

    >>> new("tavern.toml", like="craps")
    """
    if not isinstance(file, str | os.PathLike) or not str(file).strip():
        raise InputError(f"file must name the new file, such as tavern.toml, not {quoted(file)}.")
    path = Path(file)
    name = one_line(path)
    # Without its ending, a bare name such as "craps" would run the game of that id.
    bare = len(path.parts) == 1 and path.suffix.lower() != ".toml"
    typed = shlex.quote("./" * bare + path.as_posix())
    _create(path, starting_text(like, typed))
    run = "party" if _is_party(like) else "run"
    blocks = [
        Text(f"Wrote {name}.", Tone.LEAD),
        Text(f"Change it in a plain text editor, then see its odds with: oddslab {run} {typed}"),
    ]
    return Answer(View("new", blocks, [{"file": str(path)}]))


def starting_text(like: str | None, typed: str) -> str:
    """`typed` is the new file's name, as the commands in a starter's comments are to give it."""
    if like is not None and not _is_party(like):
        return text_to_copy(like)
    home, starter = ("oddslab.gamefiles", "starter") if like is None else (__package__, "party")
    return (files(home) / f"{starter}.toml").read_text("utf-8").replace("FILE", one_line(typed))


def _is_party(like: str | None) -> bool:
    return str(like).strip().lower() == "party"


def _create(path: Path, text: str) -> None:
    """Opening with "x" leaves no moment in which another file could be overwritten."""
    name = one_line(path)
    make_folder(path.parent)
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        raise InputError(
            f"{name} already exists, and was left alone. Choose another name."
        ) from None
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).lower()
        raise InputError(f"Cannot create {name}: {cause}. Choose another name.") from None
    try:
        with file:
            file.write(text)
    except BaseException as error:
        path.unlink()
        if isinstance(error, OSError):
            raise CannotFinish(
                f"Cannot write {name}: {str(error.strerror).lower()}. Make room, and try again."
            ) from None
        raise
