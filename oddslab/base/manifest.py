"""A list of the files that oddslab wrote in a folder, so that it removes those and no others."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from oddslab.base.file_names import as_disks_see
from oddslab.base.files import Content, as_bytes, replace_files

Files = dict[str, str | bytes]
"""Contents, by their paths from the folder."""
Contents = Mapping[str, Content]

_BYTES_A_READ = 2**20


def digest(content: str | bytes) -> str:
    return sha256(_plain_lines(content)).hexdigest()


def _plain_lines(content: str | bytes) -> bytes:
    """A digest ignores line endings, which git changes on Windows."""
    return as_bytes(content).replace(b"\r\n", b"\n")


class Manifest:
    """A JSON file that gives the digest of each file, as it was written.

    A process can be killed between one file and the next. So a journal goes into place first and
    is removed last, and lists both the old files and the new.
    """

    def __init__(self, path: Path, generator: str) -> None:
        self._path, self._folder, self._generator = path, path.parent, generator
        self._journal = path.with_name(f".{path.stem.lstrip('.')}.journal")
        listed = self._read(path)
        self.is_foreign = listed is None and (path.exists() or path.is_symlink())
        """True if something else has the manifest's name."""
        self.listed = listed or {}
        """For each file, the digests that it may have if nobody has edited it."""
        for name, digests in (self._read(self._journal) or {}).items():
            self.listed.setdefault(name, set()).update(digests)

    def owns(self, name: str) -> bool:
        """True if the file is there, just as oddslab wrote it."""
        return name in self.listed and self.digest_of(name) in self.listed[name]

    def digest_of(self, name: str) -> str | None:
        """None for anything but a plain file inside the folder that can be read."""
        path = self._folder / name
        with suppress(OSError, ValueError, RuntimeError):
            inside = self._folder.resolve() in path.resolve().parents
            if inside and path.is_file() and not path.is_symlink():
                found = sha256()
                with path.open("rb") as file:
                    # A sample may be larger than memory. No piece ends inside a line ending.
                    while piece := file.read(_BYTES_A_READ) + file.readline():
                        found.update(_plain_lines(piece))
                return found.hexdigest()
        return None

    def write(self, files: Contents, facts: Mapping[str, object]) -> None:
        """Writes all of the files or none, and then removes the rest of the earlier ones."""
        new = dict.fromkeys(sorted(files), "")

        def digested(name: str, content: Content) -> Iterator[str | bytes]:
            found = sha256()
            for piece in content if isinstance(content, Iterator) else [content]:
                found.update(_plain_lines(piece))
                yield piece
            new[name] = found.hexdigest()

        def journal() -> str:
            both = {name: sorted(digests) for name, digests in self.listed.items()}
            for name in new:
                both.setdefault(name, []).append(new[name])
            return self._text(both, {})

        replace_files(
            {
                self._journal: journal,
                **{self._folder / name: digested(name, files[name]) for name in files},
                self._path: lambda: self._text(new, facts),
            }
        )
        # On a disk that ignores letter case, an old name may now lead to one of the new files.
        kept = set(map(as_disks_see, new))
        for name in self.listed:
            if as_disks_see(name) not in kept and self.owns(name):
                self._remove(self._folder / name)
        self._remove(self._journal)

    def _text(self, files: Mapping[str, object], facts: Mapping[str, object]) -> str:
        return json.dumps({"generator": self._generator, **facts, "files": files}, indent=1) + "\n"

    def _read(self, path: Path) -> dict[str, set[str]] | None:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            manifest = json.loads(path.read_bytes())
            if manifest["generator"] == self._generator:
                return {
                    name: set(map(str, digests if isinstance(digests, list) else [digests]))
                    for name, digests in manifest["files"].items()
                }
        return None

    def _remove(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()
            # Only an empty folder can be removed, so this stops at the first that is in use.
            while (path := path.parent) != self._folder:
                path.rmdir()
