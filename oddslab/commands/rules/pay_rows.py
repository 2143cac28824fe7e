"""A bet's pay table as a reader sees it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.numbers import write_number
from oddslab.base.quotes import MONEY_LINE
from oddslab.gamefiles import FileGame
from oddslab.model.bets import PROFIT, Bet, PayLine
from oddslab.model.game import Setup

_LARGEST_STAKE = 1000


class PayRow(NamedTuple):
    places: range
    """Of the bet's lines. There are several if a formula stands for them."""
    label: str
    pays: str


def listed_bets(setup: Setup) -> list[Bet]:
    """Those with few enough payouts for a whole pay table."""
    return [bet for bet in setup.bets if not bet.profit_of]


def lacks_a_price(bet: Bet) -> bool:
    """A bet between players has no house edge, but it does have payouts."""
    return not bet.priced and PROFIT not in bet.metrics


def pay_rows(setup: Setup, bet: Bet) -> Iterator[PayRow]:
    game, place = setup.game, 0
    formulas = game.formulas_paid(setup).get(bet.name, ()) if isinstance(game, FileGame) else ()
    starting = {formula.places.start: PayRow(*formula) for formula in formulas}
    while place < len(bet.lines):
        line = bet.lines[place]
        paid = "no line is set" if lacks_a_price(bet) and line.setting else pays(line)
        row = starting.get(place) or PayRow(range(place, place + 1), line.label, paid)
        yield row
        place = row.places.stop


def shown_rows(setup: Setup, bet: Bet) -> list[PayRow]:
    """Plain losses are left out, unless the order of the lines matters and one could overrule a
    line below it."""
    rows = list(pay_rows(setup, bet))
    shown = [row for row in rows if any(bet.lines[n].profit != -1 for n in row.places)]
    if isinstance(setup.game, FileGame):
        return rows[: rows.index(shown[-1]) + 1 if shown else 1]
    return shown


def pays(line: PayLine) -> str:
    """The payout exactly, never rounded. The payout editor can read all of these forms."""
    profit = line.profit
    if profit < 0:
        return "loses" if profit == -1 else f"loses {_multiple(-profit)} the stake"
    if not profit:
        return "stake back"
    if line.quote is MONEY_LINE and "/" not in (written := MONEY_LINE.write(profit)):
        return written
    if profit.denominator > _LARGEST_STAKE and "." in (written := write_number(profit)):
        return f"{written} to 1"
    return f"{profit.numerator:,} to {profit.denominator:,}"


def _multiple(share: Fraction) -> str:
    if share == Fraction(1, 2):
        return "half"
    return f"{share} of" if share < 1 and share.denominator <= 20 else f"{write_number(share)} ×"
