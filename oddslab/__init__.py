"""Odds for tavern dice, betting and drinking games. Only what `__all__` lists is public."""

import typing as _typing

from oddslab.version import VERSION as __version__

if _typing.TYPE_CHECKING:
    from oddslab.base.errors import CannotFinish as CannotFinish
    from oddslab.base.errors import InputError as InputError
    from oddslab.commands.balance.function import balance as balance
    from oddslab.commands.cheat.function import cheat as cheat
    from oddslab.commands.claims.function import claims as claims
    from oddslab.commands.compare.function import compare as compare
    from oddslab.commands.dice.function import dice as dice
    from oddslab.commands.drinks.function import drinks as drinks
    from oddslab.commands.line.function import line as line
    from oddslab.commands.list.function import list as list
    from oddslab.commands.new.function import new as new
    from oddslab.commands.night.function import night as night
    from oddslab.commands.party.function import party as party
    from oddslab.commands.play.function import play as play
    from oddslab.commands.report.function import report as report
    from oddslab.commands.rules.function import rules as rules
    from oddslab.commands.run.function import run as run
    from oddslab.commands.sample.function import sample as sample
    from oddslab.commands.serve.function import serve as serve
    from oddslab.commands.shared.answer import Answer as Answer
    from oddslab.commands.shared.result import Disagreement as Disagreement
    from oddslab.commands.shared.result import Interrupted as Interrupted
    from oddslab.commands.shared.result import Result as Result
    from oddslab.commands.solve.function import Solution as Solution
    from oddslab.commands.solve.function import solve as solve
    from oddslab.commands.sweep.function import sweep as sweep
    from oddslab.commands.tournament.function import tournament as tournament
    from oddslab.model.game import Game as Game
    from oddslab.model.metrics import Kind as Kind
    from oddslab.model.metrics import Metric as Metric
    from oddslab.model.settings import Amount as Amount
    from oddslab.model.settings import Choice as Choice
    from oddslab.model.settings import Flag as Flag
    from oddslab.model.settings import Whole as Whole
    from oddslab.rolling.stack import scratch as scratch

_COMMANDS = (
    "list",
    "rules",
    "run",
    "play",
    "report",
    "claims",
    "new",
    "dice",
    "balance",
    "line",
    "night",
    "cheat",
    "drinks",
    "party",
    "solve",
    "tournament",
    "sweep",
    "sample",
    "compare",
    "serve",
)
# Each name is imported on first use, so that `oddslab --help` need not wait for NumPy.
_HOMES = {
    **{name: f"commands.{name}.function" for name in _COMMANDS},
    "Answer": "commands.shared.answer",
    "Result": "commands.shared.result",
    "Solution": "commands.solve.function",
    "InputError": "base.errors",
    "CannotFinish": "base.errors",
    "Interrupted": "commands.shared.result",
    "Disagreement": "commands.shared.result",
    "Game": "model.game",
    "Metric": "model.metrics",
    "Kind": "model.metrics",
    "Whole": "model.settings",
    "Amount": "model.settings",
    "Flag": "model.settings",
    "Choice": "model.settings",
    "scratch": "rolling.stack",
}
__all__ = [*_HOMES, "__version__"]


def __getattr__(name: str) -> _typing.Any:
    from oddslab.base.background import load

    if name not in _HOMES:
        raise AttributeError(f"module 'oddslab' has no attribute {name!r}")
    return getattr(load(f"oddslab.{_HOMES[name]}"), name)


def __dir__() -> tuple[str, ...]:
    return tuple(__all__)
