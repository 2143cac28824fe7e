"""Many games of Buck Dice at once.

Turns vary so much in length that waiting for the longest would waste most lanes. So each lane keeps
its own thrower in `seat`, and what that player still needs in `needed`, and every step is one throw
in every lane.
"""

import numpy as np

from oddslab.games.buck.rules import LITTLE_BUCK, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Rounds, all_lanes, lane_scratch

NEED_BITS = 9
FINISHED = LANE_MAX
THROWS_A_SPELL = 12


def suits(setup: Setup) -> bool:
    """What a seat needs must fit in NEED_BITS. A point costs under two throws on average, so with
    5,000 points in all the throws stay far below what a lane can count."""
    return bool(setup["goal"] < 2**NEED_BITS and setup.seats * setup["goal"] <= 5000)


def next_up(needs: Lanes, seats: int, seat: Lanes) -> tuple[Lanes, Lanes]:
    """The next seat that has not finished, and what it needs.

    Lanes cannot index `needs` by their own seat. So each seat's need is packed under its place in
    the order of play, counted on from the thrower, and the minimum gives both. A FINISHED seat's
    sum stops at the largest number, so it is never chosen.
    """
    nearest: Lanes = FINISHED
    for anyone in range(seats):
        place = np.where(seat < anyone, anyone << NEED_BITS, anyone + seats << NEED_BITS)
        nearest = np.minimum(nearest, place + needs[anyone])
    place = nearest >> NEED_BITS
    return place - np.where(place < seats, 0, seats), nearest & (1 << NEED_BITS) - 1


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats = table.players
    needs = lane_scratch(seats)
    point = needed = seat = still_in = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        for anyone in range(seats):
            needs[anyone] = np.where(fresh, table.goal, needs[anyone])
        point = np.where(fresh, dice.roll(seats - 1, 6), point)
        seat, needed = np.where(fresh, 0, seat), np.where(fresh, table.goal, needed)
        still_in = np.where(fresh, seats, still_in)
        for _ in range(THROWS_A_SPELL):
            playing = still_in > 1
            sheet.throws += playing
            a, b, c = dice.triple(seat, 6)
            points, triple = (a == point) + (b == point) + (c == point), (a == b) & (b == c)
            score = np.where(triple, np.where(points == 0, LITTLE_BUCK, needed), points)
            counts, finishes = playing & (score <= needed), playing & (score == needed)
            needed = np.where(finishes, FINISHED, needed - np.where(counts, score, 0))
            passes = finishes | counts & (points == 0) & ~(triple & table.little_buck_continues)
            still_in -= finishes
            for anyone in range(seats):
                needs[anyone] = np.where(seat == anyone, needed, needs[anyone])
            next_seat, their_need = next_up(needs, seats, seat)
            seat, needed = np.where(passes, next_seat, seat), np.where(passes, their_need, needed)
        for anyone in range(seats):
            sheet.lose[anyone] = seat == anyone
        rounds.end(still_in == 1)
