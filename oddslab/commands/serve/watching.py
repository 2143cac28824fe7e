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
        self._foreseen: dict[str, Document] = {}

    def foresee(self, name: str, text: str) -> Document:
        self._foreseen[name] = super().foresee(name, text)
        return self._foreseen[name]

    def is_changed(self, name: str, now: Document | str) -> bool:
        """A change that was foreseen is none, since the answer is already about it."""
        if now == self._foreseen.get(name):
            self.seen[name] = self._foreseen.pop(name)
        return now != self.seen[name]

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
    seen = [(drafts, list(drafts.seen)) for drafts in watched]
    now = {name: watched[0].look(name) for name in {name for _, names in seen for name in names}}
    return [any(drafts.is_changed(name, now[name]) for name in names) for drafts, names in seen]
