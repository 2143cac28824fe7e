"""The points of a sweep: every combination of the varied values, and the setup at each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.commands.shared.many_runs import rehearse_some
from oddslab.commands.sweep.points import EXAMPLE, check_size
from oddslab.commands.sweep.varied import (
    Entries,
    Level,
    Varied,
    VariedLevel,
    VariedSetting,
    VariedStrategy,
    is_bare,
    read_varied,
)
from oddslab.model.game import Game, Setup
from oddslab.model.setup import set_up, setting_name
from oddslab.model.strategies import StrategyInput, read_plans, strategy_entries
from oddslab.rolling.loading import LoadedInput

VaryInput = str | Sequence[str] | Mapping[str, object]

_DASHED = re.compile(r"=\d+-\d+(?!\S)")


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
    entries = [
        read_plans(entry, game.strategies, game.decision, 1, game.id)[0].entry
        if callable(entry)
        else entry
        for entry in strategy_entries(strategy)
    ]
    varied = tuple(read_varied(game, entries, name, values) for name, values in _pairs(vary))
    taken = [setting_name(game, name) for name in settings]
    for one in varied:
        if one.name in taken or (entries and type(one) is VariedStrategy):
            raise InputError(f"{quoted(one.name)} is given twice. Either set it or vary it, once.")
        taken.append(one.name)
    check_size(prod(len(one.values) for one in varied))
    entries = _with_open_seats(entries, varied)
    points: dict[tuple[Level, ...], Point] = {}
    for values in product(*(one.values for one in varied)):
        chosen, seated = list(zip(varied, values, strict=True)), entries
        try:
            for one, value in chosen:
                seated = one.seated(seated, value)
            changed = {one.name: value for one, value in chosen if type(one) is VariedSetting}
            setup = set_up(game, {**settings, **changed}, seated, loaded)
        except InputError as error:
            place = " ".join(f"{one.name}={one.written(value)}" for one, value in chosen)
            hint = " A range is written with dots, as in 2..6." * bool(_DASHED.search(place))
            raise InputError(f"At the point {quoted(place)}: {error}{hint}") from None
        levels = tuple(one.level_in(setup, value) for one, value in chosen)
        points.setdefault(levels, Point(levels, setup))
    rehearse_some([point.setup for point in points.values()])
    return Grid(varied, tuple(points.values()))


def _pairs(vary: object) -> list[tuple[object, object]]:
    if not vary:
        raise InputError(f"Say what to vary, {EXAMPLE}.")
    if isinstance(vary, Mapping):
        return list(vary.items())
    pairs: list[tuple[object, object]] = []
    for text in vary if isinstance(vary, list | tuple) else [vary]:
        name, equals, values = str(text).partition("=")
        if not equals:
            raise InputError(f"What to vary is NAME=POINTS, {EXAMPLE}, not {quoted(text)}.")
        pairs.append((name, values))
    return pairs


def _with_open_seats(entries: Entries, varied: Sequence[Varied]) -> Entries:
    """The seats' strategies. One that is named without a value takes the varied one."""
    names = [one.name for one in varied if isinstance(one, VariedLevel)]
    if names and any(type(one) is VariedStrategy for one in varied):
        raise InputError(f"Vary either the whole strategy or {names[0]}, not both.")
    if not entries and len(names) == 1:
        return names
    for name in names:
        if not any(is_bare(entry, name) for entry in entries):
            raise InputError(
                f"No seat is left for the varied {name}. Among the strategies, write {name} "
                "without a value for each seat that should vary."
            )
    return entries
