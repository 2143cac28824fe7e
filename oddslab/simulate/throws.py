"""A job that counts the throws in each round of any plain rules."""

from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

from oddslab.jit.fingerprint import identity_of
from oddslab.jit.wrapped_dice import compiled_as_dice
from oddslab.model.game import Rules, Setup, Sheet
from oddslab.model.job import Job
from oddslab.model.metrics import THROWS_COUNTED
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch
from oddslab.simulate.scalar import scalar_job


@compiled_as_dice
@dataclass(frozen=True)
class CountingDice:
    """A random choice is no throw, so it is not counted."""

    dice: Dice
    throws: Ints

    def roll(self, seat: int, sides: int) -> int:
        self.throws[0] += 1
        return self.dice.roll(seat, sides)

    def pair(self, seat: int, sides: int) -> tuple[int, int]:
        self.throws[0] += 1
        return self.dice.pair(seat, sides)

    def total(self, seat: int, count: int, sides: int) -> int:
        self.throws[0] += 1
        return self.dice.total(seat, count, sides)

    def throw(self, seat: int, count: int, sides: int) -> int:
        self.throws[0] += 1
        return self.dice.throw(seat, count, sides)

    def pick(self, choices: int) -> int:
        return self.dice.pick(choices)

    def happens(self, chance: float) -> bool:
        return self.dice.happens(chance)


def _counting(rules: Rules) -> Rules:
    def count_throws(dice: Dice, table: Any, sheet: Sheet) -> None:
        throws = scratch(1)
        rules(CountingDice(dice, throws), table, sheet)
        sheet.throws_counted = throws[0]

    # The cache keeps a few kernels under each name, so each game needs its own. It cannot see
    # into a class, so the name also changes with the code of the dice.
    methods = (part for part in vars(CountingDice).values() if isinstance(part, FunctionType))
    code = identity_of([method for method in methods if not method.__name__.startswith("_")])
    count_throws.__name__ += f".{rules.__module__}.{code[:8]}"
    return count_throws


def counting_job(setup: Setup) -> Job:
    """Its tally has the cell THROWS_COUNTED besides the game's own."""
    job = scalar_job(setup)
    return replace(job, rules=_counting(job.rules), cells=(*job.cells, THROWS_COUNTED))
