"""Strategies that users write as plain functions. Rules reach them through `table.own`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from oddslab.base.background import load
from oddslab.base.errors import InputError
from oddslab.rolling.stack import Ints

if TYPE_CHECKING:
    from oddslab.model.game import Setup


class Own(NamedTuple):
    which: Ints
    """For each seat, its function's number, or -1 for a named strategy."""
    values: Ints
    """The values of every seat's function, as `jit.arguments` lays them out."""
    choose: Callable[[int, tuple[Any, ...], Ints, int], float]


def own_strategies(setup: Setup) -> Own | None:
    """What a game puts in `table.own`. It is None if no seat has a function of its own, and then
    `plays_own` and `ask` compile to nothing."""
    if not setup.has_own_strategy or setup.game.decision is None:
        return None
    seated, decision = [plan.function for plan in setup.plans], setup.game.decision
    facts = {name: ~n if name in decision.rows else n for n, name in enumerate(decision.facts)}
    return Own(*load("oddslab.jit.own_strategies").seat_strategies(seated, facts))


def failed_strategy(error: Exception) -> InputError:
    return InputError(
        f"A strategy of your own failed in play: {error}. Make it give an answer in every position."
    )


def plays_own(own: Own | None, seat: int) -> bool:
    if own is None:
        return False
    return bool(own.which[seat] >= 0)


def ask(own: Own | None, seat: int, facts: tuple[Any, ...]) -> float:
    """The answer of a seat that `plays_own`, True being 1. `facts` are in the order of the
    game's `Decision`."""
    if own is None:
        return 0.0
    return own.choose(own.which[seat], facts, own.values, seat)
