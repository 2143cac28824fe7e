"""One game of Three Man."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.games.shared.seats import anyone_but, for_seats, left_of, right_of
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice, every_throw, faces_of
from oddslab.rolling.stack import Ints

TITLE, FIRST_DIE, SECOND_DIE = range(3)
NOBODY = -1
NOTHING_MORE, FORFEIT, DOUBLE, PASS = range(4)
SIDES = {"left": (7, 11), "right": (11, 7)}
"""The totals on which the thrower's left and right drink."""
Small = NDArray[np.int8]


class Table(NamedTuple):
    players: int
    laps: int
    own_three_drinks: bool
    doubles_keep: bool
    forfeits: bool
    left_on: int
    right_on: int
    both: Ints
    own: Own | None
    # By throw: the drinks that it calls for, and what else happens.
    threes: Small
    lefts: Small
    rights: Small
    socials: Small
    sequel: Small


def calls_of(low: int, high: int, setup: Setup) -> tuple[int, ...]:
    """What a throw calls for, in the order of the last five fields of `Table`."""
    threes = 1 if (low, high) == (1, 2) else (low, high).count(3)
    left, right = SIDES[setup["seven"]]
    sequel = NOTHING_MORE
    if low == high:
        sequel = DOUBLE
    elif (low, high) in ((2, 4), (2, 6), (4, 6)):
        sequel = PASS
    elif (low, high) in ((1, 4), (1, 5)) and setup["forfeits"]:
        sequel = FORFEIT
    return threes, low + high == left, low + high == right, low + high == 9, sequel


def prepare(setup: Setup) -> Table:
    calls = [calls_of(min(faces), max(faces), setup) for faces in every_throw(2, 6)]
    return Table(
        setup.seats,
        setup["laps"],
        setup["own_three"] == "drinks",
        setup["doubles"] == "keep",
        setup["forfeits"],
        *SIDES[setup["seven"]],
        for_seats(plan.name == "both" for plan in setup.plans),
        own_strategies(setup),
        *np.array(calls, np.int8).T.copy(),
    )


class Position(NamedTuple):
    """How things stand. Socials are added to everyone's drinks at the end."""

    drinks: Ints
    socials: int
    three_man: int


def by_own_rule(
    dice: Dice, table: Table, position: Position, giver: int, gift: int, first: int
) -> int:
    """The player whom a user's own strategy most wants to get this gift, at random among equals."""
    chosen, most_wanted, equals, other = NOBODY, 0.0, 0, giver
    for distance in range(1, table.players):
        other = left_of(other, table.players)
        theirs, mine = (
            position.drinks[other] + position.socials,
            position.drinks[giver] + position.socials,
        )
        is_three_man, has_die = int(other == position.three_man), int(other == first)
        facts = gift, other + 1, distance, theirs, mine, is_three_man, has_die
        wanted = ask(table.own, giver, facts)
        if chosen == NOBODY or wanted > most_wanted:
            chosen, most_wanted, equals = other, wanted, 1
        elif wanted == most_wanted:
            equals += 1
            # Taking the k-th equal with chance 1/k leaves all of them equally likely.
            if dice.pick(equals) == 0:
                chosen = other
    return chosen


def hand_on_title(dice: Dice, table: Table, position: Position) -> int:
    holder = position.three_man
    if plays_own(table.own, holder):
        heir = by_own_rule(dice, table, position, holder, TITLE, NOBODY)
    else:
        heir = anyone_but(dice, holder, table.players)
    dice.say("{:Seat} hands the Beer Helmut to {:seat}, the new Three Man.", holder, heir)
    return heir


def choose_takers(dice: Dice, table: Table, position: Position, seat: int) -> tuple[int, int]:
    if plays_own(table.own, seat):
        first = by_own_rule(dice, table, position, seat, FIRST_DIE, NOBODY)
        return first, by_own_rule(dice, table, position, seat, SECOND_DIE, first)
    first = anyone_but(dice, seat, table.players)
    if table.both[seat]:
        return first, first
    # Count along the seats to the second taker, skipping the thrower and the first.
    second = dice.pick(table.players - 2)
    for skipped in (min(seat, first), max(seat, first)):
        if second >= skipped:
            second += 1
    return first, second


def tell_gift(seat: int, first: int, second: int, one: int, other: int) -> str:
    if first == second:
        gift = f"Both dice go to seat {first + 1}, who rolls {one}-{other}"
        cost = f" and drinks {one + other}."
    else:
        gift = f"The dice go to seats {first + 1} and {second + 1}, who roll {one} and {other}"
        cost = " and drink that many."
    if one == other:
        cost = f". They match, so seat {seat + 1} drinks {one + other}."
    return f"A double! {gift}{cost}"


def give_dice(dice: Dice, table: Table, position: Position, seat: int) -> tuple[bool, bool]:
    """Whether the given dice matched, and whether they free the Three Man."""
    first, second = choose_takers(dice, table, position, seat)
    one, other = dice.roll(first, 6), dice.roll(second, 6)
    dice.say(tell_gift, seat, first, second, one, other)
    matched = one == other
    if matched:
        position.drinks[seat] += one + other
    else:
        position.drinks[first] += one
        position.drinks[second] += other
    has_first, has_second = first == position.three_man, second == position.three_man
    rolled_three = (has_first and one == 3) or (has_second and other == 3)
    rolled_one_two = has_first and has_second and one + other == 3
    return matched, rolled_three or rolled_one_two


def tell_throw(table: Table, seat: int, throw: int, three_man: int) -> str:
    first, second = faces_of(throw, 2, 6)
    words = f"Seat {seat + 1} throws {first}-{second}"
    if table.sequel[throw] == PASS:
        return f"{words} and passes the dice."
    if not table.threes[throw]:
        return f"{words}."
    if seat == three_man and not table.own_three_drinks:
        return f"{words}, the Three Man's own three."
    return f"{words}. The Three Man, seat {three_man + 1}, drinks {table.threes[throw]}."


def tell_total(table: Table, throw: int, left: int, right: int) -> str:
    total = sum(faces_of(throw, 2, 6))
    if table.lefts[throw]:
        return f"That makes {total}: seat {left + 1}, on the left, drinks 1."
    if table.rights[throw]:
        return f"That makes {total}: seat {right + 1}, on the right, drinks 1."
    return "That makes 9, a Social: everybody drinks 1." if table.socials[throw] else ""


def tell_forfeit(throw: int, slowest: int) -> str:
    cry = "Thumbs on the table" if 4 in faces_of(throw, 2, 6) else "Fingers to noses"
    return f"{cry}! Seat {slowest + 1} is slowest, and drinks 1."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    drinks, three_man = sheet.drinks, table.players - 1
    dice.say("{:Seat} is the Three Man, and wears the Beer Helmut.", three_man)
    seat = socials = throws = 0
    for _ in range(table.laps * table.players):
        left, right = left_of(seat, table.players), right_of(seat, table.players)
        while True:
            throw = dice.throw(seat, 2, 6)
            throws += 1
            dice.say(tell_throw, table, seat, throw, three_man)
            sequel, threes = table.sequel[throw], table.threes[throw]
            if sequel == PASS:
                break

            if threes > 0 and seat == three_man:
                if table.own_three_drinks:
                    drinks[seat] += threes
                three_man = hand_on_title(dice, table, Position(drinks, socials, three_man))
            else:
                drinks[three_man] += threes

            dice.say(tell_total, table, throw, left, right)
            drinks[left] += table.lefts[throw]
            drinks[right] += table.rights[throw]
            socials += table.socials[throw]

            if sequel == FORFEIT:
                slowest = dice.pick(table.players)
                dice.say(tell_forfeit, throw, slowest)
                drinks[slowest] += 1
            elif sequel == DOUBLE:
                position = Position(drinks, socials, three_man)
                matched, frees = give_dice(dice, table, position, seat)
                if frees:
                    three_man = hand_on_title(dice, table, position)
                if not (table.doubles_keep or matched):
                    dice.say("The given dice did not match, so the turn is over.")
                    break
        seat = left
    for seat in range(table.players):
        drinks[seat] += socials
    sheet.throws = throws
