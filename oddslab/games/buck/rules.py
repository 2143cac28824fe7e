"""One game of Buck Dice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.words import counted
from oddslab.games.shared.seats import next_in
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.dice import Dice, every_throw, faces_of
from oddslab.rolling.narration import show_faces
from oddslab.rolling.stack import scratch

MAX_GOAL = 1000
LITTLE_BUCK = 5
BIG_BUCK = MAX_GOAL + 1
"""The score that stands for a big buck. It is above any goal, so no other throw has it."""


class Table(NamedTuple):
    players: int
    goal: int
    little_buck_continues: bool
    scores: NDArray[np.int16]
    """What each throw scores: `scores[point - 1, throw]`."""


def score_of(faces: tuple[int, ...], point: int) -> int:
    if len(set(faces)) == 1:
        return BIG_BUCK if point in faces else LITTLE_BUCK
    return faces.count(point)


def prepare(setup: Setup) -> Table:
    throws = every_throw(3, 6)
    scores = np.array([[score_of(f, point) for f in throws] for point in range(1, 7)], np.int16)
    return Table(setup.seats, setup["goal"], setup["little_buck_continues"], scores)


def passes_the_dice(table: Table, score: int) -> bool:
    return score == 0 or (score == LITTLE_BUCK and not table.little_buck_continues)


def verdict(table: Table, score: int, needed: int) -> str:
    if score == 0:
        return "No point: the dice pass."
    if score == BIG_BUCK:
        return "A big buck! This player is finished."
    what = "A little buck" if score == LITTLE_BUCK else counted(score, "point")
    if score > needed:
        return f"{what} would pass {table.goal}, so the throw is void. Throw again."
    if score == needed:
        return f"{what}, making exactly {table.goal}: a buck! This player is finished."
    then = "The dice pass" if passes_the_dice(table, score) else "Throw again"
    return f"{what}, making {table.goal - needed + score}. {then}."


def tell_throw(table: Table, seat: int, throw: int, score: int, needed: int) -> str:
    faces = show_faces(faces_of(throw, 3, 6))
    return f"Seat {seat + 1} throws {faces}. {verdict(table, score, needed)}"


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    point = dice.roll(table.players - 1, 6)
    dice.say("{:Seat} throws one die: the point is {}.", table.players - 1, point)
    needs = scratch(table.players)
    for seat in range(table.players):
        needs[seat] = table.goal

    still_in = table.players
    seat = throws = 0
    while still_in > 1:
        throw = dice.throw(seat, 3, 6)
        throws += 1
        score = table.scores[point - 1, throw]
        dice.say(tell_throw, table, seat, throw, score, needs[seat])
        if score == BIG_BUCK or score == needs[seat]:
            needs[seat] = 0
            still_in -= 1
            seat = next_in(seat, needs)
        elif score < needs[seat]:
            needs[seat] -= score
            if passes_the_dice(table, score):
                seat = next_in(seat, needs)
        # Any other throw would pass the goal. It is void, and the same player throws again.
    dice.say("{:Seat} is the last one left, and pays the bill.", seat)
    sheet.lose[seat] = 1
    sheet.throws = throws
