"""One game of Liar. Hands and claims are numbered from the lowest up, as `hands` ranks them."""

from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

import numpy as np

from oddslab.exact.chain import Floats
from oddslab.games.liar.hands import (
    FULL_HOUSE,
    KINDS,
    TOP_HAND,
    Hands,
    all_hands,
    chance_to_beat,
    name_of,
)
from oddslab.games.shared.seats import for_seats, next_in
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.model.strategies import Plan
from oddslab.rolling.dice import Dice, faces_of
from oddslab.rolling.narration import show_faces
from oddslab.rolling.stack import Ints, scratch
from oddslab.rolling.vector import LANE_MAX


class Table(NamedTuple):
    players: int
    units: int
    winnings_are_lives: bool
    doubter_opens: bool
    hands: Hands
    doubts: Ints
    """For each seat and claim, 1 to doubt it."""
    bluffs: Floats
    """Each seat's chance of bluffing."""
    next_kind: Ints
    """For each claim, the bluff that is made in its place."""
    percent_to_beat: Ints
    own: Own | None
    doubts_from: Ints
    """The lowest claim that each seat doubts. This and the rest are for the vector kernel."""
    doubts_all_above: bool
    bluffing_ways: int
    bluffs_in_ways: Ints
    """Each seat's chance of bluffing, as so many of `bluffing_ways`."""


def _bluffs(setup: Setup) -> list[Fraction]:
    return [Fraction(plan.level if plan.name == "bluff" else 0) for plan in setup.plans]


def bluffing_ways(setup: Setup) -> int:
    return lcm(*(chance.denominator for chance in _bluffs(setup)))


@cache
def _chances_to_beat(straights: bool) -> list[Fraction]:
    hands = all_hands(straights)
    return [chance_to_beat(hands, hand) for hand in range(TOP_HAND + 1)]


def prepare(setup: Setup) -> Table:
    hands, to_beat = all_hands(setup["straights"]), _chances_to_beat(setup["straights"])

    @cache
    def doubted(plan: Plan) -> list[bool]:
        if plan.name == "odds":
            return [chance < plan.level for chance in to_beat]
        return list(
            hands.kind >= (KINDS.index(plan.level) if plan.name == "doubt-at" else FULL_HOUSE)
        )

    doubts = np.array([doubted(plan) for plan in setup.plans], np.int64)
    doubts[:, TOP_HAND] = 1
    above = np.searchsorted(hands.kind, hands.kind, side="right")
    ways = min(bluffing_ways(setup), LANE_MAX)
    return Table(
        setup.seats,
        setup["units"],
        setup["winnings"] == "lives",
        setup["opener"] == "doubter",
        hands,
        doubts,
        np.array(_bluffs(setup), float),
        np.where(above > TOP_HAND, np.arange(TOP_HAND + 1), above),
        np.array([int(100 * chance) for chance in to_beat], np.int64),
        own_strategies(setup),
        doubts.argmax(1),
        bool((np.diff(doubts) >= 0).all()),
        ways,
        for_seats(int(chance * ways) for chance in _bluffs(setup)),
    )


def tell_claim(hands: Hands, seat: int, hand: int, claim: int) -> str:
    if claim == hand:
        return f"Seat {seat + 1} truthfully claims {name_of(hands, claim)}."
    return f"Seat {seat + 1} has {name_of(hands, hand)}, but claims {name_of(hands, claim)}."


def tell_rethrow(hands: Hands, seat: int, hand: int, throw: int) -> str:
    loose = int(hands.loose[hand])
    kept = show_faces(tuple(hands.faces[hand, : 5 - loose])) or "nothing"
    thrown = show_faces(faces_of(throw, loose, 6)) or "nothing"
    return f"Seat {seat + 1} accepts, keeps {kept}, and throws {thrown}."


def tell_verdict(claimer: int, doubter: int, lied: bool, pays_doubter: bool, left: int) -> str:
    call = f'"Liar!" says seat {doubter + 1}'
    fate = f"has {left} left" if left else "is out"
    if not lied:
        return f"{call}, but the dice are there. Seat {doubter + 1} pays the pot, and {fate}."
    paid = f"the pot and seat {doubter + 1}" if pays_doubter else "the pot"
    return f"{call}, and is right. Seat {claimer + 1} pays {paid}, and {fate}."


def make_claim(dice: Dice, table: Table, seat: int, hand: int, previous: int) -> int:
    claim = max(hand, previous + 1)
    bluff = table.bluffs[seat]
    if bluff and dice.happens(bluff):
        claim = table.next_kind[claim]
    dice.say(tell_claim, table.hands, seat, hand, claim)
    return claim


def doubts(table: Table, seat: int, claim: int, previous: int, mine: int, theirs: int) -> bool:
    if plays_own(table.own, seat) and claim < TOP_HAND:
        kind, odds = table.hands.kind[claim], table.percent_to_beat[claim]
        return bool(ask(table.own, seat, (kind, claim + 1, previous + 1, odds, mine, theirs)))
    return bool(table.doubts[seat, claim])


def duel(dice: Dice, table: Table, units: Ints, opener: int) -> tuple[int, int, bool]:
    """Who made the last claim, who doubted it, and whether it was a lie."""
    hands = table.hands
    claimer, listener = opener, next_in(opener, units)
    throw = dice.throw(claimer, 5, 6)
    dice.say("{:Seat} opens against {:seat}, and throws {:5d6}.", claimer, listener, throw)
    hand, previous = int(hands.outcomes[throw]), -1
    while True:
        claim = make_claim(dice, table, claimer, hand, previous)
        if doubts(table, listener, claim, previous, units[listener], units[claimer]):
            return claimer, listener, hand < claim
        claimer, listener, previous = listener, claimer, claim
        throw = dice.throw(claimer, hands.loose[hand], 6)
        dice.say(tell_rethrow, hands, claimer, hand, throw)
        hand = int(hands.outcomes[hands.start[hand] + throw])


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    units = scratch(table.players)
    for seat in range(table.players):
        units[seat] = table.units
    still_in = table.players
    opener = pot = 0
    while still_in > 1:
        claimer, doubter, lied = duel(dice, table, units, opener)
        loser = claimer if lied else doubter
        units[loser] -= 1
        sheet.net[loser] -= 1
        pot += 1
        pays_doubter = lied and units[loser] > 0
        if pays_doubter:
            units[loser] -= 1
            sheet.net[loser] -= 1
            sheet.net[doubter] += 1
            if table.winnings_are_lives:
                units[doubter] += 1
        dice.say(tell_verdict, claimer, doubter, lied, pays_doubter, units[loser])
        if units[loser] == 0:
            still_in -= 1
        if table.doubter_opens:
            opener = doubter if units[doubter] > 0 else next_in(doubter, units)
        else:
            opener = next_in(opener, units)
    dice.say("{:Seat} is the last one in, and takes a pot of {:#unit}.", opener, pot)
    sheet.win[opener] = 1
    sheet.net[opener] += pot
    # Every duel puts exactly one unit in the pot.
    sheet.duels = pot
