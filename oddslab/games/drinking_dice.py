"""Dice, the drinking game."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from oddslab.base.words import counted
from oddslab.exact.budget import Budget, NeverEnds
from oddslab.exact.distribution import Number
from oddslab.games.shared.credits import REID
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import DRINKING, Game, Ruling, Setup, Sheet
from oddslab.model.metrics import TABLE, Key, Metric
from oddslab.model.settings import Amount, Choice, Flag
from oddslab.rolling.dice import Dice, every_throw
from oddslab.rolling.stack import Ints
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes

PLAYER = 0


class Table(NamedTuple):
    spill: float
    gulps: Ints
    """The gulps that each throw calls for. `shots` is laid out in the same way."""
    shots: Ints


DOUBLE_THREE, ONE_FIVE = (list(every_throw(2, 6)).index(faces) for faces in ((3, 3), (1, 5)))


def drinks_for(low: int, high: int, setup: Setup) -> tuple[int, int]:
    """The gulps and the shots that a throw calls for."""
    if low == high:
        if low in (1, 6):
            return 0, 1
        if low == 3:
            return (2 if setup["modified"] else 4), 0
        return low, 0
    if (low, high) == (1, 5) and setup["one_five"] == "stop":
        return 0, 0
    if low + high == 6 or high == 6:
        return 1, 0
    return 0, 0


def prepare(setup: Setup) -> Table:
    drinks = [drinks_for(min(faces), max(faces), setup) for faces in every_throw(2, 6)]
    gulps, shots = np.array(drinks, np.int64).T.copy()
    return Table(float(setup["spill"]), gulps, shots)


def order(gulps: int, shots: int) -> str:
    if shots:
        return "That is a shot. Throw again."
    return f"Drink {counted(gulps, 'gulp')} and throw again." if gulps else "Dry: the turn is over."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    gulps = shots = throws = 0
    while True:
        throws += 1
        if table.spill > 0 and dice.happens(table.spill):
            dice.say("The dice leave the table. Drink 1 gulp and throw again.")
            gulps += 1
            continue
        throw = dice.throw(PLAYER, 2, 6)
        dice.say("The dice show {:2d6}.", throw)
        dice.say(order, table.gulps[throw], table.shots[throw])
        if table.gulps[throw] == 0 and table.shots[throw] == 0:
            break
        gulps += table.gulps[throw]
        shots += table.shots[throw]
    sheet.gulps, sheet.shots, sheet.throws = gulps, shots, throws


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    """Many turns at once. It works the drinks out from the faces, since a look-up is slow in
    lanes."""
    for_double_three = all_lanes(table.gulps[DOUBLE_THREE])
    lowest_in_a_six = all_lanes(1 if table.gulps[ONE_FIVE] else 2)
    while rounds.go_on():
        gulps: Lanes = 0
        shots: Lanes = 0
        throws: Lanes = 0
        throwing: Mask = True
        while np.any(throwing):
            first, second = dice.pair(PLAYER, 6)
            low, high = np.minimum(first, second), np.maximum(first, second)
            throws += throwing
            shot, double = (high == 1) | (low == 6), low == high
            is_six = (low + high == 6) & (low >= lowest_in_a_six)
            throwing &= double | is_six | (high == 6)
            for_double = np.where(low == 3, for_double_three, low)
            gulps += np.where(throwing & ~shot, np.where(double, for_double, 1), 0)
            shots += throwing & shot
        sheet.gulps, sheet.shots, sheet.throws = gulps, shots, throws
        rounds.end(True)


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """Every throw ends the turn with the same chance p, so a turn has 1/p throws on average. By
    Wald's identity, the mean drinks of a turn are those of one throw times that."""
    throw = setup.die(PLAYER, 6).repeated(2).map(lambda faces: f"{min(faces)}-{max(faces)}")
    gulps = dict.fromkeys(("2-4", "1-6", "2-6", "3-6", "4-6", "5-6"), 1)
    gulps |= {"2-2": 2, "3-3": 2 if setup["modified"] else 4, "4-4": 4, "5-5": 5}
    if setup["one_five"] == "drink":
        gulps["1-5"] = 1
    shots = ("1-1", "6-6")
    lands: Fraction = 1 - setup["spill"]
    ends = lands * throw.chance(lambda shown: shown not in gulps and shown not in shots)
    if not ends:
        raise NeverEnds("with these dice a turn never ends")
    return {
        ("gulps", TABLE): (1 - lands + lands * throw.mean(lambda s: gulps.get(s, 0))) / ends,
        ("shots", TABLE): lands * throw.chance(lambda shown: shown in shots) / ends,
        ("throws", TABLE): 1 / ends,
    }


def how_to_play(setup: Setup) -> list[str]:
    six = "totals 6 or shows a 6"
    if setup["one_five"] == "stop":
        six = "shows a 6, or is 2-4,"
    return [
        "On your turn, throw two six-sided dice until a throw calls for no drink. Then pass them "
        "to the left.",
        "Double 1 or double 6 costs a shot. Double 2, 4 or 5 costs that many gulps of beer, and "
        f"double 3 costs {'two' if setup['modified'] else 'four'}. Any other throw that {six} "
        "costs one gulp.",
        "A throw that leaves the table costs one gulp, whatever it shows, and you throw again.",
    ]


GAME = Game(
    id="drinking-dice",
    name="Drinking Dice",
    aliases=("dice",),
    family=DRINKING,
    summary="Keep throwing two dice, and drinking, until a throw comes up dry.",
    how_to_play=how_to_play,
    round_is="one player's turn",
    credit=f"From {REID}, where it is a human game called simply Dice.",
    rulings=(
        Ruling(
            "Reid lists 1-5 both among the drinks and among the throws that end a turn. "
            "Here it is a drink.",
            ("one_five=stop",),
        ),
        Ruling("A throw that leaves the table has no other effect, and the player throws again."),
    ),
    settings=(
        Flag("modified", False, "Double 3 costs two gulps in place of four"),
        Amount("spill", 0, "The chance that a throw leaves the table", 0, 0.999),
        Choice("one_five", "drink", "What 1-5 does", ("drink", "stop")),
    ),
    metrics=(
        Metric("gulps", "Gulps of beer in the turn", drink="gulp"),
        Metric("shots", "Shots in the turn", drink="shot"),
        Metric("throws", "Throws in the turn"),
    ),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, lambda setup: not setup["spill"]),
    solve=solve,
    solves_loaded=True,
)
