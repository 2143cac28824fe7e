"""Threshold."""

from typing import NamedTuple

import numpy as np

from oddslab.base.words import counted
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.shared.credits import REID
from oddslab.games.shared.drinking import DRINKS, laps
from oddslab.games.shared.seats import by_seat, left_of, players
from oddslab.games.shared.vector import vector_path
from oddslab.model.game import DRINKING, Game, Ruling, Setup, Sheet
from oddslab.model.metrics import Key
from oddslab.model.settings import Whole
from oddslab.rolling.dice import Dice
from oddslab.rolling.vector import LANE_MAX, LaneDice, Rounds, all_lanes

MAX_DICE = 100

COINS = 8


class Table(NamedTuple):
    players: int
    laps: int
    dice: int


def prepare(setup: Setup) -> Table:
    return Table(setup.seats, setup["laps"], setup["dice"])


def tell_turn(table: Table, shaker: int, called_right: int, pips: int) -> str:
    caller = left_of(shaker, table.players)
    return (
        f"Seat {shaker + 1} shakes the tankard, and seat {caller + 1} calls the coin "
        f"{'right' if called_right else 'wrong'}. "
        f"The {'die shows' if table.dice == 1 else 'dice total'} {pips}, "
        f"so seat {(shaker if called_right else caller) + 1} drinks {pips}."
    )


def play(dice: Dice, table: Table, sheet: Sheet) -> None:
    for lap in range(table.laps):
        dice.say("Lap {}.", lap + 1)
        for shaker in range(table.players):
            called_right = dice.pick(2)
            pips = dice.total(shaker, table.dice, 6)
            dice.say(tell_turn, table, shaker, called_right, pips)
            drinker = shaker if called_right else left_of(shaker, table.players)
            sheet.drinks[drinker] += pips


def suits(setup: Setup) -> bool:
    """A seat drinks at most twice a lap, and even all sixes must fit in a lane."""
    return bool(2 * setup["laps"] * 6 * setup["dice"] < LANE_MAX)


def play_many(dice: LaneDice, table: Table, sheet: Sheet, rounds: Rounds) -> None:
    """Many games at once, a shaker at a time. One draw tosses the coins of several laps."""
    while rounds.go_on():
        for shaker in range(table.players):
            coins = own = shaken = all_lanes(0)
            for lap in range(table.laps):
                coins = coins >> 1 if lap % COINS else dice.pick(2**COINS)
                pips = dice.roll(shaker, 6)
                for _ in range(table.dice - 1):
                    pips += dice.roll(shaker, 6)
                own += np.where(coins & 1 == 1, pips, 0)
                shaken += pips
            sheet.drinks[shaker] += own
            sheet.drinks[left_of(shaker, table.players)] += shaken - own
        rounds.end(True)


def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """In each lap a player drinks their own dice half the time, and their right's half the time."""
    shaken = [setup["dice"] * setup.die(seat, 6).mean() for seat in range(setup.seats)]
    a_lap = [(shaken[seat] + shaken[seat - 1]) / 2 for seat in range(setup.seats)]
    return by_seat("drinks", (setup["laps"] * drinks for drinks in a_lap))


def how_to_play(setup: Setup) -> list[str]:
    dice = "a six-sided die" if setup["dice"] == 1 else f"{setup['dice']} six-sided dice"
    return [
        f"On your turn, shake a gold piece and {dice} in a tankard at the player on your left, who "
        "calls heads or tails. If the call is right, you take a drink for every pip that shows. "
        "If it is wrong, the caller does. Then pass the tankard to the left.",
        f"Play stops when everyone has had {counted(setup['laps'], 'turn')}.",
    ]


GAME = Game(
    id="threshold",
    name="Threshold",
    family=DRINKING,
    summary="Call a coin, and one of you drinks whatever the die shows.",
    how_to_play=how_to_play,
    credit=f"From {REID}, where the dwarves invented it after tiring of human games.",
    rulings=(
        Ruling("Reid's game has no end. Here it stops after a set number of laps."),
        Ruling("The caller is the player on the shaker's left."),
    ),
    settings=(players(4), laps(5), Whole("dice", 1, "Dice in the tankard", 1, MAX_DICE)),
    metrics=(DRINKS,),
    sides=(6,),
    prepare=prepare,
    rules=play,
    trusted=True,
    fast=vector_path(play_many, suits),
    solve=solve,
    solves_loaded=True,
)
