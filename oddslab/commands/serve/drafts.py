"""Unsaved work, which is kept in a hidden folder so that it outlives the page and the server.

A draft is an ordinary file under one added comment, which names the version that it began from.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from threading import RLock
from typing import Generic, TypeVar

from oddslab.base.errors import InputError
from oddslab.base.files import as_bytes, decoded, read_text, replace_files
from oddslab.base.toml import parse_toml
from oddslab.base.words import listing
from oddslab.catalog import find_listed
from oddslab.commands.party.plan import Party
from oddslab.commands.party.reading import party_in
from oddslab.commands.serve.folder import (
    GAME,
    ChangedElsewhere,
    Folder,
    kind_of,
    toml_files,
    version_of,
)
from oddslab.gamefiles import game_from_text
from oddslab.model.game import Game

DRAFTS = ".oddslab-drafts"

_HEADING = "# An unsaved draft from oddslab's workbench. It began from version: "
_HEADED = re.compile(rf"{re.escape(_HEADING)}(\w*)\n(.*)", re.S)

Value = TypeVar("Value")


@dataclass(frozen=True)
class Document:
    """A file as the workbench shows it: its draft, if it has one."""

    name: str
    text: str
    began_from: str
    """The version of the file on which the text builds."""
    saved: str | None
    """The file's own text."""

    @property
    def version(self) -> str:
        return version_of(self.text)

    @property
    def kind(self) -> str:
        return kind_of(self.text) or kind_of(self.saved or "") or GAME

    @property
    def is_draft(self) -> bool:
        return self.text != self.saved

    @property
    def is_new(self) -> bool:
        return self.saved is None

    @property
    def is_outdated(self) -> bool:
        """Whether the file was changed elsewhere after the draft began."""
        return self.is_draft and not self.is_new and version_of(self.saved) != self.began_from


@dataclass(frozen=True)
class Opened(Generic[Value]):
    """A game or a party for a public function, and the drafts from which it was read."""

    value: Value
    unsaved: tuple[str, ...] = ()

    @property
    def caveat(self) -> str:
        """For beside the command, which reads the files."""
        if not self.unsaved:
            return ""
        return (
            f"This answer is about unsaved work on {listing(self.unsaved)}. "
            "The command repeats it only once that is saved."
        )


class Drafts:
    """`seen` is always the version that the caller last had, by which a stale tab is known."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._home = folder.root / DRAFTS
        self._lock = RLock()

    def documents(self) -> list[Document]:
        drafted = (path.relative_to(self._home).as_posix() for path in toml_files(self._home))
        found = []
        for name in sorted({*self.folder.names(), *drafted}, key=str.casefold):
            with suppress(InputError):
                found.append(self.open(name))
        return found

    def open(self, name: str) -> Document:
        name = self.folder.name_of(name)
        with self._lock:
            if draft := self._draft(name):
                return draft
            if (saved := self.folder.read(name)) is None:
                raise InputError(f"There is no file {name} in the workbench's folder.")
        return Document(name, saved, version_of(saved), saved)

    def foresee(self, name: str, text: str) -> Document:
        """What `keep` will give, so that an answer need not wait for the disk."""
        return replace(self.open(name), text=_as_read(text, name))

    def game(self, given: str | Path | Document) -> Opened[Game]:
        """From a file, or the id of a game that comes with oddslab."""
        if isinstance(given, str) and not given.lower().endswith(".toml"):
            return Opened(find_listed(given))
        document = self._opened(given)
        game = game_from_text(document.text, document.name)
        return Opened(game, (document.name,) * document.is_draft)

    def party(self, given: str | Document) -> Opened[Party]:
        document = self._opened(given)
        unsaved = [document.name] * document.is_draft

        def find(given: str | Path) -> Game:
            opened = self.game(given)
            unsaved.extend(opened.unsaved)
            return opened.value

        beside = (self.folder.root / document.name).parent
        party = party_in(parse_toml(document.text, document.name), beside, find)
        return Opened(party, tuple(dict.fromkeys(unsaved)))

    def start(self, name: str, text: str) -> Document:
        """A new draft, under that name or the next that is free."""
        with self._lock:
            return self._put(self.free_name(name), text, "")

    def free_name(self, name: str) -> str:
        name = self.folder.name_of(name)
        stem = re.sub(r"-\d{1,2}$", "", name[: -len(".toml")])
        names = chain([name], (f"{stem}-{number}.toml" for number in count(2)))
        return next(name for name in names if not self._is_taken(name))

    def keep(self, name: str, text: str, seen: str) -> Document:
        """If another tab has changed the draft meanwhile, this text goes on under a new name."""
        name = self.folder.name_of(name)
        with self._lock:
            draft = self._draft(name)
            if draft and draft.version not in (seen, version_of(text)):
                return self.start(name, text)
            return self._put(name, text, draft.began_from if draft else seen)

    def save(self, name: str, seen: str, as_name: str | None = None) -> Document:
        """Under another name, it leaves the first file as it was last saved."""
        with self._lock:
            document = self._as_seen(name, seen)
            target = document.name if as_name is None else self.folder.name_of(as_name)
            if target != document.name and self._is_taken(target):
                raise InputError(f"{target} already exists, and was left alone. Use another name.")
            if target != document.name:
                self.folder.write(target, document.text, "")
            elif document.is_draft:
                self.folder.write(target, document.text, document.began_from)
            self._remove(document.name)
            return self.open(target)

    def discard(self, name: str, seen: str) -> None:
        with self._lock:
            self._remove(self._as_seen(name, seen).name)

    def _opened(self, given: str | Path | Document) -> Document:
        return given if isinstance(given, Document) else self.open(os.fspath(given))

    def _as_seen(self, name: str, seen: str) -> Document:
        if (document := self.open(name)).version != seen:
            raise ChangedElsewhere(
                f"{document.name} was changed in another tab or program, so nothing was done. "
                "Reload this page to see it as it is now."
            )
        return document

    def _is_taken(self, name: str) -> bool:
        return self.folder.has(name) or os.path.lexists(self._path(name))

    def _path(self, name: str) -> Path:
        path = self._home / name
        if Path(os.path.realpath(path)) != path:
            raise InputError(f"There is a link in {DRAFTS}, where drafts are kept. Remove it.")
        return path

    def _draft(self, name: str) -> Document | None:
        path = self._path(name)
        if not (headed := path.is_file() and _HEADED.fullmatch(read_text(path))):
            return None
        try:
            saved = self.folder.read(name)
        except InputError:
            # Something else has taken the file's place. The draft can still be saved elsewhere.
            saved = ""
        return Document(name, headed[2], headed[1], saved) if headed[2] != saved else None

    def _put(self, name: str, text: str, began_from: str) -> Document:
        if not re.fullmatch(r"\w*", began_from):
            raise InputError("The page did not say which version it had. Reload it.")
        if not self._path(name).is_file():
            self.folder.read(name)  # This refuses a file that is no game or party.
        replace_files({self._path(name): _as_read(f"{_HEADING}{began_from}\n{text}", name)})
        if not self._draft(name):
            self._remove(name)
        return self.open(name)

    def _remove(self, name: str) -> None:
        path = self._path(name)
        with suppress(OSError):
            path.unlink()
            for folder in path.parents[: name.count("/") + 1]:
                folder.rmdir()


def _as_read(text: str, name: str) -> str:
    return decoded(as_bytes(text.replace("\0", "")), name)
