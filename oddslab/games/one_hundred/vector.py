"""Many games of One-Hundred at once.

A whole turn has a target, known before it begins. So each seat in turn throws in every lane until
all have reached their targets, and a lane that is there ignores further throws.
"""

import numpy as np

from oddslab.games.one_hundred.rules import BUST, SIDES, Table
from oddslab.games.one_hundred.whole_turns import AHEAD, ALONE, BEHIND
from oddslab.games.shared.showdown import split_pot
from oddslab.model.game import Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch


def least_to_stand_on(table: Table, seat: int, best: Lanes, rivals: Lanes) -> Lanes:
    least: Lanes = table.stand_on[seat]
    if table.chases[seat]:
        least = np.maximum(least, best)
        least = np.where(rivals == 0, np.minimum(least, best + 1), least)
    return least


def presses_on(table: Table, seat: int, total: Lanes, best: Lanes, leaders: Lanes) -> Mask:
    place = np.where(total < best, BEHIND, AHEAD + np.where(total == best, leaders, 0))
    stands = table.stands[seat, np.where(best == 0, ALONE, place), total]
    return (total <= table.goal) & (stands == 0)


def whole_turns(
    dice: LaneDice, table: Table, seat: int, least: Lanes, best: Lanes, leaders: Lanes
) -> Lanes:
    total: Lanes = 0
    while np.any(total < least):
        for face in dice.pair(seat, SIDES):
            total += np.where(total < least, face, 0)
    while table.solved[seat]:
        again = presses_on(table, seat, total, best, leaders)
        if not np.any(again):
            break
        total += np.where(again, dice.roll(seat, SIDES), 0)
    return total


def play_out(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    totals, finished = lane_scratch(table.players), lane_scratch(table.players)
    best = leaders = all_lanes(0)
    rivals = all_lanes(table.players - 1)
    while np.any(rivals >= 0):
        for seat in range(table.players):
            least, finishes = least_to_stand_on(table, seat, best, rivals), finished[seat] == 0
            if table.alternate:
                throws = finishes & (totals[seat] < least)
                totals[seat] += np.where(throws, dice.roll(seat, SIDES), 0)
                finishes &= ~throws | (totals[seat] > table.goal)
                if not np.any(finishes):
                    continue
            else:
                totals[seat] = whole_turns(dice, table, seat, least, best, leaders)
            sheet.bust[seat] |= totals[seat] > table.goal
            totals[seat] = np.where(totals[seat] > table.goal, BUST, totals[seat])
            standing = np.where(finishes, totals[seat], -1)
            leaders = np.where(standing > best, 1, leaders + (standing == best))
            best = np.maximum(best, standing)
            finished[seat] |= finishes
            rivals -= finishes
    split_pot(sheet.win, totals, table.players)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    while rounds.go_on():
        play_out(dice, table, sheet)
        rounds.end(True)
