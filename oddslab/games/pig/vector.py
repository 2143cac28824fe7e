"""Many games of Pig at once, between players who hold at a fixed total.

All lanes take the same seat's turn together, and it lasts until every lane has held or thrown a 1.
A lane whose game is over throws no more, and waits for the rest.
"""

import numpy as np

from oddslab.games.pig.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, lane_scratch


def suits(setup: Setup) -> bool:
    """Within these bounds a game averages under 2,000 turns, and is never near 32,000."""
    holders = all(plan.name == "hold-at" and 5 <= plan.level <= 40 for plan in setup.plans)
    return holders and setup["goal"] <= 500


def take_turns(dice: LaneDice, throwing: Mask, enough: Lanes) -> Lanes:
    total: Lanes = 0
    while np.any(throwing):
        for face in dice.pair(6):
            total = np.where(throwing, np.where(face == 1, 0, total + face), total)
            throwing &= (face != 1) & (total < enough)
    return total


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    banked = lane_scratch(table.players)
    playing: Mask = True
    while np.any(playing):
        for seat in range(table.players):
            enough = np.minimum(table.hold_at[seat], table.goal - banked[seat])
            banked[seat] += take_turns(dice, playing, enough)
            sheet.turns += playing
            sheet.win[seat] = banked[seat] >= table.goal
            playing &= banked[seat] < table.goal
