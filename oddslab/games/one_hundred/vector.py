"""Many games of One-Hundred at once, in whole turns, under `stand-on` and `chase`.

Under these strategies a turn has one target, known before it begins. So each seat in turn throws in
every lane until all have reached their targets, and a lane that is there ignores further throws.
"""

import numpy as np

from oddslab.games.one_hundred.rules import BUST, SIDES, Table
from oddslab.games.shared.showdown import split_pot
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, lane_scratch


def suits(setup: Setup) -> bool:
    return setup["turns"] == "whole" and all(plan.level for plan in setup.plans)


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    totals = lane_scratch(table.players)
    best: Lanes = 0
    for seat in range(table.players):
        least: Lanes = table.stand_on[seat]
        if table.chases[seat]:
            least = np.maximum(least, best)
            if seat == table.players - 1:
                least = np.minimum(least, best + 1)
        total: Lanes = 0
        while np.any(total < least):
            for face in dice.pair(SIDES):
                total += np.where(total < least, face, 0)
        sheet.bust[seat] = total > table.goal
        totals[seat] = np.where(total > table.goal, BUST, total)
        best = np.maximum(best, totals[seat])
    split_pot(sheet.win, totals, table.players)
