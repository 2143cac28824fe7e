"""How an evening turns out: its figures, and what is read from their distributions."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from oddslab.base.money import GP, in_gp
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.night.evening import Evening, bets_of
from oddslab.commands.night.exact import solve_evening
from oddslab.commands.night.metrics import (
    DIP,
    HOUSE,
    NET,
    PLAYER,
    PURSE,
    evening_gauges,
    mark_cell,
)
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.metrics import Gauge, Kind, Value
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import quantile_of
from oddslab.simulate.odds import Odds, Question, measure
from oddslab.simulate.simulation import simulate

FAN_EVENINGS = 10_000
_FAN_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
_FAN_MARKS = 24
_MOST_D100_ROWS = 12
_FEW_EVENINGS = 12


class D100Row(NamedTuple):
    first: int
    last: int
    net: int
    """In copper."""


class Fan(NamedTuple):
    plays: list[int]
    purses: dict[float, list[float]]
    """For each level, that quantile of the purse in gp after each number of plays."""
    evenings: int


def measure_evening(
    setup: Setup, evening: Evening, effort: Effort, progress: Progress = SILENT
) -> Odds:
    question = Question(
        lambda setup: evening_gauges(setup, evening),
        lambda setup: _job(setup, evening),
        lambda setup, budget: solve_evening(setup, evening, budget),
    )
    odds = _allowing_for_the_unseen(measure(setup, effort, progress, question), evening)
    return replace(odds, fair=odds.fair and _allowing_for_the_unseen(odds.fair, evening))


def _job(setup: Setup, evening: Evening, marks: Sequence[int] = ()) -> Job:
    from oddslab.commands.night.jobs import evening_job

    return evening_job(setup, evening, marks)


def _allowing_for_the_unseen(odds: Odds, evening: Evening) -> Odds:
    """Widens each interval of money, to allow for evenings too rare to have come up.

    An interval rests on the range of values seen. That range is widened by one swing: another
    jackpot, or the losing run that ruins a Martingale. A few evenings show little of the range, so
    they are allowed more swings, up to one for each play.
    """
    if not odds.rounds:
        return odds
    profits = [abs(line.profit) for bet in bets_of(odds.setup, evening) for line in bet.lines]
    swing = in_gp(evening.stake) * max(profits, default=1)
    if not evening.is_flat:
        reaches = [Fraction(far) for (name, _), far in odds.exact.items() if name == "reach"]
        swing = max(swing, in_gp(evening.purse), *reaches)
    swings = ceil(max(evening.plays, _FEW_EVENINGS) / odds.rounds)
    extra = swing * swings * evening.players

    def widened(gauge: Gauge) -> Gauge:
        numbers = odds.simulation.tally.counts[gauge.cell] if odds.simulation else ()
        low, high = gauge.value(min(numbers)), gauge.value(max(numbers))
        least = min(low, 0) if gauge.metric in (DIP, PURSE) else low - extra
        most: Value = high + extra
        if swings > 1 and gauge.subject != HOUSE:
            if gauge.metric == NET:
                least = min(low, -in_gp(evening.purse))
            elif gauge.metric == DIP:
                most = max(high, in_gp(evening.purse))
        return replace(gauge, bounds=(least, most))

    gauges = [widened(g) if g.metric.kind is Kind.MONEY else g for g in odds.gauges]
    return replace(odds, gauges=gauges)


def has_long_tail(setup: Setup, evening: Evening) -> bool:
    """Whether winnings compound, so that evenings too rare to be seen can carry the mean."""
    best = max((line.profit for bet in bets_of(setup, evening) for line in bet.lines), default=0)
    compounds = bool(evening.share) or (evening.martingale and best > 1)
    return compounds and not evening.stop_win and evening.limit > evening.purse


def d100_table(nets: Mapping[Value, int]) -> list[D100Row]:
    """Each face stands for a hundredth of the evenings, from worst to best, and shows its middle
    one. Where that makes too many rows, a band of faces shows the one nearest to its mean."""
    values = sorted(nets)
    running = list(accumulate(nets[value] for value in values))
    faces = {
        face: int(values[bisect_left(running, Fraction(2 * face - 1, 200) * running[-1])] * GP)
        for face in range(1, 101)
    }
    if len(set(faces.values())) > _MOST_D100_ROWS:
        faces = _banded(faces)
    runs = (list(run) for _, run in groupby(faces, faces.__getitem__))
    return [D100Row(run[0], run[-1], faces[run[0]]) for run in runs]


def _banded(faces: Mapping[int, int]) -> dict[int, int]:
    """Joins neighbouring rows, those first whose joining moves the least money. The worst result
    keeps its own row, and no loss is joined to a profit, so that their chances stay true."""
    bands = [tuple(run) for _, run in groupby(faces, faces.__getitem__)]

    def typical(band: tuple[int, ...]) -> int:
        mean = sum(faces[face] for face in band) / len(band)
        return min((faces[face] for face in band), key=lambda net: abs(net - mean))

    @cache
    def moved(band: tuple[int, ...]) -> int:
        shown = typical(band)
        return sum(abs(faces[face] - shown) for face in band)

    def cost(place: int) -> int:
        lower, upper = bands[place : place + 2]
        return moved(lower + upper) - moved(lower) - moved(upper)

    while len(bands) > _MOST_D100_ROWS:
        pairs = range(1, len(bands) - 1)
        place = min((p for p in pairs if faces[bands[p][0]] * faces[bands[p + 1][0]] > 0), key=cost)
        bands[place : place + 2] = [bands[place] + bands[place + 1]]
    return {face: typical(band) for band in bands for face in band}


@dataclass(frozen=True)
class MeasuredEvening:
    odds: Odds
    evening: Evening
    effort: Effort

    def counts(self, metric: str, subject: str = PLAYER) -> dict[Value, int]:
        return self.odds.counts(self.odds.figures[metric, subject].gauge)

    def fan(self, levels: Sequence[float] = _FAN_LEVELS) -> Fan:
        """Plays a few thousand evenings more, noting the first player's purse along the way."""
        evening, evenings = self.evening, min(self.odds.rounds, FAN_EVENINGS)
        last = max(int(max(self.counts("plays"))), 1)
        # An even stride, since the purse in an even-money game zigzags from play to play.
        stride = 2 * ceil(last / 2 / _FAN_MARKS) if last > _FAN_MARKS // 2 else 1
        marks = [*range(stride, last, stride), last]
        effort = Effort(self.effort.seed, evenings, threads=self.effort.threads)
        run = simulate(self.odds.setup, effort, SILENT, lambda s: _job(s, evening, marks), ())
        nets: list[Mapping[Value, int]] = [{0: 1}]
        nets += [dict(run.tally.counts[mark_cell(mark)].items()) for mark in marks]
        purses = {
            level: [float(evening.purse + quantile_of(net, level)[0]) / GP for net in nets]
            for level in levels
        }
        return Fan([0, *marks], purses, evenings)
