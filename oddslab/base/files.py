"""Reading files as people save them, and replacing files whole or not at all."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.words import one_line

MAX_FILE_BYTES = 1_000_000

PathLike = str | os.PathLike[str]


def read_text(path: PathLike) -> str:
    """A user's text file, in UTF-8, UTF-16 or Windows' own encoding, with any line endings."""
    name = one_line(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError(f"{name} is not a file. Give the path of a text file.")
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name}: {_cause(error)}. Check the path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes. Split it up.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))
    raise InputError(f"{name} is not plain text. Save it as text, in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data[:2]:
        return ("utf-16-le",) if data[0] else ("utf-16-be",)
    return ("utf-8-sig", "cp1252")


def file_stem(name: str) -> str:
    """Any text as a file name that is safe on every system and stays inside its folder."""
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:50] or "unnamed"
    return f"{stem}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def make_folder(folder: PathLike) -> Path:
    """Called before the work too, so that a long run is not lost to a mistyped folder."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        probe = _draft_of(Path(folder) / "probe")
        probe.touch()
        probe.unlink()
    except (OSError, ValueError) as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else _cause(error)
        raise InputError(
            f"Cannot write in {one_line(folder)}: {cause}. Choose another folder."
        ) from None
    return Path(folder)


def replace_files(contents: Mapping[Path, str | bytes]) -> None:
    """Drafts every file before moving any into place, so a full disk spoils no earlier one."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in contents.items():
            if path.is_dir():
                raise IsADirectoryError(0, "a folder has that name")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = _draft_of(path)
            drafts[path].write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            for path, draft in drafts.items():
                draft.replace(path)
        except KeyboardInterrupt:
            # Half of the new files beside half of the old would be worse than either.
            for path, draft in drafts.items():
                if draft.exists():
                    draft.replace(path)
            raise
    except OSError as error:
        raise CannotFinish(
            f"Cannot write {one_line(path)}: {_cause(error)}. Make room, or choose another place."
        ) from None
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
