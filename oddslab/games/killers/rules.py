"""One game of Killers."""

from typing import NamedTuple

from oddslab.games.shared.seats import for_seats, next_in
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

BULLSEYE, BOARD = 1, 20
NOBODY = -1
MISS = 0
STRONGEST, KILLERS_FIRST, RANDOM = range(1, 4)
_TARGETING = {"strongest": STRONGEST, "killers-first": KILLERS_FIRST, "random": RANDOM}


class Table(NamedTuple):
    players: int
    lives: int
    darts: int
    dex: Ints
    second_dice: Ints
    """How many sizes of second die each seat may choose from."""
    targeting: Ints
    own: Own | None


class Players(NamedTuple):
    lives: Ints
    killer: Ints
    number: Ints
    owner: Ints
    """The seat that has each number on the board, or NOBODY."""


def second_dice(dex: int) -> tuple[int, ...]:
    return tuple(sides for sides in (2, 4, 6, 8) if sides <= 2 * dex)


def dice_in_use(setup: Setup) -> tuple[int, ...]:
    return *second_dice(max(setup["dex"])), BOARD


def prepare(setup: Setup) -> Table:
    return Table(
        setup.seats,
        setup["lives"],
        setup["darts"],
        for_seats(setup["dex"]),
        for_seats(len(second_dice(dex)) for dex in setup["dex"]),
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


def throw_for_numbers(dice: Dice, players: Players) -> None:
    for number in range(BOARD + 1):
        players.owner[number] = NOBODY
    for seat in range(len(players.number)):
        number = dice.roll(seat, BOARD)
        while players.owner[number] != NOBODY:
            dice.say("{:Seat} throws {}, which is taken.", seat, number)
            number = dice.roll(seat, BOARD)
        if number == BULLSEYE:
            number = BOARD
            while players.owner[number] != NOBODY:
                number -= 1
            dice.say("{:Seat} throws a bullseye, and chooses the number {}.", seat, number)
        else:
            dice.say("{:Seat} throws {}, and takes that number.", seat, number)
        players.number[seat] = number
        players.owner[number] = seat


def wants(players: Players, seat: int, defending: bool, result: int) -> bool:
    """Whether a dart that landed on this result would be of use to the thrower."""
    if defending:
        return bool(result == players.number[seat])
    if not players.killer[seat]:
        return bool(result == players.number[seat] or result == BULLSEYE)
    if result < 1 or result > BOARD:
        return False
    owner = players.owner[result]
    return bool(owner != NOBODY and owner != seat and players.lives[owner] > 0)


def best_second_die(table: Table, players: Players, seat: int, defending: bool, d20: int) -> int:
    """The sides of the allowed die that is most likely to reach a wanted result, the smallest
    among equals. It is 0 if none can reach one."""
    best, best_chance, helpful_faces = 0, 0.0, 0
    for sides in range(2, 2 * table.second_dice[seat] + 1, 2):
        # Each die has the faces of the one before it, and two more.
        for pips in (sides - 1, sides):
            down, up = d20 - pips, d20 + pips
            if wants(players, seat, defending, down) or wants(players, seat, defending, up):
                helpful_faces += 1
        if helpful_faces / sides > best_chance:
            best, best_chance = sides, helpful_faces / sides
    return best


def dart(dice: Dice, table: Table, players: Players, seat: int, defending: bool) -> tuple[int, int]:
    """Throws one dart, and returns the two wanted results that the thrower can have: the one by
    standing or subtracting, and the one by adding. Either may be a MISS."""
    d20 = dice.roll(seat, BOARD)
    if wants(players, seat, defending, d20):
        dice.say(tell_dart, seat, d20, 0, 0, d20, MISS)
        return d20, MISS
    sides = best_second_die(table, players, seat, defending, d20)
    if sides == 0:
        dice.say(tell_dart, seat, d20, 0, 0, MISS, MISS)
        return MISS, MISS
    pips = dice.roll(seat, sides)
    down = d20 - pips if wants(players, seat, defending, d20 - pips) else MISS
    up = d20 + pips if wants(players, seat, defending, d20 + pips) else MISS
    dice.say(tell_dart, seat, d20, sides, pips, down, up)
    return down, up


def defends(dice: Dice, table: Table, players: Players, seat: int) -> bool:
    """Whether a player who is attacked hits their own number."""
    down, up = dart(dice, table, players, seat, True)
    return down != MISS or up != MISS


def appeal(table: Table, players: Players, seat: int, number: int) -> float:
    """How much the seat wants to attack whoever has this number."""
    other = players.owner[number]
    lives, killer = players.lives[other], players.killer[other]
    if plays_own(table.own, seat):
        distance = (other - seat) % table.players
        facts = lives, players.lives[seat], killer, table.dex[other], number, distance
        return ask(table.own, seat, facts)
    if table.targeting[seat] == STRONGEST:
        return float(lives)
    if table.targeting[seat] == KILLERS_FIRST and killer:
        # This is never negative, so any Killer comes before any other player.
        return float(table.lives - lives)
    return float(-lives)


def choose(dice: Dice, table: Table, players: Players, seat: int, down: int, up: int) -> int:
    """The number that a Killer attacks, of the one or two in reach."""
    if up == MISS:
        return down
    if down == MISS:
        return up
    if table.targeting[seat] == RANDOM:
        return up if dice.pick(2) else down
    return up if appeal(table, players, seat, up) > appeal(table, players, seat, down) else down


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    count = table.players
    players = Players(scratch(count), scratch(count), scratch(count), scratch(BOARD + 1))
    lives, killer = players.lives, players.killer
    for seat in range(count):
        lives[seat] = table.lives
    throw_for_numbers(dice, players)
    alive, darts_left = count, table.darts
    seat = thrown = 0
    while alive > 1:
        down, up = dart(dice, table, players, seat, False)
        hit = down != MISS or up != MISS
        thrown += 1
        if hit and not killer[seat]:
            dice.say("{:Seat} is a Killer!", seat)
            killer[seat] = 1
        elif hit:
            number = choose(dice, table, players, seat, down, up)
            victim = players.owner[number]
            dice.say("{:Seat} attacks {:seat}, who needs {} to be safe.", seat, victim, number)
            saved = defends(dice, table, players, victim)
            thrown += 1
            if not saved:
                lives[victim] -= 1
            dice.say(tell_defence, victim, saved, lives[victim])
            if lives[victim] == 0:
                if alive == count:
                    sheet.first_out[victim] = 1
                alive -= 1
        darts_left -= 1
        if darts_left == 0:
            seat, darts_left = next_in(seat, lives), table.darts
    dice.say("{:Seat} is the last one alive, and wins the pot.", seat)
    sheet.win[seat] = 1
    sheet.darts = thrown
