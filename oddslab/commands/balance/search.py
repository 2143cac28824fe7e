"""Payouts that give one bet a chosen edge: the exact ones, and ones that a table can pay.

While play stays the same, a bet's edge is linear in its payouts: it is `base` less the sum of each
payout times its chance. The exact answer scales every payout by one factor, which keeps their order
and proportions; a payout that meets one of its bounds stays there. The payable ones come from a
beam search over the payable profits near those. Where the game pays too much, the search is made
again for a few ways of turning its lowest payouts into losses and pushes.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from heapq import nsmallest
from itertools import accumulate, combinations_with_replacement, islice, pairwise, takewhile
from math import inf
from typing import NamedTuple

from oddslab.base.quotes import Quote
from oddslab.commands.balance.blemishes import (
    CHANGE,
    NO_WIN,
    SPLIT,
    TIE,
    TOO_CLUMSY,
    awkwardness,
    shortness,
    straying,
)
from oddslab.commands.balance.dials import LOSS, PUSH

HANDFUL = 5

Profits = tuple[Fraction, ...]

_BEAM = 300
_NEIGHBOURS = 3
_MOST_REPLAYS = 40
"""How many pay tables may have best play worked out for them."""
_SHORT_TABLE = 5
_LONGEST_DENOMINATOR = 10**9
_CUTS_TRIED = 4
_ROUNDING = Fraction(1, 10**9)


@dataclass(frozen=True)
class Payout:
    """A payout that is free to change."""

    now: Fraction
    chance: Fraction
    quote: Quote
    floor: Fraction | None = None
    """The greatest of the bet's locked payouts that this one must not fall below."""
    ceiling: Fraction | None = None
    instead: tuple[Fraction, ...] = ()
    """Which of a push and a loss its line may become."""
    is_odds: bool = True
    """False for a money line or a commission, of which one is as easy to pay as the next."""
    whole: bool = False
    """True if it may not leave its ladder, even to equal a bound."""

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

    def is_floored(self, profit: Fraction, ideal: float) -> bool:
        """True if even the exact answer is held up here, so that a tie is no blemish."""
        return profit == self.floor and float(profit) == ideal

    def payable_near(self, profit: float, steps: int) -> list[Fraction]:
        ladder = self.quote.ladder
        place = bisect_left(ladder, min(max(profit, self.low), self.high))
        near = ladder[max(place - steps, 0) : place + steps]
        return [rung for rung in near if self.low <= rung <= self.high]


class _Cut(NamedTuple):
    """Losses and then pushes, in place of a table's lowest payouts."""

    cost: float
    profits: Profits


class _Draft(NamedTuple):
    """A pay table that is being built, from its lowest payout up."""

    cost: float
    surplus: float
    """How much more these pay, on average, than the exact ones."""
    profits: Profits
    top: float


@dataclass(frozen=True)
class Problem:
    payouts: Sequence[Payout]
    """In rising order, and among equals the commonest first. One with a chance of 0 is on a line
    that the present play avoids."""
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
        self,
        target: Fraction,
        true_edge: Callable[[Profits], Fraction] | None = None,
        priced: bool = True,
    ) -> list[Profits]:
        """The best payable table, and a few that are no nearer the target, the nearest first.

        All are nearer than the present one, so there may be none. That does not hold if the bet is
        not yet `priced`. `true_edge` is needed if play changes with the payouts.
        """
        edge_of = cache(true_edge or self.edge)
        now = edge_of(tuple(payout.now for payout in self.payouts))
        # Missing the target must cost more in a long pay table, which gathers more blemishes,
        # and where the target is out of reach.
        points = 100 * max(1, len(self.payouts) / _SHORT_TABLE) ** 2
        cuts = self._cuts(target, points) if now < target else [_Cut(0.0, ())]
        reaches = [self._after(cut).reach for cut in cuts]
        points *= 1 if any(least <= target <= most for least, most in reaches) else 100
        found = {
            draft.profits: draft for cut in cuts for draft in self._drafts(cut, target, points)
        }
        fair = min(target, Fraction(0))
        cost_now = points * abs(now - target) + sum(awkwardness(p.now) for p in self.payouts)

        def miss(draft: _Draft) -> Fraction:
            return round(abs(edge_of(draft.profits) - target), 12)

        def nearer(draft: _Draft) -> bool:
            return not priced or miss(draft) < abs(now - target) - _ROUNDING

        def total(draft: _Draft) -> float:
            return draft.cost + points * float(miss(draft))

        def sensible(draft: _Draft) -> bool:
            """It must be worth the change, and must not hand the players an edge unasked."""
            worthwhile = draft.cost < cost_now + TOO_CLUMSY or not priced
            return worthwhile and nearer(draft) and edge_of(draft.profits) >= fair

        def guess(draft: _Draft) -> float:
            return draft.cost + points * abs(draft.surplus)

        drafts = sorted(found.values(), key=guess)
        if true_edge:
            drafts = _reordered(drafts, guess, total, sensible)
        best = next(filter(sensible, drafts), None)
        if best is None:
            # Where the players have an edge already, a smaller one is still a gain.
            gains = filter(nearer, drafts) if now < 0 or not priced else ()
            return [draft.profits for draft in islice(gains, 1)]
        close = takewhile(lambda d: total(d) <= total(best) + TOO_CLUMSY * points / 100, drafts)
        offers = list(filter(sensible, close))
        # A clumsier table must not take first place by coming a little nearer. Once it is left
        # out, so is any that is as clumsy and further off.
        left_out = min((d.cost for d in offers if miss(d) < miss(best)), default=inf)
        others = (d for d in offers if d is best or (miss(d) >= miss(best) and d.cost < left_out))
        return [draft.profits for draft in sorted(islice(others, HANDFUL), key=miss)]

    def _cuts(self, target: Fraction, points: float) -> list[_Cut]:
        """No cut at all, and the few that promise the best tables."""
        payouts = self.payouts
        chances, sizes = [float(p.chance) for p in payouts], [float(p.size) for p in payouts]
        least = [float(min(p.payable_near(0, 1), default=p.low)) for p in payouts]
        before, to_pay = [0.0, *accumulate(chances)], float(self.base - target)

        def possible() -> Iterator[tuple[float, _Cut]]:
            for lost, end in combinations_with_replacement(range(len(payouts) + 1), 2):
                profits = (LOSS,) * lost + (PUSH,) * (end - lost)
                # Some line must still win, though it may be a locked one.
                if not end or not (any(chances[end:]) or payouts[end - 1].ceiling):
                    continue
                if not all(new in p.instead for p, new in zip(payouts, profits, strict=False)):
                    continue
                ends = {place for place in (lost, end) if 0 < place < len(payouts)}
                splits = sum(sizes[place - 1] == sizes[place] for place in ends)
                cost = NO_WIN * end + SPLIT * splits
                rest, left = range(end, len(payouts)), to_pay + before[lost]
                paid, lowest = (sum(chances[n] * x[n] for n in rest) for x in (sizes, least))
                factor = max(left, lowest) / paid if paid else 1.0
                short = sum(shortness(factor * sizes[n]) for n in rest) + straying(factor or 1)
                missed = max(lowest - left, 0) if paid else abs(left)
                yield cost + short + points * missed, _Cut(cost, profits)

        # Each search of a long table is slow, so it gets fewer.
        tried = _CUTS_TRIED if len(payouts) <= 4 * _SHORT_TABLE else 1
        return [_Cut(0.0, ()), *(cut for _, cut in nsmallest(tried, possible()))]

    def _after(self, cut: _Cut) -> "Problem":
        """The problem of the payouts that still win."""
        paid = sum(p.chance * new for p, new in zip(self.payouts, cut.profits, strict=False))
        return Problem(self.payouts[len(cut.profits) :], self.base - paid)

    def _drafts(self, cut: _Cut, target: Fraction, points: float) -> list[_Draft]:
        """Whole tables that begin with the cut. Their surplus is how far they miss the target."""
        rest = self._after(cut)
        exact = rest.exact(target) if rest.payouts else ()
        # A cut is better, the less it leaves the other payouts to change.
        old, new = (rest.base - rest.edge(x) for x in ([p.now for p in rest.payouts], exact))
        cost = cut.cost + (min(straying(float(new / old)) if new else inf, TIE) if old else 0.0)
        drafts = [_Draft(cost, 0.0, cut.profits, -1.0)]
        for place in range(len(exact)):
            drafts = rest._extended(drafts, place, exact, target, points)
        unreached = float(target - rest.edge(exact))
        return [draft._replace(surplus=draft.surplus + unreached) for draft in drafts]

    def _extended(
        self, drafts: list[_Draft], place: int, exact: Profits, target: Fraction, points: float
    ) -> list[_Draft]:
        """The most promising ways to add the next payout. `points` is the cost of a miss of 1."""
        payout, ideal = self.payouts[place], float(exact[place])
        chance, later = float(payout.chance), self.payouts[place + 1 :]
        later_chance = float(sum(other.chance for other in later))
        later_pay = float(sum(p.chance * x for p, x in zip(later, exact[place + 1 :], strict=True)))
        twin = place > 0 and payout.now == self.payouts[place - 1].now

        def weighed(profit: Fraction) -> tuple[float, float]:
            return float(profit), _blemish(payout, profit, ideal)

        usual = {p: weighed(p) for p in self._candidates(place, exact[place], target)}

        def longer(draft: _Draft) -> Iterator[_Draft]:
            # The last payout can close whatever gap the others have left.
            closes = chance and not later
            closing = payout.payable_near(ideal - draft.surplus / chance, 1) if closes else []
            for profit, (size, blemish) in (usual | {p: weighed(p) for p in closing}).items():
                if size < draft.top:
                    continue
                if size > draft.top:
                    cost = blemish + SPLIT * twin
                else:
                    cost = 0.0 if twin else blemish + TIE * (not payout.is_floored(profit, ideal))
                surplus = draft.surplus + chance * (size - ideal)
                yield _Draft(draft.cost + cost, surplus, (*draft.profits, profit), size)

        def promise(draft: _Draft) -> tuple[float, Profits]:
            """Its cost, and a guess at what the later payouts must add to make up its surplus."""
            rest = points * abs(draft.surplus)
            if later_pay > max(draft.surplus, 0):
                rest = min(rest, len(later) * straying(1 - draft.surplus / later_pay))
            overpaid = draft.surplus + draft.top * later_chance - later_pay
            return draft.cost + max(rest, points * overpaid), draft.profits

        return nsmallest(_BEAM, (new for draft in drafts for new in longer(draft)), key=promise)

    def _candidates(self, place: int, ideal: Fraction, target: Fraction) -> Iterator[Fraction]:
        payout = self.payouts[place]
        yield from payout.payable_near(float(ideal), _NEIGHBOURS)
        gap = self.edge([other.now for other in self.payouts]) - target
        alone = payout.now + gap / payout.chance if payout.chance else ideal
        for profit in (payout.now, alone):
            yield from payout.payable_near(float(profit), 1)
        # Whole numbers are worth going further for.
        for whole in range(max(int(ideal) - _NEIGHBOURS + 1, 1), int(ideal) + _NEIGHBOURS):
            yield from payout.payable_near(whole, 1)[-1:]
        if not payout.whole:
            yield from filter(None, (payout.floor, payout.ceiling))
        if payout.now == PUSH == payout.low:
            yield PUSH


def _reordered(
    drafts: Sequence[_Draft],
    guess: Callable[[_Draft], float],
    truth: Callable[[_Draft], float],
    sensible: Callable[[_Draft], bool],
) -> list[_Draft]:
    """The most promising, by their true cost, which is slow to find and so is found for few."""
    tried: list[_Draft] = []
    for draft in drafts[:_MOST_REPLAYS]:
        if sum(sensible(other) and truth(other) <= guess(draft) for other in tried) >= HANDFUL:
            break
        tried.append(draft)
    return sorted(tried, key=truth)


def _blemish(payout: Payout, profit: Fraction, ideal: float) -> float:
    if profit == payout.now:
        return 0.0
    tie = TIE * (profit in (payout.floor, payout.ceiling) and not payout.is_floored(profit, ideal))
    strayed = straying(profit / ideal) if ideal else 0.0
    return CHANGE + awkwardness(profit) * payout.is_odds + strayed + tie


def _writable(profit: Fraction) -> Fraction:
    """A fraction too long to type is cut to 14 digits."""
    if profit.denominator <= _LONGEST_DENOMINATOR:
        return profit
    return Fraction(f"{float(profit):.14g}")
