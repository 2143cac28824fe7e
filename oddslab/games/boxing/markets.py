"""The ways in which a bout can end, and the bets on them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.lines import read_money_line, write_money_line
from oddslab.base.quotes import MONEY_LINE
from oddslab.games.shared.bank import bet_on
from oddslab.model.bets import CHANCE, Bet, PayLine
from oddslab.model.game import Setup
from oddslab.model.settings import Setting

A, B, NEITHER = range(3)
EARLY_KNOCKOUT, LATE_KNOCKOUT, DECISION = range(3)
"""A late knockout is one in the last period."""


class Ending(NamedTuple):
    winner: int
    how: int


def outcome_of(winner: int, how: int) -> int:
    return 3 * how + winner


ENDINGS = {
    outcome_of(winner, how): Ending(winner, how)
    for how in (EARLY_KNOCKOUT, LATE_KNOCKOUT, DECISION)
    for winner in (A, B, NEITHER)
    if winner != NEITHER or how == DECISION
}
MARKETS: dict[str, tuple[str, Callable[[Ending], bool]]] = {
    "a": ("Fighter A wins", lambda ending: ending.winner == A),
    "b": ("Fighter B wins", lambda ending: ending.winner == B),
    "draw": ("the bout is drawn", lambda ending: ending.winner == NEITHER),
    "knockout": ("there is a knockout", lambda ending: ending.how != DECISION),
    "decision": ("there is no knockout", lambda ending: ending.how == DECISION),
    "over": ("the last period begins", lambda ending: ending.how != EARLY_KNOCKOUT),
    "under": ("it ends before the last period", lambda ending: ending.how == EARLY_KNOCKOUT),
}


@dataclass(frozen=True)
class MoneyLine(Setting):
    """American odds, held as the profit that they pay."""

    def read_one(self, given: object) -> Fraction:
        return read_money_line(given, self.name)

    def write_one(self, value: Fraction) -> str:
        return write_money_line(value)

    @property
    def allowed(self) -> str:
        return "a money line"


LINES = tuple(
    MoneyLine(f"{name}_line", {"a": "+200", "b": "-400"}.get(name), f"Pays if {label}")
    for name, (label, _) in MARKETS.items()
)


def bets(setup: Setup) -> list[Bet]:
    return [_bet(setup, name) for name in MARKETS]


def _bet(setup: Setup, name: str) -> Bet:
    label, holds = MARKETS[name]
    setting = f"{name}_line"
    won = [outcome for outcome, ending in ENDINGS.items() if holds(ending)]
    lines = [PayLine(label, setup[setting] or Fraction(1), won, setting, quote=MONEY_LINE)]
    if name in ("a", "b") and setup["on_draw"] == "push":
        lines.append(PayLine(MARKETS["draw"][0], Fraction(0), [outcome_of(NEITHER, DECISION)]))
    bet = bet_on(name, lines, ENDINGS)
    return bet if setup[setting] else Bet(name, bet.lines, metrics=(CHANCE,))
