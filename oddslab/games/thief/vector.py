"""Many hands of Thief at once.

All lanes take the same seat's turn together, until every one has stood. Both dice are always
thrown, and a held die then replaces the first.
"""

from typing import Any

import numpy as np

from oddslab.exact.rethrows import STAND
from oddslab.games.thief.hands import HOLD
from oddslab.games.thief.rules import SCUMBAG, THIEF, Hand, Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch


def suits(setup: Setup) -> bool:
    """The loser's drinks double with each Thief, so fifteen Thieves would overflow a lane. That
    needs fifteen seats, and with fair dice and no hunters it happens in under 1 hand in 10^12."""
    hunted = setup.loading or any(plan.name != "stand-on" for plan in setup.plans)
    return setup.seats < 15 or not hunted


def take_turns(dice: LaneDice, table: Table, seat: int, hand: Hand) -> tuple[Lanes, Lanes, Lanes]:
    """Returns the scores, the throws used and the Scumbags."""
    allowed, lowest, thieves, tie = hand
    enough = np.minimum(lowest + 1, THIEF) if seat else table.stand_on[0]
    lowest_rank = table.ranks[lowest] if table.solved[seat] else 0
    points: Lanes = 0
    used: Lanes = 0
    scumbags: Lanes = 0
    held: Lanes = 0
    throwing: Mask = True
    while np.any(throwing):
        first, second = dice.pair(seat, 6)
        first = np.where(held > 0, held, first)
        high, low = np.maximum(first, second), np.minimum(first, second)
        shown = np.where(high == low, 100 * high, 10 * high + low)
        points = np.where(throwing, np.where(shown == 21, THIEF, shown), points)
        counts = shown != SCUMBAG
        scumbags += throwing & ~counts
        used += throwing & counts
        again = points < enough
        if table.solved[seat]:
            stage, rank = allowed + used - 3, table.ranks[points]
            move = table.moves[seat, stage, lowest_rank, thieves, tie, rank]
            again, held = move != STAND, np.where(counts & (move == HOLD), low, 0)
        elif table.hunts[seat]:
            held = np.where(counts & (low <= 2), low, 0)
        throwing &= ~counts | (used < allowed) & again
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
            scores[seat] = np.where(scores[seat] == lowest, dice.roll(seat, 6), THIEF)
            least = np.minimum(least, scores[seat])
        lowest = least


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    scores = lane_scratch(table.players)
    while rounds.go_on():
        thieves = tie = all_lanes(0)
        allowed, lowest = all_lanes(3), all_lanes(THIEF)
        penalty: Lanes = 1
        for seat in range(table.players):
            points, used, scumbags = take_turns(
                dice, table, seat, Hand(allowed, lowest, thieves, tie)
            )
            if seat == 0:
                allowed = used
            scores[seat], sheet.drinks[seat] = points, scumbags
            penalty += np.where(points == THIEF, penalty, 0)
            thieves += points == THIEF
            tie = np.where(points < lowest, 0, tie) + np.where(
                points > lowest, 0, table.tie_steps[seat]
            )
            lowest = np.minimum(lowest, points)
        lowest = roll_off(dice, scores, lowest, table.players)
        for seat in range(table.players):
            sheet.lose[seat] = scores[seat] == lowest
            sheet.drinks[seat] += np.where(scores[seat] == lowest, penalty, 0)
        rounds.end(True)
