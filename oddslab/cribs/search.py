"""The shortest crib that is best play, or failing that a short one that loses little."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from oddslab.base.progress import SILENT, supplied_progress
from oddslab.cribs.choices import Player, Table
from oddslab.cribs.fitting import Rule, actions_by, fitted
from oddslab.exact.chain import Floats

_MOST_EXACT_RULES, _MOST_ROUGH_RULES, _FEWEST_RULES, _RULES_IN_ALL = 8, 6, 3, 16
_MOST_RUNS = 6
_PRICE = 2e-4
"""What a clause must save, as a share of the stake or the pot, to be worth remembering."""
_TRIES = 3


class Crib(NamedTuple):
    rules: Mapping[Table, Sequence[Rule]]
    is_exact: bool
    """True if no move is better than the crib's, in any position."""
    loss: float
    """How much less it makes in a round than best play, if the other seats play as before."""


def crib_for(player: Player) -> Crib | None:
    """None if the rules that were found would never end a round, or would halve the chance that
    the player is after."""
    # A move that is as good as the best can still go round in a circle, so the second search
    # counts any departure from best play's own move as a mistake.
    crib = _search(player, 0.0) or _search(player, 10 * _PRICE)
    is_chance = player.is_percentage and player.more_is_better
    return None if crib and is_chance and crib.loss > player.figure / 2 > 0 else crib


def _search(player: Player, departure: float) -> Crib | None:
    """Rough rules are fitted to the positions that come up under best play. Following them leads
    to other positions, so they are fitted again with those as well."""
    tables, progress = player.tables, supplied_progress() or SILENT
    most = max(_FEWEST_RULES, _RULES_IN_ALL // max(len(tables), 1))
    costs = [
        table.costs + departure * (table.moves != player.best_moves[table.states, None])
        for table in tables
    ]
    exact = [_exact_rules(*pair, most) for pair in zip(tables, costs, strict=True)]
    weights, found = player.visits_with(player.best_moves), list[Crib]()
    assert weights is not None
    for _ in range(1 if all(exact) else _TRIES):
        progress.check()
        rules = {
            table: known or _rough_rules(table, own, weights[table.states], most)
            for known, table, own in zip(exact, tables, costs, strict=True)
        }
        moves, mistakes = player.best_moves.copy(), np.zeros(len(weights))
        for table, own_rules in rules.items():
            taken = np.arange(len(table.states)), actions_by(own_rules)
            moves[table.states], mistakes[table.states] = table.moves[taken], table.costs[taken]
        if (visits := player.visits_with(moves)) is None:
            break
        # The loss is exactly the cost of each mistake, times how often it is made.
        found.append(Crib(rules, not mistakes.any(), float(visits @ mistakes)))
        weights = (weights + visits) / 2
    return min(found, key=lambda crib: crib.loss, default=None)


def _exact_rules(table: Table, costs: Floats, most: int) -> list[Rule] | None:
    # Naming a move that is not on offer is allowed, but a rule that avoids it is plainer.
    wrong = (costs > 0) + 0.5 * (~table.offered & (costs == 0))
    columns, size = [*table.columns, *table.facts], len(costs)
    rules = fitted(columns, wrong, np.ones(size), 0.05, min(most, _MOST_EXACT_RULES))
    is_right = not costs[np.arange(size), actions_by(rules)].any()
    return rules if is_right and _are_short(rules) else None


def _rough_rules(table: Table, costs: Floats, visits: Floats, most: int) -> list[Rule]:
    # A position that never comes up still counts a little, to settle where thresholds fall.
    weights, price = visits + 1e-3 / len(visits), _PRICE
    columns, most = [*table.columns, *table.facts], min(most, _MOST_ROUGH_RULES)
    while not _are_short(rules := fitted(columns, costs, weights, price, most)):
        price *= 3
    return rules


def _are_short(rules: Sequence[Rule]) -> bool:
    return all(len(rule.runs) <= _MOST_RUNS for rule in rules)
