"""One game of Pig."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.games.pig.best_play import solved_choices
from oddslab.games.pig.choices import Choices, pace_target
from oddslab.games.shared.seats import for_seats, left_of
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

HOLD_AT, KEEP_PACE, THROW_BY_THROW = range(3)
FAR = 13


class Table(NamedTuple):
    players: int
    goal: int
    style: Ints
    hold_at: Ints
    all_hold_at: int
    """The total that every seat holds at, or 0 if they differ."""
    solved: bool
    """Whether some seat plays `optimal` or `best-reply`. If not, `gaps` is blank."""
    gaps: NDArray[np.uint8]
    """By seat, score, rival's score and total: how far it is to a total that is held on. That is 0
    to hold now, and FAR if two throws cannot get there."""
    own: Own | None


def gaps_to_holding(choices: Choices) -> NDArray[np.uint8]:
    throws = choices.copy()
    # Every turn has a first throw.
    throws[..., 0] = True
    gaps = throws.astype(np.uint8)
    for ahead in range(1, FAR):
        throws[..., :-ahead] &= choices[..., ahead:]
        gaps += throws
    return gaps


def prepare(setup: Setup) -> Table:
    styles = {"hold-at": HOLD_AT, "keep-pace": KEEP_PACE}
    solved = setup.has_solved_strategy
    choices = solved_choices(setup) if solved else np.zeros((1, 1, 1, 1), bool)
    levels = for_seats(plan.level or 0 for plan in setup.plans)
    return Table(
        setup.seats,
        setup["goal"],
        for_seats(styles.get(plan.name, THROW_BY_THROW) for plan in setup.plans),
        levels,
        int(levels[0] if len(set(levels)) == 1 else 0),
        solved,
        gaps_to_holding(choices),
        own_strategies(setup),
    )


def throw_for(dice: Dice, seat: int, total: int, enough: int) -> int:
    """Throws until the turn's total is `enough`, and returns it; or 0, after a 1."""
    while True:
        face = dice.roll(seat, 6)
        total += face
        dice.say("{:Seat} throws a {}.", seat, face)
        if face == 1:
            return 0
        if total >= enough:
            return total


def throws_again(table: Table, seat: int, total: int, score: int, rival: int) -> bool:
    if plays_own(table.own, seat):
        return ask(table.own, seat, (total, score, rival, table.goal)) != 0
    return bool(table.gaps[seat, score, rival, total])


def take_turn(dice: Dice, table: Table, banked: Ints, seat: int) -> int:
    """Returns what is banked."""
    score = banked[seat]
    needed = table.goal - score
    if table.style[seat] == HOLD_AT:
        return throw_for(dice, seat, 0, min(table.hold_at[seat], needed))
    rival = 0
    for other in range(table.players):
        if other != seat:
            rival = max(rival, banked[other])
    if table.style[seat] == KEEP_PACE:
        return throw_for(dice, seat, 0, min(pace_target(score, rival, table.goal), needed))
    # Any throw reaches a total of 1, so each of these calls makes a single throw.
    total = throw_for(dice, seat, 0, 1)
    while 0 < total < needed and throws_again(table, seat, total, score, rival):
        total = throw_for(dice, seat, total, 1)
    return total


def end_of_turn(seat: int, gained: int, score: int) -> str:
    if gained:
        return f"Seat {seat + 1} holds, banks {gained} and has {score}."
    return f"Pig! Seat {seat + 1} loses the turn and stays on {score}."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    banked = scratch(table.players)
    seat = turns = 0
    while True:
        turns += 1
        gained = take_turn(dice, table, banked, seat)
        banked[seat] += gained
        dice.say(end_of_turn, seat, gained, banked[seat])
        if banked[seat] >= table.goal:
            break
        seat = left_of(seat, table.players)
    dice.say("{:Seat} wins the pot after {:#turn}.", seat, turns)
    sheet.win[seat] = 1
    sheet.turns = turns
