"""One game of Pig."""

from typing import NamedTuple

from oddslab.engine.game import Sheet
from oddslab.engine.setup import Setup
from oddslab.games.shared.seats import for_seats, left_of
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch


class Table(NamedTuple):
    players: int
    goal: int
    hold_at: Ints


def prepare(setup: Setup) -> Table:
    return Table(setup.seats, setup["goal"], for_seats(plan.level for plan in setup.plans))


def take_turn(dice: Dice, seat: int, enough: int) -> int:
    """Throws until the turn's total is `enough`, and returns what is banked."""
    total = 0
    while True:
        face = dice.roll(seat, 6)
        total += face
        dice.say("{:Seat} throws a {}.", seat, face)
        if (face == 1) | (total >= enough):
            return 0 if face == 1 else total


def end_of_turn(seat: int, gained: int, score: int) -> str:
    if gained:
        return f"Seat {seat + 1} holds, banks {gained} and has {score}."
    return f"Pig! Seat {seat + 1} loses the turn and stays on {score}."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    banked = scratch(table.players)
    seat = turns = 0
    while True:
        turns += 1
        gained = take_turn(dice, seat, min(table.hold_at[seat], table.goal - banked[seat]))
        banked[seat] += gained
        dice.say(end_of_turn, seat, gained, banked[seat])
        if banked[seat] >= table.goal:
            break
        seat = left_of(seat, table.players)
    dice.say("{:Seat} wins the pot after {:#turn}.", seat, turns)
    sheet.win[seat] = 1
    sheet.turns = turns
