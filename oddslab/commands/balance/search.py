"""Payouts that give one bet a chosen edge: the exact ones, and ones that a table can pay.

While play stays the same, a bet's edge is linear in its payouts: it is `base` less the sum of each
payout times its chance. The exact answer scales every payout by one factor, which keeps their order
and proportions; a payout that meets one of its bounds stays there. The payable ones come from a
beam search over the payable profits near those.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from heapq import nsmallest
from itertools import islice, pairwise
from math import log
from typing import NamedTuple

from oddslab.base.quotes import Quote

HANDFUL = 5

Profits = tuple[Fraction, ...]

_BEAM = 300
_NEIGHBOURS = 3
_MOST_REPLAYS = 40
"""How many pay tables may have best play worked out for them."""
_SHORT_TABLE = 5
_LONGEST_DENOMINATOR = 10**9

# What each blemish in a pay table costs, in points of house edge.
_AWKWARDNESS = {1: 0.0, 2: 0.25, 4: 0.5, 5: 0.5}
_OTHER_FRACTION = 1.0
_CHANGE = 0.15
_STRAYING = 0.6
"""For each squared natural logarithm by which a payout differs from its exact value."""
_TIE = 3.0
"""For two payouts that were different, and no longer are."""
_SPLIT = 1.5
"""For two payouts that were the same, and no longer are."""

_CLUMSIER = 0.75
_A_LITTLE = Fraction(3, 400)


@dataclass(frozen=True)
class Payout:
    """A payout that is free to change."""

    now: Fraction
    chance: Fraction
    quote: Quote
    floor: Fraction | None = None
    """The greatest of the bet's locked payouts that this one must not fall below."""
    ceiling: Fraction | None = None

    @property
    def low(self) -> Fraction:
        return self.quote.lowest if self.floor is None else self.floor

    @property
    def high(self) -> Fraction:
        return self.quote.highest if self.ceiling is None else self.ceiling

    def scaled(self, factor: Fraction) -> Fraction:
        """A payout of nothing has no proportion to keep, and starts from a very small one."""
        return min(max(factor * self.size, self.low), self.high)

    @property
    def size(self) -> Fraction:
        return self.now or Fraction(1, _LONGEST_DENOMINATOR)

    def payable_near(self, profit: float, steps: int) -> list[Fraction]:
        ladder = self.quote.ladder
        place = bisect_left(ladder, min(max(profit, self.low), self.high))
        near = ladder[max(place - steps, 0) : place + steps]
        return [rung for rung in near if self.low <= rung <= self.high]


class _Draft(NamedTuple):
    """A pay table that is being built, from its lowest payout up."""

    cost: float
    surplus: float
    """How much more these pay, on average, than the exact ones."""
    profits: Profits
    floor: float
    """The highest new payout among those that used to be lower than the one last added."""
    top: float


@dataclass(frozen=True)
class Problem:
    payouts: Sequence[Payout]
    """In rising order. One with a chance of 0 is on a line that the present play avoids."""
    base: Fraction
    """The edge if they all paid nothing."""

    def edge(self, profits: Sequence[Fraction]) -> Fraction:
        paid = (p.chance * profit for p, profit in zip(self.payouts, profits, strict=True))
        return self.base - sum(paid)

    @property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The least and greatest edge that the bounds allow."""
        return (
            self.edge([payout.high for payout in self.payouts]),
            self.edge([payout.low for payout in self.payouts]),
        )

    def exact(self, target: Fraction) -> Profits:
        """The payouts that give the target edge, or else the nearest edge within reach."""
        bends = sorted({end / p.size for p in self.payouts for end in (p.low, p.high)})
        edges = [(factor, self.edge(self._scaled(factor))) for factor in bends]
        factor = bends[0] if target >= edges[0][1] else bends[-1]
        for (lower, above), (upper, below) in pairwise(edges):
            if above > target >= below:
                factor = lower + (upper - lower) * (above - target) / (above - below)
        return tuple(map(_writable, self._scaled(factor)))

    def _scaled(self, factor: Fraction) -> Profits:
        return tuple(payout.scaled(factor) for payout in self.payouts)

    def friendly(
        self, target: Fraction, true_edge: Callable[[Profits], Fraction] | None = None
    ) -> list[Profits]:
        """A handful of payable tables, the nearest to the target first.

        `true_edge` is needed if play changes with the payouts.
        """
        edge_of = true_edge or self.edge
        present = tuple(payout.now for payout in self.payouts)
        now, exact = edge_of(present), self.exact(target)
        least, most = self.reach
        # Missing the target must cost more in a long pay table, which gathers more blemishes,
        # and where the target is out of reach.
        points = 100 * max(1, len(exact) / _SHORT_TABLE) ** 2
        points *= 1 if least <= target <= most else 100
        drafts = [_Draft(0.0, 0.0, (), -1.0, -1.0)]
        for place in range(len(self.payouts)):
            drafts = self._extended(drafts, place, exact, target, points)
        if not drafts:
            return [present]

        def sensible(draft: _Draft) -> bool:
            """True unless it hands the players an edge unasked, or moves away from the target."""
            edge = edge_of(draft.profits)
            return edge >= min(target, Fraction(0)) and (edge - now) * (target - now) >= 0

        def rank(draft: _Draft) -> tuple[Fraction, float, Fraction]:
            edge = edge_of(draft.profits)
            return round(abs(edge - target), 12), sum(map(_awkwardness, draft.profits)), -edge

        if true_edge:
            drafts = _reordered(
                drafts,
                lambda draft: draft.cost + points * float(abs(self.edge(draft.profits) - target)),
                lambda draft: draft.cost + points * float(abs(true_edge(draft.profits) - target)),
                sensible,
            )
        chosen = list(islice(filter(sensible, drafts), HANDFUL)) or drafts[:1]
        # A much clumsier table must not take first place by coming a little nearer.
        neatest, miss = chosen[0], rank(chosen[0])[0]
        kept = [
            draft
            for draft in chosen
            if draft.cost <= neatest.cost + _CLUMSIER or not 0 <= miss - rank(draft)[0] < _A_LITTLE
        ]
        return [draft.profits for draft in sorted(kept, key=rank)]

    def _extended(
        self, drafts: list[_Draft], place: int, exact: Profits, target: Fraction, points: float
    ) -> list[_Draft]:
        """The most promising ways to add the next payout. `points` is the cost of a miss of 1."""
        payout, ideal = self.payouts[place], float(exact[place])
        chance, later = float(payout.chance), self.payouts[place + 1 :]
        higher_chance = float(sum(other.chance for other in later if other.now > payout.now))
        later_pay = float(sum(p.chance * x for p, x in zip(later, exact[place + 1 :], strict=True)))
        twin = place > 0 and payout.now == self.payouts[place - 1].now
        usual = {*self._candidates(place, exact[place], target)}
        blemish = cache(lambda profit: _blemish(payout, profit, ideal))

        def longer(draft: _Draft) -> Iterator[_Draft]:
            floor = draft.floor if twin else draft.top
            # The last payout can close whatever gap the others have left.
            closes = chance and not later
            closing = payout.payable_near(ideal - draft.surplus / chance, 1) if closes else []
            for profit in usual.union(closing):
                if (size := float(profit)) >= floor:
                    alike = twin and profit == draft.profits[-1]
                    cost = 0 if alike else blemish(profit) + _SPLIT * twin + _TIE * (size == floor)
                    yield _Draft(
                        draft.cost + cost,
                        draft.surplus + chance * (size - ideal),
                        (*draft.profits, profit),
                        floor,
                        max(draft.top, size),
                    )

        def promise(draft: _Draft) -> tuple[float, Profits]:
            """Its cost, and a guess at what the later payouts must add to make up its surplus."""
            rest = points * abs(draft.surplus)
            if later_pay > max(draft.surplus, 0):
                rest = min(rest, _STRAYING * len(later) * log(1 - draft.surplus / later_pay) ** 2)
            overpaid = draft.surplus + draft.top * higher_chance - later_pay
            return draft.cost + max(rest, points * overpaid), draft.profits

        return nsmallest(_BEAM, (new for draft in drafts for new in longer(draft)), key=promise)

    def _candidates(self, place: int, ideal: Fraction, target: Fraction) -> Iterator[Fraction]:
        payout = self.payouts[place]
        yield from payout.payable_near(float(ideal), _NEIGHBOURS)
        gap = self.edge([other.now for other in self.payouts]) - target
        alone = payout.now + gap / payout.chance if payout.chance else ideal
        for profit in (payout.now, alone, int(ideal) or 1, int(ideal) + 1):
            yield from payout.payable_near(float(profit), 1)
        yield from (bound for bound in (payout.floor, payout.ceiling) if bound)


def _reordered(
    drafts: Sequence[_Draft],
    guess: Callable[[_Draft], float],
    truth: Callable[[_Draft], float],
    sensible: Callable[[_Draft], bool],
) -> list[_Draft]:
    """The most promising, by their true cost, which is slow to find and so is found for few."""
    tried: list[_Draft] = []
    for draft in nsmallest(_MOST_REPLAYS, drafts, key=guess):
        if sum(sensible(other) and truth(other) <= guess(draft) for other in tried) >= HANDFUL:
            break
        tried.append(draft)
    return sorted(tried, key=truth)


def _blemish(payout: Payout, profit: Fraction, ideal: float) -> float:
    if profit == payout.now:
        return 0.0
    straying = _STRAYING * log(profit / ideal) ** 2 if ideal else 0.0
    tie = _TIE * (profit in (payout.floor, payout.ceiling))
    return _CHANGE + _awkwardness(profit) + straying + tie


def _awkwardness(profit: Fraction) -> float:
    return _AWKWARDNESS.get(profit.denominator, _OTHER_FRACTION)


def _writable(profit: Fraction) -> Fraction:
    """A fraction too long to type is cut to 14 digits."""
    if profit.denominator <= _LONGEST_DENOMINATOR:
        return profit
    return Fraction(f"{float(profit):.14g}")
