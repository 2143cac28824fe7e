"""Many games of Three Man at once.

Turns vary so much in length that waiting for the longest would waste most lanes. So each lane keeps
its own thrower, and every step is one throw in every lane. Whatever the throw might call for, such
as an heir to the title or the given dice, is drawn every time, and used only in the lanes that need
it.
"""

import numpy as np

from oddslab.games.three_man.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes


def suits(setup: Setup) -> bool:
    """Everyone must give the dice alike. 2,000 turns average 12,000 throws, and fewer drinks for
    any one seat, which is far below what a lane can count."""
    return len(set(setup.plans)) == 1 and setup.seats * setup["laps"] <= 2000


def leftwards(seat: Lanes, places: Lanes, seats: int) -> Lanes:
    moved = seat + places
    return moved - (moved >= seats) * seats


def choose_takers(dice: LaneDice, table: Table, seat: Lanes) -> tuple[Lanes, Lanes]:
    first = second = dice.roll(table.players - 1)
    if not table.both[0]:
        second = dice.roll(table.players - 2)
        second += second >= first
    return leftwards(seat, first, table.players), leftwards(seat, second, table.players)


def play_many(dice: LaneDice, table: Table, sheet: Sheet) -> None:
    seats = table.players
    turns: Lanes = table.laps * seats
    seat: Lanes = 0
    three_man: Lanes = seats - 1
    socials: Lanes = 0
    while np.any(turns > 0):
        playing = turns > 0
        sheet.throws += playing
        a, b = dice.pair(6)
        total, ace = np.where(playing, a + b, 0), np.minimum(a, b) == 1
        heir, later_heir = dice.pair(seats - 1)

        holder = three_man
        threes = np.where(playing, (a == 3) + (b == 3) + (total == 3), 0)
        own_three = (threes > 0) & (seat == holder)
        threes = np.where(own_three & (not table.own_three_drinks), 0, threes)
        three_man = leftwards(holder, np.where(own_three, heir, 0), seats)

        socials += total == 9
        left, right = leftwards(seat, 1, seats), leftwards(seat, seats - 1, seats)
        to_left, to_right = total == table.left_on, total == table.right_on
        forfeit = ace & ((total == 5) | (total == 6)) & table.forfeits
        drinker = np.where(to_left, left, np.where(to_right, right, dice.roll(seats) - 1))

        double = playing & (a == b)
        first, second = choose_takers(dice, table, seat)
        one, other = dice.pair(6)
        matched = one == other
        has_first, has_second = first == three_man, second == three_man
        frees = has_first & (one == 3) | has_second & (other == 3)
        frees |= has_first & has_second & (one + other == 3)
        three_man = leftwards(three_man, np.where(double & frees, later_heir, 0), seats)

        # No throw is more than one of a 7, an 11, a forfeit and a double, so they share `drinker`.
        drinker = np.where(double, np.where(matched, seat, first), drinker)
        drinks = np.where(double, one, to_left | to_right | forfeit)
        second_drinker: Lanes = np.where(matched, seat, second)
        second_drinks = np.where(double, other, 0)
        for anyone in range(seats):
            sheet.drinks[anyone] += (
                np.where(holder == anyone, threes, 0)
                + np.where(drinker == anyone, drinks, 0)
                + np.where(second_drinker == anyone, second_drinks, 0)
            )

        # Two different even faces are 2-4, 2-6 or 4-6.
        passes = playing & ((a | b) & 1 == 0) & (a != b)
        passes |= double & ~matched & (not table.doubles_keep)
        turns -= passes
        seat = np.where(passes, left, seat)
    for anyone in range(seats):
        sheet.drinks[anyone] += socials
