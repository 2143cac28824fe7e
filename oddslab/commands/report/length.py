"""How long a round takes, in the one unit that all games share: throws of the dice.

A game's own count is used if it keeps one. Otherwise a game file's interpreter counts, and any
other game is watched in plain Python, or compiled with counting dice if that would take too long.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from math import ceil
from random import Random

import numpy as np

from oddslab.base.background import load
from oddslab.base.errors import InputError
from oddslab.base.progress import SILENT, Progress
from oddslab.gamefiles.game import FileGame
from oddslab.model.game import Setup, gauges_of
from oddslab.model.job import Job
from oddslab.model.metrics import TABLE, THROWS_COUNTED, Gauge, Metric, Value
from oddslab.model.sheet import PlainRules
from oddslab.rolling.dice import MAX_WAYS, EndlessRound
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Z95, Quantile, estimate_of, quantiles_of, value_counts
from oddslab.simulate.odds import Figure, Odds, plain_gauge
from oddslab.simulate.simulation import job_for, simulate

THROWS = Metric("throws", "Throws of the dice in a round")
PRECISION = 0.01
"""The widest 95% margin of a mean, as a share of that mean."""

_COUNTED = replace(THROWS, counter=THROWS_COUNTED.counter)
_PILOT_ROUNDS, _FEWEST_ROUNDS = 3, 500
_MOST_WATCHED = 400_000
"""Python plays so many throws in about the time that it takes to compile a game."""
_MOST_COMPILED = 300_000_000
"""In throws. A report that has itself played more may count as many."""
_KEY = 2**32
"""Keeps these rounds' random streams apart from all the others of a report."""

Counts = Counter[Value]


@dataclass(frozen=True)
class Length:
    throws: Figure
    counts: Mapping[Value, int]
    """How many rounds took each number of throws."""

    @property
    def is_fixed(self) -> bool:
        return len(self.counts) == 1

    @property
    def ends(self) -> Sequence[Quantile]:
        """Nine rounds in ten lie between these, as far as the rounds played can tell."""
        return quantiles_of(self.counts, (0.05, 0.95))


class _SilentDice(NarratingDice):
    def say(self, line: str | Callable[..., str], *values: object) -> None:
        pass


class _QuickDice(_SilentDice):
    """Fair dice that keep no record of their faces, which halves the time of watching."""

    def __init__(self, words: np.random.SFC64, uniform: Callable[[], float]) -> None:
        super().__init__(words, words)
        self._uniform = uniform

    def roll(self, seat: int, sides: int) -> int:
        self.throws += 1
        self._check_cap()
        return int(self._uniform() * sides) + 1

    def throw(self, seat: int, count: int, sides: int) -> int:
        if (ways := int(sides) ** int(count)) > MAX_WAYS:
            return super().throw(seat, count, sides)
        return self.roll(seat, ways) - 1


def length_of(odds: Odds, effort: Effort, progress: Progress = SILENT) -> Length | None:
    """None if some round turns out to be endless."""
    setup, own = odds.setup, odds.figures.get((THROWS.name, TABLE))
    if own and odds.rounds >= _FEWEST_ROUNDS and own.margin <= PRECISION * own.best:
        return Length(own, odds.counts(own.gauge))
    progress.begin(f"Timing {setup.game.title}")
    gauge, counts = gauges_of(_COUNTED, setup)[0], None
    make_job: Callable[[Setup], Job]
    if own:
        gauge, make_job = next(g for g in setup.gauges if g.key == own.gauge.key), job_for
    elif isinstance(setup.game, FileGame):
        make_job = setup.game.counting_job
    else:
        counts = _watched(setup, effort.seed, progress)
        make_job = load("oddslab.simulate.throws").counting_job
    with suppress(InputError):
        counts = counts or _played(odds, gauge, make_job, effort, progress)
        counts, exact = Counter(dict(sorted(counts.items()))), own.exact if own else None
        return Length(Figure(plain_gauge(gauge), estimate_of(counts), exact), counts)
    return None


def _rounds_short(counts: Counts, precision: float) -> int:
    """About how many more rounds this precision takes: 0 if it has been reached."""
    found = estimate_of(counts)
    if found.rounds < _FEWEST_ROUNDS:
        return _FEWEST_ROUNDS - found.rounds
    allowed = precision * found.mean
    if found.margin <= allowed or not allowed:
        return 0
    needed = found.rounds * (Z95 * (found.se or 0) / allowed) ** 2
    return ceil(1.05 * max(needed, found.rounds)) - found.rounds


def _mean(counts: Counts) -> float:
    return max(estimate_of(counts).mean, 1)


def _watched(setup: Setup, seed: int, progress: Progress) -> Counts | None:
    """None as soon as it is clear that Python would take too long."""
    rules, words = PlainRules(setup), np.random.SFC64(stream(seed, _KEY))
    uniform = Random(int(words.random_raw())).random

    def watch() -> int:
        progress.check()
        loading = setup.loading
        dice = _SilentDice(words, words, loading) if loading else _QuickDice(words, uniform)
        rules.play(dice)
        return dice.throws

    with suppress(EndlessRound):
        counts: Counts = Counter(watch() for _ in range(_PILOT_ROUNDS))
        while more := _rounds_short(counts, PRECISION):
            if (counts.total() + more) * _mean(counts) > _MOST_WATCHED:
                return None
            counts.update(watch() for _ in range(more))
        return counts
    return None


def _played(
    odds: Odds, gauge: Gauge, make_job: Callable[[Setup], Job], effort: Effort, progress: Progress
) -> Counts:
    """Compiled rounds are cheap, so they aim at a finer margin, which steadies the range too."""
    counts: Counts = Counter()
    more = _PILOT_ROUNDS
    for batch in count():
        seed = int(stream(effort.seed, _KEY, batch).generate_state(1)[0])
        own = replace(effort, seed=seed, rounds=more, precision=None)
        counts.update(value_counts(gauge, simulate(odds.setup, own, progress, make_job).tally))
        most = max(odds.rounds, int(_MOST_COMPILED / _mean(counts)))
        if (more := min(_rounds_short(counts, 0.7 * PRECISION), most - counts.total())) <= 0:
            break
    return counts
