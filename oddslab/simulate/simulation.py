"""Playing a job for as many rounds as were asked, or as a precision needs."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from oddslab.base.background import in_background
from oddslab.base.errors import InputError
from oddslab.base.progress import SILENT, STOPS, Progress
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.metrics import Gauge
from oddslab.model.own_strategies import failed_strategy
from oddslab.model.tally import Tally
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.simulate.chunks import chunk_sizes, play_chunks
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Estimate, gauge_estimate

FAILURES_IN_PLAY = (EndlessRound, ZeroDivisionError, IndexError)

_FIRST_LOOK = 10_000
"""Fewer rounds than this say too little of the spread to judge a precision by."""
_CHECKPOINT_GROWTH = 1.3

Estimator = Callable[[Gauge, Tally], Estimate]


@dataclass(frozen=True)
class Stop:
    """How a run with a precision ended."""

    capped: bool
    """True if it was the cap on the rounds that stopped it."""
    asked: float
    reached: float
    """The widest 95% margin among the figures that a precision is for."""
    of_chances: bool
    """Whether those are chances and edges. In a game that has none, they are all the means."""


def stop_at(
    gauges: Sequence[Gauge], tally: Tally, precision: float, estimate: Estimator = gauge_estimate
) -> Stop:
    """How the run ends, if it ends with this tally."""
    listed = [gauge for gauge in gauges if gauge.listed]
    chances = [gauge for gauge in listed if gauge.metric.is_percentage]
    reached = max(estimate(gauge, tally).margin for gauge in chances or listed)
    capped = reached > precision or tally.rounds < _FIRST_LOOK
    return Stop(capped, precision, reached, bool(chances))


@dataclass
class Simulation:
    tally: Tally = field(default_factory=Tally)
    checkpoints: list[Tally] = field(default_factory=list)
    """The tally as it stood at geometrically spaced points."""
    partial: bool = False
    """True if it was stopped early, under `Effort.keep_partial`."""
    stop: Stop | None = None
    """None without a precision, and for a partial run."""


def job_for(setup: Setup) -> Job:
    if setup.game.fast and not setup.has_own_strategy and (job := setup.game.fast(setup)):
        return job
    # Importing numba takes half a second, which exact answers and narration need not pay.
    from oddslab.simulate.scalar import scalar_job

    return scalar_job(setup)


def check_own_code(setup: Setup) -> None:
    if setup.has_own_strategy or not setup.game.trusted:
        from oddslab.simulate.holding import hold_to_python

        hold_to_python(setup)


def simulate(
    setup: Setup,
    effort: Effort,
    progress: Progress = SILENT,
    make_job: Callable[[Setup], Job] = job_for,
    gauges: Sequence[Gauge] | None = None,
    estimate: Estimator = gauge_estimate,
) -> Simulation:
    """Plays the game's rounds, or with `make_job` and `gauges` something built from them."""
    run = Simulation()
    gauges = setup.gauges if gauges is None else gauges
    try:
        progress.begin(f"Preparing {setup.game.title}")
        in_background(lambda: check_own_code(setup), progress)
        job = in_background(lambda: make_job(setup), progress)
        sizes = chunk_sizes(effort.rounds, in_background(job.chunk_rounds, progress))
        label = f"Playing {setup.game.title}"
        target = min(_FIRST_LOOK, effort.rounds) if effort.precision else effort.rounds
        progress.begin(label, target)
        with closing(
            play_chunks(job, effort.seed, sizes, effort.threads, effort.executor, progress)
        ) as chunks:
            for chunk in chunks:
                _gather(run, chunk)
                progress.advance(chunk.rounds)
                if effort.precision and run.tally.rounds >= target:
                    stop = stop_at(gauges, run.tally, effort.precision, estimate)
                    if not stop.capped or run.tally.rounds >= effort.rounds:
                        run.stop = stop
                        break
                    needed = min(run.tally.rounds * (stop.reached / stop.asked) ** 2, effort.rounds)
                    target = min(int(needed) + 1, 100 * run.tally.rounds + 1, effort.rounds)
                    progress.begin(label, needed)
                    progress.advance(run.tally.rounds)
    except FAILURES_IN_PLAY as error:
        raise explained(setup, error) from None
    except STOPS:
        if not (effort.keep_partial and run.tally.rounds):
            raise
        run.partial = True
    return run


def explained(setup: Setup, error: Exception) -> Exception:
    """One of FAILURES_IN_PLAY in the user's terms, if it can be put in them."""
    if isinstance(error, EndlessRound):
        where, cap = error.args or ("", MAX_THROWS)
        return endless_round(setup, cap, where=where)
    return failed_strategy(error) if setup.has_own_strategy else error


def endless_round(
    setup: Setup, cap: int, verdict: str = "runs too long", where: str = ""
) -> InputError:
    dice = f" and the loaded dice {setup.loading}" if setup.loading else ""
    settings = f"{setup.settings_text} {setup.strategy_text}".strip() or "its rules"
    fix = "Load the dice less, or choose" if setup.loading else "Choose"
    what = "settings" if setup.game.settings else "rules"
    return InputError(
        f"A round of {setup.game.title} passed the cap of {cap:,} throws: with {settings}{dice} "
        f"it {verdict}, or never ends. {fix} {what} that end it sooner."
        + f" It was stopped in {where}."
        * bool(where)
    )


def _gather(run: Simulation, chunk: Tally) -> None:
    # Ctrl-C may land anywhere, so the total is swapped in whole, never changed in place.
    earlier, merged = run.tally, run.tally.copy()
    merged.add(chunk)
    last = run.checkpoints[-1].rounds if run.checkpoints else 0
    if earlier.rounds > last * _CHECKPOINT_GROWTH:
        run.checkpoints.append(earlier)
    run.tally = merged
