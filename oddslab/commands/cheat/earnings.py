"""What loaded dice earn a cheat who may be caught.

Each play is one use of the dice, and is caught with chance c: the cheat then forfeits the stake,
pays a fine and plays no more, but keeps earlier winnings. With m the mean profit of a play, a use
is worth (1 - c) m - c (stake + fine), and n plays hold (1 - (1 - c)^n) / c uses on average. The
evening is thus a straight line in m, and is as exact as m is.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import expm1, log1p

from oddslab.base.errors import InputError
from oddslab.base.money import in_gp, read_money
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.progress import SILENT, Progress
from oddslab.base.words import quoted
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

USUAL_RISK = Fraction(2, 100)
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
    risk: Fraction
    """Of being caught, on each use."""
    for_pot: bool = False
    """True if the subjects are seats."""

    @property
    def penalty(self) -> Fraction:
        return in_gp(self.stake + self.fine)

    @property
    def caught(self) -> float:
        """The chance of being caught at some time in the evening."""
        return 1.0 if float(self.risk) == 1 else -expm1(self.plays * log1p(-float(self.risk)))

    @property
    def line(self) -> tuple[Fraction, Fraction]:
        """A slope and an offset: the evening's mean profit is slope * a play's + offset."""
        uses = Fraction(self.caught) / self.risk if self.risk else Fraction(self.plays)
        return uses * (1 - self.risk), -uses * self.risk * self.penalty

    def evening(self, play: Figure) -> tuple[float, float]:
        """The evening's mean profit and its margin, from those of one play."""
        slope, offset = map(float, self.line)
        return slope * play.best + offset, slope * play.margin

    def break_even(self, a_play: float) -> float:
        """The risk above which a use loses money."""
        return a_play / (a_play + float(self.penalty)) if a_play > 0 else 0.0

    @property
    def text(self) -> str:
        stake, fine = (write_number(in_gp(copper)) for copper in (self.stake, self.fine))
        return f"stake={stake}gp plays={self.plays} caught={write_number(self.risk)} fine={fine}gp"


def read_cheating(
    setup: Setup, bet: object, stake: object, plays: object, caught: object, fine: object
) -> Cheating:
    if not setup.loading:
        raise InputError(f"Say how the dice are loaded, {_example_of_loading(setup)}.")
    risk = USUAL_RISK if caught is None else read_number(caught, "caught")
    if not 0 <= risk <= 1:
        raise InputError(f"caught is a chance from 0 to 1, as in 0.02 or 2%, not {quoted(caught)}.")
    subjects = tuple(money_bets(setup)) if bet is None else (find_bet(setup, bet).name,)
    if for_pot := bool(pot_played(setup, bet)):
        owners = {die.seat for die in setup.loading.dice if die.seat is not None}
        subjects = tuple(str(seat + 1) for seat in sorted(owners) or range(setup.seats))
    return Cheating(
        subjects,
        usual_stake(setup, bet) if stake is None else read_money(stake, "stake"),
        0 if fine is None else read_money(fine, "fine", least=0),
        USUAL_PLAYS if plays is None else read_whole(plays, "plays", 1, MAX_PLAYS),
        risk,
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
    slope, offset = (cheating if setup.loading else replace(cheating, risk=Fraction(0))).line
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
