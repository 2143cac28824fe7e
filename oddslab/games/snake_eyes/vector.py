"""Many games of Snake Eyes at once.

In each step, a lane holds a lap, a roll-off or a tiebreak. All three come to the same thing: some
players throw, and those on one total are marked. That is the lowest total, or Midnight if a lap has
one. If several are marked, they alone throw in the next step. If one is, that player is out, or
wins in the case of a Midnight.
"""

import numpy as np

from oddslab.games.snake_eyes.rules import MIDNIGHT, SNAKE_EYES, Table
from oddslab.model.game import Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch

NO_THROW = MIDNIGHT + 2


def play_out(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    # The last one in is the winner, so the sheet itself can keep track of who is in.
    still_in = sheet.win
    throwing, totals = lane_scratch(table.players), lane_scratch(table.players)
    for seat in range(table.players):
        still_in[seat] = throwing[seat] = 1
    left: Lanes = table.players
    lap: Mask = True
    tiebreak: Mask = all_lanes(0) > 0
    while np.any(left > 1):
        sheet.laps += lap
        special = lap | ~tiebreak & table.deadly
        snakes: Lanes = 0
        midnights: Lanes = 0
        tied: Lanes = 0
        lowest: Lanes = MIDNIGHT + 1
        for seat in range(table.players):
            first, second = dice.pair(seat, 6)
            # A tiebreak wants the highest total, so there the totals are turned upside down.
            total = np.where(tiebreak, 14 - first - second, first + second)
            total = totals[seat] = np.where(throwing[seat] == 1, total, NO_THROW)
            sheet.throws += throwing[seat]
            snake = lap & (total == SNAKE_EYES)
            snakes += snake
            midnights += special & (total == MIDNIGHT)
            total = np.where(snake, NO_THROW, total)
            tied = np.where(total < lowest, 1, tied + (total == lowest))
            lowest = np.minimum(lowest, total)

        midnight = midnights > 0
        tiebreak |= midnight
        marked, tied = np.where(midnight, MIDNIGHT, lowest), np.where(midnight, midnights, tied)
        # Snake Eyes put players out only in a lap with no Midnight, and only if someone is left.
        bitten = lap & ~midnight & (snakes < left)
        left -= np.where(bitten, snakes, 0)
        deadly = special & ~midnight & (lowest == SNAKE_EYES) & (tied < left)
        lowest_is_out = ((tied == 1) | deadly) & (left > 1)
        left = np.where(tiebreak, tied, left - np.where(lowest_is_out, tied, 0))
        sheet.midnight |= midnight
        sheet.rout |= bitten & (snakes > 1)

        playing = left > 1
        lap = playing & ~tiebreak & ((tied <= 1) | deadly)
        for seat in range(table.players):
            is_marked = totals[seat] == marked
            out = bitten & (totals[seat] == SNAKE_EYES) | lowest_is_out & is_marked
            stays = np.where(tiebreak, is_marked, (still_in[seat] == 1) & ~out)
            still_in[seat] = stays
            throwing[seat] = np.where(lap, stays, playing & is_marked)
        tiebreak &= playing


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    while rounds.go_on():
        play_out(dice, table, sheet)
        rounds.end(True)
