"""One game of Snake Eyes. Those still in, tied or out are groups, as in `shared.groups`."""

from typing import NamedTuple

from oddslab.base.words import listing
from oddslab.games.shared.groups import (
    NOBODY,
    everyone,
    first_of,
    has_several,
    is_in,
    members,
    size_of,
    those_with,
    without,
)
from oddslab.model.game import Setup, Sheet
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import scratch

SNAKE_EYES, MIDNIGHT = 2, 12


class Table(NamedTuple):
    players: int
    deadly: bool


class Showing(NamedTuple):
    """How a group's throws came out."""

    snakes: int
    lowest: int
    """Those with the lowest total, Snake Eyes aside."""
    highest: int
    midnights: int


def prepare(setup: Setup) -> Table:
    return Table(setup.seats, setup["deadly"])


def tell_group(group: int, one: str, many: str) -> str:
    seats = [seat + 1 for seat in members(group)]
    if len(seats) > 1:
        return f"Seats {listing(seats)} {many}."
    return f"Seat {seats[0]} {one}." if seats else ""


def tell_throw(seat: int, first: int, second: int, special: bool) -> str:
    cry = {SNAKE_EYES: "Snake Eyes!", MIDNIGHT: "Midnight!"}.get(first + second)
    result = cry if cry and special else f"{first + second}."
    return f"Seat {seat + 1} throws {first}-{second}: {result}"


def tell_win(seat: int, midnights: int) -> str:
    return f"Seat {seat + 1} {'has Midnight' if midnights else 'is the last one in'}, and wins."


def throw_around(dice: Dice, table: Table, group: int, special: bool) -> Showing:
    """Each of the group throws once. If `special`, Snake Eyes and Midnight are announced."""
    totals = scratch(table.players)
    least, most = MIDNIGHT, SNAKE_EYES
    for seat in range(table.players):
        if is_in(seat, group):
            first, second = dice.pair(seat, 6)
            dice.say(tell_throw, seat, first, second, special)
            totals[seat] = total = first + second
            most = max(most, total)
            if total != SNAKE_EYES:
                least = min(least, total)
    return Showing(
        those_with(SNAKE_EYES, totals),
        those_with(least, totals),
        those_with(most, totals),
        those_with(MIDNIGHT, totals),
    )


def roll_off(dice: Dice, table: Table, tied: int, still_in: int) -> tuple[int, int, int]:
    """Who is out, who threw a Midnight that counts, and the throws that it took."""
    throws = 0
    while has_several(tied):
        dice.say(tell_group, tied, "", "tie for lowest, and roll off")
        shown = throw_around(dice, table, tied, table.deadly)
        throws += size_of(tied)
        if table.deadly and shown.midnights:
            return NOBODY, shown.midnights, throws
        if table.deadly and shown.snakes and shown.snakes != still_in:
            dice.say("The snakes are always deadly.")
            return shown.snakes, NOBODY, throws
        tied = shown.snakes if shown.snakes else shown.lowest
    return tied, NOBODY, throws


def tiebreak(dice: Dice, table: Table, tied: int) -> tuple[int, int]:
    """The winner among those who threw Midnight, and the throws that it took."""
    throws = 0
    while has_several(tied):
        dice.say(tell_group, tied, "", "go to a tiebreak, where the highest total wins")
        throws += size_of(tied)
        tied = throw_around(dice, table, tied, False).highest
    return tied, throws


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    still_in = everyone(table.players)
    laps = throws = 0
    midnights = NOBODY
    rout = False
    while has_several(still_in) and not midnights:
        laps += 1
        dice.say("Lap {}.", laps)
        snakes, lowest, _, midnights = throw_around(dice, table, still_in, True)
        throws += size_of(still_in)
        if midnights:
            break
        if snakes == still_in:
            dice.say("Nobody avoided Snake Eyes, so the lap is thrown again.")
            continue
        dice.say(tell_group, snakes, "is out on Snake Eyes", "are out on Snake Eyes")
        if has_several(snakes):
            rout = True
        still_in = without(still_in, snakes)
        if has_several(still_in):
            out, midnights, thrown = roll_off(dice, table, lowest, still_in)
            throws += thrown
            dice.say(tell_group, out, "is lowest, and is out", "are out")
            still_in = without(still_in, out)
    if midnights:
        still_in, thrown = tiebreak(dice, table, midnights)
        throws += thrown
    winner = first_of(still_in)
    dice.say(tell_win, winner, midnights)
    sheet.win[winner] = 1
    sheet.laps, sheet.throws = laps, throws
    sheet.midnight, sheet.rout = midnights != NOBODY, rout
