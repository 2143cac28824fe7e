"""Many games of Liar at once.

Each step is a whole duel in every lane. A throw is a single look-up in `Hands.packed`, which gives
both the new hand and where to look up its rethrow.
"""

import numpy as np

from oddslab.games.liar.hands import HAND_BITS
from oddslab.games.liar.rules import Table, bluffing_ways
from oddslab.games.shared.vector import of_seat
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch


def suits(setup: Setup) -> bool:
    """No counter can pass the 20,000 units of the largest game, but a chance may be too fine."""
    return bluffing_ways(setup) <= LANE_MAX


def next_in(players: int, units: Lanes, after: Lanes) -> Lanes:
    """In each lane, the first seat to the left of `after` that still has units."""
    nearest: Lanes = 2 * players
    for seat in range(players):
        place = np.where(after < seat, seat, seat + players)
        nearest = np.where(units[seat] > 0, np.minimum(nearest, place), nearest)
    return np.where(nearest < players, nearest, nearest - players)


def claims_of(dice: LaneDice, table: Table, seat: Lanes, hand: Lanes, previous: Lanes) -> Lanes:
    claim = np.maximum(hand, previous + 1)
    if not table.bluffs.any():
        return claim
    bluffs = dice.pick(table.bluffing_ways) < of_seat(table.bluffs_in_ways, seat)
    return np.where(bluffs, table.next_kind[claim], claim)


def duels(dice: LaneDice, table: Table, claimer: Lanes, listener: Lanes) -> tuple[Mask, Mask]:
    """Whether the opener made the last claim, and whether it was a lie."""
    doubted, next_doubted = (
        of_seat(table.doubts_from, listener),
        of_seat(table.doubts_from, claimer),
    )
    kept: Lanes = 0
    claim: Lanes = -1
    going: Mask = True
    lied: Mask = False
    by_opener: Mask = False
    while np.any(going):
        # Three dice pick an entry within a block. With nothing kept, two more pick one of the first
        # 36 blocks, which hold the fresh throws.
        three, two = dice.throw(claimer, 3, 6), dice.throw(claimer, 2, 6)
        made = table.hands.packed[three + 6**3 * np.where(kept == 0, two, kept)]
        hand, kept = made & (1 << HAND_BITS) - 1, made >> HAND_BITS
        claim = claims_of(dice, table, claimer, hand, claim)
        lied = np.where(going, hand < claim, lied)
        by_opener ^= going
        going &= claim < doubted if table.doubts_all_above else table.doubts[listener, claim] == 0
        claimer, listener, doubted, next_doubted = listener, claimer, next_doubted, doubted
    return by_opener, lied


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    players = table.players
    units = lane_scratch(players)
    still_in = opener = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        for seat in range(players):
            units[seat] = np.where(fresh, table.units, units[seat])
        still_in, opener = np.where(fresh, players, still_in), np.where(fresh, 0, opener)
        other = next_in(players, units, opener)
        by_opener, lied = duels(dice, table, opener, other)
        doubter = np.where(by_opener, other, opener)
        loser = np.where(by_opener ^ lied, other, opener)
        held: Lanes = 0
        for seat in range(players):
            held = np.where(loser == seat, units[seat], held)
        forfeit = lied & (held > 1)
        still_in -= held == 1 + forfeit
        # Every duel puts exactly one unit in the pot.
        sheet.duels += 1
        for seat in range(players):
            paid, won = np.where(loser == seat, 1 + forfeit, 0), forfeit & (doubter == seat)
            units[seat] += (won & table.winnings_are_lives) - paid
            sheet.win[seat] = takes_pot = (still_in == 1) & (units[seat] > 0)
            sheet.net[seat] += won - paid + np.where(takes_pot, sheet.duels, 0)
        opener = next_in(players, units, doubter - 1 if table.doubter_opens else opener)
        rounds.end(still_in == 1)
