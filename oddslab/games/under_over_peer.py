"""Under and Over Seven among the players, with no bank."""

from fractions import Fraction
from typing import Any

from oddslab.base.words import counted
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.games.shared.bank import THROWER, one_throw
from oddslab.games.shared.credits import HANDBOOK
from oddslab.model.bets import PROFIT, Bet, PayLine
from oddslab.model.game import BETTING, Game, Ruling, Setup, Sheet
from oddslab.model.settings import Whole
from oddslab.rolling.dice import Dice

MAX_BACKERS = 1000

UNDER, SEVEN, OVER = range(3)
CALLS = (
    "Under wins, and its backers share every other stake.",
    "Seven wins: the backers of Under and Over pay it double their stakes.",
    "Over wins, and its backers share every other stake.",
)


def call(outcome: int, sevens: int) -> str:
    if outcome == SEVEN and not sevens:
        return "Nobody backed Seven, so the stakes are returned."
    return CALLS[outcome]


def play(dice: Dice, table: Any, sheet: Sheet) -> None:
    first, second = dice.pair(THROWER, 6)
    total = first + second
    outcome = UNDER if total < 7 else OVER if total > 7 else SEVEN
    dice.say("The dice show {}-{}, which makes {}.", first, second, total)
    dice.say(call, outcome, table.sevens)
    sheet.outcome = outcome


def bets(setup: Setup) -> list[Bet]:
    pairs, sevens = setup["pairs"], setup["sevens"]
    won, lost = Fraction(pairs + sevens, pairs), Fraction(-1)
    on_seven = Fraction(-2 if sevens else 0)

    def bet(name: str, *profits: Fraction) -> Bet:
        totals = ("a total of 2 to 6", "a total of 7", "a total of 8 to 12")
        lines = (PayLine(totals[o], profits[o], [o]) for o in (UNDER, SEVEN, OVER))
        return Bet(name, tuple(lines), metrics=(PROFIT,))

    middle = [bet("seven", lost, Fraction(4 * pairs, sevens), lost)] if sevens else []
    return [bet("under", won, on_seven, lost), *middle, bet("over", lost, on_seven, won)]


def solve_bets(setup: Setup, budget: Budget) -> dict[str, list[Number]]:
    total = setup.die(THROWER, 6).sum_of(2)
    spans = (range(2, 7), range(7, 8), range(8, 13))
    return {bet.name: [total.chance(span.__contains__) for span in spans] for bet in setup.bets}


def how_to_play(setup: Setup) -> list[str]:
    pairs, sevens = setup["pairs"], setup["sevens"]
    on_seven = (
        "each backer of Under or Over loses twice the stake, and the backers of Seven share that "
        "equally"
    )
    return [
        f"There is no bank. Under and Over have {counted(pairs, 'backer')} each, and Seven has "
        f"{sevens or 'none'}. Each stakes the same, and two six-sided dice are thrown once.",
        "On a total of 2 to 6 the backers of Under share all the other stakes equally, and on 8 "
        f"to 12 the backers of Over do. On a 7, {on_seven if sevens else 'nobody wins or loses'}.",
    ]


def table_in_words(setup: Setup) -> list[str]:
    pairs, sevens = setup["pairs"], setup["sevens"] or "nobody"
    return [f"{counted(pairs, 'player')} on Under, {pairs:,} on Over and {sevens} on Seven"]


GAME = Game(
    id="under-over-peer",
    name="Under and Over Seven without a Bank",
    aliases=("over-under-seven-peer", "over-under-peer"),
    family=BETTING,
    summary="Back under, over or seven against the other players.",
    how_to_play=how_to_play,
    round_is="one throw",
    credit=f"From {HANDBOOK}, as the way that taverns play Over-Under Seven.",
    rulings=(
        Ruling("The winners take equal shares."),
        Ruling("Paying double on a 7 means losing two stakes in all."),
        Ruling(
            "One player backs Seven. If nobody does, a 7 returns every stake.",
            ("sevens=0",),
        ),
    ),
    settings=(
        Whole("pairs", 1, "How many back Under; as many back Over", 1, MAX_BACKERS),
        Whole("sevens", 1, "How many back Seven", 0, MAX_BACKERS),
    ),
    sides=(6,),
    rules=play,
    trusted=True,
    table_in_words=table_in_words,
    fast=one_throw(2, 6),
    bets=bets,
    solve_bets=solve_bets,
    solves_loaded=True,
)
