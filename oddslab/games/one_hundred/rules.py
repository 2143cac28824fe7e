"""One game of One-Hundred."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddslab.exact.laps import Bools
from oddslab.games.one_hundred.whole_turns import AHEAD, ALONE, BEHIND, stands_by_seat
from oddslab.games.shared.policies import solved_seats
from oddslab.games.shared.seats import for_seats, next_in
from oddslab.games.shared.showdown import split_pot, tell_winners
from oddslab.model.game import Setup, Sheet
from oddslab.model.own_strategies import Own, ask, own_strategies, plays_own
from oddslab.rolling.dice import Dice
from oddslab.rolling.stack import Ints, scratch

BUST = 0
SIDES, RUN = 10, 4
"""When a player is sure to make the next `RUN` throws, they are drawn together, which is
quicker."""


class Table(NamedTuple):
    players: int
    goal: int
    alternate: bool
    stand_on: Ints
    """The lowest total on which each seat might stand."""
    chases: Ints
    solved: Ints
    stands: Bools
    """The choices of the seats whose play is `solved`, from `whole_turns.stands_by_seat`."""
    run_total: NDArray[np.int8]
    """The total of each throw of `RUN` dice."""
    own: Own | None


class Standing(NamedTuple):
    best: int
    leaders: int
    rivals: int
    """How many have yet to finish, besides the thrower."""


def prepare(setup: Setup) -> Table:
    solved, stands = solved_seats(setup), np.zeros((1, 1, 1), bool)
    stand_on = for_seats(min(plan.level or 1, setup["goal"] + 1) for plan in setup.plans)
    if setup.has_solved_strategy:
        stands = stands_by_seat(setup)
        stand_on = np.where(solved, stands.any(axis=1).argmax(axis=1).clip(1), stand_on)
    return Table(
        setup.seats,
        setup["goal"],
        setup["turns"] == "alternate",
        stand_on,
        for_seats(plan.name == "chase" for plan in setup.plans),
        solved,
        stands,
        (np.indices((SIDES,) * RUN).sum(axis=0) + RUN).ravel().astype(np.int8),
        own_strategies(setup),
    )


def least_to_stand_on(table: Table, seat: int, standing: Standing) -> int:
    least: int = table.stand_on[seat]
    if table.chases[seat]:
        least = max(least, standing.best)
        if standing.rivals == 0:
            least = min(least, standing.best + 1)
    return least


def presses_on(table: Table, seat: int, total: int, standing: Standing) -> bool:
    """Whether a player who has reached `least_to_stand_on` chooses to throw again even so."""
    best, leaders, rivals = standing
    if plays_own(table.own, seat) and total <= table.goal:
        return ask(table.own, seat, (total, table.goal, best, leaders, rivals, seat + 1)) != 0
    if table.solved[seat] and total <= table.goal:
        if best == 0:
            place = ALONE
        elif total < best:
            place = BEHIND
        elif total > best:
            place = AHEAD
        else:
            place = AHEAD + leaders
        return not table.stands[seat, place, total]
    return False


def throw(dice: Dice, seat: int, total: int) -> int:
    face = dice.roll(seat, SIDES)
    dice.say("{:Seat} throws {} and calls {}.", seat, face, total + face)
    return total + face


def whole_turn(dice: Dice, table: Table, seat: int, standing: Standing) -> int:
    least, total = least_to_stand_on(table, seat, standing), 0
    while total + (RUN - 1) * SIDES < least:
        run = dice.throw(seat, RUN, SIDES)
        total += table.run_total[run]
        dice.say("{:Seat} throws {:4d10} and calls {}.", seat, run, total)
    while total < least:
        total = throw(dice, seat, total)
    while presses_on(table, seat, total, standing):
        total = throw(dice, seat, total)
    return total


def tell_finish(seat: int, total: int) -> str:
    return f"Seat {seat + 1} is bust." if total == BUST else f"Seat {seat + 1} stands on {total}."


def finish(
    dice: Dice, table: Table, sheet: Sheet, totals: Ints, seat: int, standing: Standing
) -> Standing:
    """Ends a player's game, standing or bust, and returns how things then stand."""
    best, leaders, rivals = standing
    if totals[seat] > table.goal:
        totals[seat] = BUST
        sheet.bust[seat] = 1
    elif totals[seat] > best:
        best, leaders = totals[seat], 1
    elif totals[seat] == best:
        leaders += 1
    dice.say(tell_finish, seat, totals[seat])
    return Standing(best, leaders, rivals - 1)


def tell_end(totals: Ints) -> str:
    return tell_winners(totals) if any(totals) else "Everyone is bust, and all share the pot."


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    totals = scratch(table.players)
    standing = Standing(0, 0, table.players - 1)
    if table.alternate:
        playing = scratch(table.players)
        for seat in range(table.players):
            playing[seat] = 1
        seat = table.players - 1
        while standing.rivals >= 0:
            seat = next_in(seat, playing)
            least = least_to_stand_on(table, seat, standing)
            throws = totals[seat] < least or presses_on(table, seat, totals[seat], standing)
            if throws:
                totals[seat] = throw(dice, seat, totals[seat])
            if not throws or totals[seat] > table.goal:
                standing = finish(dice, table, sheet, totals, seat, standing)
                playing[seat] = 0
    else:
        for seat in range(table.players):
            totals[seat] = whole_turn(dice, table, seat, standing)
            standing = finish(dice, table, sheet, totals, seat, standing)
    dice.say(tell_end, totals)
    split_pot(sheet.win, totals, table.players)
