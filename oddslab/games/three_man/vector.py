"""Many games of Three Man at once.

Turns vary so much in length that waiting for the longest would waste most lanes. So each lane keeps
its own thrower. Every step is a few throws in every lane, and then the giving of the dice in the
lanes that stopped on a double. Whatever a throw might call for, such as an heir to the title, is
drawn every time, and used only in the lanes that need it.
"""

import numpy as np

from oddslab.games.shared.vector import of_seat
from oddslab.games.three_man.rules import Table
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.vector import LaneDice, Lanes, Mask, Rounds, all_lanes

THROWS_A_STEP, STEPS_A_SPELL = 3, 5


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
) -> tuple[Mask, Mask, Lanes]:
    """Whether the dice pass, whether they show a double, and who is then Three Man."""
    seats = table.players
    sheet.throws += playing
    a, b = dice.pair(seat, 6)
    total, ace = np.where(playing, a + b, 0), np.minimum(a, b) == 1
    heir, slowest = dice.picks(seats - 1, seats)

    threes = np.where(playing, (a == 3) + (b == 3) + (total == 3), 0)
    own_three = (threes > 0) & (seat == three_man)
    threes = np.where(own_three & (not table.own_three_drinks), 0, threes)
    forfeit = ace & ((total == 5) | (total == 6)) & table.forfeits
    drinker: Lanes = np.where(forfeit, slowest, -1)
    drinker = np.where(total == table.left_on, leftwards(seat, 1, seats), drinker)
    drinker = np.where(total == table.right_on, leftwards(seat, seats - 1, seats), drinker)
    for anyone in range(seats):
        sheet.drinks[anyone] += (
            np.where(three_man == anyone, threes, 0) + (total == 9) + (drinker == anyone)
        )

    # Two different even faces are 2-4, 2-6 or 4-6.
    passes = playing & ((a | b) & 1 == 0) & (a != b)
    return passes, playing & (a == b), leftwards(three_man, np.where(own_three, heir + 1, 0), seats)


def give_dice(
    dice: LaneDice, table: Table, sheet: Sheet, giving: Mask, seat: Lanes, three_man: Lanes
) -> tuple[Mask, Lanes]:
    """After a double. Whether the dice pass, and who is then Three Man."""
    seats = table.players
    first, second = choose_takers(dice, table, seat)
    one, other = dice.roll(first, 6), dice.roll(second, 6)
    has_first, has_second = first == three_man, second == three_man
    frees = has_first & (one == 3) | has_second & (other == 3)
    frees |= has_first & has_second & (one + other == 3)
    heir = np.where(giving & frees, dice.pick(seats - 1) + 1, 0)

    matched = one == other
    first_drinker: Lanes = np.where(matched, seat, first)
    second_drinker: Lanes = np.where(matched, seat, second)
    one, other = np.where(giving, one, 0), np.where(giving, other, 0)
    for anyone in range(seats):
        taken = np.where(first_drinker == anyone, one, 0)
        sheet.drinks[anyone] += taken + np.where(second_drinker == anyone, other, 0)
    return giving & ~matched & (not table.doubles_keep), leftwards(three_man, heir, seats)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    seats = table.players
    turns = seat = three_man = all_lanes(0)
    while rounds.go_on():
        fresh = rounds.fresh()
        turns, seat = np.where(fresh, table.laps * seats, turns), np.where(fresh, 0, seat)
        three_man = np.where(fresh, seats - 1, three_man)
        for _ in range(STEPS_A_SPELL):
            giving = all_lanes(0) > 0
            for _ in range(THROWS_A_STEP):
                playing = (turns > 0) & ~giving
                passes, double, three_man = throw_once(dice, table, sheet, playing, seat, three_man)
                turns, seat, giving = (
                    turns - passes,
                    leftwards(seat, passes, seats),
                    giving | double,
                )
            passes, three_man = give_dice(dice, table, sheet, giving, seat, three_man)
            turns, seat = turns - passes, leftwards(seat, passes, seats)
        rounds.end(turns == 0)
