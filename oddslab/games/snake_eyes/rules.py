"""One game of Snake Eyes. A group of players is a number with a bit for each seat."""

from typing import NamedTuple

from oddslab.base.words import listing
from oddslab.games.shared.groups import first_of, has_several
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.dice import MAX_SEATS, Dice

SNAKE_EYES, MIDNIGHT = 2, 12


class Table(NamedTuple):
    players: int
    deadly: bool


class Showing(NamedTuple):
    """How a group's throws came out."""

    snakes: int
    lowest: int
    """Those with the lowest total, Snake Eyes aside."""
    midnights: int
    throws: int


def prepare(setup: Setup) -> Table:
    return Table(setup.seats, setup["deadly"])


def tell_group(group: int, one: str, many: str) -> str:
    seats = [seat + 1 for seat in range(MAX_SEATS) if group >> seat & 1]
    if len(seats) > 1:
        return f"Seats {listing(seats)} {many}."
    return f"Seat {seats[0]} {one}." if seats else ""


def tell_throw(seat: int, first: int, second: int, special: bool) -> str:
    cry = {SNAKE_EYES: "Snake Eyes!", MIDNIGHT: "Midnight!"}.get(first + second)
    result = cry if cry and special else f"{first + second}."
    return f"Seat {seat + 1} throws {first}-{second}: {result}"


def tell_win(seat: int, midnights: int) -> str:
    return f"Seat {seat + 1} {'has Midnight' if midnights else 'is the last one in'}, and wins."


def throw_for(dice: Dice, player: int, special: bool) -> int:
    first, second = dice.pair(first_of(player), 6)
    dice.say(tell_throw, first_of(player), first, second, special)
    return first + second


def throw_around(dice: Dice, group: int, special: bool) -> Showing:
    snakes = lowest = midnights = throws = 0
    least = MIDNIGHT
    while group:
        player = group & -group
        group -= player
        total = throw_for(dice, player, special)
        throws += 1
        snakes |= player * (total == SNAKE_EYES)
        midnights |= player * (total == MIDNIGHT)
        ranked = total + MIDNIGHT * (total == SNAKE_EYES)
        lowest = lowest * (ranked >= least) | player * (ranked <= least)
        least = min(least, ranked)
    return Showing(snakes, lowest, midnights, throws)


def roll_off(dice: Dice, table: Table, tied: int, still_in: int) -> tuple[int, int, int]:
    """Who is out, who threw a Midnight that counts, and the throws that it took."""
    throws = 0
    while has_several(tied):
        dice.say(tell_group, tied, "", "tie for lowest, and roll off")
        shown = throw_around(dice, tied, table.deadly)
        throws += shown.throws
        if table.deadly and shown.midnights:
            return 0, shown.midnights, throws
        if table.deadly and shown.snakes and shown.snakes != still_in:
            dice.say("The snakes are always deadly.")
            return shown.snakes, 0, throws
        tied = shown.snakes if shown.snakes else shown.lowest
    return tied, 0, throws


def tiebreak(dice: Dice, tied: int) -> tuple[int, int]:
    """The winner among those who threw Midnight, and the throws that it took."""
    throws = 0
    while has_several(tied):
        dice.say(tell_group, tied, "", "go to a tiebreak, where the highest total wins")
        waiting, most = tied, 0
        while waiting:
            player = waiting & -waiting
            waiting -= player
            total = throw_for(dice, player, False)
            throws += 1
            tied = tied * (total <= most) | player * (total >= most)
            most = max(most, total)
    return tied, throws


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    still_in = (1 << table.players) - 1
    laps = throws = midnights = 0
    rout = False
    while has_several(still_in) and not midnights:
        laps += 1
        dice.say("Lap {}.", laps)
        snakes, out, midnights, thrown = throw_around(dice, still_in, True)
        throws += thrown
        if midnights:
            break
        if snakes == still_in:
            dice.say("Nobody avoided Snake Eyes, so the lap is thrown again.")
            continue
        dice.say(tell_group, snakes, "is out on Snake Eyes", "are out on Snake Eyes")
        rout |= has_several(snakes)
        still_in -= snakes
        if has_several(still_in):
            out, midnights, thrown = roll_off(dice, table, out, still_in)
            throws += thrown
            dice.say(tell_group, out, "is lowest, and is out", "are out")
            still_in -= out
    if midnights:
        still_in, thrown = tiebreak(dice, midnights)
        throws += thrown
    winner = first_of(still_in)
    dice.say(tell_win, winner, midnights)
    sheet.win[winner] = 1
    sheet.laps, sheet.throws = laps, throws
    sheet.midnight, sheet.rout = midnights != 0, rout
