"""A few rules that come as near as they can to a table of costs.

A rule covers some positions, and divides them by thresholds on one value, the *main* one. The rules
start as one. The rule that gains most by being cut in two is cut, again and again, and then rules
that do no better apart are joined. Each clause has a price, which keeps the rules short.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from oddslab.cribs.columns import NUMBER, TEXT, Column, comparisons
from oddslab.exact.chain import Floats
from oddslab.rolling.stack import Ints

_MOST_BANDS = 128
"""A value with more levels has its thresholds tried only at so many."""
_MOST_MAINS = 3
_MOST_POSITIONS = 30_000
"""A larger table is fitted to a sample."""

Conditions = Mapping[Column, frozenset[int]]
"""The ranks that each of some columns may have."""


class Run(NamedTuple):
    ranks: range
    """Of the main value."""
    action: int


@dataclass(frozen=True, eq=False)
class Rule:
    conditions: Conditions
    main: Column
    runs: Sequence[Run]
    positions: Ints
    """Those of the sample that it covers."""
    cost: float
    """With the price of its clauses."""


def actions_by(rules: Sequence[Rule]) -> Ints:
    """What the rules say to do in each position. Exactly one covers each."""
    actions = np.zeros(len(rules[0].main.ranks), np.int64)
    for rule in rules:
        covered = np.ones(len(actions), bool)
        for column, ranks in rule.conditions.items():
            covered &= np.isin(column.ranks, list(ranks))
        by_rank = np.repeat([run.action for run in rule.runs], [len(r.ranks) for r in rule.runs])
        actions[covered] = by_rank[rule.main.ranks[covered]]
    return actions


def fitted(
    columns: Sequence[Column], costs: Floats, weights: Floats, price: float, most: int
) -> list[Rule]:
    """At most `most` rules. `costs` is by position and action, and `weights` by position."""
    size = len(weights)
    sample = np.arange(size)
    if size > _MOST_POSITIONS:
        step = weights.sum() / _MOST_POSITIONS
        points = (np.arange(_MOST_POSITIONS) + 0.5) * step
        sample, times = np.unique(weights.cumsum().searchsorted(points), return_counts=True)
        weights = times * step
    costs = costs[sample] * weights[:, None]
    plain = [column for column in columns if column.kind != TEXT and len(column.levels) > 1]
    mains = [column for column in plain if column.kind == NUMBER]
    mains = mains or [Column("", [0], np.zeros(size, np.int64))]
    mains.sort(key=lambda main: _Fit(main, sample, costs, price).whole().cost)
    compared = list(comparisons(plain))
    tries = [
        _Fit(main, sample, costs, price).rules([c for c in cuts if c is not main], most)
        for cuts in ([plain, plain + compared] if compared else [plain])
        for main in mains[:_MOST_MAINS]
    ]
    return min(tries, key=lambda rules: round(sum(rule.cost for rule in rules) / price, 2))


def _width(column: Column) -> int:
    """How many of its levels make one band."""
    return -(-len(column.levels) // _MOST_BANDS)


class _Fit:
    def __init__(self, main: Column, sample: Ints, costs: Floats, price: float) -> None:
        self._main, self._sample, self._costs, self._price = main, sample, costs, price

    def whole(self) -> Rule:
        return self._rule({}, np.arange(len(self._sample)))

    def rules(self, columns: Sequence[Column], most: int) -> list[Rule]:
        rules = [self.whole()]
        halves: dict[Rule, list[Rule]] = {}
        for _ in range(2 * most):
            halves |= {rule: self._halves(rule, columns) for rule in rules if rule not in halves}
            gains = [rule.cost - sum(half.cost for half in halves[rule]) for rule in rules]
            place = int(np.argmax(gains))
            more = self._joined([*rules[:place], *halves[rules[place]], *rules[place + 1 :]])
            if gains[place] <= 0 or len(more) > most:
                break
            rules = more
        return rules

    def _summed(self, positions: Ints, *columns: Column) -> Floats:
        """The costs of these positions, by the band of each column and by action."""
        bands = [column.ranks[self._sample[positions]] // _width(column) for column in columns]
        shape = [-(-len(column.levels) // _width(column)) for column in columns]
        cells, size = np.ravel_multi_index(bands, shape), int(np.prod(shape))
        sums = [np.bincount(cells, costs, size) for costs in self._costs[positions].T]
        return np.stack(sums, axis=1, dtype=float).reshape(*shape, -1)

    def _least(self, costs: Floats) -> Floats:
        """For each band of the main value and each action, the least cost of all the bands up to
        that one if it takes that action. Each change of action on the way adds the price."""
        least = costs.copy()
        for band in range(1, len(costs)):
            before = least[band - 1]
            least[band] += np.minimum(before, before.min(axis=-1, keepdims=True) + self._price)
        return least

    def _rule(self, conditions: Conditions, positions: Ints) -> Rule:
        least = self._least(self._summed(positions, self._main))
        actions = [int(least[-1].argmin())]
        for before in least[-2::-1]:
            stays = before[actions[-1]] <= before.min() + self._price
            actions.append(actions[-1] if stays else int(before.argmin()))
        by_rank = np.repeat(actions[::-1], _width(self._main))[: len(self._main.levels)]
        runs: list[Run] = []
        for action, alike in groupby(by_rank.tolist()):
            start = runs[-1].ranks.stop if runs else 0
            runs.append(Run(range(start, start + len(list(alike))), action))
        cost = float(least[-1].min()) + self._price * (1 + len(conditions) / 2)
        return Rule(conditions, self._main, runs, positions, cost)

    def _halves(self, rule: Rule, columns: Sequence[Column]) -> list[Rule]:
        """The best way to cut the rule in two, or the rule alone if there is none."""
        cuts = []
        for column in columns:
            ranks = column.ranks[self._sample[rule.positions]]
            bands = np.unique(ranks // _width(column))
            if len(bands) > 1:
                upto = self._summed(rule.positions, self._main, column)[:, bands].cumsum(axis=1)
                sides = np.stack([upto[:, :-1], upto[:, -1:] - upto[:, :-1]], axis=1)
                costs = self._least(sides)[-1].min(axis=-1).sum(axis=0)
                costs += self._price * (column not in rule.conditions)
                cuts.append((costs.min(), column, (bands[costs.argmin()] + 1) * _width(column)))
        if not cuts:
            return [rule]
        _, column, cut = min(cuts, key=lambda found: found[0])
        allowed = rule.conditions.get(column, frozenset(range(len(column.levels))))
        low = frozenset(rank for rank in allowed if rank < cut)
        is_low = column.ranks[self._sample[rule.positions]] < cut
        return [
            self._rule({**rule.conditions, column: low}, rule.positions[is_low]),
            self._rule({**rule.conditions, column: allowed - low}, rule.positions[~is_low]),
        ]

    def _joined(self, rules: list[Rule]) -> list[Rule]:
        for one, other in combinations(rules, 2):
            if one.conditions.keys() != other.conditions.keys():
                continue
            differing = [c for c, ranks in one.conditions.items() if ranks != other.conditions[c]]
            if len(differing) == 1:
                column = differing[0]
                either = {
                    **one.conditions,
                    column: one.conditions[column] | other.conditions[column],
                }
                conditions = {c: ranks for c, ranks in either.items() if len(ranks) < len(c.levels)}
                both = self._rule(conditions, np.r_[one.positions, other.positions])
                if both.cost < one.cost + other.cost:
                    return self._joined([both if r is one else r for r in rules if r is not other])
        return rules
