"""Many games of Torret at once.

All lanes go round the seats together, and a throw does nothing in a lane where that seat has no
Layman. The last Rolls need no loop of their own: the last Layman never goes to the pot, and a six
passes him on as it does any other.
"""

import numpy as np

from oddslab.games.shared.seats import left_of
from oddslab.games.torret.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch

SAFE = 3
LAPS_A_SPELL = 3


def suits(setup: Setup) -> bool:
    return bool(setup["laymen"] <= 100)


def inquisition(dice: LaneDice, table: Table, laymen: Lanes, seat: int, called: Mask) -> None:
    """Takes a Layman from the seat's victim, in the lanes where the Inquisition is `called`."""
    while np.any(called):
        victim: Lanes = seat
        most: Lanes = 0
        drawn = dice.pick(table.players - 1) if table.at_random[seat] else 0
        other = seat
        for distance in range(table.players - 1):
            other = left_of(other, table.players)
            chosen = (laymen[other] > most) & ((drawn == distance) | (not table.at_random[seat]))
            victim, most = np.where(chosen, other, victim), np.where(chosen, laymen[other], most)
        for other in range(table.players):
            laymen[other] -= called & (most > 0) & (victim == other)
        # A victim drawn at random may have nothing to give, and then another is drawn.
        called &= most == 0


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    laymen = lane_scratch(table.players)
    # This many Laymen can still go to the pot, since the last one never does.
    spare = safe = rolls = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        for seat in range(table.players):
            laymen[seat] = np.where(fresh, table.laymen, laymen[seat])
        spare = np.where(fresh, table.players * table.laymen - 1, spare)
        safe, rolls = np.where(fresh, 0, safe), np.where(fresh, 0, rolls)
        for _ in range(LAPS_A_SPELL):
            for seat in range(table.players):
                first, second = dice.pair(seat, 6)
                at_stake = np.where(safe < SAFE, laymen[seat], 0)
                sheet.throws += at_stake > 0
                potted = np.minimum((first == 1) + (second == 1), np.minimum(at_stake, spare))
                passed = np.minimum((first == 6) + (second == 6), at_stake - potted)
                is_roll = (at_stake > 0) & (spare == 0)
                rolls += is_roll
                safe = np.where(passed > 0, 0, safe + is_roll)
                spare -= potted
                laymen[seat] -= potted + passed
                laymen[left_of(seat, table.players)] += passed
                if table.inquisition:
                    called = (first == 5) & (second == 5) & (at_stake > 0) & (at_stake <= spare)
                    inquisition(dice, table, laymen, seat, called)
                    spare -= called
        for seat in range(table.players):
            sheet.win[seat] = laymen[seat]
        sheet.first_rolls = rolls == SAFE
        rounds.end(safe == SAFE)
