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
    is_party = str(like).strip().lower() == "party"
    if like is None or is_party:
        home, starter = (__package__, "party") if is_party else ("oddslab.gamefiles", "starter")
        text = (files(home) / f"{starter}.toml").read_text("utf-8").replace("FILE", one_line(typed))
    else:
        text = text_to_copy(like)
    _create(path, text)
    run = "party" if is_party else "run"
    blocks = [
        Text(f"Wrote {name}.", Tone.LEAD),
        Text(f"Change it in a plain text editor, then see its odds with: oddslab {run} {typed}"),
    ]
    return Answer(View("new", blocks, [{"file": str(path)}]))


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
