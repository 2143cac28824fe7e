"""Dice notation as a setting, and as the rules throw it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.model.settings import Setting
from oddslab.rolling.dice import Dice
from oddslab.rolling.notation import Roll, read_roll
from oddslab.rolling.stack import Ints, scratch

MAX_ROLL_DICE = 20
MAX_ROLL_SIDES = 100

COUNT, SIDES, KEPT, BEST, SIGN = range(5)
FACE, REROLLED, EXPLODES = range(3)


@dataclass(frozen=True)
class Notation(Setting):
    """Dice, as in 1d3+2."""

    def read_one(self, given: object) -> Roll:
        try:
            roll = read_roll(given)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        too_many = sum(pool.count for pool in roll.pools) > MAX_ROLL_DICE
        if too_many or any(pool.sides > MAX_ROLL_SIDES for pool in roll.pools):
            raise InputError(
                f"{self.name} can have up to {MAX_ROLL_DICE} dice of up to {MAX_ROLL_SIDES} sides, "
                f"not {quoted(given)}."
            )
        return roll

    def write_one(self, value: Roll) -> str:
        return "1" * str(value).startswith("d") + str(value)

    @property
    def allowed(self) -> str:
        return "dice notation"


class Cup(NamedTuple):
    """A roll, in numbers that compiled rules can read."""

    bonus: int
    pools: Ints
    """For each pool: COUNT, SIDES, KEPT, BEST (1 if high dice are kept, or else -1) and SIGN."""
    sides: Ints
    """For each side of each pool's die: its FACE, and whether it is REROLLED or EXPLODES."""


def cup_for(roll: Roll) -> Cup:
    pools = np.zeros((len(roll.pools), 5), np.int64)
    sides = np.zeros((len(roll.pools), MAX_ROLL_SIDES, 3), np.int64)
    for place, pool in enumerate(roll.pools):
        pools[place] = pool.count, pool.sides, pool.kept, -1 if pool.keeps_lowest else 1, pool.sign
        top = max(pool.faces) if pool.explodes else None
        sides[place, : pool.sides] = [(f, f in pool.rerolled, f == top) for f in pool.faces]
    return Cup(roll.bonus, pools, sides)


def one_die(dice: Dice, seat: int, cup: Cup, pool: int) -> int:
    """One die of a pool, with its reroll and its explosions."""
    total, throwing = 0, True
    while throwing:
        side = dice.roll(seat, cup.pools[pool, SIDES]) - 1
        if cup.sides[pool, side, REROLLED]:
            side = dice.roll(seat, cup.pools[pool, SIDES]) - 1
        total += cup.sides[pool, side, FACE]
        throwing = cup.sides[pool, side, EXPLODES] == 1
    return total


def pips(dice: Dice, seat: int, cup: Cup) -> int:
    """What the dice come to, without the bonus."""
    total = 0
    ranked = scratch(MAX_ROLL_DICE)
    for pool in range(len(cup.pools)):
        best = cup.pools[pool, BEST]
        for thrown in range(cup.pools[pool, COUNT]):
            die, place = one_die(dice, seat, cup, pool), thrown
            # Insert the die in order, best first, so that the kept dice are at the front.
            while place and best * ranked[place - 1] < best * die:
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = die
        for place in range(cup.pools[pool, KEPT]):
            total += cup.pools[pool, SIGN] * ranked[place]
    return total
