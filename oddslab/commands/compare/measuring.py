"""Both cases' figures, and the difference in each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

from oddslab.base.background import load
from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.exact.distribution import Number
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.render.findings import ROUNDING, too_few
from oddslab.simulate.differences import Pairing
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Z95
from oddslab.simulate.odds import Figure, Odds, plain_gauge, solved_odds
from oddslab.simulate.simulation import simulate

_FALSE_ALARMS = 0.01
"""How often, at most, a comparison of cases that do not differ should call some change real."""


@dataclass(frozen=True)
class Comparison:
    first: Odds
    second: Odds
    differences: dict[Key, Figure]
    """The second less the first, for each figure that both have."""

    @property
    def cases(self) -> tuple[Odds, Odds]:
        return self.first, self.second

    @property
    def unsolved(self) -> int:
        return sum(figure.exact is None for figure in self.differences.values())

    @property
    def margins_needed(self) -> float:
        """How many of its own margins a simulated change must pass to be called real.

        One 95% interval in twenty misses by luck, so the more are looked at, the more it takes.
        This is Bonferroni's bound, which holds however the figures depend on one another.
        """
        return NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / max(self.unsolved, 1)) / Z95

    def is_real(self, difference: Figure) -> bool:
        if difference.exact is not None:
            return difference.exact != 0
        if difference.estimate is None or too_few(difference):
            return False
        return abs(difference.best) > self.margins_needed * difference.margin


def measure_both(first: Setup, second: Setup, effort: Effort, progress: Progress) -> Comparison:
    pairing = Pairing(first, second)
    if not pairing.differences:
        raise InputError(
            f"{first.game.id} and {second.game.id} have no figure in common, so there is nothing "
            "to compare. Give their bets or metrics the same names, or run each by itself."
        )
    cases: Sequence[Odds] = [solved_odds(setup, effort, progress) for setup in (first, second)]
    tally = None
    if effort.method != "exact":
        # Importing numba takes half a second, which exact answers need not pay.
        make_job = load("oddslab.simulate.paired").paired_job
        run = simulate(
            first,
            effort,
            progress,
            lambda _: make_job(pairing),
            pairing.differences,
            pairing.estimate,
        )
        tally = run.tally
        cases = [
            replace(
                odds,
                simulation=replace(run, tally=pairing.tally_of(case, tally), checkpoints=[]),
                partial=run.partial,
            )
            for case, odds in enumerate(cases)
        ]
    differences = {
        gauge.key: Figure(
            plain_gauge(gauge),
            pairing.estimate(gauge, tally) if tally else None,
            _exact_difference(*(odds.exact.get(gauge.key) for odds in cases)),
        )
        for gauge in pairing.differences
    }
    return Comparison(cases[0], cases[1], differences)


def _exact_difference(first: Number | None, second: Number | None) -> Number | None:
    """What is left over from solving in doubles is no difference."""
    if first is None or second is None:
        return None
    difference = second - first
    dust = ROUNDING * max(1, abs(float(first)))
    is_dust = isinstance(difference, float) and abs(difference) <= dust
    return 0.0 if is_dust else difference
