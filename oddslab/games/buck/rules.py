"""One game of Buck Dice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.words import counted
from oddslab.games.shared.seats import left_of, right_of
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.dice import Dice, every_throw, faces_of
from oddslab.rolling.narration import show_faces
from oddslab.rolling.stack import scratch

MAX_GOAL = 1000
LITTLE_BUCK = 5
BIG_BUCK = MAX_GOAL + 1
"""More than anyone can need."""


class Table(NamedTuple):
    players: int
    goal: int
    little_buck_continues: bool
    scores: NDArray[np.int16]
    """By point and throw, as is `passes`."""
    passes: NDArray[np.int16]


def score_of(faces: tuple[int, ...], point: int) -> int:
    if len(set(faces)) == 1:
        return BIG_BUCK if point in faces else LITTLE_BUCK
    return faces.count(point)


def prepare(setup: Setup) -> Table:
    throws = every_throw(3, 6)
    scores = np.array([[score_of(f, point) for f in throws] for point in range(1, 7)], np.int16)
    continues = setup["little_buck_continues"]
    passes = (scores == 0) | (scores == LITTLE_BUCK) & (not continues)
    return Table(setup.seats, setup["goal"], continues, scores, passes.astype(np.int16))


def verdict(table: Table, score: int, needed: int, passes: int) -> str:
    if score == 0:
        return "No point: the dice pass."
    if score == BIG_BUCK:
        return "A big buck! This player is finished."
    what = "A little buck" if score == LITTLE_BUCK else counted(score, "point")
    if score > needed:
        return f"{what} would pass {table.goal}, so the throw is void. Throw again."
    if score == needed:
        return f"{what}, making exactly {table.goal}: a buck! This player is finished."
    then = "The dice pass" if passes else "Throw again"
    return f"{what}, making {table.goal - needed + score}. {then}."


def tell_throw(table: Table, seat: int, throw: int, score: int, needed: int, passes: int) -> str:
    faces = show_faces(faces_of(throw, 3, 6))
    return f"Seat {seat + 1} throws {faces}. {verdict(table, score, needed, passes)}"


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    point = dice.roll(table.players - 1, 6)
    dice.say("{:Seat} throws one die: the point is {}.", table.players - 1, point)
    scores, passes = table.scores[point - 1], table.passes[point - 1]

    # `left` and `right` skip those who have finished.
    needs, left, right = scratch(table.players), scratch(table.players), scratch(table.players)
    for seat in range(table.players):
        needs[seat] = table.goal
        left[seat], right[seat] = left_of(seat, table.players), right_of(seat, table.players)

    still_in = table.players
    seat = throws = 0
    while still_in > 1:
        throw, here = np.uint64(dice.throw(seat, 3, 6)), np.uint64(seat)
        throws += 1
        score, needed = scores[throw], needs[here]
        dice.say(tell_throw, table, seat, throw, score, needed, passes[throw])
        if score < needed:
            needs[here] = needed - score
            seat += (left[here] - seat) & -passes[throw]
        elif score == needed or score == BIG_BUCK:
            still_in -= 1
            seat = left[here]
            left[right[here]], right[seat] = seat, right[here]
    dice.say("{:Seat} is the last one left, and pays the bill.", seat)
    sheet.lose[seat] = 1
    sheet.throws = throws
