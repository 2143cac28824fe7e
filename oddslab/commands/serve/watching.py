"""Which files an answer was made from, so that it is made again when one of them changes."""

from oddslab.base.errors import InputError
from oddslab.commands.serve.drafts import Document, Drafts
from oddslab.commands.serve.folder import Folder


class WatchedDrafts(Drafts):
    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.seen: dict[str, Document | str] = {}
        """Each file as it was first opened, or why it could not be."""

    def open(self, name: str) -> Document:
        found = self._look(name)
        self.seen.setdefault(name, found)
        if isinstance(found, str):
            raise InputError(found)
        return found

    def have_changed(self) -> bool:
        return any(self._look(name) != found for name, found in self.seen.copy().items())

    def _look(self, name: str) -> Document | str:
        try:
            return super().open(name)
        except InputError as error:
            return str(error)
