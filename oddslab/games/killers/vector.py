"""Many games of Killers at once, between players who aim."""

import numpy as np

from oddslab.engine.game import Sheet
from oddslab.engine.setup import Setup
from oddslab.games.killers.rules import BOARD, BULLSEYE, REACH, Table
from oddslab.rolling.lockstep import LANE_MAX, LaneDice, Lanes, Mask, lane_scratch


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


def defends(dice: LaneDice, number: Lanes, dex: Lanes) -> Mask:
    """With one result wanted, the best die is the smallest that can reach it."""
    gap = gap_between(dice.roll(BOARD), number)
    sides = (gap + 1) & -2
    return roll_second(dice, np.where(sides <= np.minimum(2 * dex, REACH), sides, 0)) == gap


def throw_darts(
    dice: LaneDice, table: Table, seat: int, killer: Mask, numbers: Lanes, lives: Lanes
) -> tuple[Mask, Lanes]:
    """Whether the dart would make a Killer, and the number that a Killer would attack, or 0."""
    d20 = dice.roll(BOARD)
    own_gap, bullseye_gap = gap_between(d20, numbers[seat]), d20 - BULLSEYE
    gaps: Lanes = 0
    for other in range(table.players):
        if other != seat:
            gaps |= np.where(lives[other] > 0, bit_for(gap_between(d20, numbers[other])), 0)
    gaps = np.where(killer, gaps, bit_for(own_gap) | bit_for(bullseye_gap))
    moved = moves_by(dice, table, seat, gaps)
    # Lives and number in one figure, so that the least is the player to attack.
    weakest: Lanes = LANE_MAX
    for other in range(table.players):
        if other != seat:
            hit = (lives[other] > 0) & (gap_between(d20, numbers[other]) == moved)
            weakest = np.where(
                hit, np.minimum(weakest, lives[other] << 5 | numbers[other]), weakest
            )
    promoted = (own_gap == moved) | (bullseye_gap == moved)
    return promoted, np.where(weakest < LANE_MAX, weakest & 31, 0)


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    players = table.players
    numbers, lives, killers = lane_scratch(players), lane_scratch(players), lane_scratch(players)
    for seat in range(players):
        lives[seat] = table.lives
    throw_for_numbers(dice, players, numbers)
    alive: Lanes = players
    thrown: Lanes = 0
    while np.any(alive > 1):
        for seat in range(players):
            for _ in range(table.darts):
                throwing, killer = (alive > 1) & (lives[seat] > 0), killers[seat] != 0
                if not np.any(throwing):
                    break
                promoted, number = throw_darts(dice, table, seat, killer, numbers, lives)
                killers[seat] = killer | promoted
                attacks = throwing & killer & (number > 0)
                thrown += throwing + attacks
                dex: Lanes = 0
                for victim in range(players):
                    dex = np.where(numbers[victim] == number, table.dex[victim], dex)
                wounded = np.where(attacks & ~defends(dice, number, dex), number, 0)
                for victim in range(players):
                    loses = numbers[victim] == wounded
                    lives[victim] -= loses
                    out = loses & (lives[victim] == 0)
                    sheet.first_out[victim] += out & (alive == players)
                    alive -= out
    for seat in range(players):
        sheet.win[seat] = lives[seat] > 0
    sheet.darts = thrown
