"""A party file as a form, and the filled-in form as the file again.

A control's name is its place: `tables.0.who.1.stake`, where 1 is the second character. The form
leaves alone whatever it does not show.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.toml import parse_toml
from oddslab.base.toml_reshaping import rewritten
from oddslab.base.words import quoted
from oddslab.commands.party.fields import plain_key
from oddslab.commands.party.reading import MAX_TABLES
from oddslab.commands.serve.controls import Control
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.make import party_controls as offered
from oddslab.commands.serve.make.filling import (
    BeyondTheForm,
    Fields,
    Table,
    number_or_text,
    out_of_date,
    within,
)
from oddslab.model.setup import read_assignments
from oddslab.rolling.dice import MAX_SEATS

_NEW_CHARACTER = {"purse": "50gp", "con": 0}
_BEFORE_A_SKILLS_VALUE = re.compile(r"\s*[=:]\s*|(?<=[a-z])(\s*(?=[+-]\d)|\s+(?=\d))", re.I)


@dataclass(frozen=True)
class Part:
    """Some of the controls, and the table in the file that holds their values."""

    place: str
    values: Table
    controls: Mapping[str, Control]
    """By their keys there."""

    def __iter__(self) -> Iterator[tuple[Control, str]]:
        for key, control in self.controls.items():
            text = self._text(key)
            if control.choices and text not in control.choices:
                control = replace(control, choices={**control.choices, text: text})
            yield replace(control, name=f"form.{self.place}.{key}"), text

    @property
    def others(self) -> list[str]:
        """Its keys that the form does not show."""
        return [key for key in self.values if key not in {*self.controls, *offered.SHOWN_APART}]

    def filled(self, fields: Fields) -> Table:
        values = dict(self.values)
        for key, new in within(fields, self.place).items():
            if key not in self.controls or new == self._text(key):
                continue
            if new.strip() in ("", self.controls[key].default):
                values.pop(key, None)
            else:
                values[key] = _value_of(key, new.strip())
        return values

    def _text(self, key: str) -> str:
        return _text_of(self.values.get(key, self.controls[key].default))


@dataclass(frozen=True)
class Visit:
    """One table of the night."""

    title: str
    options: Part
    settings: Part
    seats: list[Part]
    """For every character, whether they play or not."""
    playing: list[int]
    """In the order in which they sit."""


class PartyForm:
    def __init__(self, text: str, name: str, drafts: Drafts) -> None:
        self._text, self._home, self._drafts = text, posixpath.dirname(name), drafts
        self._data = data = _shown(text)
        self.name = _text_of(data.get("name", ""))
        self.names = list(data.get("characters", {}))
        self.characters = [
            Part(f"characters.{n}", own, offered.CHARACTER)
            for n, own in enumerate(data.get("characters", {}).values())
        ]
        self.tables = [self._visit(f"tables.{n}", t) for n, t in enumerate(data.get("tables", []))]

    def _visit(self, place: str, table: Table) -> Visit:
        title, game = str(table.get("game", "")), None
        with suppress(InputError):
            is_file = title.lower().endswith(".toml")
            game = self._drafts.game(posixpath.join(self._home, title) if is_file else title).value
            title = game.title
        known = [_plain(name) for name in self.names]
        who = _who(table, self.names)
        if strangers := [name for name in who if _plain(name) not in known]:
            raise BeyondTheForm(f"{quoted(strangers[0])} is at a table, but is no character.")
        entries = {known.index(_plain(name)): own for name, own in who.items()}
        options, settings, seat = offered.at_table(game, table)
        return Visit(
            _text_of(table.get("name", title)),
            Part(place, table, options),
            Part(f"{place}.settings", table.get("settings", {}), settings),
            [Part(f"{place}.who.{n}", entries.get(n, {}), seat) for n in range(len(known))],
            list(entries),
        )

    def part_at(self, number: int) -> str:
        """The place in the form of what stands on that line of the text, or else ""."""
        for path, line in parse_toml(self._text, "").layout.lines.items():
            if line == number and path[1:] and path[0] in ("characters", "tables"):
                place = self.names.index(str(path[1])) if path[0] == "characters" else path[1]
                return f"{path[0]}.{place}"
        return ""

    def filled(self, fields: Fields) -> str:
        """The text, with what the controls now hold."""
        data = dict(self._data)
        if (name := fields.get("name", self.name)) != self.name:
            data = _with(data, "name", name.strip())
        names = [fields.get(f"characters.{n}.name", old) for n, old in enumerate(self.names)]
        if len(set(map(_plain, names))) < len(names):
            raise InputError("Two characters have the same name. Change one.")
        characters = [part.filled(fields) for part in self.characters]
        data["characters"] = dict(zip(names, characters, strict=True))
        tables = [self._filled_table(visit, fields, names) for visit in self.tables]
        return rewritten(self._text, data | ({"tables": tables} if tables else {}))

    def _filled_table(self, visit: Visit, fields: Fields, names: list[str]) -> Table:
        table = visit.options.filled(fields)
        if (settings := visit.settings.filled(fields)) != visit.settings.values:
            table = _with(table, "settings", settings)
        ticked = {
            n: fields.get(f"{seat.place}.plays", _text_of(n in visit.playing)) == "true"
            for n, seat in enumerate(visit.seats)
        }
        order = dict.fromkeys([*visit.playing, *ticked])
        who = {names[n]: visit.seats[n].filled(fields) for n in order if ticked[n]}
        return _seating(table, who, names)

    def after(self, button: str) -> tuple[str, str]:
        """The text once a button such as `tables.1.up` is pressed, and the place that should then
        have the focus."""
        data = deepcopy(self._data)
        characters, tables = data.setdefault("characters", {}), data.get("tables", [])
        match [int(word) if word.isdecimal() else word for word in button.split(".", 2)]:
            case ["characters", "add"]:
                numbers = count(len(characters) + 1)
                name = next(new for n in numbers if (new := f"Character {n}") not in characters)
                characters[name], focus = _NEW_CHARACTER, f"characters.{len(self.names)}.name"
            case ["characters", int(n), "remove"] if n < len(self.names):
                del characters[self.names[n]]
                for place, visit in enumerate(self.tables):
                    who = {self.names[m]: visit.seats[m].values for m in visit.playing if m != n}
                    tables[place] = _seating(tables[place], who, list(characters))
                focus = "characters.add"
            case ["tables", "add", str(game)]:
                if game.lower().endswith(".toml"):
                    game = posixpath.relpath(f"/{game}", f"/{self._home}")
                tables.append({"game": game})
                focus = f"tables.{len(tables) - 1}.plays"
            case ["tables", int(n), "remove"] if n < len(tables):
                del tables[n]
                focus = "tables.game"
            case ["tables", int(n), "up"] if 0 < n < len(tables):
                tables.insert(n - 1, tables.pop(n))
                focus = f"tables.{n - 1}.{'up' if n > 1 else 'plays'}"
            case _:
                raise out_of_date()
        return rewritten(self._text, _with(data, "tables", tables)), focus


def _shown(text: str) -> Table:
    """The file's data, if the form can show it."""
    try:
        data = parse_toml(text, "").data
    except InputError:
        raise BeyondTheForm("The form cannot read the file until its mistake is mended.") from None
    characters, tables = data.get("characters", {}), data.get("tables", [])
    if not (
        isinstance(characters, dict)
        and isinstance(tables, list)
        and all(map(_is_plain, (data, *characters.values(), *tables)))
        and all(_is_plain(own) for table in tables for own in _who(table, []).values())
    ):
        raise BeyondTheForm("The file has a part for which the form has no place.")
    if len(characters) > MAX_SEATS or len(tables) > MAX_TABLES:
        raise BeyondTheForm(f"A night has up to {MAX_SEATS} characters and {MAX_TABLES} tables.")
    return data


def _is_plain(table: object) -> bool:
    """A file may write Stake for stake, but the form would then add a second."""
    return (
        isinstance(table, dict)
        and all(key == plain_key(key) for key in table)
        and isinstance(settings := table.get("settings", {}), dict)
        and all(key == plain_key(key) for key in settings)
    )


def _plain(name: str) -> str:
    return " ".join(name.split()).casefold()


def _who(table: Table, everyone: list[str]) -> dict[str, Any]:
    who = table.get("who", everyone)
    if isinstance(who, dict):
        return who
    return {str(name): {} for name in (who if isinstance(who, list) else [who])}


def _seating(table: Table, who: dict[str, Table], everyone: list[str]) -> Table:
    """The table with these at it, in the form that it had if that will do."""
    if list(who.items()) == list(_who(table, everyone).items()):
        return table
    has_entries = any(who.values()) or (who and isinstance(table.get("who"), dict))
    return table | {"who": who if has_entries else list(who)}


def _with(table: Table, key: str, value: object) -> Table:
    """An empty value is left out."""
    return {name: own for name, own in (table | {key: value}).items() if value or name != key}


def _text_of(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={_text_of(own)}" for name, own in value.items())
    if isinstance(value, list):
        return ",".join(map(_text_of, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _value_of(key: str, text: str) -> object:
    if key == "settings":
        # As on a character sheet, dex=4 may be written Dex +4 or DEX: 4.
        pairs = _BEFORE_A_SKILLS_VALUE.sub("=", text)
        given = read_assignments(pairs.replace(",", " ").split())
        return {plain_key(name): _value_of("", own) for name, own in given.items()}
    if key == "bet" or (text.startswith("+") and key != "con"):
        # A bet's name may be a number, and a line of +200 is not the number 200.
        return text
    return text == "true" if text in ("true", "false") else number_or_text(text)
