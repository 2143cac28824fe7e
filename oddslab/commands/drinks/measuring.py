"""Simulating and solving a bout."""

from fractions import Fraction

from oddslab.base.progress import SILENT, Progress
from oddslab.commands.drinks.bout import Bout, drink_metrics, takes_turns
from oddslab.commands.drinks.metrics import COMMON, bout_gauges
from oddslab.exact.budget import Budget, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.model.exact_values import exact_means
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.metrics import TABLE, Key
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds, Question, measure


def _solve(setup: Setup, bout: Bout, budget: Budget) -> dict[Key, Number]:
    """Means add up over plays and measures. The game's solver knows no more than means."""
    means, metrics = exact_means(setup, budget), drink_metrics(setup.game)
    exact: dict[Key, Number] = {}
    for seat in map(str, range(1, bout.characters + 1)):
        drinker = TABLE if takes_turns(setup.game) else seat
        if any((metric.name, drinker) not in means for metric in metrics):
            raise NoExactAnswer("its solver does not count drinks")
        exact |= {(m.name, seat): bout.plays * means[m.name, drinker] for m in metrics}
        exact[COMMON.name, seat] = sum(
            (bout.worth_of(m) * exact[m.name, seat] for m in metrics), Fraction(0)
        )
    return exact


def measure_bout(setup: Setup, bout: Bout, effort: Effort, progress: Progress = SILENT) -> Odds:
    def job(setup: Setup) -> Job:
        from oddslab.commands.drinks.kernel import bout_job

        return bout_job(setup, bout)

    question = Question(
        lambda setup: bout_gauges(setup, bout),
        job,
        lambda setup, budget: _solve(setup, bout, budget),
    )
    return measure(setup, effort, progress, question)
