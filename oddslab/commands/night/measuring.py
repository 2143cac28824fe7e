"""How an evening turns out: its figures, and what is read from their distributions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, isclose
from typing import NamedTuple

from oddslab.base.money import GP, in_gp
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.night.d100 import FACES, D100Row, d100_table, faces_of
from oddslab.commands.night.evening import Evening, bets_of, pot_played
from oddslab.commands.night.exact import FACE, solve_evening
from oddslab.commands.night.metrics import (
    DIP,
    HOUSE,
    NET,
    NOTHING_LEFT,
    PARTY,
    PLAYER,
    PURSE,
    evening_gauges,
    mark_cell,
)
from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.metrics import Gauge, Kind, Value
from oddslab.model.pot import buy_in
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import quantile_of
from oddslab.simulate.odds import Odds, Question, measure
from oddslab.simulate.simulation import simulate

FAN_EVENINGS = 10_000
_FAN_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
_FAN_MARKS = 24
FEW_EVENINGS = 12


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


def swing_of(setup: Setup, evening: Evening) -> Value:
    """In gp, the most that one play moves at the first stake; or the purse, if stakes vary."""
    profits = [abs(line.profit) for bet in bets_of(setup, evening) for line in bet.lines]
    if (net := pot_played(setup, evening.bets)) and net.high is not None:
        least, most = net.bounds_for(setup, 0) or (0, 0)
        profits.append(Fraction(max(-least, most), buy_in(setup, net)))
    swing = in_gp(evening.stake) * max(profits, default=1)
    return swing if evening.is_flat else max(swing, in_gp(evening.purse))


def _allowing_for_the_unseen(odds: Odds, evening: Evening) -> Odds:
    """Widens each interval of money, to allow for evenings too rare to have come up.

    An interval rests on the range of values seen. That range is widened by one swing: another
    jackpot, or the losing run that ruins a Martingale. A few evenings show little of the range, so
    they are allowed more swings, up to one for each play.
    """
    if not odds.rounds:
        return odds
    reaches = [Fraction(far) for (name, _), far in odds.exact.items() if name == "reach"]
    swing = max([swing_of(odds.setup, evening), *reaches * (not evening.is_flat)])
    swings = ceil(max(evening.plays, FEW_EVENINGS) / odds.rounds)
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


@dataclass(frozen=True)
class MeasuredEvening:
    odds: Odds
    evening: Evening
    effort: Effort

    def counts(self, metric: str, subject: str = PLAYER) -> dict[Value, int]:
        return self.odds.counts(self.odds.figures[metric, subject].gauge)

    @property
    def is_solved(self) -> bool:
        """Whether the first player's evening is."""
        return (NET.name, PLAYER) in self.odds.exact

    @property
    def broke_is_penniless(self) -> bool:
        """Whether all who cannot cover a stake have nothing left, as "broke" suggests."""
        figures = self.odds.figures
        return not self.evening.share and all(
            isclose(short.best, figures[NOTHING_LEFT.name, short.subject].best)
            for short in self.odds.of_metric("broke")
            if short.subject != PARTY and (short.estimate or short.exact is not None)
        )

    def d100(self) -> list[D100Row]:
        """The first player's. It is exact if the evening is solved."""
        if self.is_solved:
            exact = self.odds.exact
            return d100_table({face: int(exact[FACE.format(face), PLAYER]) for face in FACES})
        nets = self.counts(NET.name)
        return d100_table(faces_of([int(net * GP) for net in nets], list(nets.values())))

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
