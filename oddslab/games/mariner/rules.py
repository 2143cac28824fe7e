"""One game of Mariner.

A hand is one number. Below `MANNED` it counts how many of ship, captain and mate are set aside.
Once all three are, it is the crew's two dice read as digits, the higher first: 53 is a 5 and a 3.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.base.errors import InputError
from oddslab.base.words import listing
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.mariner.deals import BOTH, HANDS, KEEP_HIGH, moves_by_seat
from oddslab.games.shared.policies import solved_seats
from oddslab.games.shared.seats import for_seats, left_of
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice, every_throw, faces_of
from oddslab.rolling.narration import show_faces
from oddslab.rolling.stack import Ints

SHIPS_COMPANY = {6: "ship", 5: "captain", 4: "mate"}
MANNED, FULL_CREW, NOBODY = 3, 12, -1


class Table(NamedTuple):
    players: int
    reante: bool
    split_crew: bool
    stand_on: Ints
    hands: NDArray[np.int8]
    """The hand that each throw makes: `hands[dice already set aside, throw]`."""
    solved: Ints
    moves: Moves
    """The choices of the seats whose play is `solved`, from `deals.moves_by_seat`."""
    own: Own | None


def check(setup: Setup) -> None:
    dice = [setup.die(seat, 6) for seat in range(setup.seats)]
    if not any(all(face in die for face in SHIPS_COMPANY) for die in dice):
        raise InputError(
            "With these dice nobody can find a ship, captain and mate, so the game never ends. "
            "Give someone's 4, 5 and 6 some weight."
        )


def hand_with(one: int, other: int) -> int:
    """The hand whose crew is these two dice."""
    return 10 * max(one, other) + min(one, other)


def dice_of(hand: int) -> tuple[int, int]:
    """The higher and the lower die of the crew."""
    return hand // 10, hand % 10


def hand_after(aside: int, faces: tuple[int, ...]) -> int:
    free = sorted(faces)
    while aside < MANNED and 6 - aside in free:
        free.remove(6 - aside)
        aside += 1
    return aside if aside < MANNED else hand_with(free[0], free[1])


@cache
def _hands() -> NDArray[np.int8]:
    hands = np.zeros((MANNED + 1, 6**5), np.int8)
    for aside in range(MANNED + 1):
        made = [hand_after(aside, faces) for faces in every_throw(5 - aside, 6)]
        hands[aside, : len(made)] = made
    return hands


def prepare(setup: Setup) -> Table:
    moves = np.zeros((1,) * 6, np.uint8)
    if setup.has_solved_strategy:
        solved = moves_by_seat(setup)
        moves = np.zeros((*solved.shape[:-1], hand_with(6, 6) + 1), np.uint8)
        moves[..., [hand_with(*crew) for crew in HANDS[MANNED:]]] = solved[..., MANNED:]
    return Table(
        setup.seats,
        setup["reante"],
        setup["split_crew"],
        for_seats(plan.level or 0 for plan in setup.plans),
        _hands(),
        solved_seats(setup),
        moves,
        own_strategies(setup),
    )


def crew_of(hand: int) -> int:
    high, low = dice_of(hand)
    return high + low if hand >= MANNED else 0


def choose(
    table: Table, seat: int, place: int, throws_left: int, best: int, tied: int, hand: int
) -> int:
    """What a player with a crew does next: STAND, or one of the ways to throw again."""
    crew, high, rivals = crew_of(hand), dice_of(hand)[0], table.players - 1 - place
    if plays_own(table.own, seat):
        wish = ask(table.own, seat, (crew, high, throws_left, best, tied, rivals, seat + 1))
        return KEEP_HIGH if wish == 2 and table.split_crew else BOTH if wish else STAND
    if table.solved[seat]:
        return int(table.moves[seat, place, 2 - throws_left, tied, best, hand])
    if crew == FULL_CREW or (crew > best and (rivals == 0 or crew >= table.stand_on[seat])):
        return STAND
    return KEEP_HIGH if table.split_crew and high >= 4 else BOTH


def tell_throw(seat: int, aside: int, throw: int, hand: int) -> str:
    company = list(SHIPS_COMPANY.values())
    found = [f"the {name}" for name in company[aside : min(hand, MANNED)]]
    news = listing(found) if found else f"no {company[aside]}" if aside < MANNED else ""
    if hand >= MANNED:
        news += f"{', with ' if found else ''}a crew of {crew_of(hand)}"
    return f"Seat {seat + 1} throws {show_faces(faces_of(throw, 5 - aside, 6))}: {news}."


def take_turn(dice: Dice, table: Table, seat: int, place: int, best: int, tied: int) -> int:
    """Returns the crew, or 0."""
    throw = dice.throw(seat, 5, 6)
    hand = int(table.hands[0, throw])
    dice.say(tell_throw, seat, 0, throw, hand)
    for throws_left in range(2, 0, -1):
        if hand >= MANNED:
            move = choose(table, seat, place, throws_left, best, tied, hand)
            if move == STAND:
                break
            if move != BOTH:
                high, low = dice_of(hand)
                kept = high if move == KEEP_HIGH else low
                face = dice.roll(seat, 6)
                hand = hand_with(kept, face)
                dice.say("{:Seat} keeps the {} and throws a {}.", seat, kept, face)
                continue
        aside = min(hand, MANNED)
        throw = dice.throw(seat, 5 - aside, 6)
        hand = int(table.hands[aside, throw])
        dice.say(tell_throw, seat, aside, throw, hand)
    return crew_of(hand)


def tell_turn(seat: int, crew: int) -> str:
    return f"Seat {seat + 1} {f'stands on {crew}' if crew else 'has no crew'}."


def tell_deal(winner: int, best: int, first: int, reante: bool) -> str:
    if winner != NOBODY:
        return f"Seat {winner + 1} wins the pot with a crew of {best}."
    cause = f"A tie on {best} is a tie for everyone" if best else "Nobody has a crew"
    return f"{cause}. {'All ante again, and seat' if reante else 'Seat'} {first + 1} begins anew."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    winner, first, deals = NOBODY, 0, 0
    while winner == NOBODY:
        deals += 1
        seat, best = first, 0
        for place in range(table.players):
            tied = 1 if best > 0 and winner == NOBODY else 0
            crew = take_turn(dice, table, seat, place, best, tied)
            dice.say(tell_turn, seat, crew)
            if crew > 0 and deals == 1:
                sheet.qualify[seat] = 1
            if crew > best:
                winner, best = seat, crew
            elif crew == best:
                winner = NOBODY
            seat = left_of(seat, table.players)
        first = left_of(first, table.players)
        dice.say(tell_deal, winner, best, first, table.reante)
    antes = deals if table.reante else 1
    for seat in range(table.players):
        sheet.antes[seat] = -antes
    sheet.antes[winner] += antes * table.players
    sheet.deals = deals
