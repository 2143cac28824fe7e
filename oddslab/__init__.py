"""Odds for tavern dice, betting and drinking games. Only what `__all__` lists is public."""

import typing as _typing

from oddslab.version import VERSION as __version__

if _typing.TYPE_CHECKING:
    from oddslab.api.answer import Answer as Answer
    from oddslab.api.auditing import claims as claims
    from oddslab.api.balancing import balance as balance
    from oddslab.api.browsing import list as list
    from oddslab.api.browsing import rules as rules
    from oddslab.api.cheating import cheat as cheat
    from oddslab.api.competing import tournament as tournament
    from oddslab.api.drinking import drinks as drinks
    from oddslab.api.evenings import night as night
    from oddslab.api.playing import play as play
    from oddslab.api.pricing import line as line
    from oddslab.api.publishing import report as report
    from oddslab.api.result import Disagreement as Disagreement
    from oddslab.api.result import Interrupted as Interrupted
    from oddslab.api.result import Result as Result
    from oddslab.api.running import run as run
    from oddslab.api.solving import Solution as Solution
    from oddslab.api.solving import solve as solve
    from oddslab.api.starting import new as new
    from oddslab.api.sweeping import sweep as sweep
    from oddslab.api.throwing import dice as dice
    from oddslab.base.errors import CannotFinish as CannotFinish
    from oddslab.base.errors import InputError as InputError
    from oddslab.engine.game import Game as Game
    from oddslab.engine.metrics import Kind as Kind
    from oddslab.engine.metrics import Metric as Metric
    from oddslab.engine.settings import Amount as Amount
    from oddslab.engine.settings import Choice as Choice
    from oddslab.engine.settings import Flag as Flag
    from oddslab.engine.settings import Whole as Whole
    from oddslab.rolling.stack import scratch as scratch

# Imported on first use, so that `oddslab --help` need not wait for NumPy.
_HOMES = {
    "list": "api.browsing",
    "rules": "api.browsing",
    "run": "api.running",
    "play": "api.playing",
    "report": "api.publishing",
    "claims": "api.auditing",
    "new": "api.starting",
    "dice": "api.throwing",
    "balance": "api.balancing",
    "line": "api.pricing",
    "night": "api.evenings",
    "cheat": "api.cheating",
    "drinks": "api.drinking",
    "solve": "api.solving",
    "tournament": "api.competing",
    "sweep": "api.sweeping",
    "Answer": "api.answer",
    "Result": "api.result",
    "Solution": "api.solving",
    "InputError": "base.errors",
    "CannotFinish": "base.errors",
    "Interrupted": "api.result",
    "Disagreement": "api.result",
    "Game": "engine.game",
    "Metric": "engine.metrics",
    "Kind": "engine.metrics",
    "Whole": "engine.settings",
    "Amount": "engine.settings",
    "Flag": "engine.settings",
    "Choice": "engine.settings",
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
