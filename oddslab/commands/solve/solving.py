"""How one seat should play, and what each way of playing is worth against the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from math import hypot

from oddslab.base.background import in_background
from oddslab.base.progress import SILENT, Progress
from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Number
from oddslab.model.aim import Aim, aims_of, as_far_as_the_aim, no_strategies
from oddslab.model.best_play import BEST_REPLY, OPTIMAL, SOLVED, Policy
from oddslab.model.exact_values import exact_means
from oddslab.model.game import Setup
from oddslab.model.metrics import Key, Metric
from oddslab.model.settings import Amount, Choice
from oddslab.model.setup import obstacle_to_best_play
from oddslab.model.strategies import Plan, Strategy, read_plans
from oddslab.rolling.streams import stream
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Z95
from oddslab.simulate.odds import Figure, Odds, Question, measure_alone, solved_odds

_SEARCH_SHARE = 4
"""A candidate gets a quarter of the rounds that confirm the winner."""
_MOST_SECONDS, _SEARCH_SECONDS = 10.0, 0.1
"""The longest that solving may take, judged by size, for a final figure and for a candidate's.
Anything slower is simulated."""
_CONTENDING = 5
"""A candidate within so many standard errors of the leader may really be the better."""
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Trial:
    """One way for the seat to play, and its figure: exact, or from rounds of its own."""

    odds: Odds
    seat: int
    key: Key

    @property
    def plan(self) -> Plan:
        return self.odds.setup.plans[self.seat]

    @property
    def figure(self) -> Figure:
        return self.odds.figures[self.key]

    @property
    def fair_figure(self) -> Figure | None:
        return self.odds.fair.figures[self.figure.gauge.key] if self.odds.fair else None

    @property
    def se(self) -> float:
        """As its interval implies, since the spread of a few rounds can be far too small."""
        estimate = self.figure.estimate
        return estimate.margin / Z95 if estimate else 0.0


@dataclass(frozen=True)
class SolvedSeat:
    """One seat's play, or in a game against the house one bet's."""

    usual: Trial
    """The seat's own strategy, as it was given."""
    simple: tuple[Trial, ...]
    """The best of each kind of simple rule, the best of all first."""
    solved: tuple[Trial, ...]
    """`optimal` and `best-reply` against that table, as far as they can be worked out."""
    all_optimal: Trial | None
    shown: Trial | None
    """The trial whose best play `policy` describes."""
    policy: Policy | None
    obstacle: str
    """Why some best play is missing, as a clause."""
    aim: Aim
    seed: int

    @property
    def metric(self) -> Metric:
        return self.aim.metric

    @property
    def is_alone(self) -> bool:
        return self.aim.is_alone(self.usual.odds.setup)

    @property
    def trials(self) -> tuple[Trial, ...]:
        others = (*self.simple, *self.solved)
        return self.usual, *(trial for trial in others if trial is not self.usual)

    @property
    def best_reply(self) -> Trial | None:
        return next((trial for trial in self.solved if trial.plan.strategy == BEST_REPLY), None)

    @property
    def best(self) -> Trial | None:
        """The best reply; or for one alone with fair dice `optimal`, which is the same."""
        is_fair = not self.usual.odds.setup.loading
        return self.all_optimal if self.is_alone and is_fair else self.best_reply

    def gain(self, trial: Trial) -> tuple[float, float]:
        """Its gain over the usual play, and the standard error. More is always better."""
        if trial is self.usual:
            return 0.0, 0.0
        change = trial.figure.best - self.usual.figure.best
        gain = change if self.aim.more_is_better else -change
        return gain if abs(gain) > _ROUNDING else 0.0, hypot(trial.se, self.usual.se)

    def kept(self, trial: Trial) -> tuple[float, float] | None:
        """Its share of the best reply's gain, with the standard error by the delta method."""
        if self.best is None:
            return None
        most, most_se = self.gain(self.best)
        if most <= 5 * most_se + 1e-9:
            return None
        share = self.gain(trial)[0] / most
        if trial is self.usual or trial is self.best:
            return share, 0.0
        errors = trial.se, share * self.best.se, (1 - share) * self.usual.se
        return share, hypot(*errors) / most


def solve_seat(
    setup: Setup, seat: int, effort: Effort, progress: Progress = SILENT, replying: bool = False
) -> list[SolvedSeat]:
    """One solution for the seat (from 0), or one for each bet that has choices.

    The policy is the optimal one, or if `replying` the best reply.
    """
    game = as_far_as_the_aim(setup.game)
    if not game.strategies:
        raise no_strategies(game, "there is no best play to work out")
    setup = replace(setup, game=game)
    return [_solve_for(aim, setup, seat, effort, progress, replying) for aim in aims_of(game)]


def _solve_for(
    aim: Aim, setup: Setup, seat: int, effort: Effort, progress: Progress, replying: bool
) -> SolvedSeat:
    game, key, numbers = setup.game, aim.key(seat), count()

    def trial_of(
        seated: Setup, rounds: int = effort.rounds, seconds: float = _MOST_SECONDS
    ) -> Trial:
        seed = int(stream(effort.seed, next(numbers)).generate_state(1)[0])
        own = replace(effort, seed=seed, rounds=rounds)
        return Trial(_figures(seated, key, own, progress, seconds), seat, key)

    def merit(trial: Trial) -> float:
        return trial.figure.best if aim.more_is_better else -trial.figure.best

    def beside_fair(trial: Trial) -> Trial:
        if not setup.loading:
            return trial
        same = replace(effort, seed=trial.odds.seed)
        fair = _figures(trial.odds.setup.with_fair_dice(), key, same, progress, _MOST_SECONDS)
        return replace(trial, odds=replace(trial.odds, fair=fair))

    def solved_if_quick(trial: Trial) -> Trial:
        if trial.figure.exact is not None:
            return trial
        odds = _solved(trial.odds.setup, effort, progress, _MOST_SECONDS)
        return replace(trial, odds=odds) if trial.figure.gauge.key in odds.exact else trial

    def best_of(line_ups: list[Setup]) -> Trial:
        if len(line_ups) == 1:
            return trial_of(line_ups[0])
        rounds = max(effort.rounds // _SEARCH_SHARE, 1)
        trials = [trial_of(seated, rounds, _SEARCH_SECONDS) for seated in line_ups]
        leader = max(trials, key=merit)
        close = [
            trial
            for trial in trials
            if merit(leader) - merit(trial) <= _CONTENDING * hypot(leader.se, trial.se)
        ]
        winner = max(map(solved_if_quick, close), key=merit)
        # The winner of a search was lucky as well as good, so it plays fresh rounds.
        return trial_of(winner.odds.setup) if winner.figure.exact is None else winner

    usual = beside_fair(trial_of(setup))
    winners = (best_of(list(_seated(setup, seat, plans))) for plans in simple_rules(setup))
    simple = [usual if best.plan == usual.plan else beside_fair(best) for best in winners]

    obstacles = [] if game.best_play else [f"no solver finds the best play in {game.title}"]
    solved: dict[str, Trial] = {}
    strategies = _solved_strategies(setup, aim)
    line_ups = {s.name: next(_seated(setup, seat, [s.usual])) for s in strategies}
    if game.best_play and not aim.is_alone(setup):
        line_ups["everyone"] = replace(setup, plans=(OPTIMAL.usual,) * setup.seats)
    for name, seated in line_ups.items():
        if sum(plan.strategy is BEST_REPLY for plan in seated.plans) > 1:
            obstacles.append("best-reply cannot answer another best-reply")
        elif obstacle := in_background(partial(obstacle_to_best_play, seated), progress):
            is_new = game.usual_plan and obstacles and obstacle not in obstacles
            if is_new and name == BEST_REPLY.name:
                # In a game file the best reply can fail for a reason of its own.
                obstacles[0] += f"; and as for the best reply, {obstacle}"
            obstacles.append(obstacle)
        else:
            solved[name] = usual if seated.plans == setup.plans else beside_fair(trial_of(seated))

    all_optimal = solved.get(OPTIMAL.name) if aim.is_alone(setup) else solved.pop("everyone", None)
    wanted = [all_optimal, solved.get(BEST_REPLY.name)]
    shown = next(filter(None, reversed(wanted) if replying else wanted), None)
    policy = None
    if shown and (best_play := game.best_play):
        place = best_play.bets.index(aim.bet) if aim.bet else seat
        policy = in_background(lambda: best_play.policy(shown.odds.setup, place), progress)
    return SolvedSeat(
        usual,
        tuple(sorted(simple, key=merit, reverse=True)),
        tuple(solved.values()),
        all_optimal,
        shown,
        policy,
        obstacles[0] if obstacles else "",
        aim,
        effort.seed,
    )


def _solved_strategies(setup: Setup, aim: Aim) -> tuple[Strategy, ...]:
    """The best reply is left out where it could only repeat `optimal`."""
    if not setup.game.best_play:
        return ()
    by_default = setup.game.strategies[0] is OPTIMAL and set(setup.plans) == {OPTIMAL.usual}
    return (OPTIMAL,) if (aim.is_alone(setup) or by_default) and not setup.loading else SOLVED


def _solved(setup: Setup, effort: Effort, progress: Progress, seconds: float) -> Odds:
    def solve(setup: Setup, budget: Budget) -> dict[Key, Number]:
        return exact_means(setup, replace(budget, seconds=min(budget.seconds, seconds)))

    return solved_odds(setup, effort, progress, Question(solve=solve))


def _figures(setup: Setup, key: Key, effort: Effort, progress: Progress, seconds: float) -> Odds:
    """Exact if that is quick, and otherwise simulated."""
    odds = _solved(setup, effort, progress, seconds)
    if key not in odds.exact:
        odds = measure_alone(setup, replace(effort, method="simulate"), progress)
    return odds


def _seated(setup: Setup, seat: int, plans: list[Plan]) -> Iterator[Setup]:
    for plan in plans:
        seated = replace(setup, plans=(*setup.plans[:seat], plan, *setup.plans[seat + 1 :]))
        if setup.game.check:
            setup.game.check(seated)
        yield seated


def simple_rules(setup: Setup) -> list[list[Plan]]:
    """The candidates, strategy by strategy."""
    game = setup.game
    if game.best_play:
        texts = list(game.best_play.simple_rules(setup))
        plans = read_plans(texts, game.strategies, None, len(texts), game.id) if texts else ()
        kinds = dict.fromkeys(plan.strategy for plan in plans)
        return [[plan for plan in plans if plan.strategy == kind] for kind in kinds]
    kinds_of_plan = []
    for strategy in game.strategies:
        level, levels = strategy.level, [strategy.usual.level]
        if isinstance(level, Choice):
            levels = list(level.choices)
        elif isinstance(level, Amount):
            span = level.high - level.low
            levels = [level.read(round(level.low + span * tenth / 10, 6)) for tenth in range(11)]
        kinds_of_plan.append([Plan(strategy, level) for level in levels])
    return kinds_of_plan
