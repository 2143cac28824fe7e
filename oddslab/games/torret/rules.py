"""One game of Torret."""

from typing import NamedTuple

from oddslab.base.words import counted, listing
from oddslab.games.shared.seats import anyone_but, for_seats, left_of, next_in
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch


class Table(NamedTuple):
    players: int
    laymen: int
    inquisition: bool
    at_random: Ints
    own: Own | None


def prepare(setup: Setup) -> Table:
    at_random = for_seats(plan.name == "random" for plan in setup.plans)
    return Table(
        setup.seats, setup["laymen"], setup["inquisition"], at_random, own_strategies(setup)
    )


def victim_by_own_rule(table: Table, laymen: Ints, seat: int) -> int:
    victim, most_wanted, other = -1, 0.0, seat
    for distance in range(1, table.players):
        other = left_of(other, table.players)
        if laymen[other]:
            wanted = ask(table.own, seat, (laymen[other], laymen[seat], distance))
            if victim < 0 or wanted > most_wanted:
                victim, most_wanted = other, wanted
    return victim


def choose_victim(dice: Dice, table: Table, laymen: Ints, seat: int) -> int:
    if plays_own(table.own, seat):
        return victim_by_own_rule(table, laymen, seat)
    if table.at_random[seat]:
        victim = anyone_but(dice, seat, table.players)
        while laymen[victim] == 0:
            victim = anyone_but(dice, seat, table.players)
        return victim
    victim = other = left_of(seat, table.players)
    while other != seat:
        if laymen[other] > laymen[victim]:
            victim = other
        other = left_of(other, table.players)
    return victim


def showing(face: int, first: int, second: int) -> int:
    """How many of the two dice show this face."""
    return int(first == face) + int(second == face)


def tell_throw(seat: int, first: int, second: int, potted: int, passed: int, left: int) -> str:
    deeds = [f"throws {first}-{second}"]
    if potted:
        deeds.append(f"sends {counted(potted, 'Layman', 'Laymen')} to the pot")
    if passed:
        deeds.append(f"passes {counted(passed, 'Layman', 'Laymen')} to seat {left + 1}")
    return f"Seat {seat + 1} {listing(deeds)}."


def tell_roll(seat: int, first: int, second: int, left: int) -> str:
    if 6 in (first, second):
        return f"Seat {seat + 1} throws {first}-{second}. A six! Seat {left + 1} takes the Layman."
    return f"Seat {seat + 1} throws {first}-{second}, and is safe."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    laymen = scratch(table.players)
    for seat in range(table.players):
        laymen[seat] = table.laymen
    in_play = table.players * table.laymen
    seat = throws = 0
    while in_play > 1:
        left = left_of(seat, table.players)
        first, second = dice.pair(seat, 6)
        throws += 1
        # The last Layman in play never goes to the pot.
        potted = min(showing(1, first, second), laymen[seat], in_play - 1)
        passed = min(showing(6, first, second), laymen[seat] - potted)
        dice.say(tell_throw, seat, first, second, potted, passed, left)
        in_play -= potted
        laymen[seat] -= potted + passed
        laymen[left] += passed
        if table.inquisition and first == second == 5 and laymen[seat] < in_play:
            victim = choose_victim(dice, table, laymen, seat)
            dice.say("The Inquisition! {:Seat} must give a Layman to the pot.", victim)
            laymen[victim] -= 1
            in_play -= 1
        seat = next_in(seat, laymen)

    dice.say("{:Seat} has the last Layman, and begins the Rolls of Unparalleled Luck.", seat)
    safe, rolls_begin = 0, throws
    while safe < 3:
        left = left_of(seat, table.players)
        first, second = dice.pair(seat, 6)
        throws += 1
        dice.say(tell_roll, seat, first, second, left)
        if first == 6 or second == 6:
            seat, safe = left, 0
        else:
            safe += 1
    dice.say("Three throws without a six: {:seat} wins the pot.", seat)
    sheet.win[seat] = 1
    sheet.first_rolls = throws - rolls_begin == 3
    sheet.throws = throws
