"""What a GM can change about a bet's payouts."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.quotes import IN_A_FILE, Quote
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.design import Line
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.rates import Rate, rate_of
from oddslab.model.bets import Bet, PayLine
from oddslab.model.game import Setup


class Dial(NamedTuple):
    """What alters a payout: a setting, or else one line of one bet, or the rate of a formula."""

    now: Fraction
    setting: str = ""
    bet: str = ""
    place: int = 0
    rate: Rate | None = None


Changes = Mapping[Dial, Fraction]

PUSH, LOSS = Fraction(0), Fraction(-1)


class Prize(NamedTuple):
    """One payout, as the house would list it."""

    dial: Dial
    label: str
    quote: Quote
    places: tuple[int, ...]
    """Of its pay lines in the bet. Only a formula has several."""

    @property
    def instead(self) -> tuple[Fraction, ...]:
        """Which of a push and a loss it can be made. No setting goes as low as a loss."""
        if self.dial.rate or self.quote.lowest > 0:
            return ()
        return (PUSH,) if self.dial.setting else (PUSH, LOSS)

    def say(self, profit: Fraction) -> str:
        if profit in self.instead:
            return "push" if profit == PUSH else "lose"
        return self.quote.say(profit)


def prizes_of(setup: Setup, bet: Bet) -> list[Prize]:
    """A line that loses or pushes already stays as it is, and so is no prize."""
    prizes = list(_formulas(setup, bet)) if isinstance(setup.game, FileGame) else []
    taken = {place for prize in prizes for place in prize.places}
    for place, line in enumerate(bet.lines):
        if line.won and place not in taken:
            prizes.append(Prize(_dial(bet, place, line), line.label, line.quote, (place,)))
    return sorted(prizes, key=lambda prize: prize.places)


def _dial(bet: Bet, place: int, line: PayLine) -> Dial:
    if line.setting:
        return Dial(line.profit, line.setting)
    return Dial(line.profit, bet=bet.name, place=place)


def _formulas(setup: Setup, bet: Bet) -> list[Prize]:
    tables = machine_of(setup).pay_tables
    by_line: dict[Line | None, list[int]] = defaultdict(list)
    for place, (line, _) in enumerate(tables.ways[[b.name for b in setup.bets].index(bet.name)]):
        by_line[line].append(place)
    return [
        Prize(
            Dial(rate.now, bet=bet.name, place=places[0], rate=rate),
            tables.label_of(line),
            _quote(rate),
            tuple(places),
        )
        for line, places in by_line.items()
        if (rate := rate_of(setup, line, [bet.lines[place].profit for place in places]))
    ]


def _quote(rate: Rate) -> Quote:
    """In "total for 9" it is the 9 that should stay easy to pay."""
    inverses = [1 / rung for rung in IN_A_FILE.ladder if rung > 2]
    rungs = [*IN_A_FILE.ladder, *inverses, Fraction(21, 20)]
    return replace(IN_A_FILE, say=rate.say, payable=lambda: rungs)
