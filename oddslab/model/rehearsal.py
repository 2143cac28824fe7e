"""A few rounds in plain Python, for a game that is not `trusted`.

They name a slip before any time is spent on compiling, such as a misspelt counter. Each round is
played twice on the same dice, to show that the rules have no other source of chance.
"""

from collections.abc import Iterator
from types import FunctionType
from typing import Any, cast

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import one_line
from oddslab.jit.outside import outside_influence
from oddslab.model.game import Setup
from oddslab.model.sheet import PlainRules, numbers_on
from oddslab.rolling.dice import MAX_WAYS, EndlessRound
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream

_ROUNDS, _THROWS = 100, 5000
_MOST_IN_A_THROW = 31


class _WatchedDice(NarratingDice):
    """Refuses the throws that compiled dice would get wrong in silence."""

    def __init__(self, setup: Setup, generator: np.random.SFC64) -> None:
        super().__init__(generator, generator, setup.loading)
        self._setup = setup

    def throw(self, seat: int, count: int, sides: int) -> int:
        if count > _MOST_IN_A_THROW or int(sides) ** int(count) > MAX_WAYS:
            self._refuse(f"ask dice.throw for {count}d{sides}, which is too many. Use dice.roll")
        return super().throw(seat, count, sides)

    def pick(self, choices: int) -> int:
        if not 1 <= choices <= MAX_WAYS:
            self._refuse(f"pick among {choices}. Give from 1 to {MAX_WAYS:,} choices")
        return super().pick(choices)

    def choose(self, *_: object) -> None:
        self._refuse("use dice.choose, which needs a game in steps. Give it start, step and aim")

    def _land(self, seat: int, count: int, sides: int) -> list[int]:
        if not 0 <= seat < self._setup.seats:
            self._refuse(
                f"throw for seat {seat}, but the last is {self._setup.seats - 1}. Count seats "
                "from 0, and give the game `seats` or the setting `players`"
            )
        if not 1 <= sides <= MAX_WAYS:
            self._refuse(f"throw a die of {sides} sides. Give it from 1 to {MAX_WAYS:,}")
        return super()._land(seat, count, sides)

    def _refuse(self, slip: str) -> None:
        raise InputError(f"The rules of {self._setup.game.id} {slip}.")


def rehearse(setup: Setup) -> None:
    """Raises InputError for the first slip that it meets."""
    slip = f"The rules of {setup.game.id} could not be repeated from a seed"
    fix = "Take all chance from `dice`, and change nothing but `sheet`"
    if influence := outside_influence(cast(FunctionType, setup.game.rules)):
        raise InputError(f"{slip}: {influence}. {fix}.")
    rules = PlainRules(setup)
    twice = zip(rehearsal_rounds(setup, rules), rehearsal_rounds(setup, rules), strict=False)
    for sheet, again in twice:
        if numbers_on(sheet, setup.cells) != numbers_on(again, setup.cells):
            raise InputError(f"{slip}: they give two results on the same dice. {fix}.")


def rehearsal_rounds(setup: Setup, rules: PlainRules) -> Iterator[dict[str, Any]]:
    """Each round's sheet. The dice are those that a compiled job throws from `stream(0)`."""
    dice = _WatchedDice(setup, np.random.SFC64(stream(0)))
    for _ in range(_ROUNDS):
        try:
            yield rules.written(dice)
        except EndlessRound:
            return
        except InputError:
            raise
        except Exception as error:
            cause = one_line(error)[:200].rstrip(".") or type(error).__name__
            raise InputError(f"The rules of {setup.game.id} fail in play: {cause}.") from error
        if dice.throws + dice.picks > _THROWS:
            return
