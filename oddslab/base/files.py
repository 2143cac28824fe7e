"""Reading files as people save them, and replacing files whole or not at all."""

import codecs
import errno
import os
import re
import shutil
import socket
import stat
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.words import one_line, quoted

MAX_FILE_BYTES = 1_000_000

BYTE_ORDER_MARK = "\ufeff"

# Versions before 1.1 did not put the machine and the process in a draft's name.
_DRAFT = re.compile(r"\.oddslab-(?:([0-9a-f]{8})-(\d{1,9})-)?[0-9a-f]{12}\.tmp")
_LONGEST_SAVE_SECONDS = 3600

PathLike = str | os.PathLike[str]
Content = str | bytes | Iterator[str | bytes]
"""A text that is too long to hold comes in pieces."""


def read_text(path: PathLike) -> str:
    """A user's text file, in UTF-8, UTF-16 or Windows' own encoding, with any line endings."""
    return decoded(read_bytes(path), one_line(path))


def read_bytes(path: PathLike) -> bytes:
    """Stops just past the limit, which `decoded` then reports."""
    name = one_line(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError(f"{name} is not a file. Give the path of a text file.")
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name}: {_cause(error)}. Check the path.") from None


def decoded(data: bytes, name: str) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes. Split it up.")
    text = data.decode(encoding_of(data, name)).removeprefix(BYTE_ORDER_MARK)
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


def encoding_of(data: bytes, name: str) -> str:
    """One that leaves a byte-order mark in the text, so that it can be written back."""
    likely: tuple[str, ...] = ("utf-8", "cp1252")
    if data.startswith(codecs.BOM_UTF16_BE) or data[:1] == b"\0":
        likely = ("utf-16-be",)
    elif data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        likely = ("utf-16-le",)
    for encoding in likely:
        try:
            if "\0" not in data.decode(encoding):
                return encoding
        except UnicodeError:
            continue
    raise InputError(f"{name} is not plain text. Save it as text, in UTF-8.")


def make_folder(folder: PathLike) -> Path:
    """Makes the folder. Commands call it before their work, so that a typo costs no long run."""
    with _refusing(folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        probe = draft_in(Path(folder))
        probe.touch()
        probe.unlink()
    clear_drafts(Path(folder))
    return Path(folder)


def try_folder(folder: PathLike) -> None:
    """Fails as `make_folder` would, but leaves nothing behind."""
    with _refusing(folder):
        wanted = Path(folder).resolve()
        nearest = next(place for place in (wanted, *wanted.parents) if place.exists())
        if not nearest.is_dir():
            raise FileExistsError
        clear_drafts(nearest)
        probe = draft_in(nearest)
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


def is_read_only(path: Path) -> bool:
    """An administrator has access to everything, so the file's mode is looked at too."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except (OSError, ValueError):
        return False


def replace_files(contents: Mapping[Path, Content | Callable[[], str]]) -> None:
    """Drafts every file before moving any into place, so a full disk spoils no earlier one.

    They are moved in the order given. Each keeps the permissions of the file that it replaces.
    A function gives its text after the other files are drafted, so that it can describe them.
    """
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, given in sorted(contents.items(), key=lambda item: callable(item[1])):
            if path.is_dir():
                raise IsADirectoryError(0, "a folder has that name")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = draft_in(path.parent)
            content = given() if callable(given) else given
            pieces = content if isinstance(content, Iterator) else [content]
            _write_draft(drafts[path], map(as_bytes, pieces), path)
        try:
            for path in contents:
                drafts[path].replace(path)
        except KeyboardInterrupt:
            # Half of the new files beside half of the old would be worse than either.
            for path in contents:
                if drafts[path].exists():
                    drafts[path].replace(path)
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


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _write_draft(draft: Path, pieces: Iterable[bytes], replacing: Path) -> None:
    old = replacing.stat() if replacing.is_file() else None
    if old:
        # The file may be private, so its draft is too until it has the file's own mode.
        draft.touch(0o600)
    with draft.open("wb") as file:
        file.writelines(pieces)
    if old:
        # Only an administrator may set the owner, and some disks have no modes at all.
        if hasattr(os, "chown"):
            for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(OSError):
                    os.chown(draft, owner, group)
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(old.st_mode))


def clear_drafts(folder: Path) -> bool:
    """Removes the drafts that a killed process left there, and says whether there were any."""
    cleared = False
    with suppress(OSError):
        for path in list(folder.glob(".oddslab-*.tmp")):
            with suppress(OSError):
                if _is_abandoned(path):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
                    cleared = True
    return cleared


def _is_abandoned(path: Path) -> bool:
    """Another run may be saving there now. Where its process cannot be asked, age must tell."""
    if not (draft := _DRAFT.fullmatch(path.name)):
        return False
    # Signal 0 only asks whether a process exists, except on Windows, where it is Ctrl-C.
    if draft[1] == _machine() and os.name == "posix":
        try:
            os.kill(int(draft[2]), 0)
        except ProcessLookupError:
            return True
        except PermissionError:
            pass
    return time.time() - path.lstat().st_mtime > _LONGEST_SAVE_SECONDS


def draft_in(folder: Path) -> Path:
    """A new name for an unfinished file, by which `clear_drafts` can tell whose it is."""
    return folder / f".oddslab-{_machine()}-{os.getpid()}-{os.urandom(6).hex()}.tmp"


def _machine() -> str:
    return f"{crc32(as_bytes(socket.gethostname())):08x}"


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
