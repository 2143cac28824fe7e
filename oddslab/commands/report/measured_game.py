"""All the simulating and solving behind one game's page in a report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace

from oddslab.base.background import in_background
from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.commands.night.evening import money_bets, read_evening
from oddslab.commands.night.measuring import MeasuredEvening, measure_evening
from oddslab.commands.report.assumptions import sample_note
from oddslab.commands.report.best_table import BestTable, best_table
from oddslab.commands.report.length import Length, length_of
from oddslab.commands.shared.variants import solve_or_play, varied
from oddslab.commands.solve.solving import SolvedSeat, solve_seat
from oddslab.exact.budget import QUICK, NoExactAnswer
from oddslab.exact.distribution import Number
from oddslab.model.best_play import Policy
from oddslab.model.exact_values import line_chances
from oddslab.model.game import Ruling, Setup
from oddslab.model.setup import read_assignments
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds, measure
from oddslab.simulate.sessions.sizes import DEFAULT_SESSIONS

_FEWEST_EVENINGS = 100
_SIDE_SHARE = 8
"""A side question that has to be simulated gets one in so many of the game's own rounds."""


@dataclass(frozen=True)
class Reading:
    """Another way to read a ruling."""

    ruling: Ruling
    settings: str
    odds: Odds | None
    """None if it does not go with the other settings."""


@dataclass(frozen=True)
class LineChances:
    """For each bet, the chance of each of its lines."""

    by_bet: Mapping[str, Sequence[Number]]
    rounds: int = 0
    """How many they were estimated from: 0 if they are exact."""


@dataclass(frozen=True)
class GameSummary:
    """What the overview needs of a game. The rest stays in the process that measured it."""

    odds: Odds
    length: Length | None
    best: BestTable | None = field(default=None, kw_only=True)
    sample_note: str = field(default="", kw_only=True)
    page: str = field(default="", kw_only=True)
    """Its page's path, which depends on the report's other games, and so is given later."""

    @property
    def setup(self) -> Setup:
        return self.odds.setup


@dataclass(frozen=True)
class MeasuredGame(GameSummary):
    readings: Sequence[Reading]
    lines: LineChances
    solutions: Sequence[SolvedSeat]
    """For the first seat, or for each bet that has choices."""
    policies: Sequence[Policy]
    """Each seat's optimal play; or, failing that, the first seat's best reply."""
    evening: MeasuredEvening | None

    @property
    def summary(self) -> GameSummary:
        return GameSummary(**{part.name: getattr(self, part.name) for part in fields(GameSummary)})


def measure_game(setup: Setup, effort: Effort, progress: Progress) -> MeasuredGame:
    odds = measure(setup, effort, progress)
    lesser = replace(effort, rounds=-(-odds.rounds // _SIDE_SHARE), precision=None)
    readings = list(_readings(setup, lesser, progress))
    solutions = solve_seat(setup, 0, lesser, progress) if setup.game.best_play else []
    bets = [name for name, bet in money_bets(setup).items() if not bet.profit_of]
    evening = _standard_evening(odds, bets[0], effort, progress) if bets else None
    policies = in_background(lambda: _policies(solutions[0]), progress) if solutions else []
    return MeasuredGame(
        odds,
        length_of(odds, effort, progress),
        readings,
        chances_of_lines(odds),
        solutions,
        policies,
        evening,
        best=best_table(odds, solutions, lesser, progress),
        sample_note=sample_note(odds, lesser, progress),
    )


def _policies(solution: SolvedSeat) -> list[Policy]:
    policies = [solution.policy] if solution.policy else []
    if solution.all_optimal:
        seated = solution.all_optimal.odds.setup
        assert seated.game.best_play
        policies += [seated.game.best_play.policy(seated, seat) for seat in range(1, seated.seats)]
    return policies


def _standard_evening(odds: Odds, bet: str, effort: Effort, progress: Progress) -> MeasuredEvening:
    """About as many plays in all as the game itself had rounds."""
    evening = read_evening(odds.setup, bet=bet)
    evenings = min(max(odds.rounds // evening.plays, _FEWEST_EVENINGS), DEFAULT_SESSIONS)
    effort = replace(effort, rounds=evenings, precision=None)
    return MeasuredEvening(measure_evening(odds.setup, evening, effort, progress), evening, effort)


def _readings(setup: Setup, effort: Effort, progress: Progress) -> Iterator[Reading]:
    for ruling in setup.game.rulings:
        for settings in ruling.others:
            try:
                other = varied(setup, read_assignments(settings.split()))
                if other.values != setup.values:
                    yield Reading(ruling, settings, solve_or_play(other, effort, progress))
            except InputError:
                yield Reading(ruling, settings, None)


def chances_of_lines(odds: Odds) -> LineChances:
    if odds.exact:
        with suppress(NoExactAnswer):
            return LineChances(line_chances(odds.setup, QUICK))
    assert odds.simulation
    seen = {cell.counter: counts for cell, counts in odds.simulation.tally.counts.items()}
    shares = {
        bet.name: [
            sum(seen[bet.counter][outcome] for outcome in line.outcomes) / odds.rounds
            for line in bet.lines
        ]
        for bet in odds.setup.bets
    }
    return LineChances(shares, odds.rounds)
