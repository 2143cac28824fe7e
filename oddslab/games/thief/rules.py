"""One hand of Thief."""

from typing import NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import counted
from oddslab.exact.rethrows import STAND, Moves
from oddslab.games.shared.policies import solved_seats
from oddslab.games.shared.seats import for_seats
from oddslab.games.shared.showdown import seats_on
from oddslab.games.thief.hands import BOTH, HOLD, SCORES, solved_moves
from oddslab.games.thief.ties import Ties
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice, every_throw
from oddslab.rolling.stack import Ints, scratch

THIEF, SCUMBAG = 1000, 31
_RANKS = np.searchsorted(SCORES, np.arange(THIEF + 1))


class Table(NamedTuple):
    players: int
    stand_on: Ints
    hunts: Ints
    scores: Ints
    """The score of each throw. `lows` has each throw's lower die."""
    lows: Ints
    solved: Ints
    moves: Moves
    """The choices of the seats whose play is `solved`, from `hands.solved_moves`."""
    ranks: Ints
    tie_steps: Ints
    own: Own | None


class Hand(NamedTuple):
    """How the hand stands when a player picks up the dice."""

    allowed: int
    lowest: int
    thieves: int
    tie: int
    """Who has the lowest score, as the sum of their `tie_steps`. Only solved play looks at it."""


def check(setup: Setup) -> None:
    dice = [tuple(setup.die(seat, 6)) for seat in range(setup.seats)]
    if any(len(faces) == 1 and dice.count(faces) > 1 for faces in dice):
        raise InputError(
            "Two players whose dice always show the same face could never settle a tie. "
            "Give a second face some weight."
        )


def score(first: int, second: int) -> int:
    high, low = max(first, second), min(first, second)
    if (high, low) == (2, 1):
        return THIEF
    return 100 * high if high == low else 10 * high + low


def prepare(setup: Setup) -> Table:
    solving = setup.has_solved_strategy
    return Table(
        setup.seats,
        for_seats(plan.level or 0 for plan in setup.plans),
        for_seats(plan.name == "hunt" for plan in setup.plans),
        np.array([score(*faces) for faces in every_throw(2, 6)], np.int64),
        np.array([min(faces) for faces in every_throw(2, 6)], np.int64),
        solved_seats(setup),
        solved_moves(setup) if solving else np.zeros((1,) * 6, np.uint8),
        _RANKS,
        for_seats(Ties(setup).steps if solving else [1] * setup.seats),
        own_strategies(setup),
    )


def choose(table: Table, seat: int, hand: Hand, used: int, throw: int) -> int:
    allowed, lowest, thieves, tie = hand
    mine, low = table.scores[throw], table.lows[throw]
    if plays_own(table.own, seat):
        if used == allowed or mine == THIEF:
            return STAND
        facts = mine, low, allowed - used, lowest, thieves, table.players - 1 - seat, seat + 1
        wish = ask(table.own, seat, facts)
        return HOLD if wish == 2 and low <= 2 else BOTH if wish else STAND
    if table.solved[seat] and used < allowed:
        # The stages are numbered as in `hands.STAGES`: 0 is throw 1 of 2, then 1 of 3, then 2 of 3.
        stage, ranks = allowed + used - 3, table.ranks
        return int(table.moves[seat, stage, ranks[lowest], thieves, tie, ranks[mine]])
    good_enough = mine >= table.stand_on[seat] if seat == 0 else mine > lowest
    if used == allowed or mine == THIEF or good_enough:
        return STAND
    return HOLD if table.hunts[seat] and low <= 2 else BOTH


def called(points: int) -> str:
    return {THIEF: "a Thief", SCUMBAG: "a Scumbag"}.get(points, str(points))


def tell_throw(seat: int, held: int, throw: int, points: int) -> str:
    first, second = (face + 1 for face in divmod(throw, 6))
    deed = f"holds the {held} and throws a {second}" if held else f"throws {first}-{second}"
    end = {THIEF: "! The loser's drink doubles.", SCUMBAG: "! One drink, and both dice again."}
    return f"Seat {seat + 1} {deed}: {called(points)}{end.get(points, '.')}"


def tell_stand(seat: int, points: int, used: int) -> str:
    limit = "" if seat else f" Nobody may take more than {counted(used, 'throw')}."
    return f"Seat {seat + 1} stands on {called(points)}.{limit}"


def throw_of(first: int, second: int) -> int:
    """The number that `dice.throw` gives to these two faces."""
    return 6 * (first - 1) + (second - 1)


def take_turn(dice: Dice, table: Table, sheet: Sheet, seat: int, hand: Hand) -> tuple[int, int]:
    """Returns the score, and the throws used."""
    used = held = 0
    while True:
        throw = throw_of(held, dice.roll(seat, 6)) if held else dice.throw(seat, 2, 6)
        dice.say(tell_throw, seat, held, throw, table.scores[throw])
        held = 0
        if table.scores[throw] == SCUMBAG:
            sheet.drinks[seat] += 1
            continue
        used += 1
        move = choose(table, seat, hand, used, throw)
        if move == STAND:
            dice.say(tell_stand, seat, table.scores[throw], used)
            return table.scores[throw], used
        if move == HOLD:
            held = table.lows[throw]


def tell_tie(lowest: int, scores: Ints) -> str:
    return f"{seats_on(lowest, scores)} tie for lowest, and throw one die each."


def find_loser(dice: Dice, scores: Ints, lowest: int) -> int:
    """Rolls off any tie for lowest. Each tied player's score is replaced by their die, and everyone
    else's by THIEF, which cannot lose."""
    while True:
        loser = tied = 0
        for seat in range(len(scores)):
            if scores[seat] == lowest:
                tied += 1
                loser = seat
        if tied == 1:
            return loser
        dice.say(tell_tie, lowest, scores)
        to_beat, lowest = lowest, 6
        for seat in range(len(scores)):
            if scores[seat] == to_beat:
                scores[seat] = dice.roll(seat, 6)
                dice.say("{:Seat} throws a {}.", seat, scores[seat])
                lowest = min(lowest, scores[seat])
            else:
                scores[seat] = THIEF


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    scores = scratch(table.players)
    allowed, lowest, thieves, tie = 3, THIEF, 0, 0
    for seat in range(table.players):
        points, used = take_turn(dice, table, sheet, seat, Hand(allowed, lowest, thieves, tie))
        scores[seat] = points
        if seat == 0:
            allowed = used
        if points < lowest:
            lowest, tie = points, table.tie_steps[seat]
        elif points == lowest:
            tie += table.tie_steps[seat]
        if points == THIEF:
            thieves += 1
    loser = find_loser(dice, scores, lowest)
    dice.say("{:Seat} loses, and has {:#drink}.", loser, 2**thieves)
    sheet.lose[loser] = 1
    sheet.drinks[loser] += 2**thieves
