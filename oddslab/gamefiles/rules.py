"""The rules of every game file: throw the dice, read them, and look up where that leads.

Tables hold no words, so these rules only give cues, which `narration` puts into the file's own.
"""

from typing import Any

import numpy as np

from oddslab.gamefiles.tables import Table
from oddslab.model.game import Sheet
from oddslab.rolling.dice import Dice
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, TOTAL
from oddslab.rolling.stack import SCRATCH_SIZE, Ints, scratch

TURN = "{:Seat} plays, against a best rank of {}."
POOL = "Pool {} is thrown."
LANDED = "A die comes to {}."
RESULT = "The throw has result {}."
DEALT = "The best rank is {}, held by {}."

THROWER = 0


def play_bets(dice: Dice, table: Table, sheet: Sheet) -> None:
    sheet.outcome, _ = _walk(dice, table, THROWER, 0)


def play_bets_with_drinks(dice: Dice, table: Table, sheet: Sheet) -> None:
    sheet.outcome, sheet.drinks = _walk(dice, table, THROWER, 0)


def play_contest(dice: Dice, table: Table, sheet: Sheet) -> None:
    _contest(dice, table, sheet, scratch(len(table.deals)))


def play_contest_with_drinks(dice: Dice, table: Table, sheet: Sheet) -> None:
    _contest(dice, table, sheet, sheet.drinks)


def _contest(dice: Dice, table: Table, sheet: Sheet, drunk: Ints) -> None:
    """A bust has rank 0, so that if all bust, all tie."""
    seats = len(table.deals)
    ranks = scratch(seats)
    first_deal = True
    while True:
        best = holders = 0
        for seat in range(seats):
            dice.say(TURN, seat, best)
            rank, drinks = _walk(dice, table, seat, table.deals[seat, np.uint64(best)])
            ranks[seat] = rank
            drunk[seat] += drinks
            if first_deal:
                sheet.bust[seat] = rank == 0
            holders = holders * (rank <= best) + (rank >= best)
            best = max(best, rank)
        dice.say(DEALT, best, holders)
        if holders == 1 or not table.replays_ties:
            break
        first_deal = False
    for seat in range(seats):
        sheet.win[seat] = holders * (ranks[seat] == best)


def _walk(dice: Dice, table: Table, seat: int, step: int) -> tuple[int, int]:
    """The outcome, and the drinks on the way."""
    drinks = 0
    while step >= 0:
        throw = table.moves[np.uint64(step)]
        result = 0
        for place in range(table.throws[np.uint64(throw)], table.throws[np.uint64(throw + 1)]):
            roll = table.rolls[np.uint64(place)]
            if roll["listed"] >= 0:
                reading = _throw_at_once(dice, table, seat, roll)
            else:
                reading = _throw_one_by_one(dice, table, seat, roll)
            result = result * roll["readings"] + reading
        dice.say(RESULT, result)
        move = np.uint64(step + 1 + result)
        drinks += table.drinks[move]
        step = table.moves[move]
    return ~step, drinks


def _throw_at_once(dice: Dice, table: Table, seat: int, roll: Any) -> Any:
    throw = 0
    for place in range(roll["first_pool"], roll["end_pool"]):
        pool = table.pools[np.uint64(place)]
        dice.say(POOL, place)
        throw = throw * pool["ways"] + dice.throw(seat, pool["count"], pool["sides"])
    return table.listed[np.uint64(roll["listed"] + throw)]


def _throw_one_by_one(dice: Dice, table: Table, seat: int, roll: Any) -> Any:
    values, hand, best = scratch(SCRATCH_SIZE), scratch(SCRATCH_SIZE), scratch(SCRATCH_SIZE)
    held, total = 0, roll["bonus"]
    for place in range(roll["first_pool"], roll["end_pool"]):
        pool = table.pools[np.uint64(place)]
        dice.say(POOL, place)
        drops = pool["kept"] < pool["count"]
        if drops:
            for thrown in range(pool["count"]):
                merit = pool["better"] * _die(dice, table, seat, pool)
                _insert(best, thrown, pool["kept"], -merit)
        for kept in range(pool["kept"]):
            die = -pool["better"] * best[kept] if drops else _die(dice, table, seat, pool)
            total += pool["sign"] * die
            _note(table, roll, values, hand, held, die)
            held += 1
    branch = roll["root"]
    for fact in range(roll["end_fact"] - roll["first_fact"]):
        is_total = table.facts[roll["first_fact"] + fact]["kind"] == TOTAL
        branch = _follow(table, branch, total if is_total else values[fact])
    for place in range(roll["hand"]):
        branch = _follow(table, branch, hand[place])
    return table.branches[branch]["first_branch"]


def _die(dice: Dice, table: Table, seat: int, pool: Any) -> Any:
    value = explosions = 0
    may_reroll = True
    while True:
        side = table.sides[np.uint64(pool["first_side"] + dice.roll(seat, pool["sides"]) - 1)]
        if side["rerolled"] and may_reroll:
            may_reroll = False
            continue
        value += side["face"]
        if explosions == pool["explosions"] or side["face"] != pool["top"]:
            dice.say(LANDED, value)
            return value
        explosions += 1
        may_reroll = True


def _insert(rising: Ints, held: int, room: int, value: int) -> None:
    """Keeps the lowest `room` of `held` earlier values and this one, in order."""
    for place in range(min(held, room)):
        rising[place], value = min(rising[place], value), max(rising[place], value)
    if held < room:
        rising[held] = value


def _note(table: Table, roll: Any, values: Ints, hand: Ints, held: int, die: int) -> None:
    """Brings each fact up to date with one more kept die."""
    alike = 1
    if roll["compares"]:
        for place in range(held):
            alike += hand[place] == die
        _insert(hand, held, SCRATCH_SIZE, die)
    for place in range(roll["end_fact"] - roll["first_fact"]):
        fact = table.facts[np.uint64(roll["first_fact"] + place)]
        kind = fact["kind"]
        if kind == COUNT:
            values[place] += die == fact["of"]
        elif kind == HIGHEST:
            values[place] = max(values[place], die) if held else die
        elif kind == LOWEST:
            values[place] = min(values[place], die) if held else die
        elif kind == DIE:
            values[place] += die * (held + 1 == fact["of"])
        elif kind == ALIKE:
            values[place] = max(values[place], alike)
        elif kind == DISTINCT:
            values[place] += alike == 1


def _follow(table: Table, branch: int, value: int) -> Any:
    """The fork's branch that has this value, by halving."""
    first = table.branches[np.uint64(branch)]["first_branch"]
    among = table.branches[np.uint64(branch)]["end_branch"] - first
    while among > 1:
        half = among >> 1
        first += half * (table.branches[np.uint64(first + half)]["value"] <= value)
        among -= half
    return first
