"""Anchor's Three, known elsewhere as chuck-a-luck, or crown and anchor."""

from itertools import combinations_with_replacement
from math import comb
from typing import Any

from oddslab.base.words import listing
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.shared.bank import THROWER, bet_on, one_throw, payout, pays
from oddslab.games.shared.credits import HANDBOOK
from oddslab.model.bets import Bet
from oddslab.model.game import BETTING, Game, Setup, Sheet
from oddslab.rolling.dice import Dice

FACES = ("shot", "leech", "yard", "spanker", "anchor", "hull")
PAYOUTS = {
    "single": "one die shows it",
    "double": "two dice show it",
    "triple": "all three show it",
}


def outcome_of(first: int, second: int, third: int) -> int:
    """The faces in rising order, as the digits of one number: 226."""
    lowest, highest = min(first, second, third), max(first, second, third)
    middle = first + second + third - lowest - highest
    return 100 * lowest + 10 * middle + highest


def call(*faces: int) -> str:
    names = listing(FACES[face - 1].title() for face in faces)
    return f"The dice show {'-'.join(map(str, faces))}: {names}."


def play(dice: Dice, table: Any, sheet: Sheet) -> None:
    throw = dice.throw(THROWER, 3, 6)
    # A throw's number has one digit in base 6 for each die.
    first, second, third = throw // 36 + 1, throw // 6 % 6 + 1, throw % 6 + 1
    dice.say(call, first, second, third)
    sheet.outcome = outcome_of(first, second, third)


def bets(setup: Setup) -> list[Bet]:
    throws = {outcome_of(*faces): faces for faces in combinations_with_replacement(range(1, 7), 3)}
    return [
        bet_on(
            name,
            [
                pays(setup, setting, label, [o for o in throws if throws[o].count(face) == showing])
                for showing, (setting, label) in enumerate(PAYOUTS.items(), 1)
            ],
            throws,
        )
        for face, name in enumerate(FACES, 1)
    ]


def solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    """The number of dice that show a face is binomial."""
    die = setup.die(THROWER, 6)
    chances = {name: die.get(face, 0) for face, name in enumerate(FACES, 1)}
    return {
        name: [comb(3, showing) * p**showing * (1 - p) ** (3 - showing) for showing in (1, 2, 3, 0)]
        for name, p in chances.items()
    }


GAME = Game(
    id="anchors-three",
    name="Anchor's Three",
    aliases=("chuck-a-luck", "crown-and-anchor"),
    family=BETTING,
    summary="Back a face, and be paid for each of three dice that shows it.",
    how_to_play=(
        "Sailors name the six faces Shot, Leech, Yard, Spanker, Anchor and Hull, from 1 to 6. "
        "Stake on any of them, and three six-sided dice are thrown once.",
        "If your face shows, you keep your stake and the bank pays more the more dice show it. "
        "If none does, the stake is lost. Without a house, the players take turns as the bank.",
    ),
    round_is="one throw",
    credit=f"From {HANDBOOK}, as a game of Dementlieu's sailors and merchants.",
    settings=(
        payout("single", 1, "a face on one die"),
        payout("double", 2, "a face on two dice"),
        payout("triple", 3, "a face on all three"),
    ),
    sides=(6,),
    rules=play,
    trusted=True,
    fast=one_throw(3, 6),
    bets=bets,
    solve_bets=solve_bets,
    solves_loaded=True,
)
