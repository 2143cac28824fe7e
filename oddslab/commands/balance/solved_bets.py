"""Bets with their exact chances, and what they would come to under other payouts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import gcd, lcm, sqrt
from operator import mul

from oddslab.base.background import cancellable
from oddslab.base.errors import CannotFinish
from oddslab.base.progress import SILENT, Progress
from oddslab.base.words import quoted
from oddslab.commands.balance.dials import Changes, Dial, Prize, prizes_of
from oddslab.exact.budget import THOROUGH, Budget, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.repricing import Repricing, bets_with_choices
from oddslab.model.bets import Bet
from oddslab.model.exact_values import line_chances
from oddslab.model.game import Setup

ByLine = tuple[Fraction, ...]


@dataclass(frozen=True)
class SolvedBet:
    bet: Bet
    prizes: Sequence[Prize]
    chances_now: ByLine
    replayed: Callable[[ByLine], ByLine] | None = None
    """From profits to chances, where best play depends on the payouts."""

    @cached_property
    def dials(self) -> list[Dial]:
        """Those that can pay at all. One that best play shuns today may tempt it later."""
        return [dial for dial, weight in self.weights({}).items() if weight or self.replayed]

    def profits(self, changes: Changes) -> ByLine:
        profits = [line.profit for line in self.bet.lines]
        for prize in self.prizes:
            for place in prize.places if prize.dial in changes else ():
                profits[place] += self._units(prize, place) * (changes[prize.dial] - prize.dial.now)
        return tuple(profits)

    def chances(self, changes: Changes) -> ByLine:
        return self.replayed(self.profits(changes)) if self.replayed else self.chances_now

    def weights(self, changes: Changes) -> dict[Dial, Fraction]:
        """How fast the edge falls as each dial rises, with play as it is under these payouts."""
        chances, weights = self.chances(changes), defaultdict[Dial, Fraction](Fraction)
        for prize in self.prizes:
            weights[prize.dial] += sum(chances[n] * self._units(prize, n) for n in prize.places)
        return dict(weights)

    def _units(self, prize: Prize, place: int) -> Fraction:
        rate = prize.dial.rate
        return rate.units(self.bet.lines[place].profit) if rate else Fraction(1)

    def unit(self, prize: Prize) -> Fraction:
        """The greatest number that goes into every multiple of its dial that the prize pays."""
        units = [self._units(prize, place) for place in prize.places]
        return Fraction(gcd(*(u.numerator for u in units)), lcm(*(u.denominator for u in units)))

    def chances_of_prizes(self, changes: Changes) -> list[Fraction]:
        chances = self.chances(changes)
        return [sum((chances[n] for n in own), Fraction(0)) for own in self._listed(changes)]

    def chance_to_win(self, changes: Changes) -> Fraction:
        """As `run` would count it."""
        lines = zip(self.bet.lines, self.profits(changes), self.chances(changes), strict=True)
        won = (chance for line, new, chance in lines if replace(line, profit=new).won)
        return sum(won, Fraction(0))

    def payouts(self, changes: Changes) -> list[Fraction]:
        profits = self.profits(changes)
        return [profits[place] for own in self._listed(changes) for place in own]

    def _listed(self, changes: Changes) -> list[list[int]]:
        """For each prize, the places of its lines; for a formula, just those on which it wins."""
        profits = self.profits(changes)
        return [
            [place for place in prize.places if not prize.dial.rate or profits[place] > 0]
            for prize in self.prizes
        ]

    def quoted(self, changes: Changes) -> list[str]:
        return [prize.say(changes.get(prize.dial, prize.dial.now)) for prize in self.prizes]

    def edge(self, changes: Changes) -> Fraction:
        return -sum(map(mul, self.chances(changes), self.profits(changes)), Fraction(0))

    def swing(self, changes: Changes) -> float:
        """The standard deviation of the profit on a stake of 1."""
        edge, lines = (
            self.edge(changes),
            zip(self.chances(changes), self.profits(changes), strict=True),
        )
        return sqrt(sum(chance * (profit + edge) ** 2 for chance, profit in lines))

    def settings(self, changes: Changes) -> dict[str, str]:
        """The settings that make these changes to this bet. Empty if settings alone cannot."""
        changed = [prize for prize in self.prizes if prize.dial in changes]
        if not all(prize.dial.setting for prize in changed):
            return {}
        return {prize.dial.setting: prize.quote.write(changes[prize.dial]) for prize in changed}


def solve_bets(setup: Setup, progress: Progress = SILENT) -> list[SolvedBet]:
    progress.begin(f"Solving {setup.game.title}")
    budget = replace(THOROUGH, progress=progress)
    with _refusing(setup):
        if open_bet := next((bet for bet in setup.bets if bet.profit_of), None):
            raise NoExactAnswer(f"the payouts of {quoted(open_bet.name)} are too many to list")
        chances = cancellable(lambda: line_chances(setup, budget), progress)
    adapts = isinstance(setup.game, FileGame) and setup.has_solved_strategy
    adapting = bets_with_choices(setup) if adapts else []
    return [
        SolvedBet(
            bet,
            prizes_of(setup, bet),
            _fractions(chances[bet.name]),
            _replay(setup, bet, budget, chances[bet.name]) if bet.name in adapting else None,
        )
        for bet in setup.bets
    ]


def _replay(
    setup: Setup, bet: Bet, budget: Budget, chances_now: Sequence[Number]
) -> Callable[[ByLine], ByLine]:
    repricing, now = Repricing(setup, bet.name, budget), tuple(line.profit for line in bet.lines)

    @cache
    def replayed(profits: ByLine) -> ByLine:
        with _refusing(setup, " with other payouts"):
            chances = chances_now if profits == now else repricing.chances(profits)
        return _fractions(chances)

    return replayed


def _fractions(chances: Sequence[Number]) -> ByLine:
    return tuple(Fraction(chance) for chance in chances)


@contextmanager
def _refusing(setup: Setup, case: str = "") -> Iterator[None]:
    try:
        yield
    except NoExactAnswer as reason:
        # Balancing already tries for as long as any method does, so that advice is dropped.
        cause = str(reason).partition(". ")[0].replace("more than a moment", "too long")
        raise CannotFinish(
            f"Balancing needs exact chances, and there are none for {setup.game.title}{case}: "
            f"{cause}. Try payouts by hand instead: 'oddslab run' simulates their edge."
        ) from None
