"""Many games of Pig at once.

All lanes take the same seat's turn together, and it lasts until every lane has held or thrown a 1.
After each lap of the table, the lanes whose game is over begin another.
"""

import numpy as np

from oddslab.games.pig.choices import END_RACE
from oddslab.games.pig.rules import HOLD_AT, THROW_BY_THROW, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, lane_scratch

PIG = 1000
"""What a 1 adds to a turn's total. That is past any goal, so the turn ends."""


def suits(setup: Setup) -> bool:
    """Within these bounds a game averages under 2,000 turns, and is never near 32,000."""
    levels = [plan.level for plan in setup.plans if plan.name == "hold-at"]
    return all(5 <= level <= 40 for level in levels) and setup["goal"] <= 500


def throw_for(dice: LaneDice, seat: int, enough: Lanes) -> Lanes:
    total: Lanes = 0
    while np.any(total < enough):
        for face in dice.pair(seat, 6):
            total += np.where(total < enough, np.where(face == 1, PIG, face), 0)
    return total


def target_of(table: Table, banked: Lanes, seat: int) -> Lanes:
    """The first total on which the seat would hold."""
    if table.style[seat] == HOLD_AT:
        return table.hold_at[seat]
    if table.style[seat] == THROW_BY_THROW:
        return table.first_hold[seat, banked[seat], banked[1 - seat]]
    rival: Lanes = 0
    for other in range(table.players):
        rival = np.maximum(rival, banked[other] * (other != seat))
    racing = np.maximum(banked[seat], rival) >= table.goal - END_RACE
    return np.where(racing, table.goal, np.maximum(1, 21 + (rival - banked[seat] + 4 >> 3)))


def take_turns(dice: LaneDice, table: Table, banked: Lanes, seat: int, playing: Mask) -> Lanes:
    """Returns what is banked."""
    needed = np.where(playing, table.goal - banked[seat], 0)
    total = throw_for(dice, seat, np.minimum(target_of(table, banked, seat), needed))
    # Best play may throw again on a total past one that it would have held on.
    while table.style[seat] == THROW_BY_THROW:
        wanted = table.throws_again[seat, banked[seat], banked[1 - seat], total]
        again = (total < needed) & (wanted != 0)
        if not np.any(again):
            break
        total += throw_for(dice, seat, again * 1)
    return np.where(total < PIG, total, 0)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    banked = lane_scratch(table.players)
    while rounds.go_on():
        for seat in range(table.players):
            banked[seat] = np.where(rounds.fresh(), 0, banked[seat])
        playing: Mask = True
        for seat in range(table.players):
            sheet.turns += playing
            banked[seat] += take_turns(dice, table, banked, seat, playing)
            sheet.win[seat] = banked[seat] >= table.goal
            playing &= banked[seat] < table.goal
        rounds.end(~playing)
