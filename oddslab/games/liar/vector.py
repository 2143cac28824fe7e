"""Many games of Liar at once.

Waiting for the longest duel would waste most lanes. So each step is a few throws in every lane, and
then settles the duels that they ended. A throw is a single look-up in `Hands.packed`, which gives
both the new hand and where to look up its rethrow.
"""

import numpy as np

from oddslab.games.liar.hands import HAND_BITS
from oddslab.games.liar.rules import Table, bluffing_ways
from oddslab.games.shared.vector import of_seat
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch

THROWS_A_SPELL = 4
"""An even number, so that every spell begins with the opener."""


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


def duels(
    dice: LaneDice, table: Table, claimer: Lanes, listener: Lanes, kept: Lanes, claim: Lanes
) -> tuple[Lanes, Lanes, Mask, Mask, Mask]:
    """Goes on from the dice `kept` and the last `claim`, and returns them as they then are. Also
    whether the duel is over, whether the opener made its last claim, and whether that was a lie."""
    doubted, next_doubted = (
        of_seat(table.doubts_from, listener),
        of_seat(table.doubts_from, claimer),
    )
    going: Mask = True
    lied: Mask = False
    by_opener: Mask = False
    for _ in range(THROWS_A_SPELL):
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
    return np.where(going, kept, 0), np.where(going, claim, -1), ~going, by_opener, lied


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    players = table.players
    units = lane_scratch(players)
    still_in = opener = kept = all_lanes(0)
    claim = all_lanes(-1)
    while rounds.go_on():
        fresh = rounds.fresh()
        for seat in range(players):
            units[seat] = np.where(fresh, table.units, units[seat])
        still_in, opener = np.where(fresh, players, still_in), np.where(fresh, 0, opener)
        other = next_in(players, units, opener)
        kept, claim, over, by_opener, lied = duels(dice, table, opener, other, kept, claim)
        doubter = np.where(by_opener, other, opener)
        loser = np.where(over, np.where(by_opener ^ lied, other, opener), -1)
        held: Lanes = 0
        for seat in range(players):
            held = np.where(loser == seat, units[seat], held)
        forfeit = lied & (held > 1)
        still_in -= held == 1 + forfeit
        # Every duel puts exactly one unit in the pot.
        sheet.duels += over
        for seat in range(players):
            paid, won = np.where(loser == seat, 1 + forfeit, 0), forfeit & (doubter == seat)
            units[seat] += (won & table.winnings_are_lives) - paid
            sheet.win[seat] = takes_pot = (still_in == 1) & (units[seat] > 0)
            sheet.net[seat] += won - paid + np.where(takes_pot, sheet.duels, 0)
        following = next_in(players, units, doubter - 1 if table.doubter_opens else opener)
        opener = np.where(over, following, opener)
        rounds.end(still_in == 1)
