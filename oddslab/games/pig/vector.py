"""Many games of Pig at once.

Waiting for the longest turn would waste half the lanes. So each lane keeps its own thrower, with
the other players' scores in a queue, and every step is up to three throws of that thrower's turn.
"""

import numpy as np

from oddslab.games.pig.choices import END_RACE
from oddslab.games.pig.rules import Table
from oddslab.games.shared.vector import of_seat, to_the_left
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Rounds, all_lanes, lane_scratch

PIG = 1000
"""What a 1 adds to a turn's total. That is past any goal, so the turn ends."""
STEPS_A_SPELL = 5


def suits(setup: Setup) -> bool:
    """Within these bounds a game averages under 2,000 turns, and is never near 32,000."""
    levels = [plan.level for plan in setup.plans if plan.name == "hold-at"]
    return all(5 <= level <= 40 for level in levels) and setup["goal"] <= 500


def target_of(table: Table, seat: Lanes, score: Lanes, queue: Lanes, total: Lanes) -> Lanes:
    """The total that the thrower is sure to throw for."""
    if table.all_hold_at:
        return table.all_hold_at
    if table.solved:
        return total + table.gaps[seat, score, queue[0], total]
    rival: Lanes = 0
    for place in range(table.players - 1):
        rival = np.maximum(rival, queue[place])
    racing = np.maximum(score, rival) >= table.goal - END_RACE
    pace = np.where(racing, table.goal, np.maximum(1, 21 + (rival - score + 4 >> 3)))
    hold_at = of_seat(table.hold_at, seat)
    return np.where(hold_at > 0, hold_at, pace)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats, queue = table.players, lane_scratch(table.players)
    seat = score = total = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        seat, score = np.where(fresh, 0, seat), np.where(fresh, 0, score)
        for place in range(seats):
            queue[place] = np.where(fresh, 0, queue[place])
        sheet.turns += fresh
        for _ in range(STEPS_A_SPELL):
            needed, before = table.goal - score, total
            enough = np.minimum(target_of(table, seat, score, queue, total), needed)
            for face in dice.triple(seat, 6):
                total += np.where(total < enough, np.where(face == 1, PIG, face), 0)
            # Best play may throw again on a total past its target, so the next step asks afresh.
            goes_on = (before < enough) & (total < needed) if table.solved else total < enough
            score += np.where(goes_on | (total >= PIG), 0, total)
            total = np.where(goes_on, total, 0)
            passes = ~goes_on & (score < table.goal)
            sheet.turns += passes
            seat = np.where(passes, to_the_left(seat, seats), seat)
            queue[seats - 1], score = score, np.where(passes, queue[0], score)
            for place in range(seats - 1):
                queue[place] = np.where(passes, queue[place + 1], queue[place])
        for anyone in range(seats):
            sheet.win[anyone] = seat == anyone
        rounds.end(score >= table.goal)
