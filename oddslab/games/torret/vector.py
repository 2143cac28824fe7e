"""Many games of Torret at once, without the Inquisition.

All lanes go round the seats together, and a throw does nothing in a lane where that seat has no
Layman. A lane that is down to one Layman waits for the rest, and then all make the last Rolls.
"""

import numpy as np

from oddslab.games.shared.seats import left_of
from oddslab.games.torret.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, lane_scratch


def suits(setup: Setup) -> bool:
    return not setup["inquisition"] and setup["laymen"] <= 100


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    laymen = lane_scratch(table.players)
    for seat in range(table.players):
        laymen[seat] = table.laymen
    # This many Laymen can still go to the pot, since the last one never does.
    spare: Lanes = table.players * table.laymen - 1
    throws: Lanes = 0
    while np.any(spare > 0):
        for seat in range(table.players):
            first, second = dice.pair(6)
            at_stake = np.where(spare > 0, laymen[seat], 0)
            throws += at_stake > 0
            potted = np.minimum((first == 1) + (second == 1), np.minimum(at_stake, spare))
            passed = np.minimum((first == 6) + (second == 6), at_stake - potted)
            spare -= potted
            laymen[seat] -= potted + passed
            laymen[left_of(seat, table.players)] += passed

    holder: Lanes = 0
    for seat in range(table.players):
        holder += laymen[seat] * seat
    safe: Lanes = 0
    unbroken: Mask = True
    while np.any(safe < 3):
        first, second = dice.pair(6)
        rolling = safe < 3
        six = rolling & (np.maximum(first, second) == 6)
        throws += rolling
        safe = np.where(six, 0, safe + rolling)
        holder = np.where(holder + six == table.players, 0, holder + six)
        unbroken &= ~six
    for seat in range(table.players):
        sheet.win[seat] = holder == seat
    sheet.first_rolls, sheet.throws = unbroken, throws
