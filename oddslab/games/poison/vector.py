"""Many games of Poison at once.

Each step plays one hand in every lane: a fresh one, or the play-off that the lane's last hand
called for. A lane whose roll-off is tied sits the step out, and goes on with it in the next.

A group of players is a number with a bit for each seat, and a single player is a group of one. So
every lane can have its own leader, target and order of play, with no look-up by seat.
"""

import numpy as np

from oddslab.games.poison.rules import HIGH_FIRST, LOW_FIRST, NO_ROLL, POISON, Solved, Table, Turn
from oddslab.games.shared.groups import everyone, has_several, is_in, only
from oddslab.games.shared.vector import of_seat
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LANE_MAX, LaneDice, Lanes, Mask, Rounds, all_lanes, lane_scratch


def suits(setup: Setup) -> bool:
    """With 50 stakes in all, a game averages under 2,000 hands, and is never near 32,000."""
    coins = sum(setup["purse"])
    small = setup.seats < 15 and setup["stake"] <= coins < min(LANE_MAX, 50 * setup["stake"] + 1)
    return bool(small)


def first_of(group: Lanes) -> Lanes:
    """The group's lowest seat, as a group of one. A number shares only its lowest set bit with its
    negative."""
    return group & (0 - group)


def seat_of(player: Lanes) -> Lanes:
    """From a group of one. Each mask has the seats whose number has one binary digit set."""
    seat: Lanes = 0
    for seats in (0x7F00, 0x70F0, 0x4CCC, 0x2AAA):
        seat += seat + (player & seats > 0)
    return seat


def roll_off(
    dice: LaneDice, seats: int, lowest: Lanes, highest: Lanes, by_lot: Mask
) -> tuple[Lanes, Lanes]:
    """Those of each group who throw lowest, and highest. Everyone throws three dice, of which each
    matters only if those before it are tied, so that another round is seldom needed."""
    throws = lane_scratch(seats)
    low: Lanes = LANE_MAX
    high: Lanes = 0
    for seat in range(seats):
        throws[seat] = dice.throw(seat, 3, 6)
        if dice.is_loaded(6):
            throws[seat] = np.where(by_lot, dice.pick(6**3), throws[seat])
        low = np.minimum(low, np.where(is_in(seat, lowest), throws[seat], LANE_MAX))
        high = np.maximum(high, np.where(is_in(seat, highest), throws[seat], 0))
    for seat in range(seats):
        lowest &= np.where(throws[seat] == low, -1, ~only(seat))
        highest &= np.where(throws[seat] == high, -1, ~only(seat))
    return lowest, highest


def rolls_of(table: Table, first: Lanes, second: Lanes) -> Lanes:
    tens, ones = first, second
    if table.order:
        low, high = np.minimum(first, second), np.maximum(first, second)
        tens, ones = (high, low) if table.order == HIGH_FIRST else (low, high)
    wit = 10 * tens + ones
    is_poison = wit == (12 if table.order == LOW_FIRST else 21)
    return np.where(first == second, first, np.where(is_poison, POISON, wit))


def situation_of(solved: Solved | None, turn: Turn) -> Lanes:
    """Its place in `solved.stands`, or less than 0 for a seat that plays no solved strategy."""
    if solved is None:
        return -1
    situation = start = of_seat(solved.start, turn.seat)
    for other in range(len(solved.start)):
        waiting = of_seat(solved.waiting_weight[:, other], turn.seat)
        tied = of_seat(solved.tied_weight[:, other], turn.seat)
        situation += np.where(is_in(other, turn.waiting), waiting, 0)
        situation += np.where(is_in(other, turn.tied), tied, 0)
    return np.where(start < 0, start, situation)


def best_play_stands(
    solved: Solved | None, situation: Lanes, turn: Turn, attempt: int, roll: Lanes
) -> Mask:
    if solved is None:
        return False
    kept = solved.stands[situation, turn.allowed - 1, attempt, turn.best, roll >> 3]
    return kept >> (roll & 7) & 1 == 1


def take_turns(dice: LaneDice, table: Table, turn: Turn) -> tuple[Lanes, Lanes]:
    """The roll that stands, and the attempts used."""
    content_with = np.where(turn.waiting == 0, NO_ROLL, of_seat(table.stand_on, turn.seat))
    worst = np.minimum(content_with, turn.best - 1)
    roll: Lanes = NO_ROLL
    used: Lanes = 0
    throwing, situation = turn.allowed > 0, situation_of(table.solved, turn)
    for attempt in range(table.attempts):
        first, second = dice.pair(turn.seat, 6)
        roll = np.where(throwing, rolls_of(table, first, second), roll)
        used += throwing
        if attempt < table.attempts - 1:
            by_best_play = best_play_stands(table.solved, situation, turn, attempt, roll)
            stands = np.where(situation < 0, roll <= worst, by_best_play)
            throwing &= ~stands & (roll != POISON) & (used < turn.allowed)
    return roll, used


def play_hands(
    dice: LaneDice, table: Table, group: Lanes, leader: Lanes, pot: Lanes, most: Lanes
) -> tuple[Lanes, Lanes]:
    """Those who hold the best roll, and the pot, which Poison doubles up to `most`."""
    tied, best, allowed = all_lanes(0), all_lanes(NO_ROLL), all_lanes(table.attempts)
    thrower, waiting, leading = leader & group, group, True
    while np.any(waiting != 0):
        waiting ^= thrower
        seat = seat_of(thrower)
        may_use: Lanes = np.where(thrower != 0, allowed, 0)
        roll, used = take_turns(dice, table, Turn(seat, may_use, best, tied, waiting, 0, 0))
        if leading:
            allowed, leading = used, False
        pot = np.where(roll == POISON, np.minimum(pot + pot, most), pot)
        tied = np.where(roll < best, 0, tied) | np.where(roll > best, 0, thrower)
        best = np.minimum(best, roll)
        # The next thrower is the first still waiting in a higher seat, or else the lowest of all.
        further_on = waiting & (0 - thrower)
        thrower = first_of(np.where(further_on != 0, further_on, waiting))
    return tied, pot


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats = table.players
    coins = lane_scratch(seats)
    playing: Lanes = 0
    target = opener = playoff = leader = pot = all_lanes(0)
    while rounds.go_on():
        for seat in range(seats):
            coins[seat] = np.where(rounds.fresh(), table.purse[seat], coins[seat])
        playing = np.where(rounds.fresh(), everyone(seats), playing)
        is_new = playoff == 0
        target = np.where(target == 0, playing, target)
        opener = np.where(opener == 0, playing, opener)
        target, opener = roll_off(dice, seats, target, opener, ~is_new)
        leader = np.where(is_new, opener, leader)
        waits = has_several(target) | has_several(opener)
        group = np.where(waits, 0, np.where(is_new, playing, playoff))
        all_in: Lanes = 0
        for seat in range(seats):
            all_in = np.where(target == only(seat), coins[seat], all_in)
        pot = np.where(is_new, np.minimum(table.stake, all_in), pot)
        most = np.where(is_new | table.playoff_doubles, all_in, pot)
        tied, pot = play_hands(dice, table, group, opener, pot, most)

        settled = ~waits & ~has_several(tied)
        playoff = np.where(waits, playoff, np.where(settled, 0, tied))
        winner, paid = np.where(settled, tied, 0), np.where(settled, pot, 0)
        sheet.hands += settled
        is_first = sheet.hands == 1
        sheet.lead_win += is_first & (winner == leader)
        for seat in range(seats):
            wins = winner == only(seat)
            coins[seat] += np.where(wins, paid, 0) - np.where(target == only(seat), paid, 0)
            sheet.hand_win[seat] += wins & is_first
            sheet.win[seat], sheet.net[seat] = coins[seat] > 0, coins[seat] - table.purse[seat]
        playing ^= np.where(settled & (pot == all_in) & (winner != target), target, 0)
        target, opener = np.where(settled, 0, target), np.where(waits, opener, playoff)
        rounds.end(~has_several(playing))
