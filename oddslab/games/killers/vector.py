"""Many games of Killers at once, between players who aim.

A player's badge holds, from the high bits down, their lives, their number (5 bits) and half the
sides of their largest die (3 bits). So of two in reach, the lower badge is the one to attack.
"""

import numpy as np

from oddslab.engine.game import Sheet
from oddslab.engine.setup import Setup
from oddslab.games.killers.rules import BOARD, BULLSEYE, REACH, Table
from oddslab.rolling.lockstep import LANE_MAX, LaneDice, Lanes, Mask, lane_scratch

LIFE, NOBODY, OFF_THE_BOARD = 1 << 8, LANE_MAX, 64


def suits(setup: Setup) -> bool:
    """Within this bound a game averages under 1,500 darts, and is never near 32,000."""
    return all(plan.name == "aim" for plan in setup.plans) and setup.seats * setup["lives"] <= 100


def is_taken(numbers: Lanes, seats: int, number: Lanes) -> Mask:
    taken: Mask = False
    for seat in range(seats):
        taken |= numbers[seat] == number
    return taken


def throw_for_numbers(dice: LaneDice, players: int, numbers: Lanes) -> None:
    for seat in range(players):
        number = dice.roll(BOARD)
        taken = is_taken(numbers, seat, number)
        while np.any(taken):
            number = np.where(taken, dice.roll(BOARD), number)
            taken = is_taken(numbers, seat, number)
        choosing = number == BULLSEYE
        number = np.where(choosing, BOARD + 1, number)
        while np.any(choosing):
            number -= choosing
            choosing &= is_taken(numbers, seat, number)
        numbers[seat] = number


def roll_second(dice: LaneDice, sides: Lanes) -> Lanes:
    """A d24 read as each lane's own die; 0 where there is none. `* 171 >> 12` divides by 24."""
    return ((dice.roll(24) - 1) * sides * 171 >> 12) + (sides > 0)


def gap_between(first: Lanes, second: Lanes) -> Lanes:
    return np.maximum(first - second, second - first)


def moves_by(dice: LaneDice, table: Table, seat: int, gaps: Lanes) -> Lanes:
    """How far the dart moves from its d20. `gaps` has a bit for each distance that would do."""
    sides = table.best_die[seat][gaps >> 1 & (1 << REACH) - 1]
    return roll_second(dice, np.where(gaps & 1 == 0, sides, 0))


def bit_for(gap: Lanes) -> Lanes:
    return 1 << np.minimum(gap, REACH + 1)


def defends(dice: LaneDice, number: Lanes, largest_die: Lanes) -> Mask:
    """With one result wanted, the best die is the smallest that can reach it."""
    gap = gap_between(dice.roll(BOARD), number)
    sides = (gap + 1) & -2
    return roll_second(dice, np.where(sides <= largest_die, sides, 0)) == gap


def throw_darts(
    dice: LaneDice, table: Table, seat: int, killer: Mask, numbers: Lanes, badges: Lanes
) -> tuple[Mask, Lanes]:
    """Whether the dart would make a Killer, and the badge of whoever a Killer would attack."""
    d20 = dice.roll(BOARD)
    own_gap, bullseye_gap = gap_between(d20, numbers[seat]), d20 - BULLSEYE
    gaps: Lanes = 0
    for other in range(table.players):
        if other != seat:
            gaps |= bit_for(gap_between(d20, numbers[other]))
    gaps = np.where(killer, gaps, bit_for(own_gap) | bit_for(bullseye_gap))
    moved = moves_by(dice, table, seat, gaps)
    victim: Lanes = NOBODY
    for other in range(table.players):
        if other != seat:
            hit = gap_between(d20, numbers[other]) == moved
            victim = np.minimum(victim, badges[other] | np.where(hit, 0, NOBODY))
    return (own_gap == moved) | (bullseye_gap == moved), victim


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    players = table.players
    numbers, badges, killers = lane_scratch(players), lane_scratch(players), lane_scratch(players)
    throw_for_numbers(dice, players, numbers)
    for seat in range(players):
        badges[seat] = table.lives * LIFE | numbers[seat] << 3 | min(max(table.dex[seat], 0), 4)
    alive: Lanes = players
    thrown: Lanes = 0
    first_out: Lanes = 0
    while np.any(alive > 1):
        for seat in range(players):
            for _ in range(table.darts):
                throwing, killer = (alive > 1) & (badges[seat] >= LIFE), killers[seat] != 0
                if not np.any(throwing):
                    break
                promoted, victim = throw_darts(dice, table, seat, killer, numbers, badges)
                killers[seat] = killer | promoted
                attacks = throwing & killer & (victim != NOBODY)
                thrown += throwing + attacks
                saved = defends(dice, victim >> 3 & 31, 2 * (victim & 7))
                wounded = np.where(attacks & ~saved, victim, NOBODY)
                out = wounded < 2 * LIFE
                first_out = np.where(out & (alive == players), wounded - LIFE, first_out)
                alive -= out
                for other in range(players):
                    badges[other] -= np.where(badges[other] == wounded, LIFE, 0)
                    numbers[other] |= np.where(badges[other] < LIFE, OFF_THE_BOARD, 0)
    for seat in range(players):
        sheet.win[seat] = badges[seat] >= LIFE
        sheet.first_out[seat] = badges[seat] == first_out
    sheet.darts = thrown
