"""Odds for tavern dice, betting and drinking games. Only what `__all__` lists is public."""

from importlib import import_module as _import_module
from typing import Any as _Any

from oddslab.version import VERSION as __version__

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
    "drinks": "api.drinking",
    "cheat": "api.cheating",
    "solve": "api.solving",
    "tournament": "api.competing",
    "sweep": "api.sweeping",
    "Answer": "api.answer",
    "Result": "api.result",
    "Solution": "api.solving",
    "InputError": "base.errors",
    "CannotFinish": "base.errors",
    "Interrupted": "api.result",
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


def __getattr__(name: str) -> _Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'oddslab' has no attribute {name!r}")
    return getattr(_import_module(f"oddslab.{_HOMES[name]}"), name)


def __dir__() -> "tuple[str, ...]":
    return tuple(__all__)
