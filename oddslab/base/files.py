"""Reading files as people save them, and replacing files whole or not at all."""

import codecs
import errno
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.words import one_line, quoted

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
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:50]
    # A file's name may join two stems, and must still fit in 255 bytes.
    stem = stem.encode()[:120].decode(errors="ignore") or "unnamed"
    return f"{stem}-1" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def make_folder(folder: PathLike) -> Path:
    """Makes the folder. Commands call it before their work, so that a typo costs no long run."""
    with _refusing(folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        probe = _draft_in(Path(folder))
        probe.touch()
        probe.unlink()
    return Path(folder)


def try_folder(folder: PathLike) -> None:
    """Fails as `make_folder` would, but leaves nothing behind."""
    with _refusing(folder):
        wanted = Path(folder).resolve()
        nearest = next(place for place in (wanted, *wanted.parents) if place.exists())
        if not nearest.is_dir():
            raise FileExistsError
        probe = _draft_in(nearest)
        try:
            (probe / wanted.relative_to(nearest)).mkdir(parents=True)
        finally:
            shutil.rmtree(probe, ignore_errors=True)


@contextmanager
def _refusing(folder: object) -> Iterator[None]:
    if not isinstance(folder, str | os.PathLike) or not str(folder).strip():
        raise InputError(f"out must name a folder, such as results, not {quoted(folder)}.")
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else _cause(error)
        full = getattr(error, "errno", None) == errno.ENOSPC
        raise (CannotFinish if full else InputError)(
            f"Cannot write in {one_line(folder)}: {cause}. Choose another folder."
        ) from None


def replace_files(contents: Mapping[Path, str | bytes]) -> None:
    """Drafts every file before moving any into place, so a full disk spoils no earlier one."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in contents.items():
            if path.is_dir():
                raise IsADirectoryError(0, "a folder has that name")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = _draft_in(path.parent)
            data = content.encode(errors="replace") if isinstance(content, str) else content
            drafts[path].write_bytes(data)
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
        fix = "Close it if it is open" if isinstance(error, PermissionError) else "Make room"
        raise CannotFinish(
            f"Cannot write {one_line(path)}: {_cause(error)}. {fix}, or choose another place."
        ) from None
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".oddslab-{os.urandom(6).hex()}.tmp"


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
