"""Cho-Han."""

from fractions import Fraction
from typing import Any

from oddslab.base.numbers import write_number
from oddslab.base.quotes import Quote
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.shared.bank import THROWER, bet_on, one_throw
from oddslab.games.shared.credits import HANDBOOK
from oddslab.model.bets import Bet, PayLine
from oddslab.model.game import BETTING, Game, Ruling, Setup, Sheet
from oddslab.model.settings import Amount
from oddslab.rolling.dice import Dice

CHO, HAN = OUTCOMES = range(2)
CALLS = ("even. Cho wins", "odd. Han wins")


def less_commission(profit: Fraction) -> str:
    kept = f"{float(100 * (1 - profit)):.4g}%" if profit < 1 else "no"
    return f"even money, {kept} commission"


LESS_COMMISSION = Quote(
    write=lambda profit: write_number(1 - profit),
    say=less_commission,
    payable=lambda: [Fraction(percent, 100) for percent in range(1, 101)],
    lowest=Fraction(0),
    highest=Fraction(1),
)


def play(dice: Dice, table: Any, sheet: Sheet) -> None:
    first, second = dice.pair(THROWER, 6)
    total = first + second
    outcome = HAN if total % 2 else CHO
    dice.say("The cup lifts on {}-{}: {} is {}.", first, second, total, CALLS[outcome])
    sheet.outcome = outcome


def bets(setup: Setup) -> list[Bet]:
    profit = 1 - setup["commission"]
    return [
        bet_on(
            name,
            [PayLine(label, profit, [outcome], "commission", wins=True, quote=LESS_COMMISSION)],
            OUTCOMES,
        )
        for name, label, outcome in (("cho", "an even total", CHO), ("han", "an odd total", HAN))
    ]


def solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    odd_face = setup.die(THROWER, 6).chance(lambda face: face in (1, 3, 5))
    odd_total = 2 * odd_face * (1 - odd_face)
    return {"cho": [1 - odd_total, odd_total], "han": [odd_total, 1 - odd_total]}


GAME = Game(
    id="cho-han",
    name="Cho-Han",
    family=BETTING,
    summary="Bet on whether two dice under a cup are even or odd.",
    how_to_play=(
        "Stake on Cho for an even total, or on Han for an odd one. The dealer shakes two "
        "six-sided dice under a cup and lifts it, pays the winners, and takes the other stakes.",
        "With no house, equal numbers of players take each side and pass the cup round, and each "
        "winner takes one loser's stake.",
    ),
    round_is="one throw",
    credit=f"From {HANDBOOK}, which traces it to Rokushima Taiyoo.",
    rulings=(
        Ruling(
            "The Handbook's payout earns the house nothing. A house may keep a share of each win, "
            "which the Handbook does not mention.",
            ("commission=0.05",),
        ),
    ),
    settings=(Amount("commission", 0, "The share of a win that the house keeps", 0, 1),),
    sides=(6,),
    rules=play,
    trusted=True,
    fast=one_throw(2, 6),
    bets=bets,
    solve_bets=solve_bets,
    solves_loaded=True,
)
