"""Many setups measured in turn, each kept as its figures alone."""

import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import ParamSpec, TypeVar

from oddslab.base.progress import Progress
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.model.rehearsal import rehearse
from oddslab.simulate.chunks import in_order
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Estimate
from oddslab.simulate.odds import ONE_ROUND, Figure, Odds, Question, measure
from oddslab.simulate.simulation import Stop

T = TypeVar("T")
P = ParamSpec("P")

_AT_ONCE_ON_AN_EXECUTOR = 16
_MOST_REHEARSED = 32


@dataclass(frozen=True)
class Summary(Odds):
    """Odds without their distributions, so that thousands of them fit in memory."""

    played: int = 0
    estimates: Mapping[Key, Estimate] = field(default_factory=dict)
    stopped: Stop | None = None

    @property
    def rounds(self) -> int:
        return self.played

    @property
    def stop(self) -> Stop | None:
        return self.stopped

    @cached_property
    def figures(self) -> dict[Key, Figure]:
        return {
            gauge.key: Figure(gauge, self.estimates.get(gauge.key), self.exact.get(gauge.key))
            for gauge in self.record.gauges
            if gauge.listed
        }


def summary_of(odds: Odds) -> Summary:
    return Summary(
        odds.setup,
        odds.gauges,
        odds.seed,
        exact=dict(odds.exact),
        no_exact=odds.no_exact,
        fair=summary_of(odds.fair) if odds.fair else None,
        played=odds.rounds,
        estimates={key: f.estimate for key, f in odds.figures.items() if f.estimate},
        stopped=odds.stop,
    )


def rehearse_some(setups: Sequence[Setup]) -> None:
    """Rehearses a user's own rules on a spread of the setups. Thousands would take minutes."""
    if not setups[0].game.trusted:
        step = -(-len(setups) // _MOST_REHEARSED)
        for setup in (*setups[:-1:step], setups[-1]):
            rehearse(setup)


def measure_each(
    runs: Sequence[tuple[Setup, Effort]], progress: Progress
) -> Generator[Summary, None, None]:
    """Measures the runs in order, advancing `progress` by one for each.

    Stopping discards the run under way.
    """
    if not runs or runs[0][1].executor is None:
        for setup, effort in runs:
            share = _Share(progress, effort.rounds)
            yield summary_of(measure(setup, effort, share))
            progress.advance(share.left)
        return

    # One short run cannot keep a cluster busy. Solving stays on this machine, one setup at a time.
    # Ctrl-C reaches only the main thread, so the others are stopped through their progress.
    unseen, turn = Progress(progress), threading.Lock()
    question = Question(job=_holding(turn, ONE_ROUND.job), solve=_holding(turn, ONE_ROUND.solve))

    def measure_one(run: tuple[Setup, Effort]) -> Summary:
        return summary_of(measure(*run, unseen, question))

    pool = ThreadPoolExecutor(_AT_ONCE_ON_AN_EXECUTOR, thread_name_prefix="oddslab")
    try:
        for summary in in_order(
            lambda run: pool.submit(measure_one, run), runs, progress, _AT_ONCE_ON_AN_EXECUTOR
        ):
            progress.advance()
            yield summary
    finally:
        unseen.cancel()
        pool.shutdown(wait=False, cancel_futures=True)


def _holding(lock: threading.Lock, work: Callable[P, T]) -> Callable[P, T]:
    def in_turn(*arguments: P.args, **keywords: P.kwargs) -> T:
        with lock:
            return work(*arguments, **keywords)

    return in_turn


class _Share(Progress):
    """Passes one run's rounds on as parts of one step, so that a long run is seen to move."""

    def __init__(self, whole: Progress, rounds: int) -> None:
        super().__init__(whole)
        self._report, self._rounds, self._playing = whole.advance, rounds, False
        self.left = 1.0

    def on_begin(self, label: str, total: float | None) -> None:
        self._playing = total == self._rounds

    def on_advance(self, amount: float) -> None:
        step = min(amount / self._rounds, self.left) if self._playing else 0
        self.left -= step
        self._report(step)
