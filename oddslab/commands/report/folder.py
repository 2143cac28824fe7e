"""A report's folder. The manifest lists what oddslab wrote there, and nothing else is touched."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from oddslab.base.errors import InputError
from oddslab.base.files import replace_files
from oddslab.base.words import one_line

MANIFEST = "manifest.json"
_GENERATOR = "oddslab report"


def _digest(content: str | bytes) -> str:
    """It ignores line endings, which git changes on Windows."""
    data = content.encode() if isinstance(content, str) else content
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()


class Folder:
    def __init__(self, place: Path) -> None:
        self._place = place

    def check(self, names: Iterable[str], will_replace: Callable[[str], bool]) -> None:
        """Before the work: refuses if someone's own file is where a known one will go."""
        earlier = self._earlier()
        for name in {*names, *filter(will_replace, earlier)}:
            self._make_sure_of(name, {earlier.get(name)})

    def write(self, files: Mapping[str, str | bytes], facts: Mapping[str, object]) -> None:
        """Writes all of the files or none, and then clears away the rest of an earlier report."""
        earlier = self._earlier()
        digests = {name: _digest(files[name]) for name in sorted(files)}
        for name, digest in digests.items():
            self._make_sure_of(name, {earlier.get(name), digest})
        manifest = json.dumps({"generator": _GENERATOR, **facts, "files": digests}, indent=1)
        contents = {**files, MANIFEST: manifest + "\n"}
        replace_files({self._place / name: content for name, content in contents.items()})
        for name in earlier.keys() - digests.keys():
            if self._digest_of(name) == earlier[name]:
                self._remove(self._place / name)

    def _earlier(self) -> dict[str, str]:
        path = self._place / MANIFEST
        if not path.exists() and not path.is_symlink():
            return {}
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            manifest = json.loads(path.read_bytes())
            if manifest["generator"] == _GENERATOR:
                inside = self._place.resolve()
                return {
                    name: str(digest)
                    for name, digest in manifest["files"].items()
                    if inside in (inside / name).resolve().parents
                }
        raise self._in_the_way(MANIFEST)

    def _digest_of(self, name: str) -> str:
        """Empty for anything but a plain file that can be read."""
        path = self._place / name
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                return _digest(path.read_bytes())
        return ""

    def _make_sure_of(self, name: str, ours: set[str | None]) -> None:
        path = self._place / name
        if (path.exists() or path.is_symlink()) and self._digest_of(name) not in ours:
            raise self._in_the_way(name)
        for parent in Path(name).parents[:-1]:
            if (self._place / parent).is_file():
                raise self._in_the_way(str(parent))

    def _in_the_way(self, name: str) -> InputError:
        return InputError(
            f"The report would replace {one_line(self._place / name)}, which oddslab did not "
            "write, or which has been edited since. Move that file, or choose another folder."
        )

    def _remove(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()
            # Only an empty folder can be removed, so this stops at the first that is in use.
            while (path := path.parent) != self._place:
                path.rmdir()
