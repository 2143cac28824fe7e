"""Many games of Poison at once, between players who all stand on the same Wit.

Each step plays one hand in every lane: a fresh one, or the play-off that the lane's last hand
called for. A group of players is a number with a bit for each seat, and a single player is a group
of one. So every lane can have its own leader, target and order of play, with no look-up by seat.
"""

import numpy as np

from oddslab.games.poison.rules import NO_ROLL, POISON, Table
from oddslab.games.shared.groups import has_several
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, lane_scratch

_LOTS = 2**14


def suits(setup: Setup) -> bool:
    """With 50 stakes in all, a game averages under 2,000 hands, and is never near 32,000."""
    coins = sum(setup["purse"])
    small = setup.seats < 15 and setup["stake"] <= coins < min(LANE_MAX, 50 * setup["stake"] + 1)
    alike = len(set(setup.plans)) == 1 and setup.plans[0].name == "stand-on"
    return bool(small and alike and setup["reading"] == "ordered")


def first_of(group: Lanes) -> Lanes:
    """The group's lowest seat, as a group of one. A number shares only its lowest set bit with its
    negative."""
    return group & (0 - group)


def roll_off(dice: LaneDice, group: Lanes) -> tuple[Lanes, Lanes]:
    """Those who throw lowest and highest. Fair dice favour nobody whatever their size, so these
    are large ones, which seldom tie."""
    low: Lanes = LANE_MAX
    high: Lanes = 0
    lowest: Lanes = 0
    highest: Lanes = 0
    waiting = group
    while np.any(waiting != 0):
        thrower, face = first_of(waiting), dice.roll(_LOTS)
        waiting ^= thrower
        down, up = np.where(thrower != 0, face, LANE_MAX), np.where(thrower != 0, face, 0)
        lowest = np.where(down < low, 0, lowest) | np.where(down > low, 0, thrower)
        highest = np.where(up > high, 0, highest) | np.where(up < high, 0, thrower)
        low, high = np.minimum(low, down), np.maximum(high, up)
    return lowest, highest


def take_turns(dice: LaneDice, attempts: int, allowed: Lanes, worst: Lanes) -> tuple[Lanes, Lanes]:
    """The roll that stands, and the attempts used."""
    roll: Lanes = NO_ROLL
    used: Lanes = 0
    for attempt in range(attempts):
        first, second = dice.pair(6)
        wit = 10 * first + second
        throwing = (allowed > attempt) & (roll > worst)
        thrown = np.where(first == second, first, np.where(wit == 21, POISON, wit))
        roll = np.where(throwing, thrown, roll)
        used += throwing
    return roll, used


def play_hands(
    dice: LaneDice, table: Table, group: Lanes, leader: Lanes, pot: Lanes, most: Lanes
) -> tuple[Lanes, Lanes]:
    """Those who hold the best roll, and the pot, which Poison doubles up to `most`."""
    best: Lanes = NO_ROLL
    allowed: Lanes = table.attempts
    tied: Lanes = 0
    thrower, waiting, leading = leader & group, group, True
    while np.any(waiting != 0):
        waiting ^= thrower
        content_with = np.where(waiting == 0, NO_ROLL, table.stand_on[0])
        worst = np.maximum(POISON, np.minimum(content_with, best - 1))
        roll, used = take_turns(dice, table.attempts, np.where(thrower != 0, allowed, 0), worst)
        if leading:
            allowed, leading = used, False
        pot = np.where(roll == POISON, np.minimum(pot + pot, most), pot)
        tied = np.where(roll < best, 0, tied) | np.where(roll > best, 0, thrower)
        best = np.minimum(best, roll)
        # The next thrower is the first still waiting in a higher seat, or else the lowest of all.
        further_on = waiting & (0 - thrower)
        thrower = first_of(np.where(further_on != 0, further_on, waiting))
    return tied, pot


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    coins = lane_scratch(table.players)
    for seat in range(table.players):
        coins[seat] = table.purse[seat]
    playing: Lanes = (1 << table.players) - 1
    playoff = lane_scratch(1)[0]
    target: Lanes = 0
    leader: Lanes = 0
    pot: Lanes = 0
    hands: Lanes = 0
    while np.any(has_several(playing)):
        fresh = playoff == 0
        group = np.where(fresh, playing, playoff)
        lowest, highest = roll_off(dice, group)
        # A lane whose roll-off is tied sits this step out.
        dealt = has_several(group) & ~has_several(lowest) & ~has_several(highest)
        target, leader = np.where(fresh, lowest, target), np.where(fresh, highest, leader)
        all_in: Lanes = 0
        for seat in range(table.players):
            all_in = np.where(target == 1 << seat, coins[seat], all_in)
        pot = np.where(fresh, np.minimum(table.stake, all_in), pot)
        most = np.where(fresh | table.playoff_doubles, all_in, pot)
        tied, pot = play_hands(dice, table, np.where(dealt, group, 0), highest, pot, most)

        settled = dealt & ~has_several(tied)
        playoff = np.where(dealt, np.where(settled, 0, tied), playoff)
        winner, paid = np.where(settled, tied, 0), np.where(settled, pot, 0)
        hands += settled
        sheet.lead_win += settled & (hands == 1) & (winner == leader)
        for seat in range(table.players):
            wins = winner == 1 << seat
            coins[seat] += np.where(wins, paid, 0) - np.where(target == 1 << seat, paid, 0)
            sheet.hand_win[seat] += wins & (hands == 1)
        playing ^= np.where(settled & (pot == all_in) & (winner != target), target, 0)
    for seat in range(table.players):
        sheet.win[seat] = coins[seat] > 0
        sheet.net[seat] = coins[seat] - table.purse[seat]
    sheet.hands = hands
