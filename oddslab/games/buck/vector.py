"""Many games of Buck Dice at once.

Turns vary so much in length that waiting for the longest would waste most lanes. So each lane keeps
its own thrower in `seat`, and what that player still needs in `needed`, and every step is one throw
in every lane.
"""

import numpy as np

from oddslab.games.buck.rules import LITTLE_BUCK, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, lane_scratch

NEED_BITS = 9
FINISHED = LANE_MAX


def suits(setup: Setup) -> bool:
    """What a seat needs must fit in NEED_BITS. A point costs under two throws on average, so with
    5,000 points in all the throws stay far below what a lane can count."""
    return bool(setup["goal"] < 2**NEED_BITS and setup.seats * setup["goal"] <= 5000)


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    seats = table.players
    needs = lane_scratch(seats)
    for anyone in range(seats):
        needs[anyone] = table.goal
    point, needed = dice.roll(6), needs[0]
    seat: Lanes = 0
    still_in: Lanes = seats
    while np.any(still_in > 1):
        playing = still_in > 1
        sheet.throws += playing
        (a, b), c = dice.pair(6), dice.roll(6)
        points, triple = (a == point) + (b == point) + (c == point), (a == b) & (b == c)
        score = np.where(triple, np.where(points == 0, LITTLE_BUCK, needed), points)
        counts, finishes = playing & (score <= needed), playing & (score == needed)
        needed = np.where(finishes, FINISHED, needed - np.where(counts, score, 0))
        passes = finishes | counts & (points == 0) & ~(triple & table.little_buck_continues)
        still_in -= finishes

        # Lanes cannot index `needs` by their own seat. So each seat's need is packed under its
        # place in the order of play, counted on from the thrower, and the minimum gives both the
        # next seat and its need. A FINISHED seat's sum stops at the largest number, so it is never
        # chosen.
        nearest: Lanes = FINISHED
        for anyone in range(seats):
            needs[anyone] = np.where(seat == anyone, needed, needs[anyone])
            place = (anyone + (seat >= anyone) * seats) << NEED_BITS
            nearest = np.minimum(nearest, place + needs[anyone])
        place = nearest >> NEED_BITS
        seat = np.where(passes, place - (place >= seats) * seats, seat)
        needed = np.where(passes, nearest & (1 << NEED_BITS) - 1, needed)
    for anyone in range(seats):
        sheet.lose[anyone] = seat == anyone
