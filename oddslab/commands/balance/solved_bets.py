"""Bets with their exact chances, and what they would come to under other payouts."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from oddslab.base.background import cancellable
from oddslab.base.errors import CannotFinish
from oddslab.base.progress import SILENT, Progress
from oddslab.exact.budget import THOROUGH, NoExactAnswer
from oddslab.model.bets import Bet, PayLine
from oddslab.model.exact_values import line_chances
from oddslab.model.game import Setup


class Dial(NamedTuple):
    """What a GM changes to alter a payout: a setting, or else one line of one bet."""

    now: Fraction
    setting: str = ""
    bet: str = ""
    place: int = 0


Changes = Mapping[Dial, Fraction]


def dials_of(bet: Bet) -> list[Dial | None]:
    """The dial of each line. A loss or a push stays as it is, and so has none."""

    def dial(place: int, line: PayLine) -> Dial:
        if line.setting:
            return Dial(line.profit, line.setting)
        return Dial(line.profit, bet=bet.name, place=place)

    return [dial(place, line) if line.won else None for place, line in enumerate(bet.lines)]


class Way(NamedTuple):
    """One way in which a bet can end, with its exact chance."""

    line: PayLine
    chance: Fraction
    dial: Dial | None

    def profit(self, changes: Changes) -> Fraction:
        return changes.get(self.dial, self.line.profit) if self.dial else self.line.profit

    def quoted(self, changes: Changes) -> str:
        return self.line.quote.say(self.profit(changes))


@dataclass(frozen=True)
class SolvedBet:
    bet: Bet
    ways: tuple[Way, ...]

    @cached_property
    def winning(self) -> list[Way]:
        return [way for way in self.ways if way.dial]

    @cached_property
    def dials(self) -> dict[Dial, Fraction]:
        """For each dial that can pay at all, the chance that the bet is paid by it."""
        chances: dict[Dial, Fraction] = defaultdict(Fraction)
        for way in self.ways:
            if way.dial and way.chance:
                chances[way.dial] += way.chance
        return dict(chances)

    @cached_property
    def chance_to_win(self) -> Fraction:
        return sum(self.dials.values(), Fraction(0))

    def payouts(self, changes: Changes) -> list[Fraction]:
        return [way.profit(changes) for way in self.winning]

    def quoted(self, changes: Changes) -> list[str]:
        return [way.quoted(changes) for way in self.winning]

    def edge(self, changes: Changes) -> Fraction:
        return -sum((way.chance * way.profit(changes) for way in self.ways), Fraction(0))

    def swing(self, changes: Changes) -> float:
        """The standard deviation of the profit on a stake of 1."""
        edge = self.edge(changes)
        return sqrt(sum(way.chance * (way.profit(changes) + edge) ** 2 for way in self.ways))

    def settings(self, changes: Changes) -> dict[str, str]:
        """The settings that make these changes to this bet. Empty if settings alone cannot."""
        changed = [way for way in self.winning if way.dial in changes]
        if not all(way.line.setting for way in changed):
            return {}
        return {way.line.setting: way.line.quote.write(way.profit(changes)) for way in changed}


def solve_bets(setup: Setup, progress: Progress = SILENT) -> list[SolvedBet]:
    title = setup.game.title
    progress.begin(f"Solving {title}")
    budget = replace(THOROUGH, progress=progress)
    try:
        chances = cancellable(lambda: line_chances(setup, budget), progress)
    except NoExactAnswer as reason:
        raise CannotFinish(
            f"Balancing needs exact chances, and there are none for {title}: {reason}."
        ) from None
    return [
        SolvedBet(
            bet, tuple(map(Way, bet.lines, [Fraction(p) for p in chances[bet.name]], dials_of(bet)))
        )
        for bet in setup.bets
    ]
