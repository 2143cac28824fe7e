"""One game of Killers. A set of results is a whole number, with bit r set for the result r."""

from functools import cache
from typing import NamedTuple

import numpy as np

from oddslab.games.shared.seats import for_seats, next_in
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

BULLSEYE, BOARD, REACH = 1, 20, 8
STRONGEST, KILLERS_FIRST, RANDOM = range(1, 4)
_TARGETING = {"strongest": STRONGEST, "killers-first": KILLERS_FIRST, "random": RANDOM}
_MIRRORED = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(2**REACH)], np.int64)


class Table(NamedTuple):
    players: int
    lives: int
    darts: int
    dex: Ints
    second_dice: Ints
    """How many sizes of second die each seat may choose from."""
    best_die: Ints
    """For each such count, and in its low 8 bits the rolls that would help: the sides, or 0."""
    targeting: Ints
    own: Own | None


class Players(NamedTuple):
    lives: Ints
    killer: Ints
    number: Ints
    owner: Ints
    """The seat that has each number."""


def second_dice(dex: int) -> tuple[int, ...]:
    return tuple(sides for sides in (2, 4, 6, 8) if sides <= 2 * dex)


def dice_in_use(setup: Setup) -> tuple[int, ...]:
    return *second_dice(max(setup["dex"])), BOARD


@cache
def best_dice(allowed: tuple[int, ...]) -> list[int]:
    def best(helpful: int) -> int:
        chances = {0: 0.0} | {sides: (helpful % 2**sides).bit_count() / sides for sides in allowed}
        return max(chances, key=chances.__getitem__)

    return [best(helpful) for helpful in range(2**REACH)]


def prepare(setup: Setup) -> Table:
    return Table(
        setup.seats,
        setup["lives"],
        setup["darts"],
        for_seats(setup["dex"]),
        for_seats(len(second_dice(dex)) for dex in setup["dex"]),
        np.concatenate([best_dice(second_dice(dex)) for dex in range(REACH // 2 + 1)]),
        for_seats(_TARGETING.get(plan.name, 0) for plan in setup.plans),
        own_strategies(setup),
    )


def tell_dart(seat: int, d20: int, sides: int, pips: int, down: int, up: int) -> str:
    thrown = f"Seat {seat + 1} throws {d20}" + (f", then {pips} on a d{sides}" if sides else "")
    if down and up:
        return f"{thrown}, and can have {'the bullseye' if down == BULLSEYE else down} or {up}."
    if down == BULLSEYE:
        return f"{thrown}: bullseye!"
    return f"{thrown}: the dart lands on {down or up}!" if down or up else f"{thrown}: no good."


def tell_defence(seat: int, saved: bool, lives: int) -> str:
    if saved:
        return f"Seat {seat + 1} is safe."
    return f"Seat {seat + 1} loses a life, and {f'has {lives} left' if lives else 'is out'}."


def throw_for_numbers(dice: Dice, players: Players) -> int:
    """Returns the set of those taken."""
    taken = 0
    for seat in range(len(players.number)):
        number = dice.roll(seat, BOARD)
        while taken >> number & 1:
            dice.say("{:Seat} throws {}, which is taken.", seat, number)
            number = dice.roll(seat, BOARD)
        if number == BULLSEYE:
            number = BOARD
            while taken >> number & 1:
                number -= 1
            dice.say("{:Seat} throws a bullseye, and chooses the number {}.", seat, number)
        else:
            dice.say("{:Seat} throws {}, and takes that number.", seat, number)
        taken |= 1 << number
        players.number[seat] = number
        players.owner[number] = seat
    return taken


def dart(dice: Dice, table: Table, seat: int, wanted: int) -> tuple[int, int]:
    """The wanted results in reach, by standing or subtracting and by adding; 0 for none."""
    d20 = dice.roll(seat, BOARD)
    if wanted >> d20 & 1:
        dice.say(tell_dart, seat, d20, 0, 0, d20, 0)
        return d20, 0
    near = wanted << REACH >> d20
    helpful = (near >> REACH + 1 & 255) | _MIRRORED[np.uint64(near & 255)]
    sides = table.best_die[np.uint64(table.second_dice[np.uint64(seat)] << REACH | helpful)]
    if sides == 0:
        dice.say(tell_dart, seat, d20, 0, 0, 0, 0)
        return 0, 0
    pips = dice.roll(seat, sides)
    down = (d20 - pips) * (near >> REACH - pips & 1)
    up = (d20 + pips) * (near >> REACH + pips & 1)
    dice.say(tell_dart, seat, d20, sides, pips, down, up)
    return down, up


def appeal(table: Table, players: Players, seat: int, number: int) -> float:
    """How much the seat wants to attack whoever has this number."""
    other = players.owner[number]
    lives, killer = players.lives[other], players.killer[other]
    if plays_own(table.own, seat):
        distance = other - seat + table.players * (other < seat)
        facts = lives, players.lives[seat], killer, table.dex[other], number, distance
        return ask(table.own, seat, facts)
    if table.targeting[seat] == STRONGEST:
        return float(lives)
    return float(table.lives * killer * (table.targeting[seat] == KILLERS_FIRST) - lives)


def choose(dice: Dice, table: Table, players: Players, seat: int, down: int, up: int) -> int:
    if min(down, up) == 0:
        return down + up
    if table.targeting[seat] == RANDOM:
        return up if dice.pick(2) else down
    return up if appeal(table, players, seat, up) > appeal(table, players, seat, down) else down


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    count = table.players
    players = Players(scratch(count), scratch(count), scratch(count), scratch(BOARD + 1))
    lives, killer = players.lives, players.killer
    for seat in range(count):
        lives[seat] = table.lives
    in_play = throw_for_numbers(dice, players)
    alive, darts_left = count, table.darts
    seat = thrown = 0
    while alive > 1:
        own = 1 << players.number[seat]
        down, up = dart(dice, table, seat, in_play - own if killer[seat] else own | 1 << BULLSEYE)
        thrown += 1
        if down + up and not killer[seat]:
            dice.say("{:Seat} is a Killer!", seat)
            killer[seat] = 1
        elif down + up:
            number = choose(dice, table, players, seat, down, up)
            victim = players.owner[number]
            dice.say("{:Seat} attacks {:seat}, who needs {} to be safe.", seat, victim, number)
            saved = max(dart(dice, table, victim, 1 << number)) > 0
            thrown += 1
            lives[victim] -= 1 - saved
            dice.say(tell_defence, victim, saved, lives[victim])
            if lives[victim] == 0:
                sheet.first_out[victim] = alive == count
                alive -= 1
                in_play -= 1 << number
        darts_left -= 1
        if darts_left == 0:
            seat, darts_left = next_in(seat, lives), table.darts
    dice.say("{:Seat} is the last one alive, and wins the pot.", seat)
    sheet.win[seat] = 1
    sheet.darts = thrown
