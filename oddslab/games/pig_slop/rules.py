"""One game of Pig Slop."""

from typing import NamedTuple

from oddslab.exact.laps import Bools
from oddslab.games.pig_slop.best_play import HELD, REACH, solved_holds
from oddslab.games.shared.policies import solved_seats
from oddslab.games.shared.seats import for_seats, next_in
from oddslab.games.shared.showdown import seats_on, split_pot, tell_winners
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

OUT = -1


class Table(NamedTuple):
    players: int
    hold_at: Ints
    """The score that each seat holds at. It is 1 for a seat with no fixed score, which has only to
    throw once."""
    solved: Ints
    holds: Bools
    own: Own | None


def prepare(setup: Setup) -> Table:
    hold_at = for_seats(plan.level or 1 for plan in setup.plans)
    return Table(
        setup.seats, hold_at, solved_seats(setup), solved_holds(setup), own_strategies(setup)
    )


def holds(table: Table, seat: int, scores: Ints, best: int, throwing: Ints) -> bool:
    score = scores[seat]
    if plays_own(table.own, seat):
        rival = rivals = 0
        for other in range(table.players):
            if other != seat and throwing[other]:
                rival = max(rival, scores[other])
                rivals += 1
        return bool(score > 0 and not ask(table.own, seat, (score, best, rival, rivals, seat + 1)))
    if table.solved[seat]:
        theirs = scores[1 - seat]
        row = HELD if best else min(theirs, table.holds.shape[1] - 1)
        lead = min(max(score - theirs, -REACH), REACH)
        return bool(score > 0 and table.holds[seat, row, REACH + lead])
    return bool(score >= max(table.hold_at[seat], best))


def tell_throw(seat: int, face: int, score: int) -> str:
    if score == OUT:
        return f"Seat {seat + 1} throws a 1, and is out."
    return f"Seat {seat + 1} throws a {face}, and has {score}."


def tell_end(scores: Ints, still_in: int) -> str:
    if still_in == 1:
        return f"{seats_on(max(scores), scores)} is the last one in, and wins the pot."
    return tell_winners(scores)


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    scores, throwing = scratch(table.players), scratch(table.players)
    for seat in range(table.players):
        throwing[seat] = 1
    still_in = table.players
    seat = held = best = throws = 0
    while True:
        if holds(table, seat, scores, best, throwing):
            dice.say("{:Seat} holds on {}.", seat, scores[seat])
            best = max(best, scores[seat])
            throwing[seat] = 0
            held += 1
        else:
            face = dice.roll(seat, 6)
            throws += 1
            if face == 1:
                scores[seat] = OUT
                throwing[seat] = 0
                still_in -= 1
            else:
                scores[seat] += face
            dice.say(tell_throw, seat, face, scores[seat])
        if still_in == 1 or held == still_in:
            break
        seat = next_in(seat, throwing)
    dice.say(tell_end, scores, still_in)
    split_pot(sheet.win, scores, table.players)
    sheet.throws = throws
