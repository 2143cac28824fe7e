"""From a party file to a `Party`: its characters, and who is at each table."""

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

from oddslab.base.errors import InputError, unknown
from oddslab.base.files import PathLike
from oddslab.base.money import read_money, write_money
from oddslab.base.numbers import read_whole
from oddslab.base.toml import TomlFile, read_toml
from oddslab.base.words import listing, one_line, quoted
from oddslab.catalog import find_game
from oddslab.commands.drinks.bout import MAX_SAVE_NUMBER
from oddslab.commands.night.evening import MAX_TAKINGS, most_at_stake
from oddslab.commands.party.fields import Entries, Fields, Given, plain_key
from oddslab.commands.party.metrics import GROUPS
from oddslab.commands.party.plan import Character, Party, Table
from oddslab.commands.party.reading_tables import OPTIONS, Guest, read_table
from oddslab.gamefiles.fields import words
from oddslab.model.game import Game
from oddslab.rolling.dice import MAX_SEATS

FORMAT = 1
MAX_TABLES = 20
MAX_NAME = 60

_CHARACTER = '{ purse = "50gp", con = 2 }'
_WHO = 'who = ["Mira", "Tor"], or who = { Mira = { stake = "5gp" }, Tor = {} }'


Finder = Callable[[str | Path], Game]


def read_party(path: PathLike | Party) -> Party:
    """The workbench gives a party that it has read itself, from drafts and within its folder."""
    if isinstance(path, Party):
        return path
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"file must name a party file, such as tonight.toml, not {quoted(path)}.")
    # Path's own `expanduser` raises on a stray ~.
    return party_in(read_toml(os.path.expanduser(path)), Path(path).parent)  # noqa: PTH111


def party_in(file: TomlFile, folder: Path, find: Finder = find_game) -> Party:
    """Game files are looked for from `folder`. `find` opens a game, given its id or path."""
    fields = Fields(file)
    if not {"characters", "tables"} & set(map(plain_key, file.data)):
        looks = "This is a game file, and" if "roll" in file.data else "This"
        raise InputError(
            f"{file.name}: {looks} has no [characters] or [[tables]]. For a party file to start "
            "from, run: oddslab new tonight.toml --like party"
        )
    file.check_format(FORMAT)
    top = fields.entries(Given(file.data, ()), "", ("format", "name", "characters", "tables"))
    guests = _guests(fields, top.get("characters", Given({}, ())))
    listed = top.get("tables", Given([], ()))
    if not (isinstance(listed.value, list) and listed.value):
        message = (
            "It needs tables. Begin each with a line that says [[tables]], in double brackets."
        )
        raise fields.error(listed.path, message)
    if len(listed.value) > MAX_TABLES:
        message = f"The limit is {MAX_TABLES} tables in an evening. Use fewer."
        raise fields.error((*listed.path, MAX_TABLES), message)
    tables, at_stake = [], Fraction(0)
    for place, entry in enumerate(listed.value):
        given, here = Given(entry, (*listed.path, place)), fields.within(f"table {place + 1}")
        tables.append(table := _table(here, given, guests, folder, find))
        at_stake += table.seats * max(
            most_at_stake(place.setup, place.evening) if place.evening else 0
            for place in table.places
        )
        if at_stake > MAX_TAKINGS:
            raise here.error(
                given.path,
                f"More than {write_money(MAX_TAKINGS)} could change hands, which is too much to "
                "count. Give lower stakes, a low limit or fewer plays.",
            )
    stem = Path(file.name).stem
    title = fields.read(top["name"], _name) if "name" in top else stem
    characters = tuple(guest.character for guest in guests)
    return Party(stem, title, characters, tuple(tables), _doubts(guests, tables))


def _name(given: object) -> str:
    name = " ".join(words(given).split())
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(
            f"A name takes 1 to {MAX_NAME} letters, unlike {quoted(given)}. Change it."
        )
    return name


def _guests(fields: Fields, given: Given) -> list[Guest]:
    if not (isinstance(given.value, dict) and given.value):
        raise fields.error(
            given.path,
            f"It needs characters. Write a line that says [characters], and under it one for each, "
            f"as in Mira = {_CHARACTER}.",
        )
    guests: list[Guest] = []
    for key, entry in given.value.items():
        path = (*given.path, key)
        name = fields.read(Given(key, path), _name)
        if len(guests) == MAX_SEATS:
            raise fields.error(path, f"The limit is {MAX_SEATS} characters. Split the party.")
        if name.casefold() in (*GROUPS, *(guest.character.name.casefold() for guest in guests)):
            message = f"The answer already uses the name {quoted(name)} for others. Choose another."
            raise fields.error(path, message)
        guests.append(_guest(fields.within(name), len(guests), name, Given(entry, path)))
    return guests


def _guest(fields: Fields, who: int, name: str, given: Given) -> Guest:
    own = fields.entries(given, _CHARACTER, ("purse", "con", "settings"))
    settings = fields.entries(own.get("settings"), "settings = { bonus = 5 }")
    purse, con = 0, None
    if "purse" in own:
        purse = fields.read(own["purse"], lambda value: read_money(value, "purse", 0))
    if "con" in own:
        limit = MAX_SAVE_NUMBER
        con = fields.read(own["con"], lambda value: read_whole(value, "con", -limit, limit))
    return Guest(who, Character(name, purse, con), settings, "purse" in own, given.path)


def _table(
    fields: Fields, given: Given, guests: Sequence[Guest], folder: Path, find: Finder
) -> Table:
    example = 'a line that says [[tables]], and under it game = "under-over"'
    own = fields.entries(given, example, ("game", "name", "who", "players", *OPTIONS))
    if "game" not in own:
        raise fields.error(given.path, 'It needs a game, as in game = "under-over".')
    game = fields.read(own["game"], lambda value: _game(words(value), folder, find))
    name = fields.read(own["name"], _name) if "name" in own else game.title
    return read_table(fields, name, game, own, _who(fields, own.get("who"), guests))


def _game(name: str, folder: Path, find: Finder) -> Game:
    # A file that was written on Windows is to work elsewhere too.
    path = name.replace("\\", "/")
    if path.lower().endswith(".toml") or "/" in path:
        return find(path if path.startswith("~") else folder / path)
    if os.path.isfile(folder / f"{name}.toml"):  # noqa: PTH113 (Path's raises on an overlong name)
        try:
            return find(name)
        except InputError:
            message = f'There is no game {quoted(name)}. For the file, write "{name}.toml".'
            raise InputError(message) from None
    return find(name)


def _who(
    fields: Fields, given: Given | None, guests: Sequence[Guest]
) -> list[tuple[Guest, Entries]]:
    """Those at a table, in order, each with their own options there."""
    if given is None:
        return [(guest, {}) for guest in guests]
    value, path = given
    if isinstance(value, dict):
        named = [(name, Given(entry, (*path, name))) for name, entry in value.items()]
    else:
        names = value if isinstance(value, list) else [value]
        named = [(name, Given({}, (*path, place))) for place, name in enumerate(names)]
    if not named or not all(isinstance(name, str) for name, _ in named):
        raise fields.error(path, f"Say who plays, as in {_WHO}. Without who, everyone does.")
    known = {guest.character.name.casefold(): guest for guest in guests}
    seated: dict[int, tuple[Guest, Entries]] = {}
    for name, entry in named:
        guest = known.get(" ".join(one_line(name).split()).casefold())
        if guest is None:
            everyone = (guest.character.name for guest in guests)
            raise fields.error(entry.path, unknown("character", name, everyone, "in [characters]"))
        if guest.who in seated:
            raise fields.error(entry.path, f"{quoted(name)} is at this table twice. Keep one.")
        own = fields.within(guest.character.name)
        seated[guest.who] = guest, own.entries(entry, '{ stake = "5gp" }, or {}', OPTIONS)
    return list(seated.values())


def _doubts(guests: Sequence[Guest], tables: Sequence[Table]) -> tuple[str, ...]:
    doubts = []
    for guest in guests:
        name = guest.character.name
        places = [place for table in tables for place in table.places if place.who == guest.who]
        used = {plain_key(setting) for place in places for setting in place.skills.settings}
        if not places:
            doubts.append(f"{name} is at no table.")
        elif unused := [quoted(setting) for setting in guest.settings if setting not in used]:
            doubts.append(
                f"No game that {name} plays tonight uses their {listing(unused, 'or')}. "
                "'oddslab rules' lists a game's settings."
            )
    return tuple(doubts)
