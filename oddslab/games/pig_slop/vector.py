"""Many games of Pig Slop at once, between players who hold at a fixed score.

All lanes go round the seats together. A die is thrown for every seat in every lap, and is ignored
in the lanes where that player holds or has finished.
"""

import numpy as np

from oddslab.games.pig_slop.rules import OUT, Table
from oddslab.games.shared.showdown import split_pot
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, lane_scratch


def suits(setup: Setup) -> bool:
    return all(plan.name == "hold-at" for plan in setup.plans)


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    scores, finished = lane_scratch(table.players), lane_scratch(table.players)
    throwing: Lanes = table.players
    still_in: Lanes = table.players
    best: Lanes = 0
    while np.any((throwing > 0) & (still_in > 1)):
        for seat in range(table.players):
            score, face = scores[seat], dice.roll(6)
            acts = (finished[seat] == 0) & (still_in > 1)
            holds = acts & (score >= np.maximum(table.hold_at[seat], best))
            throws = acts & ~holds
            out = throws & (face == 1)
            best = np.where(holds, score, best)
            scores[seat] = np.where(out, OUT, np.where(throws, score + face, score))
            finished[seat] += holds | out
            throwing -= holds | out
            still_in -= out
            sheet.throws += throws
    split_pot(sheet.win, scores, table.players)
