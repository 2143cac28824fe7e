"""One game of Poison. A roll is a number, lowest best: Poison 0, Daggers 1 to 6, then the Wits."""

from typing import NamedTuple

import numpy as np

from oddslab.base.words import listing
from oddslab.games.poison.best_play import habits_of
from oddslab.games.poison.hand import ladder
from oddslab.games.shared.groups import anyone_of, first_from, first_of, has_several, size_of
from oddslab.games.shared.seats import for_seats
from oddslab.model.best_play import SOLVED
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice, every_throw
from oddslab.rolling.stack import Ints, scratch

POISON, WORST_DAGGER, NO_ROLL = 0, 6, 66


class Solved(NamedTuple):
    """The `Habit` of each seat that plays `optimal` or `best-reply`."""

    start: Ints
    """Where each seat's situations begin in `stands`, or -1 for any other seat."""
    waiting_weight: Ints
    tied_weight: Ints
    stands: Ints
    place: Ints
    """Each roll's place in the ranking."""


class Table(NamedTuple):
    players: int
    purse: Ints
    stake: int
    attempts: int
    playoff_doubles: bool
    rolls: Ints
    """What each throw counts as."""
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
    habits, names = habits_of(setup), [plan.name for plan in setup.plans]
    start: dict[str, int] = {}
    parts: list[Ints] = []
    for plan, habit in zip(setup.plans, habits, strict=True):
        if plan.strategy in SOLVED and plan.name not in start:
            start[plan.name] = sum(map(len, parts))
            parts.append(habit.stands)
    return Solved(
        for_seats(start.get(name, -1) for name in names),
        for_seats(habit.waiting_weight for habit in habits),
        for_seats(habit.tied_weight for habit in habits),
        np.concatenate(parts),
        np.searchsorted(ladder(setup["reading"]), np.arange(NO_ROLL + 1)),
    )


def prepare(setup: Setup) -> Table:
    return Table(
        setup.seats,
        for_seats(setup["purse"]),
        setup["stake"],
        setup["attempts"],
        setup["playoff_doubles"],
        np.array([roll_of(faces, setup["reading"]) for faces in every_throw(2, 6)], np.int64),
        for_seats(max(plan.level or 0, WORST_DAGGER) for plan in setup.plans),
        solved_play(setup) if setup.has_solved_strategy else None,
        own_strategies(setup),
    )


def seats_in(group: int) -> list[int]:
    return [seat + 1 for seat in range(int(group).bit_length()) if group >> seat & 1]


def tell_roll_off(group: int, faces: int, purpose: str) -> str:
    shown = listing(f"{faces:o}")
    return f"{purpose}: seats {listing(seats_in(group))} throw {shown}."


def tell_throw(seat: int, throw: int, roll: int, done: bool, last: bool) -> str:
    thrown = f"Seat {seat + 1} throws {throw // 6 + 1}-{throw % 6 + 1}"
    if roll == POISON:
        return f"{thrown}. Poison!"
    name = "a Dagger" if roll <= WORST_DAGGER else f"a Wit of {roll}"
    ending = "must keep it" if last else "stands" if done else "tries again"
    return f"{thrown}, {name}, and {ending}."


def tell_doubling(doubles: bool, target: int, pot: int, all_in: int) -> str:
    if not doubles:
        return ""
    deed = "doubles the stake" if pot < all_in else "is all in"
    return f"Seat {target + 1} {deed}: the pot is now {pot:,}."


def tell_playoff(tied: int, leader: int) -> str:
    return f"Seats {listing(seats_in(tied))} tie, and play off. Seat {leader + 1} leads."


def tell_pot(winner: int, target: int, pot: int, coins: Ints) -> str:
    if winner == target:
        return f"Seat {winner + 1} wins the hand, and takes back their own {pot:,}."
    fate = f"has {coins[target]:,} left" if coins[target] else "is out"
    return f"Seat {winner + 1} takes {pot:,}, and has {coins[winner]:,}. Seat {target + 1} {fate}."


def throw_a_die_each(dice: Dice, group: int, purpose: str) -> tuple[int, int]:
    """The groups that throw the lowest and the highest."""
    low, high = 7, 0
    lowest = highest = faces = 0
    waiting = group
    while waiting:
        thrower = waiting & -waiting
        waiting -= thrower
        face = dice.roll(first_of(thrower), 6)
        faces = faces * 8 + face
        lowest = lowest * (face >= low) | thrower * (face <= low)
        highest = highest * (face <= high) | thrower * (face >= high)
        low, high = min(low, face), max(high, face)
    dice.say(tell_roll_off, group, faces, purpose)
    return lowest, highest


def roll_off(dice: Dice, playing: int) -> tuple[int, int]:
    """The target and the leader."""
    lowest = highest = playing
    while lowest == playing:
        lowest, highest = throw_a_die_each(dice, playing, "Roll-off")
    while has_several(lowest):
        lowest = throw_a_die_each(dice, lowest, "Tied for lowest")[0]
    while has_several(highest):
        highest = throw_a_die_each(dice, highest, "Tied for highest")[1]
    return first_of(lowest), first_of(highest)


def plays_solved(solved: Solved | None, seat: int) -> bool:
    if solved is None:
        return False
    return bool(solved.start[seat] >= 0)


def best_play_stands(solved: Solved | None, turn: Turn, roll: int, used: int) -> bool:
    if solved is None:
        return True
    situation = solved.start[turn.seat]
    for other in range(len(solved.start)):
        situation += solved.waiting_weight[turn.seat, other] * (turn.waiting >> other & 1)
        situation += solved.tied_weight[turn.seat, other] * (turn.tied >> other & 1)
    kept = solved.stands[situation, turn.allowed - 1, used - 1, solved.place[turn.best]]
    return bool(kept >> solved.place[roll] & 1)


def stands(table: Table, turn: Turn, roll: int, used: int) -> bool:
    if plays_own(table.own, turn.seat):
        if roll == POISON or used == turn.allowed:
            return True
        tied, waiting, target = size_of(turn.tied), size_of(turn.waiting), turn.seat == turn.target
        facts = roll, turn.best, tied, turn.allowed - used, waiting, turn.pot, target
        return not ask(table.own, turn.seat, facts)
    if plays_solved(table.solved, turn.seat):
        return best_play_stands(table.solved, turn, roll, used)
    content_with = max(table.stand_on[np.uint64(turn.seat)], NO_ROLL * (turn.waiting == 0))
    worst = max(POISON, min(content_with, turn.best - 1))
    return bool(roll <= max(worst, NO_ROLL * (used == turn.allowed)))


def take_turn(dice: Dice, table: Table, turn: Turn) -> tuple[int, int]:
    """The roll that stands, and the attempts used."""
    used = 0
    while True:
        throw = dice.throw(turn.seat, 2, 6)
        roll = table.rolls[np.uint64(throw)]
        used += 1
        done = stands(table, turn, roll, used)
        dice.say(tell_throw, turn.seat, throw, roll, done, used == turn.allowed)
        if done:
            return roll, used


def play_hand(
    dice: Dice, table: Table, group: int, leader: int, target: int, all_in: int
) -> tuple[int, int]:
    """The winner and the pot. `all_in` is the target's whole purse."""
    pot = min(table.stake, all_in)
    dice.say("{:Seat} is the target, and stakes {:,}. {:Seat} leads.", target, pot, leader)
    doubling = True
    while True:
        seat, waiting, allowed, best, tied = leader, group, table.attempts, NO_ROLL, 0
        while waiting:
            seat = first_from(seat, waiting)
            thrower = 1 << seat
            waiting -= thrower
            turn = Turn(seat, allowed, best, tied, waiting, pot, target)
            roll, used = take_turn(dice, table, turn)
            allowed = used if seat == leader else allowed
            doubles = doubling & (roll == POISON)
            pot = min(pot + pot * doubles, all_in)
            dice.say(tell_doubling, doubles, target, pot, all_in)
            tied = tied * (roll >= best) | thrower * (roll <= best)
            best = min(best, roll)
        if not has_several(tied):
            return first_of(tied), pot
        group, leader, doubling = tied, anyone_of(dice, tied), table.playoff_doubles
        dice.say(tell_playoff, group, leader)


def play_first_hand(dice: Dice, table: Table, sheet: Sheet) -> None:
    everyone = (1 << table.players) - 1
    target, leader = roll_off(dice, everyone)
    all_in = table.purse[np.uint64(target)]
    sheet.hand_win[play_hand(dice, table, everyone, leader, target, all_in)[0]] = 1


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    coins = scratch(table.players)
    for seat in range(table.players):
        coins[seat] = table.purse[seat]
    playing = (1 << table.players) - 1
    hands = 0
    while has_several(playing):
        hands += 1
        dice.say("Hand {:,}.", hands)
        target, leader = roll_off(dice, playing)
        winner, pot = play_hand(dice, table, playing, leader, target, coins[np.uint64(target)])
        coins[np.uint64(target)] -= pot
        coins[np.uint64(winner)] += pot
        dice.say(tell_pot, winner, target, pot, coins)
        playing -= (coins[np.uint64(target)] == 0) << target
        if hands == 1:
            sheet.hand_win[winner] = 1
            sheet.lead_win = winner == leader
    dice.say("{:Seat} has every coin, and wins the game.", first_of(playing))
    sheet.win[first_of(playing)] = 1
    for seat in range(table.players):
        sheet.net[seat] = coins[seat] - table.purse[seat]
    sheet.hands = hands
