"""Reading one value of a game file, and saying where it stands if it is wrong."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import listing, one_line, quoted
from oddslab.gamefiles.design import LOSE, Range
from oddslab.gamefiles.expressions import Node, read_condition, read_expression

MAX_SETTING = 10**9
MAX_CARD_FACES = 200

TOP_KEYS = ("format", "name", "about", "roll", "rethrows", "strategy")
"""The keys that must stand above the first section."""

_DOTS = re.compile(r"\.\.\.?|…")
_DASHED = re.compile(r"(\d+) *(?:-|\N{EN DASH}|to) *(\d+)")


class Fields:
    """`part` names the bet, stage or strategy that is being read, for messages."""

    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self.part = ""

    def error(self, path: KeyPath, message: object) -> InputError:
        return self.file.error(path, message, self.part)

    def at(self, *path: str | int) -> AbstractContextManager[None]:
        return self.file.blaming(path, self.part)

    def get(
        self, table: Mapping[str, Any], path: KeyPath, key: str, read: Callable[[Any], Any]
    ) -> Any:
        """None if the key is left out."""
        with self.at(*path, key):
            return read(table[key]) if key in table else None

    def table(
        self, given: object, path: KeyPath, example: str, keys: Collection[str] = ()
    ) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise self.error(path, f"{quoted(given)} is the wrong shape. Write it as {example}.")
        for key in given:
            if keys and key not in keys:
                raise self.error((*path, key), stray(key, keys))
        return given


def stray(key: str, keys: Collection[str]) -> object:
    if key in TOP_KEYS:
        return f"{quoted(key)} cannot go here. Move it to the top, above the first [section]."
    return unknown("key", key, keys, "here")


def text(given: object) -> str:
    if not isinstance(given, str):
        raise InputError(f"{quoted(given)} must be text. Put it in straight quotes.")
    return given


def words(given: object) -> str:
    """Text for a reader, on one line."""
    return one_line(text(given)).strip()


def source(given: object) -> str:
    """An expression's text. A plain number needs no quotes."""
    if isinstance(given, bool):
        return str(given)
    if isinstance(given, int | float):
        number = read_number(given, "It")
        return write_number(number) if abs(number) < 10**100 else "9" * 100
    return text(given)


def expression(given: object) -> Node:
    return read_expression(source(given))


def start(given: object) -> Node:
    """Where a value in `each` begins."""
    if isinstance(given, list):
        raise InputError(
            "A start cannot be a list. For one that differs by seat, put the list under "
            '[settings], as in purse = [3, 5], and write each = { chips = "purse" }.'
        )
    return expression(given)


def condition(given: object) -> Node:
    return read_condition(source(given))


def pick_range(given: object) -> Range:
    ends = _DOTS.split(given) if isinstance(given, str) else []
    if len(ends) != 2:
        raise InputError(f'{quoted(given)} is not a range. Give both ends, as in "1..10".')
    return Range(*map(read_expression, ends))


def card_faces(given: object) -> tuple[int, ...]:
    """A range, or a list of numbers and ranges."""
    faces: list[int] = []
    if not isinstance(given, list) and str(given).strip().isdecimal():
        raise InputError(
            f'faces lists the cards of a suit, not how many there are. Write "1..{given}", or '
            f"[{given}] if every card is alike."
        )
    for part in given if isinstance(given, list) else str(given).split(","):
        if dashed := _DASHED.fullmatch(str(part).strip()):
            raise InputError(f'Write a range with two dots, as in "{dashed[1]}..{dashed[2]}".')
        if re.search(r"[^\W\d]", str(part)):
            raise InputError(
                f'{quoted(part)} is not a number. Give each card one: in "2..14", a jack is 11 '
                "and an ace is 14."
            )
        ends = [
            read_whole(end, "A card's face", -MAX_SETTING, MAX_SETTING)
            for end in (_DOTS.split(part, 1) if isinstance(part, str) else [part])
        ]
        if ends[0] > ends[-1]:
            raise InputError(f"The range {quoted(part)} runs backwards. Put the lower end first.")
        if len(faces) + ends[-1] - ends[0] >= MAX_CARD_FACES:
            raise InputError(f"The limit is {MAX_CARD_FACES} faces in a deck. Use fewer.")
        faces += range(ends[0], ends[-1] + 1)
    if not faces:
        raise InputError('A deck needs faces, as in faces = "2..14".')
    return tuple(faces)


def setting(given: object) -> Fraction:
    number = read_number(int(given) if isinstance(given, bool) else given, "A setting")
    if abs(number) > MAX_SETTING:
        raise InputError(f"The limit on a setting is {MAX_SETTING:,}. Use a smaller number.")
    return number


def rake(given: object) -> Fraction:
    if not 0 <= (share := read_number(given, "rake")) <= 1:
        raise InputError(
            'rake is a share of the pot, from 0 to 1. For a tenth, write 0.1 or "10%".'
        )
    return share


def whole(what: str, low: int, high: int) -> Callable[[object], int]:
    return lambda given: read_whole(given, what, low, high)


def one_of(kind: str, *choices: str) -> Callable[[object], str]:
    def read(given: object) -> str:
        if (word := text(given).strip().lower()) not in choices:
            winning = ' For a win, write pays = "1 to 1".' * (word == "win" and LOSE in choices)
            raise InputError(
                f"There is no {kind} {quoted(given)} here. "
                f"Write {listing(map(quoted, choices), 'or')}.{winning}"
            )
        return word

    return read
