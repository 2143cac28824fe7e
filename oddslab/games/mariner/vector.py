"""Many games of Mariner at once, under `stand-on` and with the crew thrown together.

Every turn throws all five dice three times, in every lane. Dice that were set aside are overwritten
with their 6, 5 or 4, and a lane whose player has stood ignores the later throws. Deals go on until
every lane has a winner.
"""

import numpy as np

from oddslab.games.mariner.rules import FULL_CREW, MANNED, NOBODY, Table
from oddslab.games.shared.seats import left_of
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask


def suits(setup: Setup) -> bool:
    return not setup["split_crew"] and all(plan.level for plan in setup.plans)


def take_turns(dice: LaneDice, enough: Lanes) -> Lanes:
    """Returns each lane's crew, or 0. A player stands on a crew of `enough` or more."""
    aside: Lanes = 0
    crew: Lanes = 0
    for _ in range(3):
        a, b = dice.pair(6)
        c, d = dice.pair(6)
        e = dice.roll(6)
        a, b, c = np.where(aside > 0, 6, a), np.where(aside > 1, 5, b), np.where(aside > 2, 4, c)
        found: Mask = True
        aside = 0
        for face in (6, 5, 4):
            found &= (a == face) | (b == face) | (c == face) | (d == face) | (e == face)
            aside += found
        # The ship, captain and mate make 15, so the rest of the total is the crew.
        crew = np.where((aside == MANNED) & (crew < enough), a + b + c + d + e - 15, crew)
    return crew


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    winner: Lanes = NOBODY
    deals: Lanes = 0
    first, opening = 0, True
    while np.any(winner == NOBODY):
        leader: Lanes = NOBODY
        best: Lanes = 0
        seat = first
        for place in range(table.players):
            least = table.stand_on[seat] if place < table.players - 1 else 0
            crew = take_turns(dice, np.minimum(FULL_CREW, np.maximum(best + 1, least)))
            if opening:
                sheet.qualify[seat] = crew > 0
            leader = np.where(crew > best, seat, np.where(crew == best, NOBODY, leader))
            best = np.maximum(best, crew)
            seat = left_of(seat, table.players)
        deals += winner == NOBODY
        winner = np.where(winner == NOBODY, leader, winner)
        first, opening = left_of(first, table.players), False
    antes: Lanes = deals if table.reante else 1
    for seat in range(table.players):
        sheet.antes[seat] = np.where(winner == seat, antes * (table.players - 1), 0 - antes)
    sheet.deals = deals
