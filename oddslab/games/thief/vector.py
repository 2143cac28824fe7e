"""Many hands of Thief at once, under `stand-on` and `hunt`.

All lanes take the same seat's turn together, until every one has stood. Both dice are always
thrown, and a held die then replaces the first.
"""

from typing import Any

import numpy as np

from oddslab.games.thief.rules import SCUMBAG, THIEF, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, lane_scratch


def suits(setup: Setup) -> bool:
    """The loser's drinks double with each Thief, so fifteen Thieves would overflow a lane. That
    needs fifteen seats, and without hunters it happens in under 1 hand in 10^12."""
    names = {plan.name for plan in setup.plans}
    return names <= ({"stand-on", "hunt"} if setup.seats < 15 else {"stand-on"})


def take_turns(
    dice: LaneDice, hunts: int, allowed: Lanes, enough: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """Returns the scores, the throws used and the Scumbags."""
    points: Lanes = 0
    used: Lanes = 0
    scumbags: Lanes = 0
    held: Lanes = 0
    throwing: Mask = True
    while np.any(throwing):
        first, second = dice.pair(6)
        first = np.where(held > 0, held, first)
        high, low = np.maximum(first, second), np.minimum(first, second)
        shown = np.where(high == low, 100 * high, 10 * high + low)
        points = np.where(throwing, np.where(shown == 21, THIEF, shown), points)
        counts = shown != SCUMBAG
        scumbags += throwing & ~counts
        used += throwing & counts
        throwing &= ~counts | (used < allowed) & (points < enough)
        if hunts:
            held = np.where(counts & (low <= 2), low, 0)
    return points, used, scumbags


def roll_off(dice: LaneDice, scores: Any, lowest: Lanes, seats: int) -> Lanes:
    """Replaces the tied scores by dice until one seat alone is lowest in every lane, and returns
    that lowest number."""
    while True:
        tied: Lanes = 0
        for seat in range(seats):
            tied += scores[seat] == lowest
        if np.all(tied == 1):
            return lowest
        least: Lanes = THIEF
        for seat in range(seats):
            scores[seat] = np.where(scores[seat] == lowest, dice.roll(6), THIEF)
            least = np.minimum(least, scores[seat])
        lowest = least


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    scores = lane_scratch(table.players)
    allowed: Lanes = 3
    enough: Lanes = table.stand_on[0]
    lowest: Lanes = THIEF
    penalty: Lanes = 1
    for seat in range(table.players):
        points, used, scumbags = take_turns(dice, table.hunts[seat], allowed, enough)
        if seat == 0:
            allowed = used
        scores[seat], sheet.drinks[seat] = points, scumbags
        penalty += np.where(points == THIEF, penalty, 0)
        lowest = np.minimum(lowest, points)
        enough = np.minimum(lowest + 1, THIEF)
    lowest = roll_off(dice, scores, lowest, table.players)
    for seat in range(table.players):
        sheet.lose[seat] = scores[seat] == lowest
        sheet.drinks[seat] += np.where(scores[seat] == lowest, penalty, 0)
