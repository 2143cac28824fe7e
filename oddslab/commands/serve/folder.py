"""The workbench's folder. Nothing is read or written but game and party files inside it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from pathlib import Path

from oddslab.base.errors import InputError
from oddslab.base.file_style import in_style_of
from oddslab.base.files import PathLike, as_bytes, decoded, is_read_only, read_bytes, replace_files
from oddslab.base.toml import parse_toml
from oddslab.base.words import one_line, quoted

GAME, PARTY = "game", "party"
MAX_LISTED = 500

_DEEPEST = 3
_MOST_FOLDERS = 2000
_LONGEST_NAME = 200
_UNFIT = re.compile(r'[<>:"|?*\\]|(^|/)(-|~|(con|prn|aux|nul|com\d|lpt\d)[./])', re.I)
"""Some systems cannot store such a name, or a shell would take it for something else."""
_SIGNS = {
    PARTY: re.compile(r"^[ \t]*\[+ *(characters\b|tables *\]\])", re.I | re.M),
    GAME: re.compile(r"^[ \t]*(\[+ *(bets|contest|turns)\b|roll *=)", re.M),
}


class ChangedElsewhere(InputError):
    """Going on would have lost what another program or tab wrote."""


def version_of(text: str | None) -> str:
    """Empty for a file that does not exist."""
    return "" if text is None else sha256(as_bytes(text)).hexdigest()[:16]


@lru_cache(16)
def kind_of(text: str) -> str | None:
    """GAME or PARTY, even if the file has mistakes in it. None for any other text."""
    try:
        data = {key.lower(): value for key, value in parse_toml(text, "").data.items()}
    except InputError:
        return next((kind for kind, sign in _SIGNS.items() if sign.search(text)), None)
    tables = data["tables"] if isinstance(data.get("tables"), list) else []
    if "characters" in data or any(isinstance(one, dict) and "game" in one for one in tables):
        return PARTY
    return GAME if data.keys() & {"roll", "bets", "contest", "turns"} else None


def toml_files(top: Path) -> Iterator[Path]:
    """The nearest first, and with limits, since the folder may be someone's whole home."""
    folders = [(top, 1)]
    for folder, depth in islice(folders, _MOST_FOLDERS):
        with suppress(OSError):
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                if entry.name.startswith(".") or entry.is_symlink():
                    continue
                if entry.is_dir() and depth < _DEEPEST:
                    folders.append((Path(entry), depth + 1))
                elif entry.name.lower().endswith(".toml"):
                    yield Path(entry)


class Folder:
    """A file's name is its path from here."""

    def __init__(self, root: PathLike) -> None:
        self.root = Path(os.path.realpath(os.path.expanduser(root)))  # noqa: PTH111 (Path's raises)
        if not os.path.isdir(self.root):  # noqa: PTH112 (Path's raises on an overlong name)
            raise InputError(f"{one_line(root)} is not a folder. Name one that exists.")

    def name_of(self, given: PathLike) -> str:
        """The file's one name, with every link followed. It need not exist."""
        text = os.fspath(given)
        if text != one_line(text) or not text.lower().endswith(".toml"):
            raise InputError(f"{quoted(text)} is no name for a file. Write one such as mine.toml.")
        path = Path(os.path.realpath(self.root / text))
        parts = path.relative_to(self.root).parts if path.is_relative_to(self.root) else ()
        if not parts or path.suffix.lower() != ".toml" or any(part[0] == "." for part in parts):
            raise InputError(
                f"{quoted(Path(text).name)} is hidden, or outside the workbench's folder. "
                "Only files in the folder can be used here."
            )
        # At a circle of links, `realpath` gives up and leaves the later ones unfollowed.
        steps = [self.root.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
        if any(map(os.path.islink, steps)):
            raise InputError(f"{quoted(text)} leads round a circle of links. Use another name.")
        if file := next(filter(os.path.isfile, steps[:-1]), None):
            raise InputError(f"{quoted(file.name)} is a file, not a folder. Use another name.")
        name = "/".join(parts)
        if len(as_bytes(name)) > _LONGEST_NAME:
            raise InputError(f"The name {quoted(name)} is too long. Choose a shorter one.")
        if _UNFIT.search(name) and not self.has(name):
            raise InputError(f"{quoted(name)} cannot name a file. Use letters, digits and -.")
        return name

    def has(self, name: str) -> bool:
        return os.path.lexists(self.root / name)

    def names(self) -> list[str]:
        """Of the TOML files, whatever is in them."""
        found = islice(toml_files(self.root), MAX_LISTED)
        return [path.relative_to(self.root).as_posix() for path in found]

    def read(self, name: str) -> str | None:
        """None if there is no such file."""
        data = self._bytes(name)
        return None if data is None else decoded(data, name)

    def write(self, name: str, text: str, replacing: str) -> None:
        """Replaces the file whole, if there is none or it is still of the version `replacing`."""
        name = self.name_of(name)
        if not kind_of(text):
            raise InputError(
                "This is not yet a game or a party, so it stays a draft. A game needs a roll or "
                "[bets], and a party needs [characters]."
            )
        if is_read_only(self.root / name):
            raise InputError(f"{name} is read-only, so it was left alone. Use another name.")
        old = self._bytes(name)

        def content() -> Iterator[bytes]:
            yield _styled(old, text, name)
            # This runs once the new bytes are written, just before they take the file's place.
            if (now := self.read(name)) is not None and version_of(now) != replacing:
                raise ChangedElsewhere(
                    f"{name} was changed elsewhere, so it was left alone. Your draft is kept. "
                    "Save it under another name, or discard it to see the other version."
                )

        replace_files({self.root / name: content()})

    def _bytes(self, name: str) -> bytes | None:
        name = self.name_of(name)
        if not self.has(name):
            return None
        data = read_bytes(self.root / name)
        if not kind_of(decoded(data, name)):
            raise InputError(
                f"{name} is not a game file or a party file, so the workbench leaves it alone."
            )
        return data


def _styled(old: bytes | None, text: str, name: str) -> bytes:
    """In the old file's encoding, unless that cannot hold the text."""
    if old is None:
        return as_bytes(text)
    was = decoded(old, name)
    with suppress(UnicodeEncodeError, InputError):
        if decoded(data := in_style_of(old, was, text), name) == text:
            return data
    return as_bytes(text.replace("\n", "\r\n") if b"\r" in old else text)
