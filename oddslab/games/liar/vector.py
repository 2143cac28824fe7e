"""Many games of Liar at once, between players who doubt at a fixed kind of hand.

Each step is a whole duel in every lane. A throw is a single look-up in `Hands.packed`, which gives
both the new hand and where to look up its rethrow.
"""

import numpy as np

from oddslab.games.liar.hands import HAND_BITS
from oddslab.games.liar.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, lane_scratch


def suits(setup: Setup) -> bool:
    """No counter can pass the 20,000 units of the largest game."""
    return all(plan.name == "doubt-at" for plan in setup.plans)


def next_in(players: int, units: Lanes, after: Lanes) -> Lanes:
    """In each lane, the first seat to the left of `after` that still has units."""
    nearest: Lanes = 2 * players
    for seat in range(players):
        place = np.where(after < seat, seat, seat + players)
        nearest = np.where(units[seat] > 0, np.minimum(nearest, place), nearest)
    return np.where(nearest < players, nearest, nearest - players)


def duels(
    dice: LaneDice, table: Table, going: Mask, listener_doubts: Lanes, claimer_doubts: Lanes
) -> tuple[Mask, Mask]:
    """Plays a duel in each lane that is `going`, given the lowest claim that each player doubts.
    Returns whether the opener made the last claim, and whether it was a lie."""
    kept: Lanes = 0
    claim: Lanes = -1
    lied: Mask = False
    by_opener: Mask = False
    while np.any(going):
        # Three dice pick an entry within a block. With nothing kept, two more pick one of the first
        # 36 blocks, which hold the fresh throws.
        three, two = dice.roll(6**3) - 1, dice.roll(6**2) - 1
        made = table.hands.packed[three + 6**3 * np.where(kept == 0, two, kept)]
        hand, kept = made & (1 << HAND_BITS) - 1, made >> HAND_BITS
        lied = np.where(going, hand <= claim, lied)
        claim = np.maximum(hand, claim + 1)
        by_opener ^= going
        going &= claim < listener_doubts
        listener_doubts, claimer_doubts = claimer_doubts, listener_doubts
    return by_opener, lied


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    players = table.players
    units = lane_scratch(players)
    for seat in range(players):
        units[seat] = table.units
    still_in: Lanes = players
    opener = lane_scratch(1)[0]
    pot: Lanes = 0
    while np.any(still_in > 1):
        playing = still_in > 1
        other = next_in(players, units, opener)
        opener_doubts: Lanes = 0
        other_doubts: Lanes = 0
        for seat in range(players):
            opener_doubts = np.where(opener == seat, table.lowest_doubted[seat], opener_doubts)
            other_doubts = np.where(other == seat, table.lowest_doubted[seat], other_doubts)
        by_opener, lied = duels(dice, table, playing, other_doubts, opener_doubts)
        doubter = np.where(by_opener, other, opener)
        loser = np.where(playing, np.where(by_opener ^ lied, other, opener), -1)
        held: Lanes = 0
        for seat in range(players):
            held = np.where(loser == seat, units[seat], held)
        forfeit = lied & (held > 1)
        for seat in range(players):
            paid, won = np.where(loser == seat, 1 + forfeit, 0), forfeit & (doubter == seat)
            units[seat] += (won & table.winnings_are_lives) - paid
            sheet.net[seat] += won - paid
        pot += playing
        still_in -= held == 1 + forfeit
        opener = next_in(players, units, doubter - 1 if table.doubter_opens else opener)
    for seat in range(players):
        sheet.win[seat] = units[seat] > 0
        sheet.net[seat] += np.where(units[seat] > 0, pot, 0)
    sheet.duels = pot
