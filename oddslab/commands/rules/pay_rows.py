"""A bet's pay table as a reader sees it."""

from collections.abc import Iterator
from typing import NamedTuple

from oddslab.base.quotes import say_odds
from oddslab.gamefiles import FileGame
from oddslab.model.bets import Bet, PayLine
from oddslab.model.game import Setup
from oddslab.render.numbers import rounded


class PayRow(NamedTuple):
    places: range
    """Of the bet's lines. There are several if a formula stands for them."""
    label: str
    pays: str


def listed_bets(setup: Setup) -> list[Bet]:
    """Those that have a price, and few enough payouts for a whole pay table."""
    return [bet for bet in setup.bets if bet.priced and not bet.profit_of]


def pay_rows(setup: Setup, bet: Bet) -> Iterator[PayRow]:
    game, place = setup.game, 0
    formulas = game.formulas_paid(setup).get(bet.name, ()) if isinstance(game, FileGame) else ()
    starting = {formula.places.start: PayRow(*formula) for formula in formulas}
    while place < len(bet.lines):
        line = bet.lines[place]
        row = starting.get(place) or PayRow(range(place, place + 1), line.label, pays(line))
        yield row
        place = row.places.stop


def pays(line: PayLine) -> str:
    if line.profit < 0:
        return "loses" if line.profit == -1 else f"loses {rounded(-line.profit)} × the stake"
    return say_odds(line.profit) if line.profit else "stake back"
