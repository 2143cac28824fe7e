"""What loaded dice earn a cheat who may be caught.

Each play is one use of the dice, and use k is caught with chance c(k): the cheat then forfeits the
stake, pays a fine and plays no more, but keeps earlier winnings. With m the mean profit of a play,
an evening is worth m for each use that goes unseen, less the stake and fine if one does not. It is
thus a straight line in m, and is as exact as m is.

A use that is reached adds (1 - c(k)) m - c(k) (stake + fine). Since c never falls, it is best to
stop before the first use at which that is no gain.
"""

from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import expm1, log1p

from oddslab.base.errors import InputError
from oddslab.base.money import in_gp, read_money
from oddslab.base.numbers import read_whole, write_number
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.cheat.suspicion import Suspicion
from oddslab.commands.night.evening import (
    MAX_PLAYS,
    USUAL_PLAYS,
    find_bet,
    money_bets,
    pot_played,
    seat_profit,
    usual_stake,
)
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.gamefiles import FileGame
from oddslab.gamefiles.game import machine_of
from oddslab.gamefiles.loaded import sizes_thrown
from oddslab.model.exact_values import exact_means
from oddslab.model.game import Setup
from oddslab.model.metrics import Gauge, Key, Kind, Metric, Value
from oddslab.model.pot import buy_in
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Figure, Odds, Question, measure

_LONGEST_EXAMPLE = 20

ONE_PLAY = Metric("net", "Profit on one play that is not caught", Kind.MONEY, unit="gp")
EVENING = Metric("profit", "Profit on the evening, with the risk of capture", Kind.MONEY, unit="gp")


@dataclass(frozen=True)
class Cheating:
    """The terms on which a cheat plays. Money is in copper."""

    subjects: tuple[str, ...]
    """The bets or the seats that may be the cheat's. Empty if no money is played for."""
    stake: int
    fine: int
    plays: int
    suspicion: Suspicion
    for_pot: bool = False
    """True if the subjects are seats."""

    @property
    def penalty(self) -> Fraction:
        return in_gp(self.stake + self.fine)

    def at_risk(self, risk: Fraction) -> "Cheating":
        """The same, with this risk on every use."""
        return replace(self, suspicion=Suspicion(risk))

    @cached_property
    def _by_uses(self) -> list[tuple[float, float]]:
        unseen, caught, at_large = 0.0, 0.0, 1.0
        sums = [(unseen, caught)]
        while len(sums) <= self.plays and at_large:
            risk = self.suspicion.risk(len(sums))
            caught, at_large = caught + at_large * float(risk), at_large * float(1 - risk)
            unseen += at_large
            sums.append((unseen, min(caught, 1.0)))
        return sums

    def _unseen_and_caught(self, uses: int | None) -> tuple[Fraction, Fraction]:
        """The mean number of uses that go unseen, and the chance of capture, in up to so many."""
        uses, risk = self.plays if uses is None else uses, self.suspicion.first
        if self.suspicion.step:
            unseen, caught = self._by_uses[min(uses, len(self._by_uses) - 1)]
            return Fraction(unseen), Fraction(caught)
        if not risk or not uses:
            return Fraction(uses), Fraction(0)
        chance = Fraction(1 if float(risk) == 1 else -expm1(uses * log1p(-float(risk))))
        return chance / risk * (1 - risk), chance

    def caught(self, uses: int | None = None) -> float:
        """The chance of being caught at some time in the evening, or in its first `uses`."""
        return float(self._unseen_and_caught(uses)[1])

    def line(self, uses: int | None = None) -> tuple[Fraction, Fraction]:
        """A slope and an offset: the evening's mean profit is slope * a play's + offset."""
        unseen, caught = self._unseen_and_caught(uses)
        return unseen, -caught * self.penalty

    def evening(self, play: Figure, uses: int | None = None) -> tuple[float, float]:
        """The evening's mean profit and its margin, from those of one play."""
        slope, offset = map(float, self.line(uses))
        return slope * play.best + offset, slope * play.margin

    def best_stop(self, a_play: Number) -> int:
        """How many uses make the most, and of several such numbers the least."""
        gain = max(Fraction(a_play), Fraction(0))
        limit, uses = gain / (gain + self.penalty), range(1, self.plays + 1)
        return bisect_left(uses, limit, key=self.suspicion.risk)

    def at_best_stop(self, a_play: Number) -> float:
        slope, offset = self.line(self.best_stop(a_play))
        return float(slope * a_play + offset)

    def break_even(self, a_play: Number) -> float:
        """The risk above which a use loses money."""
        return float(a_play / (a_play + self.penalty)) if a_play > 0 else 0.0

    @property
    def text(self) -> str:
        stake, fine = (write_number(in_gp(copper)) for copper in (self.stake, self.fine))
        return f"stake={stake}gp plays={self.plays} {self.suspicion.text} fine={fine}gp"


def read_cheating(
    setup: Setup, bet: object, stake: object, plays: object, suspicion: Suspicion, fine: object
) -> Cheating:
    if not setup.loading:
        raise InputError(f"Say how the dice are loaded, {_example_of_loading(setup)}.")
    subjects = tuple(money_bets(setup)) if bet is None else (find_bet(setup, bet).name,)
    if for_pot := bool(pot_played(setup, bet)):
        owners = {die.seat for die in setup.loading.dice if die.seat is not None}
        subjects = tuple(str(seat + 1) for seat in sorted(owners) or range(setup.seats))
    return Cheating(
        subjects,
        usual_stake(setup, bet) if stake is None else read_money(stake, "stake"),
        0 if fine is None else read_money(fine, "fine", least=0),
        USUAL_PLAYS if plays is None else read_whole(plays, "plays", 1, MAX_PLAYS),
        suspicion,
        for_pot,
    )


def _example_of_loading(setup: Setup) -> str:
    """For a die that this game uses, since weights for any other would be refused."""
    game, declared = setup.game, setup.game.sides
    in_use = set(declared(setup) if callable(declared) else declared)
    if isinstance(game, FileGame):
        if not game.design.pools:
            raise InputError(f"{game.id} is played without dice, so there are none to load.")
        in_use = sizes_thrown(machine_of(setup).terms, 0) or in_use
    sides = 6 if 6 in in_use else min(in_use, default=6)
    if sides > _LONGEST_EXAMPLE:
        return f"with --loaded 1= and then {sides:,} weights, one for each face, between commas"
    return f"as in --loaded 1={'1,' * (sides - 1)}2 (seat 1's {sides} comes twice as often)"


def _lines(setup: Setup, cheating: Cheating) -> dict[Metric, tuple[Fraction, Fraction]]:
    """For each metric, the slope and offset that give it from the game's own `net`.

    With fair dice there is no risk, since there is nothing to be caught at.
    """
    net = seat_profit(setup) if cheating.for_pot else None
    scale = in_gp(cheating.stake) / (buy_in(setup, net) if net else 1)
    slope, offset = (cheating if setup.loading else cheating.at_risk(Fraction(0))).line()
    return {ONE_PLAY: (scale, Fraction(0)), EVENING: (slope * scale, offset)}


def _gauges(setup: Setup, cheating: Cheating) -> list[Gauge]:
    def along(gauge: Gauge, metric: Metric, slope: Fraction, offset: Fraction) -> Gauge:
        def moved(net: Value) -> Value:
            return slope * net + offset

        ends = gauge.bounds and (moved(gauge.bounds[0]), moved(gauge.bounds[1]))
        return Gauge(metric, gauge.subject, gauge.cell, lambda n: moved(gauge.value(n)), ends)

    nets = [
        g
        for g in setup.gauges
        if (g.metric.name, g.metric.per_seat) == ("net", cheating.for_pot)
        and g.subject in cheating.subjects
    ]
    return [
        along(g, metric, *line) for metric, line in _lines(setup, cheating).items() for g in nets
    ]


def _solve(setup: Setup, cheating: Cheating, budget: Budget) -> dict[Key, Number]:
    means = exact_means(setup, budget)
    nets = {subject: net for (name, subject), net in means.items() if name == "net"}
    if not cheating.for_pot:
        nets |= {subject: -edge for (name, subject), edge in means.items() if name == "house_edge"}
    return {
        (metric.name, subject): slope * nets[subject] + offset
        for metric, (slope, offset) in _lines(setup, cheating).items()
        for subject in cheating.subjects
        if subject in nets
    }


def measure_cheating(
    setup: Setup, cheating: Cheating, effort: Effort, progress: Progress = SILENT
) -> Odds:
    if not cheating.subjects:
        return Odds(setup, (), effort.seed)
    question = Question(
        lambda setup: _gauges(setup, cheating),
        solve=lambda setup, budget: _solve(setup, cheating, budget),
    )
    return measure(setup, effort, progress, question)
