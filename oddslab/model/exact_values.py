"""Asking a game's solver, within a budget."""

from collections.abc import Mapping

from oddslab.base.errors import InputError
from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.exact.spread import Spread
from oddslab.model.bets import bet_means, bet_spreads
from oddslab.model.game import Setup
from oddslab.model.metrics import Key


class Solved(dict[Key, Number]):
    """Exact means, with the whole distributions behind some of them.

    Whoever derives other means from these makes a plain dictionary, and so leaves those behind.
    """

    def __init__(self, means: Mapping[Key, Number], spreads: Mapping[Key, Spread]) -> None:
        super().__init__(means)
        self.spreads = spreads


def spreads_of(means: Mapping[Key, Number]) -> Mapping[Key, Spread]:
    return means.spreads if isinstance(means, Solved) else {}


def exact_means(setup: Setup, budget: Budget) -> dict[Key, Number]:
    """Raises NoExactAnswer, saying why, where there are none."""
    game = setup.game
    if not game.solve and not game.solve_bets:
        raise NoExactAnswer("it has no solver")
    _check_covered(setup)
    by_lines = game.solve_bets and not any(bet.profit_of for bet in setup.bets)
    bets, chances = (setup.bets, line_chances(setup, budget)) if by_lines else ((), {})
    means = bet_means(bets, chances)
    solved = game.solve(setup, budget) if game.solve else {}
    if not isinstance(solved, Mapping) or not all(map(_is_pair, solved)):
        raise InputError(
            f"The solver of {game.id} must return a dictionary by metric and subject, "
            "as in {('throws', 'table'): 6}."
        )
    means |= {(metric, str(subject)): value for (metric, subject), value in solved.items()}
    if stray := means.keys() - {gauge.key for gauge in setup.gauges}:
        raise InputError(
            f"The solver of {game.id} answers for {min(stray)}, which is not a metric and subject "
            "of the game. Seats count from 1 there, and the whole game is 'table'."
        )
    return Solved(means, {**bet_spreads(bets, chances), **spreads_of(solved)})


def line_chances(setup: Setup, budget: Budget) -> Mapping[str, list[Number]]:
    """For each bet, the exact chance of each of its lines."""
    if not setup.game.solve_bets:
        raise NoExactAnswer("it has no solver for its bets")
    _check_covered(setup)
    return setup.game.solve_bets(setup, budget)


def _is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _check_covered(setup: Setup) -> None:
    if setup.has_own_strategy and not setup.game.step:
        raise NoExactAnswer("no solver can see inside a function of your own")
    if setup.loading and not setup.game.solves_loaded:
        raise NoExactAnswer("its solver covers only fair dice")
