"""One game of Poison.

A roll is one number, and the lowest is the best: 0 for Poison, 1 to 6 for the Daggers, and each
Wit's own number after those.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.words import listing
from oddslab.games.poison.best_play import choices_by_seat
from oddslab.games.poison.hand import is_kept, ladder
from oddslab.games.shared.groups import (
    NOBODY,
    anyone_of,
    everyone,
    first_of,
    has_several,
    is_in,
    joined_by,
    members,
    only,
    size_of,
    those_with,
    without,
)
from oddslab.games.shared.seats import for_seats, left_of
from oddslab.model.best_play import SOLVED
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice, every_throw
from oddslab.rolling.stack import Ints, scratch

POISON, WORST_DAGGER, NO_ROLL = 0, 6, 66
ORDERED, HIGH_FIRST, LOW_FIRST = range(3)


class Solved(NamedTuple):
    """The `Choices` of each seat that plays `optimal` or `best-reply`."""

    start: Ints
    """Where each seat's situations begin in `stands`, or -1 for any other seat."""
    waiting_weight: Ints
    tied_weight: Ints
    stands: NDArray[np.uint8]
    """By situation, last attempt allowed, attempt and best roll: a bit for each roll that is stood
    on, eight to a byte."""


class Table(NamedTuple):
    players: int
    purse: Ints
    stake: int
    attempts: int
    playoff_doubles: bool
    rolls: Ints
    """What each throw counts as."""
    order: int
    """Which die is the tens, for the vector kernel, where looking in `rolls` would be slow."""
    stand_on: Ints
    solved: Solved | None
    own: Own | None


class Turn(NamedTuple):
    """What a player sees on picking up the dice. `tied` and `waiting` are groups."""

    seat: int
    allowed: int
    best: int
    tied: int
    waiting: int
    pot: int
    target: int


def roll_of(faces: tuple[int, ...], reading: str) -> int:
    if faces == (2, 1) or (faces == (1, 2) and reading != "ordered"):
        return POISON
    tens, ones = faces if reading == "ordered" else sorted(faces, reverse=reading == "high-first")
    return tens if tens == ones else 10 * tens + ones


def solved_play(setup: Setup) -> Solved:
    all_choices, names = choices_by_seat(setup), [plan.name for plan in setup.plans]
    start: dict[str, int] = {}
    parts: list[Ints] = []
    for plan, choices in zip(setup.plans, all_choices, strict=True):
        if plan.strategy in SOLVED and plan.name not in start:
            start[plan.name] = sum(map(len, parts))
            parts.append(choices.stands)
    places = np.searchsorted(ladder(setup["reading"]), np.arange(NO_ROLL + 1))
    kept = np.concatenate(parts)[..., places]
    stands = np.zeros((*kept.shape, NO_ROLL // 8 + 1), np.uint8)
    for roll, place in enumerate(places):
        stands[..., roll // 8] |= (kept >> place & 1).astype(np.uint8) << roll % 8
    return Solved(
        for_seats(start.get(name, -1) for name in names),
        for_seats(choices.waiting_weight for choices in all_choices),
        for_seats(choices.tied_weight for choices in all_choices),
        stands,
    )


def prepare(setup: Setup) -> Table:
    return Table(
        setup.seats,
        for_seats(setup["purse"]),
        setup["stake"],
        setup["attempts"],
        setup["playoff_doubles"],
        np.array([roll_of(faces, setup["reading"]) for faces in every_throw(2, 6)], np.int64),
        {"high-first": HIGH_FIRST, "low-first": LOW_FIRST}.get(setup["reading"], ORDERED),
        for_seats(max(plan.level or 0, WORST_DAGGER) for plan in setup.plans),
        solved_play(setup) if setup.has_solved_strategy else None,
        own_strategies(setup),
    )


def seats_in(group: int) -> list[int]:
    return [seat + 1 for seat in members(group)]


def tell_roll_off(group: int, faces: Ints, purpose: str) -> str:
    shown = listing(faces[seat] for seat in members(group))
    return f"{purpose}: seats {listing(seats_in(group))} throw {shown}."


def tell_throw(seat: int, throw: int, roll: int, done: bool, last: bool) -> str:
    thrown = f"Seat {seat + 1} throws {throw // 6 + 1}-{throw % 6 + 1}"
    if roll == POISON:
        return f"{thrown}. Poison!"
    name = "a Dagger" if roll <= WORST_DAGGER else f"a Wit of {roll}"
    ending = "must keep it" if last else "stands" if done else "tries again"
    return f"{thrown}, {name}, and {ending}."


def tell_doubling(target: int, pot: int, all_in: int) -> str:
    deed = "doubles the stake" if pot < all_in else "is all in"
    return f"Seat {target + 1} {deed}: the pot is now {pot:,}."


def tell_playoff(tied: int, leader: int) -> str:
    return f"Seats {listing(seats_in(tied))} tie, and play off. Seat {leader + 1} leads."


def tell_pot(winner: int, target: int, pot: int, coins: Ints) -> str:
    if winner == target:
        return f"Seat {winner + 1} wins the hand, and takes back their own {pot:,}."
    fate = f"has {coins[target]:,} left" if coins[target] else "is out"
    return f"Seat {winner + 1} takes {pot:,}, and has {coins[winner]:,}. Seat {target + 1} {fate}."


def throw_a_die_each(dice: Dice, table: Table, group: int, purpose: str) -> tuple[int, int]:
    """Returns the group that throws the lowest face, and the group that throws the highest."""
    faces = scratch(table.players)
    low, high = 6, 1
    for seat in range(table.players):
        if is_in(seat, group):
            faces[seat] = dice.roll(seat, 6)
            low, high = min(low, faces[seat]), max(high, faces[seat])
    dice.say(tell_roll_off, group, faces, purpose)
    return those_with(low, faces), those_with(high, faces)


def roll_off(dice: Dice, table: Table, playing: int) -> tuple[int, int]:
    """The target and the leader."""
    lowest = highest = playing
    while lowest == playing:
        lowest, highest = throw_a_die_each(dice, table, playing, "Roll-off")
    while has_several(lowest):
        lowest = throw_a_die_each(dice, table, lowest, "Tied for lowest")[0]
    while has_several(highest):
        highest = throw_a_die_each(dice, table, highest, "Tied for highest")[1]
    return first_of(lowest), first_of(highest)


def plays_solved(solved: Solved | None, seat: int) -> bool:
    # numba settles this test when it compiles, so a game without solved play pays nothing for it.
    if solved is None:
        return False
    return bool(solved.start[seat] >= 0)


def best_play_stands(solved: Solved | None, turn: Turn, roll: int, used: int) -> bool:
    if solved is None:
        return True
    situation = solved.start[turn.seat]
    for other in range(len(solved.start)):
        if is_in(other, turn.waiting):
            situation += solved.waiting_weight[turn.seat, other]
        if is_in(other, turn.tied):
            situation += solved.tied_weight[turn.seat, other]
    kept = solved.stands[situation, turn.allowed - 1, used - 1, turn.best, roll // 8]
    return is_kept(kept, roll % 8)


def stands(table: Table, turn: Turn, roll: int, used: int) -> bool:
    if roll == POISON or used == turn.allowed:
        return True
    if plays_own(table.own, turn.seat):
        tied, waiting, target = size_of(turn.tied), size_of(turn.waiting), turn.seat == turn.target
        facts = roll, turn.best, tied, turn.allowed - used, waiting, turn.pot, target
        return not ask(table.own, turn.seat, facts)
    if plays_solved(table.solved, turn.seat):
        return best_play_stands(table.solved, turn, roll, used)
    is_last = turn.waiting == NOBODY
    return bool(roll < turn.best and (is_last or roll <= table.stand_on[turn.seat]))


def take_turn(dice: Dice, table: Table, turn: Turn) -> tuple[int, int]:
    """The roll that stands, and the attempts used."""
    used = 0
    while True:
        throw = dice.throw(turn.seat, 2, 6)
        roll = table.rolls[throw]
        used += 1
        done = stands(table, turn, roll, used)
        dice.say(tell_throw, turn.seat, throw, roll, done, used == turn.allowed)
        if done:
            return roll, used


def play_hand(
    dice: Dice, table: Table, group: int, leader: int, target: int, all_in: int
) -> tuple[int, int]:
    """Plays one hand, and any play-offs. Returns the winner and the pot. `all_in` is the target's
    whole purse."""
    pot = min(table.stake, all_in)
    dice.say("{:Seat} is the target, and stakes {:,}. {:Seat} leads.", target, pot, leader)
    doubling = True
    while True:
        seat, waiting, allowed, best, tied = leader, group, table.attempts, NO_ROLL, NOBODY
        while waiting != NOBODY:
            while not is_in(seat, waiting):
                seat = left_of(seat, table.players)
            waiting = without(waiting, only(seat))
            turn = Turn(seat, allowed, best, tied, waiting, pot, target)
            roll, used = take_turn(dice, table, turn)
            if seat == leader:
                allowed = used
            if roll == POISON and doubling:
                pot = min(2 * pot, all_in)
                dice.say(tell_doubling, target, pot, all_in)
            if roll < best:
                best, tied = roll, only(seat)
            elif roll == best:
                tied = joined_by(tied, seat)
        if not has_several(tied):
            return first_of(tied), pot
        group, leader, doubling = tied, anyone_of(dice, tied), table.playoff_doubles
        dice.say(tell_playoff, group, leader)


def play_first_hand(dice: Dice, table: Table, sheet: Sheet) -> None:
    playing = everyone(table.players)
    target, leader = roll_off(dice, table, playing)
    all_in = table.purse[target]
    sheet.hand_win[play_hand(dice, table, playing, leader, target, all_in)[0]] = 1


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    coins = scratch(table.players)
    for seat in range(table.players):
        coins[seat] = table.purse[seat]
    playing = everyone(table.players)
    hands = 0
    while has_several(playing):
        hands += 1
        dice.say("Hand {:,}.", hands)
        target, leader = roll_off(dice, table, playing)
        winner, pot = play_hand(dice, table, playing, leader, target, coins[target])
        coins[target] -= pot
        coins[winner] += pot
        dice.say(tell_pot, winner, target, pot, coins)
        if coins[target] == 0:
            playing = without(playing, only(target))
        if hands == 1:
            sheet.hand_win[winner] = 1
            sheet.lead_win = winner == leader
    dice.say("{:Seat} has every coin, and wins the game.", first_of(playing))
    sheet.win[first_of(playing)] = 1
    for seat in range(table.players):
        sheet.net[seat] = coins[seat] - table.purse[seat]
    sheet.hands = hands
