"""Checks on a game in steps, beyond those on any game."""

from collections.abc import Iterator
from inspect import signature
from types import FunctionType

from oddslab.base.words import listing, quoted
from oddslab.jit.fingerprint import functions_reached
from oddslab.jit.outside import attributes_in, outside_influence
from oddslab.model.game import Game, no_rules


def faults_of(game: Game) -> Iterator[str]:
    """Only the first is read, so each check may rely on those before it."""
    step, aims = game.step, [sign + metric.name for metric in game.metrics for sign in ("", "-")]
    assert isinstance(step, FunctionType)
    if game.rules is not no_rules:
        yield "step stands in place of rules. Give only one of them"
    if game.solve:
        yield "solve is not needed, as a game in steps is solved from its step. Leave it out"
    try:
        signature(step).bind(*range(4))
    except TypeError:
        yield "step must take four arguments: step(dice, table, state, sheet)"
    if game.start is None:
        yield "step needs a start. Give the first state, as in start=[0]"
    if callable(game.start) and not isinstance(game.start, FunctionType):
        yield "start must be a list of whole numbers, or a plain function of `table`"
    for function in (step, game.start):
        if isinstance(function, FunctionType) and (influence := outside_influence(function)):
            yield (
                f"a round depends on more than its state: {influence}. "
                "Take all chance from `dice`, and change nothing but `state` and `sheet`"
            )
    if game.aim not in aims and (game.aim or chooses(step)):
        fault = f"the aim {quoted(game.aim)} is no metric" if game.aim else "choices need an aim"
        yield (
            f"{fault}. Name the metric to make largest, {listing(map(quoted, aims[::2]), 'or')}, "
            "with - in front to make it smallest"
        )


def chooses(function: FunctionType) -> bool:
    """Whether it, or any helper, has a call of `dice.choose`."""
    return any("choose" in attributes_in(f.__code__) for f in functions_reached(function))
