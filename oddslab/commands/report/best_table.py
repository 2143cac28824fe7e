"""A table at which everyone plays as well as is known, for comparing its seats."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.commands.shared.variants import solve_or_play
from oddslab.commands.solve.solving import SolvedSeat, simple_rules
from oddslab.model.aim import aims_of, as_far_as_the_aim
from oddslab.model.game import Setup
from oddslab.model.metrics import Kind
from oddslab.model.strategies import Plan
from oddslab.render.findings import clearly_apart
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Figure, Odds, measure_alone

_FEWEST_ROUNDS = 2000
"""For each strategy that is tried."""
_MOST_CHANGES = 2


class Standing(Enum):
    OPTIMAL = auto()
    UNBEATEN = auto()
    """From seat 1, no named strategy does clearly better against it."""
    UNSETTLED = auto()
    """It beats the report's own play, but each better strategy was beaten in its turn."""


@dataclass(frozen=True)
class BestTable:
    odds: Odds
    standing: Standing


def seat_figures(odds: Odds) -> list[Figure]:
    """The figure by which a game's seats are compared, for each. Empty if it has no such seats."""
    metric = odds.metrics[0]
    figures = odds.of_metric(metric.name)
    return figures if metric.per_seat and metric.kind is not Kind.MONEY and figures[1:] else []


def best_table(
    odds: Odds, solutions: Sequence[SolvedSeat], effort: Effort, progress: Progress
) -> BestTable | None:
    """None for a game without seats or choices, or with no strategy that a whole table can use."""
    setup, solution = odds.setup, solutions[0] if solutions else None
    if not (setup.plans and seat_figures(odds)):
        return None
    if optimal := solution and solution.all_optimal:
        plan, standing = optimal.plan, Standing.OPTIMAL
    elif named := best_named(setup, solution, effort, progress):
        plan, standing = named
    else:
        return None
    table = replace(setup, plans=(plan,) * setup.seats)
    if table.plans == setup.plans:
        return BestTable(odds, standing)
    if optimal and optimal.odds.setup.game is setup.game:
        return BestTable(optimal.odds, standing)
    return BestTable(solve_or_play(table, effort, progress, odds.metrics[0].name), standing)


def best_named(
    setup: Setup, solution: SolvedSeat | None, effort: Effort, progress: Progress
) -> tuple[Plan, Standing] | None:
    """The whole table takes up whichever strategy beats it from seat 1, until none does."""
    setup = replace(setup, game=as_far_as_the_aim(setup.game))
    if not (plans := [plan for kind in simple_rules(setup) for plan in kind]):
        return None
    # `solve` has already found what is best against the report's own play.
    first = solution.simple[0].plan if solution else setup.plans[0]
    held = [first if first in plans else plans[0]]
    try:
        while better := _challenger(setup, held[-1], plans, effort, progress):
            if len(held) == _MOST_CHANGES + 1 - bool(solution):
                return held[0 if solution else 1], Standing.UNSETTLED
            held.append(better)
    except InputError:
        # A strategy may do well in one seat, and yet never end the game if all take it up.
        return None
    return held[-1], Standing.UNBEATEN


def _challenger(
    setup: Setup, held: Plan, plans: Sequence[Plan], effort: Effort, progress: Progress
) -> Plan | None:
    """The best of `plans` for seat 1 at a table that plays `held`, if it is clearly better."""
    aim = aims_of(setup.game)[0]

    def tried(plan: Plan, rounds: int, seed: int) -> Figure:
        table = replace(setup, plans=(plan, *[held] * (setup.seats - 1)))
        if setup.game.check:
            setup.game.check(table)
        own = replace(effort, method="simulate", rounds=max(rounds, _FEWEST_ROUNDS), seed=seed)
        return measure_alone(table, own, progress).figures[aim.key(0)]

    def merit(figure: Figure) -> float:
        return figure.best if aim.more_is_better else -figure.best

    rounds = effort.rounds // len(plans)
    figures = {held: tried(held, rounds, effort.seed)}
    for plan in (plan for plan in plans if plan != held):
        # A game may refuse some line-ups, or never end under them.
        with suppress(InputError):
            figures[plan] = tried(plan, rounds, effort.seed)
    best = max(figures, key=lambda plan: merit(figures[plan]))
    if merit(figures[best]) - merit(figures[held]) <= figures[held].margin:
        return None
    # The winner of a search was lucky as well as good, so it plays fresh rounds.
    new, old = (tried(plan, effort.rounds // 2, effort.seed + 1) for plan in (best, held))
    return best if clearly_apart(new, old) and merit(new) > merit(old) else None
