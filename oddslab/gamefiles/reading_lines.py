"""Reading the lines of a bet, a contest, a turn or a stage, and the entries of a strategy."""

from collections.abc import Callable, Mapping
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.toml import KeyPath
from oddslab.base.words import listing, quoted
from oddslab.gamefiles import fields
from oddslab.gamefiles.design import (
    BET,
    CONTEST,
    DRINKERS,
    LEFT,
    RESULTS,
    RIGHT,
    SELF,
    SIDE_BET,
    TURNS,
    Entry,
    Line,
)
from oddslab.gamefiles.expressions import Node, read_payout
from oddslab.gamefiles.fields import Fields
from oddslab.gamefiles.names import check_metric_name, check_new_names

MAX_PICKS = 5

LINES = '[{ when = "total == 7", pays = "4 to 1" }]'
_LINE_KEYS = (
    *("when", "pays", "result", "score", "next", "keep", "add"),
    *("drinks", "label", "mark", "tally", "option", "pick"),
)
_ACTIONS = {
    BET: ("pays", "result", "next"),
    SIDE_BET: ("pays", "result"),
    CONTEST: ("result", "score", "next"),
    TURNS: ("result", "next"),
}
_HOMES = {"pays": "[bets]", "score": "a [contest]"}


def read_line(reader: Fields, kind: str, given: object, path: KeyPath) -> Line:
    """`kind` is the kind of game, or SIDE_BET."""
    table = reader.table(given, path, LINES[1:-1], _LINE_KEYS)
    with reader.at(*path):
        _check_keys(table, kind)
    results = RESULTS.get(kind, RESULTS[BET])
    line = Line(
        path,
        label=reader.get(table, path, "label", fields.words) or "",
        when=reader.get(table, path, "when", fields.condition),
        pays=reader.get(table, path, "pays", lambda given: read_payout(fields.source(given))),
        result=reader.get(table, path, "result", fields.one_of("result", *results)) or "",
        score=reader.get(table, path, "score", fields.expression),
        next=reader.get(table, path, "next", fields.text),
        keep=_stored(reader, kind, table, path, "keep"),
        add=_stored(reader, kind, table, path, "add"),
        drinks=_drinks(reader, kind, table, path),
        mark=reader.get(table, path, "mark", lambda name: _metric(reader, name)) or "",
        tally=_tally(reader, table, path),
        option=reader.get(table, path, "option", _option) or "",
        pick=named(reader, table, path, "pick", 'pick = { n = "1..6" }', fields.pick_range),
    )
    if both := line.keep.keys() & line.add.keys():
        raise reader.error(path, f"{quoted(min(both))} is in both keep and add. Remove one.")
    if len(line.pick) > MAX_PICKS:
        raise reader.error(path, f"The limit is {MAX_PICKS} picks on a line. Use fewer.")
    return line


def read_entry(reader: Fields, given: object, path: KeyPath) -> Entry:
    example = '{ when = "hand < 17", take = "hit" }'
    table = reader.table(given, path, example, ("when", "take", "pick", "rethrow"))
    if ("take" in table) == ("rethrow" in table) or {"pick", "rethrow"} <= table.keys():
        raise reader.error(
            path, f"An entry names an option, as in {example}, or else says which dice to rethrow."
        )
    return Entry(
        path,
        when=reader.get(table, path, "when", fields.condition),
        take=reader.get(table, path, "take", _option) or "",
        pick=named(reader, table, path, "pick", 'pick = { n = "3" }', fields.expression),
        rethrow=reader.get(table, path, "rethrow", fields.condition),
    )


def named(
    reader: Fields,
    table: Mapping[str, Any],
    path: KeyPath,
    key: str,
    example: str,
    read: Callable[[Any], Any],
) -> dict[str, Any]:
    """A table whose keys are new names, in lower case."""
    given = reader.table(table.get(key, {}), (*path, key), example)
    check_new_names(reader.file, (*path, key), given, reader.part)
    return {name.lower(): reader.get(given, (*path, key), name, read) for name in given}


def _check_keys(line: Mapping[str, Any], kind: str) -> None:
    allowed = _ACTIONS[kind]
    for key, home in _HOMES.items():
        if key in line and key not in allowed:
            raise InputError(f"'{key}' works only in {home}. Use {listing(allowed, 'or')}.")
    if kind == SIDE_BET:
        for key in ("next", "keep", "add", "option", "drinks"):
            if key in line:
                raise InputError(
                    f"A side bet is settled once the game is over, so it cannot have '{key}'. "
                    "Remove that, or move it to the lines of [turns]."
                )
    if len(found := [action for action in allowed if action in line]) != 1:
        cause = f"has {listing(found)}" if found else "does not say what happens"
        raise InputError(f"This line {cause}. Give it exactly one of {listing(allowed, 'or')}.")
    for key in ("keep", "add"):
        if key in line and "next" not in line and kind != TURNS:
            raise InputError(
                f"'{key}' stores values for a later stage. Remove it, or use it with next."
            )
    if "pick" in line and "option" not in line:
        raise InputError('A pick is part of an option. Name one, as in option = "raise".')


def _stored(
    reader: Fields, kind: str, table: Mapping[str, Any], path: KeyPath, key: str
) -> dict[str, Node]:
    example = f'{key} = {{ point = "total" }}'
    given = reader.table(table.get(key, {}), (*path, key), example)
    # TOML reads left.chips as a table inside a table, and "left.chips" as one key.
    by_owner: dict[str, dict[str, Any]] = {"": {}, LEFT: {}, RIGHT: {}}
    for name, value in given.items():
        side, dot, own = name.partition(".")
        if side.lower() in (LEFT, RIGHT) and (dot or isinstance(value, dict)):
            if kind != TURNS:
                message = "Only in [turns] do players have neighbours. Use a plain name."
                raise reader.error((*path, key), message)
            by_owner[side.lower()] |= {own: value} if dot else value
        else:
            by_owner[""][name] = value
    return {
        f"{owner}.{name}".removeprefix("."): node
        for owner, values in by_owner.items()
        for name, node in named(reader, {key: values}, path, key, "", fields.expression).items()
    }


def _drinks(reader: Fields, kind: str, table: Mapping[str, Any], path: KeyPath) -> dict[str, Node]:
    if "drinks" not in table:
        return {}
    if not isinstance(table["drinks"], dict):
        return {SELF: reader.get(table, path, "drinks", fields.expression)}
    path = (*path, "drinks")
    if kind != TURNS:
        raise reader.error(path, 'Only in [turns] can others drink. Write drinks = "1".')
    given = reader.table(table["drinks"], path, "", DRINKERS)
    return {who: reader.get(given, path, who, fields.expression) for who in given}


def _tally(reader: Fields, table: Mapping[str, Any], path: KeyPath) -> dict[str, Node]:
    given = reader.table(table.get("tally", {}), (*path, "tally"), 'tally = { points = "total" }')
    tallies = {}
    for name in given:
        with reader.at(*path, "tally", name):
            tallies[_metric(reader, name)] = fields.expression(given[name])
    return tallies


def _metric(reader: Fields, given: object) -> str:
    name = fields.text(given).strip().lower()
    check_metric_name(reader.file, name)
    return name


def _option(given: object) -> str:
    if not (name := fields.words(given)):
        raise InputError('An option needs a name, as in "hit".')
    return name
