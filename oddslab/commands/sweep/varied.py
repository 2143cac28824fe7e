"""What a sweep can vary: a setting, a value of a strategy, or the whole strategy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number
from oddslab.base.words import numbered, quoted
from oddslab.commands.sweep.points import expand, read_points, seats_of
from oddslab.gamefiles.settings import SeatAmount
from oddslab.jit.bound import Bound, can_pass, kept
from oddslab.model.game import Game, Setup
from oddslab.model.own_functions import check_value, write_value
from oddslab.model.settings import Flag, Setting
from oddslab.model.strategies import read_plan, strategy_entries

Level = str | int | float | bool | None
"""A varied value, as a row holds it."""
Entries = list[Any]
"""The strategies' names and functions: one for all the seats, or one for each."""


@dataclass(frozen=True)
class VariedSetting:
    name: str
    values: tuple[Any, ...]
    """The values as they were given. One that is a tuple has an entry for each seat."""
    setting: Setting

    @property
    def help(self) -> str:
        return self.setting.help

    def seated(self, entries: Entries, given: Any) -> Entries:
        return entries

    def written(self, given: Any) -> str:
        return "/".join(quoted(part).strip("'") for part in seats_of(given))

    def level_in(self, setup: Setup, given: Any) -> Level:
        if given is None:
            return None
        values = self._read(setup, given)
        if len(set(values)) > 1 or len(seats_of(given)) > 1:
            return "/".join(map(self.setting.write_one, values))
        if isinstance(values[0], Fraction):
            return int(values[0]) if values[0].denominator == 1 else float(values[0])
        return values[0] if isinstance(values[0], int) else self.setting.write_one(values[0])

    def _read(self, setup: Setup, given: Any) -> list[Any]:
        return list(setup[self.name]) if self.setting.per_seat else [setup[self.name]]


class VariedLevel(VariedSetting):
    """The value of a named strategy, which goes to the seats that name it without one."""

    def seated(self, entries: Entries, given: Any) -> Entries:
        values = [self.setting.write(self.setting.read(part)) for part in seats_of(given)]
        seats = [seat for seat, entry in enumerate(entries) if is_bare(entry, self.name)]
        return [
            entry if place is None else f"{self.name}:{values[place]}"
            for entry, place in _shared_out(self.name, entries, seats, len(values))
        ]

    def _read(self, setup: Setup, given: Any) -> list[Any]:
        return [self.setting.read(part) for part in seats_of(given)]


class _Choice(NamedTuple):
    level: Level
    parts: tuple[Any, ...]
    """One for all the seats that vary, or one for each."""


@dataclass(frozen=True)
class VariedStrategy:
    name: str
    values: tuple[_Choice, ...]
    help: str = ""

    def seated(self, entries: Entries, given: _Choice) -> Entries:
        return list(given.parts)

    def written(self, given: _Choice) -> str:
        return str(given.level)

    def level_in(self, setup: Setup, given: _Choice) -> Level:
        return given.level


class VariedValue(VariedStrategy):
    """A value of a user's own function."""

    def seated(self, entries: Entries, given: _Choice) -> Entries:
        seats = _seats_that_vary(entries, self.name)
        return [
            entry if place is None else entry.with_value(self.name, given.parts[place])
            for entry, place in _shared_out(self.name, entries, seats, len(given.parts))
        ]


Varied = VariedSetting | VariedStrategy


def read_varied(game: Game, entries: Entries, given: object, points: object) -> Varied:
    """A setting comes before anything else of its name."""
    own = [name for entry in entries if isinstance(entry, Bound) for name in entry.values]
    levels = {strategy.name: strategy.level for strategy in game.strategies if strategy.level}
    for setting in game.settings:
        if _loosely(setting.name) == _loosely(given):
            fractions = partial(_is_fractions, setting)
            values = read_points(setting.name, points, setting.per_seat, fractions)
            return VariedSetting(setting.name, values, setting)
    # Python tells `n` from `N`, so a name that fits exactly comes first.
    owned = sorted((n for n in own if _loosely(n) == _loosely(given)), key=lambda n: n != given)
    for name, level in levels.items():
        named = any(is_bare(entry, name) for entry in entries)
        if _loosely(name) == _loosely(given) and (named or not owned):
            values = read_points(name, points, True, partial(_is_fractions, level))
            return VariedLevel(name, values, level)
    if owned:
        return _own_value(owned[0], entries, points)
    if game.strategies and _loosely(given) in ("strategy", "strategies"):
        return _whole_strategies(game, points)
    if not (names := [*levels, *(setting.name for setting in game.settings), *own]):
        raise InputError(f"{game.id} has no settings, so there is nothing to vary.")
    raise unknown("setting or strategy value", given, dict.fromkeys(names), f"to vary in {game.id}")


def is_bare(entry: object, name: str) -> bool:
    return isinstance(entry, str) and _loosely(entry) == name


def _loosely(name: object) -> str:
    return str(name).strip().lower().replace("_", "-")


def _is_fractions(setting: Setting, text: str) -> bool:
    """In a game file, 3/2 is one number, unless the file gives that setting seat by seat."""
    if isinstance(setting, SeatAmount) and not setting.is_listed:
        with suppress(InputError):
            return bool([read_number(point, "") for point in expand(setting.name, text)])
    return False


def _shared_out(
    name: str, entries: Entries, seats: Sequence[int], values: int
) -> list[tuple[Any, int | None]]:
    """Each seat's entry, with the place of the value that it takes, if it takes one."""
    if len(entries) == 1:
        return [(entries[0], place) for place in range(values)]
    if values not in (1, len(seats)):
        raise InputError(f"Give one value of {name}, or one for each seat that varies it.")
    places = {seat: place % values for place, seat in enumerate(seats)}
    return [(entry, places.get(seat)) for seat, entry in enumerate(entries)]


def _whole_strategies(game: Game, points: object) -> VariedStrategy:
    tables = dict.fromkeys(
        tuple(
            read_plan(e, game.strategies, game.decision, game.id) for e in strategy_entries(point)
        )
        for point in read_points("strategy", points, True)
    )
    if () in tables:
        raise InputError("One of the strategies to vary is empty. Name it, or leave it out.")
    texts = numbered("/".join(map(str, plans)) for plans in tables)
    parts = [tuple(plan.entry for plan in plans) for plans in tables]
    return VariedStrategy("strategy", tuple(map(_Choice, texts, parts)))


def _seats_that_vary(entries: Entries, name: str) -> list[int]:
    """A seat to which a partial gave this value keeps it, as long as another seat can vary."""
    seats = [n for n, e in enumerate(entries) if isinstance(e, Bound) and name in e.values]
    return [seat for seat in seats if name not in entries[seat].pinned] or seats


def _own_value(name: str, entries: Entries, points: object) -> VariedValue:
    functions: list[Bound] = [entries[seat] for seat in _seats_that_vary(entries, name)]
    for function in functions:
        if function.shares(name):
            raise InputError(
                f"{name} cannot be varied in {quoted(function.name)} alone, as a function that it "
                "calls reads it too. Make it a parameter, or vary 'strategy' over a list."
            )
    first = functions[0]
    usual = first.values[name]
    # A point is one whole value, unless it is clear that a list must be for the seats.
    by_seat = not isinstance(usual, tuple | np.ndarray | None)
    given = [seats_of(p) if by_seat else (p,) for p in read_points(name, points, by_seat)]
    choices = {}
    for parts in ([_like(usual, part, name) for part in point] for point in given):
        for part in parts:
            check_value(first.name, name, part)
        choices[tuple(first.with_value(name, part) for part in parts)] = tuple(parts)
    texts = numbered("/".join(map(write_value, parts)) for parts in choices.values())
    return VariedValue(name, tuple(map(_choice, texts, choices.values())))


def _choice(text: str, parts: tuple[Any, ...]) -> _Choice:
    value = parts[0].item() if isinstance(parts[0], np.generic) else parts[0]
    plain = len(parts) == 1 and isinstance(value, int | float | str)
    # A plot has no place on its axis for an infinite value, unless it is text.
    plain = plain and value not in (np.inf, -np.inf)
    return _Choice(value if plain else text, parts)


def _like(usual: Any, point: Any, name: str) -> Any:
    """Text is read as the kind of value that the function holds, and so is a list."""
    if isinstance(point, str) and not isinstance(usual, str):
        if isinstance(usual, bool | np.bool_):
            return Flag(name, False, "").read(point)
        number = read_number(point, name)
        whole = number.denominator == 1 and not isinstance(usual, float | np.floating)
        return int(number) if whole else float(number)
    if isinstance(point, list) and can_pass(kept(point)):
        # Rows of unequal length, or the wrong number of fields, are left as they are.
        with suppress(ValueError, TypeError, AttributeError):
            return np.array(point) if isinstance(usual, np.ndarray) else usual._make(point)
    return point
