"""Dice notation as a setting, and as the rules throw it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.model.settings import Setting
from oddslab.rolling.dice import Dice
from oddslab.rolling.notation import read_roll, write_roll
from oddslab.rolling.rolls import Pool, Roll, faces_of, terms_of
from oddslab.rolling.stack import Ints, scratch

MAX_ROLL_DICE = 20
MAX_ROLL_SIDES = 100

COUNT, SIDES, KEPT, BEST, SIGN = range(5)
FACE, REROLLED, EXPLODES = range(3)


class Term(NamedTuple):
    sign: int
    thrown: int
    sides: int
    pool: Pool


@dataclass(frozen=True)
class Handful:
    """A roll that is pools of dice and a bonus, so that a critical hit can throw the dice twice."""

    roll: Roll
    terms: tuple[Term, ...]
    bonus: int

    def __str__(self) -> str:
        return write_roll(self.roll)


def _handful(roll: Roll) -> Handful:
    terms, bonus = [], 0
    for sign, part in terms_of(roll):
        if isinstance(part, int):
            bonus += sign * part
        elif (
            isinstance(part, Pool)
            and isinstance(part.count, int)
            and not (part.start or part.rerolls_always or part.successes)
            and part.least is None
        ):
            terms.append(Term(sign, part.count, len(faces_of(part)), part))
        else:
            raise InputError(
                f"A bout cannot throw {quoted(write_roll(part))}. Add and subtract numbers and "
                "dice, which may keep some, reroll once or explode, as in 2d6ro1+3."
            )
    return Handful(roll, tuple(terms), bonus)


@dataclass(frozen=True)
class Notation(Setting):
    """Dice, as in 1d3+2."""

    def read_one(self, given: object) -> Handful:
        try:
            roll = _handful(read_roll(given))
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        too_many = sum(term.thrown for term in roll.terms) > MAX_ROLL_DICE
        if too_many or any(term.sides > MAX_ROLL_SIDES for term in roll.terms):
            raise InputError(
                f"{self.name} can have up to {MAX_ROLL_DICE} dice of up to {MAX_ROLL_SIDES} sides, "
                f"not {quoted(given)}."
            )
        return roll

    def write_one(self, value: Handful) -> str:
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


def cup_for(roll: Handful) -> Cup:
    pools = np.zeros((len(roll.terms), 5), np.int64)
    sides = np.zeros((len(roll.terms), MAX_ROLL_SIDES, 3), np.int64)
    for place, (sign, thrown, size, pool) in enumerate(roll.terms):
        pools[place] = thrown, size, len(pool.places(thrown)), -1 if pool.lowest_first else 1, sign
        top = max(faces_of(pool)) if pool.explodes else None
        sides[place, :size] = [(f, pool.rerolls(f), f == top) for f in faces_of(pool)]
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
