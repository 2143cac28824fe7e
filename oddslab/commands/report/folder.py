"""A report's folder. The manifest lists what oddslab wrote there, and nothing else is touched."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from oddslab.base.errors import InputError
from oddslab.base.files import clear_drafts
from oddslab.base.manifest import Manifest, digest
from oddslab.base.words import one_line

MANIFEST = "manifest.json"


class Folder:
    def __init__(self, place: Path) -> None:
        self._place = place
        self._manifest = Manifest(place / MANIFEST, "oddslab report")
        if self._manifest.is_foreign:
            raise self._in_the_way(MANIFEST)

    def check(self, names: Iterable[str], will_replace: Callable[[str], bool]) -> None:
        """Before the work: refuses if someone's own file is where a known one will go."""
        for name in {*names, *filter(will_replace, self._manifest.listed)}:
            self._make_sure_of(name)

    def write(self, files: Mapping[str, str | bytes], facts: Mapping[str, object]) -> None:
        """Writes all of the files or none, and then clears away the rest of an earlier report."""
        for name, content in files.items():
            if self._manifest.digest_of(name) != digest(content):
                self._make_sure_of(name)
        for folder in self._place.glob("games/*"):
            if clear_drafts(folder):
                with suppress(OSError):
                    folder.rmdir()
        self._manifest.write(files, facts)

    def _make_sure_of(self, name: str) -> None:
        if os.path.lexists(self._place / name) and not self._manifest.owns(name):
            raise self._in_the_way(name)
        for parent in Path(name).parents[:-1]:
            if (self._place / parent).is_file():
                raise self._in_the_way(str(parent))

    def _in_the_way(self, name: str) -> InputError:
        return InputError(
            f"The report would replace {one_line(self._place / name)}, which oddslab did not "
            "write, or which has been edited since. Move that file, or choose another folder."
        )
