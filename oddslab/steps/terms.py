"""What the simulator and the solver both need of a game in steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, cast

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import one_line, quoted
from oddslab.model.game import Game, Setup
from oddslab.model.settings import Amount, Choice, Setting
from oddslab.model.sheet import as_plain, table_for
from oddslab.model.strategies import Decision, Strategy
from oddslab.rolling.stack import PlainRow

MAX_STATE = 100
MAX_SEEN = 64
"""How many results one step may see, if it is to be solved."""

RANDOM = Strategy("random", "Takes each option with the same chance", phrase="choosing at random")

_FACTS = {
    "state": "The state, as it stands at the choice",
    "seen": "What `dice` has returned so far in this step, in order, earlier choices included",
    "seat": "Who chooses, from 0 as in the step",
    "options": "How many options there are",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StepGame(Game):
    written: Game
    """As its author made it."""
    digest: str
    """Changes with the step, or with any helper or constant that it reads."""


def game_of(setup: Setup) -> StepGame:
    return cast(StepGame, setup.game)


class StateRow(PlainRow):
    """A state in plain Python. It refuses a fraction, which NumPy would cut."""

    def __setitem__(self, place: Any, value: Any) -> None:
        if type(value) is not int and np.mod(value, 1).any():
            raise ValueError(f"state holds whole numbers, not {value}. Round it, or scale it up")
        np.ndarray.__setitem__(self, place, value)


def settings_table(setup: Setup) -> Any:
    """The step's second argument."""
    return table_for(replace(setup, game=game_of(setup).written))


def start_of(setup: Setup) -> list[int]:
    game, start = setup.game, cast(Any, setup.game.start)
    if callable(start):
        try:
            start = start(as_plain(settings_table(setup)))
        except Exception as error:
            cause = one_line(error)[:200].rstrip(".") or type(error).__name__
            raise InputError(
                f"In the game {quoted(game.id)}, start(table) fails: {cause}."
            ) from error
    numbers = start.tolist() if isinstance(start, np.ndarray) else start
    if not isinstance(numbers, list | tuple) or not all(
        isinstance(number, Integral) and abs(int(number)) < 2**63 for number in numbers
    ):
        fault = "must be a list of whole numbers, or a function of `table` that returns one"
    elif len(numbers) > MAX_STATE:
        fault = f"has {len(numbers):,} numbers, and the limit is {MAX_STATE}. Pack flags into bits"
    else:
        return [int(number) for number in numbers]
    raise InputError(f"In the game {quoted(game.id)}, start {fault}.")


def decision_for(settings: Sequence[Setting]) -> Decision:
    facts = _FACTS | {setting.name: setting.help for setting in _offered(settings)}
    return Decision("the option to take, from 0 (True is 1)", facts, rows=("state", "seen"))


def settings_offered(setup: Setup) -> tuple[int, ...]:
    """The last of the decision's facts."""
    return tuple(
        s.choices.index(setup[s.name]) if isinstance(s, Choice) else int(setup[s.name] or 0)
        for s in _offered(setup.game.settings)
    )


def _offered(settings: Sequence[Setting]) -> list[Setting]:
    """Those that are one whole number."""
    return [s for s in settings if not (s.per_seat or isinstance(s, Amount) or s.name in _FACTS)]
