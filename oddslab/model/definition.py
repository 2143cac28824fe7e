"""Checks on a `Game` that is not `trusted`, so that a slip is named before it can do harm."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from numbers import Integral, Real
from types import FunctionType
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.model.game import Game, Setup, no_rules
from oddslab.model.metrics import Kind, Metric
from oddslab.model.settings import Setting, Whole
from oddslab.rolling.dice import MAX_SEATS

MAX_WHOLE = 10**18


def check_definition(game: Game, more_faults: Iterable[str] = ()) -> None:
    if fault := next(chain(_faults(game), more_faults), ""):
        raise InputError(f"In the game {quoted(game.id)}, {fault}.")


def check_ranges(setup: Setup) -> None:
    """A metric's `low` and `high` may depend on the settings, so they are checked for each."""
    for metric in setup.game.metrics:
        if metric.low is None:
            continue
        try:
            ends: Any = [end(setup) if callable(end) else end for end in (metric.low, metric.high)]
        except (ArithmeticError, AttributeError, LookupError, TypeError) as error:
            ends = [error, error]
        if not all(isinstance(end, Real) for end in ends) or not all(
            abs(end) < 2**63 for end in ends
        ):
            fault = "must be finite numbers, or functions such as lambda setup: setup['ante']"
        elif ends[0] > ends[1]:
            fault = f"are {ends[0]} and {ends[1]}. Put the smaller first"
        elif metric.kind is Kind.CHANCE and ends != [0, 1]:
            fault = "are always 0 and 1, as it is a chance. Leave them out"
        else:
            continue
        raise InputError(
            f"In the game {quoted(setup.game.id)}, low and high of {metric.name} {fault}."
        )


def _faults(game: Game) -> Iterator[str]:
    """Only the first is read, so each check may rely on those before it."""
    if game.step is None and game.rules is no_rules:
        yield "there are no rules. Give it rules, or else start and step"
    name, function = ("rules", game.rules) if game.step is None else ("step", game.step)
    if not isinstance(function, FunctionType):
        yield f"{name} must be a plain function, with no decorator: oddslab compiles it for you"
    if not game.metrics and not game.bets:
        yield "there are no metrics. Give it at least one Metric"
    for field, kind, example in (
        ("metrics", Metric, "Metric(...)"),
        ("settings", Setting, "Whole(...)"),
        ("sides", Integral, "6"),
        ("how_to_play", str, "'A paragraph.'"),
    ):
        given = getattr(game, field)
        if not (
            _is_list_of(kind, given) or (field in ("sides", "how_to_play") and callable(given))
        ):
            yield f"{field} must be a list, as in {field}=[{example}]"
    for what, declared in (("metric", game.metrics), ("setting", game.settings)):
        for name, times in Counter(entry.name for entry in declared).items():
            if not str(name).isidentifier() or name.startswith("_"):
                yield f"the {what} {quoted(name)} needs a Python name that starts with a letter"
            if times > 1:
                yield f"the {what} {quoted(name)} is declared twice. Keep one"
    for metric in game.metrics:
        if not isinstance(metric.kind, Kind):
            yield f"the kind of {metric.name} must be an oddslab.Kind, such as Kind.CHANCE"
        if (metric.low is None) != (metric.high is None):
            yield f"the metric {metric.name} needs both low and high, or neither"
    if not (isinstance(game.seats, Integral) and 1 <= game.seats <= MAX_SEATS):
        yield f"seats must be from 1 to {MAX_SEATS}"
    for setting in game.settings:
        whole = setting if isinstance(setting, Whole) else None
        if setting.default is None and not game.prepare:
            yield f"the setting {setting.name} needs a default"
        if whole and max(-whole.low, whole.high) > MAX_WHOLE:
            yield f"the range of {setting.name} must lie within 10^18 of 0"
        if setting.name == "players" and not (
            whole and not whole.per_seat and whole.low >= 1 and whole.high <= MAX_SEATS
        ):
            yield f"players must be a Whole whose range lies within 1 to {MAX_SEATS}"
    if game.step is None and (game.start is not None or game.aim):
        yield "start and aim go with step, not with rules. Leave them out, or write it in steps"


def _is_list_of(kind: type, given: Any) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(entry, kind) for entry in given)
