"""Which files an answer was made from, so that it is made again when one of them changes."""

from collections.abc import Sequence

from oddslab.base.errors import InputError
from oddslab.commands.serve.drafts import Document, Drafts
from oddslab.commands.serve.folder import Folder


class WatchedDrafts(Drafts):
    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.seen: dict[str, Document | str] = {}
        """Each file as it was first opened, or why it could not be."""

    def open(self, name: str) -> Document:
        found = self.look(name)
        self.seen.setdefault(name, found)
        if isinstance(found, str):
            raise InputError(found)
        return found

    def look(self, name: str) -> Document | str:
        try:
            return super().open(name)
        except InputError as error:
            return str(error)


def have_changed(watched: Sequence[WatchedDrafts]) -> list[bool]:
    """For each of them. A file that several have opened is read once."""
    seen = [drafts.seen.copy() for drafts in watched]
    now = {name: watched[0].look(name) for name in set().union(*seen)}
    return [any(now[name] != found for name, found in files.items()) for files in seen]
