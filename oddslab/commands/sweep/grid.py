"""The points of a sweep: what is varied, over which values, and the setup at each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import prod
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, write_number
from oddslab.base.words import quoted
from oddslab.commands.shared.many_runs import rehearse_some
from oddslab.gamefiles.settings import SeatAmount
from oddslab.model.game import Game, Setup
from oddslab.model.settings import Setting
from oddslab.model.setup import set_up, setting_name
from oddslab.model.strategies import Strategy, StrategyInput, strategy_entries
from oddslab.rolling.loading import LoadedInput

MAX_POINTS = 10_000

VaryInput = str | Sequence[str] | Mapping[str, object]
Level = str | int | float | bool | None
"""A varied value, as a row holds it."""

_EXAMPLE = "as in players=2..6 or goal=50,100"
_DASHED = re.compile(r"=\d+-\d+(?!\S)")
_RANGE = re.compile(r"([^:]+?)\.\.([^:]+)(?::(.+))?")


@dataclass(frozen=True)
class Varied:
    name: str
    values: tuple[Any, ...]
    """The values as they were given. One that is a tuple has an entry for each seat."""
    setting: Setting
    strategy: Strategy | None = None
    """Set if the setting is this strategy's level."""

    def level_in(self, setup: Setup, given: Any) -> Level:
        if given is None:
            return None
        if self.strategy:
            values = [self.setting.read(part) for part in _by_seat(given)]
        else:
            value = setup[self.name]
            values = list(value) if self.setting.per_seat else [value]
        if len(set(values)) > 1 or len(_by_seat(given)) > 1:
            return "/".join(map(self.setting.write_one, values))
        if isinstance(values[0], Fraction):
            return int(values[0]) if values[0].denominator == 1 else float(values[0])
        return values[0] if isinstance(values[0], int) else self.setting.write_one(values[0])


@dataclass(frozen=True)
class Point:
    levels: tuple[Level, ...]
    setup: Setup


@dataclass(frozen=True)
class Grid:
    varied: tuple[Varied, ...]
    points: tuple[Point, ...]
    """Every combination, the last varied name changing fastest."""


def read_grid(
    game: Game,
    vary: VaryInput | None,
    settings: Mapping[str, object],
    strategy: StrategyInput = None,
    loaded: LoadedInput = None,
) -> Grid:
    """Checks every point, so that none can fail after the work has begun."""
    varied = tuple(_read_varied(game, name, values) for name, values in _pairs(vary))
    taken = [setting_name(game, name) for name in settings]
    for one in varied:
        if one.name in taken:
            raise InputError(f"{quoted(one.name)} is given twice. Either set it or vary it, once.")
        taken.append(one.name)
    _check_size(prod(len(one.values) for one in varied))
    entries = _entries(strategy, [one.strategy for one in varied if one.strategy])
    points: dict[tuple[Level, ...], Point] = {}
    for values in product(*(one.values for one in varied)):
        chosen = list(zip(varied, values, strict=True))
        try:
            changed = {one.name: value for one, value in chosen if not one.strategy}
            setup = set_up(game, {**settings, **changed}, _with_levels(entries, chosen), loaded)
        except InputError as error:
            place = " ".join(f"{one.name}={_as_given(value)}" for one, value in chosen)
            hint = " A range is written with dots, as in 2..6." * bool(_DASHED.search(place))
            raise InputError(f"At the point {quoted(place)}: {error}{hint}") from None
        levels = tuple(one.level_in(setup, value) for one, value in chosen)
        points.setdefault(levels, Point(levels, setup))
    rehearse_some([point.setup for point in points.values()])
    return Grid(varied, tuple(points.values()))


def _pairs(vary: object) -> list[tuple[object, object]]:
    if not vary:
        raise InputError(f"Say what to vary, {_EXAMPLE}.")
    if isinstance(vary, Mapping):
        return list(vary.items())
    pairs: list[tuple[object, object]] = []
    for text in vary if isinstance(vary, list | tuple) else [vary]:
        name, equals, values = str(text).partition("=")
        if not equals:
            raise InputError(f"What to vary is NAME=POINTS, {_EXAMPLE}, not {quoted(text)}.")
        pairs.append((name, values))
    return pairs


def _read_varied(game: Game, given: object, values: object) -> Varied:
    choices: dict[str, tuple[Setting, Strategy | None]] = {
        **{
            strategy.name: (strategy.level, strategy)
            for strategy in game.strategies
            if strategy.level
        },
        **{setting.name: (setting, None) for setting in game.settings},
    }
    if not choices:
        raise InputError(f"{game.id} has no settings, so there is nothing to vary.")
    for name, (setting, strategy) in choices.items():
        if _loosely(name) == _loosely(given):
            by_seat = setting.per_seat or strategy is not None
            return Varied(name, _read_values(name, values, setting, by_seat), setting, strategy)
    if game.strategies and _loosely(given) in ("strategy", "strategies"):
        raise InputError(
            "A sweep varies settings and the values of strategies. "
            f"To compare whole strategies, use 'oddslab tournament {game.id}'."
        )
    raise unknown("setting or strategy value", given, choices, f"to vary in {game.id}")


def _loosely(name: object) -> str:
    return str(name).strip().lower().replace("_", "-")


def _read_values(name: str, given: object, setting: Setting, by_seat: bool) -> tuple[Any, ...]:
    if isinstance(given, str):
        given = given.split(",")
    values: list[Any] = []
    for item in islice(given, MAX_POINTS + 1) if isinstance(given, Iterable) else [given]:
        if not isinstance(item, str):
            values.append(tuple(item) if by_seat and isinstance(item, Iterable) else item)
        elif by_seat and "/" in item and not _is_fractions(setting, item):
            seats = [_expand(name, part) for part in item.split("/")]
            _check_size(prod(map(len, seats)))
            values += product(*seats)
        else:
            values += _expand(name, item)
        _check_size(len(values))
    if not values:
        raise InputError(f"{name} has no points. Give at least one, {_EXAMPLE}.")
    return tuple(values)


def _is_fractions(setting: Setting, text: str) -> bool:
    """In a game file, 3/2 is one number, unless the file gives that setting seat by seat."""
    if isinstance(setting, SeatAmount) and not setting.is_listed:
        with suppress(InputError):
            return bool([read_number(point, "") for point in _expand(setting.name, text)])
    return False


def _expand(name: str, text: str) -> list[str]:
    """`A..B` or `A..B:STEP`, up or down, in fractions so that 0.1 steps land on their end."""
    if len(text) > 400 or not (match := _RANGE.fullmatch(text.strip())):
        return [text.strip()]
    first, last = (read_number(end, f"Each end of a range of {name}") for end in match.group(1, 2))
    step = read_number(match[3] or 1, f"The step of {name}")
    if step == 0 or (step < 0 and first < last):
        raise InputError(f"The step in {quoted(text)} never reaches its end. Make it above 0.")
    step = abs(step) if first <= last else -abs(step)
    count = (last - first) // step + 1
    _check_size(count)
    return [write_number(first + place * step) for place in range(count)]


def _check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise InputError(
            f"That is over the limit of {MAX_POINTS:,} points for a sweep. "
            "Take a shorter range, or a larger step, as in 100..1000:50."
        )


def _entries(strategy: StrategyInput, varied: Sequence[Strategy]) -> list[Any]:
    """The seats' strategies. One that is named without a value takes the varied one."""
    entries = strategy_entries(strategy)
    if not entries and len(varied) == 1:
        return [varied[0].name]
    for name in (one.name for one in varied):
        if not any(_is_bare(entry, name) for entry in entries):
            raise InputError(
                f"No seat is left for the varied {name}. Among the strategies, write {name} "
                "without a value for each seat that should vary."
            )
    return entries


def _is_bare(entry: object, name: str) -> bool:
    return isinstance(entry, str) and _loosely(entry) == name


def _with_levels(entries: list[Any], chosen: Sequence[tuple[Varied, Any]]) -> list[Any]:
    for one, value in chosen:
        if not one.strategy:
            continue
        levels = [f"{one.name}:{one.setting.write(one.setting.read(v))}" for v in _by_seat(value)]
        open_seats = [seat for seat, entry in enumerate(entries) if _is_bare(entry, one.name)]
        if len(entries) == 1:
            entries = levels
        elif len(levels) in (1, len(open_seats)):
            filled = dict(zip(open_seats, levels * len(open_seats), strict=False))
            entries = [filled.get(seat, entry) for seat, entry in enumerate(entries)]
        else:
            raise InputError(f"Give one value of {one.name}, or one for each seat that varies it.")
    return entries


def _by_seat(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) and value else (value,)


def _as_given(value: Any) -> str:
    return "/".join(quoted(part).strip("'") for part in _by_seat(value))
