"""Many games of Pig Slop at once.

All lanes go round the seats together. A die is thrown for every seat in every lap, and is ignored
in the lanes where that player holds or has finished.
"""

import numpy as np

from oddslab.games.pig_slop.best_play import HELD, REACH
from oddslab.games.pig_slop.rules import OUT, Table
from oddslab.games.shared.showdown import split_pot
from oddslab.model.game import Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, lane_scratch


def would_hold(table: Table, seat: int, scores: Lanes, best: Lanes) -> Mask:
    score = scores[seat]
    if not table.solved[seat]:
        return score >= np.maximum(table.hold_at[seat], best)
    theirs = scores[1 - seat]
    row = np.where(best > 0, HELD, np.minimum(theirs, table.holds.shape[1] - 1))
    lead = np.minimum(np.maximum(score - theirs, -REACH), REACH)
    return (score > 0) & (table.holds[seat, row, REACH + lead] != 0)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    while rounds.go_on():
        scores, finished = lane_scratch(table.players), lane_scratch(table.players)
        throwing: Lanes = table.players
        still_in: Lanes = table.players
        best: Lanes = 0
        while np.any((throwing > 0) & (still_in > 1)):
            for seat in range(table.players):
                score, face = scores[seat], dice.roll(seat, 6)
                acts = (finished[seat] == 0) & (still_in > 1)
                holds = acts & would_hold(table, seat, scores, best)
                throws = acts & ~holds
                out = throws & (face == 1)
                best = np.where(holds, score, best)
                scores[seat] = np.where(out, OUT, np.where(throws, score + face, score))
                finished[seat] += holds | out
                throwing -= holds | out
                still_in -= out
                sheet.throws += throws
        split_pot(sheet.win, scores, table.players)
        rounds.end(True)
