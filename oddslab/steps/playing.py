"""A game in steps as plain rules, which throw real dice, compiled or in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.jit.wrapped_dice import compiled_as_dice
from oddslab.model.game import Rules, Setup, Sheet, Step
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import MAX_SEATS, Dice
from oddslab.rolling.stack import Ints
from oddslab.steps.choices import Choices, option_in
from oddslab.steps.terms import (
    MAX_SEEN,
    RANDOM,
    StateRow,
    settings_offered,
    settings_table,
    start_of,
)

_IDLE, _USED = -2, -1
"""The last two places of `StepDice.position`: how many steps have begun since the last throw, and
how much of the rest is used."""
_MOST_IDLE = 100_000


class Table(NamedTuple):
    settings: Any
    seats: int
    size: int
    """Of a state."""
    room: Ints
    """The start, and then zeros for a `position`."""
    at_random: Ints
    """By seat."""
    best: Choices
    own: Own | None
    offered: tuple[int, ...]
    """The settings that a strategy may ask for."""


def table_of(setup: Setup, best: Choices) -> Table:
    start, at_random = start_of(setup), np.zeros(MAX_SEATS, np.int64)
    at_random[: len(setup.plans)] = [plan.strategy is RANDOM for plan in setup.plans]
    room = np.array(start + [0] * (len(start) + MAX_SEEN + 2), np.int64).view(StateRow)
    players = at_random, best, own_strategies(setup), settings_offered(setup)
    return Table(settings_table(setup), setup.seats, len(start), room, *players)


@compiled_as_dice
@dataclass(frozen=True)
class StepDice:
    """Dice that remember what this step has seen, and so can ask a seat to `choose`."""

    dice: Dice
    table: Table
    now: Ints
    """The state."""
    position: Ints
    """The state as the step began, and then what it has seen."""

    def roll(self, seat: int, sides: int) -> int:
        return self.thrown(self.dice.roll(seat, sides))

    def pair(self, seat: int, sides: int) -> tuple[int, int]:
        first, second = self.dice.pair(seat, sides)
        return self.thrown(first), self.thrown(second)

    def total(self, seat: int, count: int, sides: int) -> int:
        return self.thrown(self.dice.total(seat, count, sides))

    def throw(self, seat: int, count: int, sides: int) -> int:
        return self.thrown(self.dice.throw(seat, count, sides))

    def pick(self, choices: int) -> int:
        return self.thrown(self.dice.pick(choices))

    def happens(self, chance: float) -> bool:
        return self.thrown(int(self.dice.happens(chance))) == 1

    def say(self, line: str | Callable[..., str], *values: object) -> None:
        self.dice.say(line, *values)

    def choose(self, seat: int, options: int) -> int:
        table, used = self.table, self.position[_USED]
        if not 0 <= seat < table.seats or options < 1:
            raise InputError(
                "dice.choose(seat, options) needs a seat of the game, counted from 0, "
                "and at least 1 option."
            )
        if options == 1:
            return self.seeing(0)
        if table.at_random[seat]:
            return self.pick(options)
        if not plays_own(table.own, seat):
            return self.seeing(option_in(table.best, self.position[:used]))
        facts = (self.now, self.position[table.size : used], seat, options) + table.offered
        answer = ask(table.own, seat, facts)
        if not 0 <= answer < options or answer != int(answer):
            raise InputError(
                "A strategy of your own took an option that is not on offer. "
                "Make it return a whole number from 0 to options - 1."
            )
        return self.seeing(int(answer))

    def begin_step(self) -> None:
        # The dice have a cap of their own, but steps can go round without throwing any.
        self.position[_IDLE] += 1
        if self.position[_IDLE] > _MOST_IDLE:
            raise InputError(
                "A round took 100,000 steps in a row without a throw, so it seems never to end. "
                "Make the step, and any strategy of your own, lead to returning True."
            )
        for place in range(self.table.size):
            self.position[place] = self.now[place]
        self.position[_USED] = self.table.size

    def thrown(self, result: int) -> int:
        self.position[_IDLE] = 0
        return self.seeing(result)

    def seeing(self, result: int) -> int:
        used = self.position[_USED]
        if used < len(self.position) + _IDLE:
            self.position[used], self.position[_USED] = result, used + 1
        return result


def rules_for(step: Step) -> Rules:
    def play_steps(dice: Dice, table: Table, sheet: Sheet) -> None:
        room = table.room.copy()
        state = room[: table.size]
        step_dice = StepDice(dice, table, state, room[table.size :])
        while True:
            step_dice.begin_step()
            if step(step_dice, table.settings, state, sheet):
                return

    return play_steps
