"""Games of one throw against a bank."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from fractions import Fraction

from oddslab.base.quotes import TO_ONE
from oddslab.model.bets import Bet, PayLine
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.settings import Amount
from oddslab.simulate.one_throw import one_throw_job

THROWER = 0
MAX_PAYOUT = 1_000_000

_WITHIN_LIMIT = replace(TO_ONE, highest=Fraction(MAX_PAYOUT))


def payout(name: str, default: float, what: str) -> Amount:
    return Amount(name, default, f"What {what} pays, to 1", 0, MAX_PAYOUT)


def pays(setup: Setup, setting: str, label: str, outcomes: Collection[int]) -> PayLine:
    return PayLine(label, setup[setting], outcomes, setting, wins=True, quote=_WITHIN_LIMIT)


def bet_on(name: str, winning: Iterable[PayLine], outcomes: Iterable[int]) -> Bet:
    """A bet that is lost on every outcome that its winning lines leave out."""
    lines = tuple(winning)
    rest = [o for o in outcomes if not any(o in line.outcomes for line in lines)]
    return Bet(name, (*lines, PayLine("anything else", Fraction(-1), rest)))


def one_throw(count: int, sides: int) -> Callable[[Setup], Job | None]:
    """The `fast` of a game whose rules throw these dice once."""
    return lambda setup: one_throw_job(setup, THROWER, count, sides)
