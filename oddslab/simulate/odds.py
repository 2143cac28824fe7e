"""A game's figures: simulated, solved, and each held against the other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from oddslab.base.background import cancellable
from oddslab.base.errors import CannotFinish, unknown
from oddslab.base.progress import SILENT, STOPS, Progress
from oddslab.exact.budget import (
    QUICK,
    THOROUGH,
    Budget,
    MayBeEndless,
    NeverEnds,
    NoExactAnswer,
    TooLarge,
)
from oddslab.exact.distribution import Number
from oddslab.exact.spread import Spread
from oddslab.model.exact_values import exact_means, spreads_of
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.metrics import Gauge, Key, Kind, Metric, Value, name_among
from oddslab.model.tally import Tally
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Estimate, gauge_estimate, value_counts
from oddslab.simulate.simulation import Simulation, Stop, job_for, simulate

_CAP_IT = (
    "If a kept value can grow for ever, add a line that ends the game at some limit. "
    "Otherwise, simulate it."
)
_END_IT_SOONER = (
    "Such a round is too long to simulate as well. "
    "Choose rules, settings or dice that end it sooner."
)


@dataclass(frozen=True)
class Figure:
    """One metric for one subject. It has an estimate, an exact value, or both."""

    gauge: Gauge
    """As `plain_gauge` makes it, so that a figure holds none of the game's functions."""
    estimate: Estimate | None
    exact: Number | None

    @property
    def metric(self) -> Metric:
        return self.gauge.metric

    @property
    def subject(self) -> str:
        return self.gauge.subject

    @property
    def best(self) -> float:
        """The exact value if there is one, and otherwise the estimate."""
        if self.exact is None and self.estimate:
            return self.estimate.mean
        return float(self.exact if self.exact is not None else "nan")

    @property
    def margin(self) -> float:
        """How far `best` may be out, at 95%."""
        return self.estimate.margin if self.estimate and self.exact is None else 0.0

    @property
    def disagrees(self) -> bool:
        if self.estimate is None or self.exact is None:
            return False
        return self.estimate.contradicts(float(self.exact))


def plain_gauge(gauge: Gauge, numbers: Iterable[int] = ()) -> Gauge:
    """A copy without the game's functions. It looks up the values of these `numbers` instead."""
    functions = {name: None for name, part in vars(gauge.metric).items() if callable(part)}
    values = {number: gauge.value(number) for number in numbers}
    metric = replace(gauge.metric, **cast(Any, functions))
    return replace(gauge, metric=metric, value=values.__getitem__)


@dataclass(frozen=True)
class Record:
    """What an answer keeps of a run, for its plots and distributions. It is plain data."""

    game: str
    title: str
    loaded: bool
    partial: bool
    seed: int
    gauges: Sequence[Gauge]
    tallies: Sequence[Tally]
    """The tally at each checkpoint, and last at the end. Empty if nothing was simulated."""
    spreads: Mapping[Key, Spread] = field(default_factory=dict)

    @property
    def rounds(self) -> int:
        return self.tallies[-1].rounds if self.tallies else 0

    def counts(self, gauge: Gauge) -> dict[Value, int]:
        return value_counts(gauge, self.tallies[-1]) if self.tallies else {}

    def is_solved(self, gauge: Gauge) -> bool:
        """Whether it has an exact distribution. A seat has none, though a bet may share its key."""
        return gauge.key in self.spreads and not gauge.metric.per_seat

    def exact_chances(self, gauge: Gauge) -> dict[Value, Number]:
        return self.spreads[gauge.key].by_value() if self.is_solved(gauge) else {}

    def has_spread(self, gauge: Gauge) -> bool:
        return bool(self.tallies) or self.is_solved(gauge)

    def convergence(self, gauge: Gauge) -> list[Estimate]:
        return [gauge_estimate(gauge, tally) for tally in self.tallies]


@dataclass(frozen=True)
class Odds:
    """A setup and its figures. It holds the game itself, so an answer keeps only its `record`."""

    setup: Setup
    gauges: Sequence[Gauge]
    seed: int
    simulation: Simulation | None = None
    exact: Mapping[Key, Number] = field(default_factory=dict)
    no_exact: str = ""
    """Why there are no exact values, as a sentence."""
    fair: "Odds | None" = None
    """With loaded dice, the same question under fair ones."""
    partial: bool = False
    """True if the work was stopped early, under `Effort.keep_partial`."""

    @property
    def rounds(self) -> int:
        return self.simulation.tally.rounds if self.simulation else 0

    @property
    def stop(self) -> Stop | None:
        return self.simulation.stop if self.simulation else None

    @cached_property
    def record(self) -> Record:
        game, run = self.setup.game, self.simulation
        gauges = [plain_gauge(g, run.tally.counts[g.cell] if run else ()) for g in self.gauges]
        tallies = [*run.checkpoints, run.tally] if run else []
        loaded = bool(self.setup.loading)
        solved = spreads_of(self.exact).items()
        spreads = {key: one for key, one in solved if not (run and one.finer_than_tallies)}
        return Record(
            game.id, game.heading, loaded, self.partial, self.seed, gauges, tallies, spreads
        )

    @cached_property
    def figures(self) -> dict[Key, Figure]:
        return {
            gauge.key: Figure(
                gauge,
                gauge_estimate(gauge, self.simulation.tally) if self.simulation else None,
                self.exact.get(gauge.key),
            )
            for gauge in self.record.gauges
            if gauge.listed
        }

    def of_metric(self, name: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.metric.name == name]

    @property
    def metrics(self) -> list[Metric]:
        return list({f.metric.name: f.metric for f in self.figures.values()}.values())

    @property
    def disagreements(self) -> list[Figure]:
        own = [figure for figure in self.figures.values() if figure.disagrees]
        return own + (self.fair.disagreements if self.fair else [])

    @property
    def spread_gauges(self) -> list[Gauge]:
        """The gauges that have a distribution to show."""
        record, kinds = self.record, (Kind.COUNT, Kind.MONEY)
        return [g for g in record.gauges if g.metric.kind in kinds and record.has_spread(g)]

    def counts(self, gauge: Gauge) -> dict[Value, int]:
        return self.record.counts(gauge)


def select(gauges: Sequence[Gauge], metric: str, subject: object = None) -> list[Gauge]:
    """The gauges that a user means by a metric's name and perhaps a subject."""
    named = [gauge for gauge in gauges if gauge.metric.name == metric]
    if not named:
        raise unknown(
            "metric", metric, dict.fromkeys(gauge.metric.name for gauge in gauges), "here"
        )
    meant = name_among(subject, [gauge.subject for gauge in named])
    chosen = [gauge for gauge in named if subject is None or gauge.subject == meant]
    if not chosen:
        raise unknown("subject", subject, [gauge.subject for gauge in named], f"for {metric}")
    return chosen


@dataclass(frozen=True)
class Question:
    """What is played and solved. By default a round of the game; it could be a whole evening."""

    gauges: Callable[[Setup], Sequence[Gauge]] = lambda setup: setup.gauges
    job: Callable[[Setup], Job] = job_for
    solve: Callable[[Setup, Budget], Mapping[Key, Number]] = exact_means


ONE_ROUND = Question()


def measure(
    setup: Setup, effort: Effort, progress: Progress = SILENT, question: Question = ONE_ROUND
) -> Odds:
    """With loaded dice, the fair game is then measured too, for the same rounds and seed."""
    odds = measure_alone(setup, effort, progress, question)
    if not setup.loading or odds.partial:
        return odds
    matching = replace(effort, rounds=odds.rounds or effort.rounds, precision=None, on_solved=None)
    try:
        fair = measure_alone(setup.with_fair_dice(), matching, progress, question)
    except STOPS:
        if not effort.keep_partial:
            raise
        return replace(odds, partial=True)
    return replace(odds, partial=True) if fair.partial else replace(odds, fair=fair)


def measure_alone(
    setup: Setup, effort: Effort, progress: Progress = SILENT, question: Question = ONE_ROUND
) -> Odds:
    """Without the comparison to fair dice."""
    odds = solved_odds(setup, effort, progress, question)
    if effort.method == "exact":
        return odds
    if effort.on_solved and odds.exact:
        effort.on_solved(odds)
    run = simulate(setup, effort, progress, question.job, odds.gauges)
    return replace(odds, simulation=run, partial=run.partial)


def solved_odds(
    setup: Setup, effort: Effort, progress: Progress = SILENT, question: Question = ONE_ROUND
) -> Odds:
    """The exact values that the method calls for, or the reason why there are none."""
    odds = Odds(setup, question.gauges(setup), effort.seed)
    if effort.method == "simulate":
        return odds
    # Whoever asks for best play has asked for a solver's work already.
    thorough = effort.method == "exact" or setup.has_solved_strategy
    budget = replace(THOROUGH if thorough else QUICK, progress=progress)
    progress.begin(f"Solving {setup.game.title}")
    try:
        return replace(odds, exact=cancellable(lambda: question.solve(setup, budget), progress))
    except NoExactAnswer as reason:
        sentence = f"There are no exact values for {setup.game.title}: {reason}."
        if effort.method == "exact":
            advice = _END_IT_SOONER if isinstance(reason, NeverEnds) else "Simulate it instead."
            if isinstance(reason, MayBeEndless):
                advice = _CAP_IT
            raise CannotFinish(f"{sentence} {advice}") from None
        if isinstance(reason, TooLarge) and reason.within_reach:
            sentence += " A run with the method 'exact' will work them out."
        return replace(odds, no_exact=sentence)
