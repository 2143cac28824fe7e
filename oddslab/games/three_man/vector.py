"""Many games of Three Man at once.

Turns vary so much in length that waiting for the longest would waste most lanes. So each lane keeps
its own thrower, and every step is one throw in every lane. Whatever the throw might call for, such
as an heir to the title or the given dice, is drawn every time, and used only in the lanes that need
it.
"""

import numpy as np

from oddslab.games.shared.vector import of_seat
from oddslab.games.three_man.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes

THROWS_A_SPELL = 12


def suits(setup: Setup) -> bool:
    """2,000 turns average 12,000 throws, and fewer drinks for any one seat, which is far below
    what a lane can count."""
    return bool(setup.seats * setup["laps"] <= 2000)


def leftwards(seat: Lanes, places: Lanes, seats: int) -> Lanes:
    moved = seat + places
    return moved - np.where(moved < seats, 0, seats)


def choose_takers(dice: LaneDice, table: Table, seat: Lanes) -> tuple[Lanes, Lanes]:
    first, second = dice.picks(table.players - 1, table.players - 2)
    second = np.where(of_seat(table.both, seat) != 0, first, second + (second >= first))
    return leftwards(seat, first + 1, table.players), leftwards(seat, second + 1, table.players)


def throw_once(
    dice: LaneDice, table: Table, sheet: Sheet, playing: Mask, seat: Lanes, three_man: Lanes
) -> tuple[Mask, Lanes]:
    """Whether the dice pass, and who is then Three Man."""
    seats = table.players
    sheet.throws += playing
    a, b = dice.pair(seat, 6)
    total, ace = np.where(playing, a + b, 0), np.minimum(a, b) == 1
    heir, later_heir = dice.picks(seats - 1, seats - 1)

    holder = three_man
    threes = np.where(playing, (a == 3) + (b == 3) + (total == 3), 0)
    own_three = (threes > 0) & (seat == holder)
    threes = np.where(own_three & (not table.own_three_drinks), 0, threes)
    three_man = leftwards(holder, np.where(own_three, heir + 1, 0), seats)

    left, right = leftwards(seat, 1, seats), leftwards(seat, seats - 1, seats)
    to_left, to_right = total == table.left_on, total == table.right_on
    forfeit = ace & ((total == 5) | (total == 6)) & table.forfeits
    drinker = np.where(to_left, left, np.where(to_right, right, dice.pick(seats)))

    double = playing & (a == b)
    first, second = choose_takers(dice, table, seat)
    one, other = dice.roll(first, 6), dice.roll(second, 6)
    matched = one == other
    has_first, has_second = first == three_man, second == three_man
    frees = has_first & (one == 3) | has_second & (other == 3)
    frees |= has_first & has_second & (one + other == 3)
    three_man = leftwards(three_man, np.where(double & frees, later_heir + 1, 0), seats)

    # No throw is more than one of a 7, an 11, a forfeit and a double, so they share `drinker`.
    drinker = np.where(double, np.where(matched, seat, first), drinker)
    drinks = np.where(double, one, to_left | to_right | forfeit)
    second_drinker: Lanes = np.where(matched, seat, second)
    second_drinks = np.where(double, other, 0)
    for anyone in range(seats):
        sheet.drinks[anyone] += (
            (total == 9)
            + np.where(holder == anyone, threes, 0)
            + np.where(drinker == anyone, drinks, 0)
            + np.where(second_drinker == anyone, second_drinks, 0)
        )

    # Two different even faces are 2-4, 2-6 or 4-6.
    passes = playing & ((a | b) & 1 == 0) & (a != b)
    passes |= double & ~matched & (not table.doubles_keep)
    return passes, three_man


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats = table.players
    turns = seat = three_man = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        turns, seat = np.where(fresh, table.laps * seats, turns), np.where(fresh, 0, seat)
        three_man = np.where(fresh, seats - 1, three_man)
        for _ in range(THROWS_A_SPELL):
            passes, three_man = throw_once(dice, table, sheet, turns > 0, seat, three_man)
            turns -= passes
            seat = leftwards(seat, passes, seats)
        rounds.end(turns == 0)
