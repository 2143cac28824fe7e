"""Under and Over Seven."""

from typing import Any

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.shared.bank import THROWER, bet_on, one_throw, payout, pays
from oddslab.games.shared.credits import HANDBOOK, REID
from oddslab.model.bets import Bet
from oddslab.model.game import BETTING, Game, Ruling, Setup, Sheet
from oddslab.rolling.dice import Dice

UNDER, SEVEN, OVER = OUTCOMES = range(3)
CALLS = ("Under wins", "Seven wins", "Over wins")


def play(dice: Dice, table: Any, sheet: Sheet) -> None:
    first, second = dice.pair(THROWER, 6)
    total = first + second
    outcome = UNDER if total < 7 else OVER if total > 7 else SEVEN
    dice.say("The dice show {}-{}, which makes {}. {}.", first, second, total, CALLS[outcome])
    sheet.outcome = outcome


def bets(setup: Setup) -> list[Bet]:
    return [
        bet_on("under", [pays(setup, "under", "a total of 2 to 6", [UNDER])], OUTCOMES),
        bet_on("seven", [pays(setup, "seven", "a total of 7", [SEVEN])], OUTCOMES),
        bet_on("over", [pays(setup, "over", "a total of 8 to 12", [OVER])], OUTCOMES),
    ]


def solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    total = setup.die(THROWER, 6).sum_of(2)
    wins = {
        "under": total.chance(lambda pips: 2 <= pips <= 6),
        "seven": total.chance(lambda pips: pips == 7),
        "over": total.chance(lambda pips: 8 <= pips <= 12),
    }
    return {bet: [chance, 1 - chance] for bet, chance in wins.items()}


GAME = Game(
    id="under-over",
    name="Under and Over Seven",
    aliases=("over-under-seven", "over-under", "under-and-over"),
    family=BETTING,
    summary="Bet on whether two dice total under, over or exactly seven.",
    how_to_play=(
        "The bank marks out three squares: Under, Seven and Over. Put your stake on one, and two "
        "six-sided dice are thrown once.",
        "Under wins on a total of 2 to 6, Over on 8 to 12, and Seven on 7 alone. A winner keeps "
        "the stake and is paid that square's odds; the bank takes every other stake.",
    ),
    round_is="one throw",
    credit=f"From {REID}, where hustlers run it, and from {HANDBOOK}, as Over-Under Seven.",
    rulings=(
        Ruling(
            "Reid pays Seven at 5 for 1, which counts the stake: it is the Handbook's 4 to 1. "
            "Some tables misread it as 5 to 1.",
            ("seven=5",),
        ),
    ),
    settings=(payout("under", 1, "Under"), payout("seven", 4, "Seven"), payout("over", 1, "Over")),
    sides=(6,),
    rules=play,
    trusted=True,
    fast=one_throw(2, 6),
    bets=bets,
    solve_bets=solve_bets,
    solves_loaded=True,
)
