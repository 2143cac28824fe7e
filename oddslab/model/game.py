"""What a game is, and what a setup of it is.

A `Game` holds its words, settings, rules, metrics and solver. A `Setup` is a game with its
settings, strategies and dice chosen. Each is described in terms of the other, so they share a file.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from oddslab.exact.budget import Budget
from oddslab.exact.distribution import Distribution, Number, die
from oddslab.model.best_play import SOLVED, Policy
from oddslab.model.bets import Bet, bet_gauges
from oddslab.model.job import Job
from oddslab.model.metrics import TABLE, Cell, Gauge, Key, Metric, Value, named_cell
from oddslab.model.settings import Setting
from oddslab.model.strategies import Decision, Plan, Strategy, plans_in_words
from oddslab.rolling.loading import FAIR, Loading

BETTING, POT, DRINKING, OTHER = "betting", "pot", "drinking", "other"
LEFT = "left"

Sheet = Any
"""Where rules write counters, which start at 0: `sheet.turns = 9`, `sheet.win[seat] = 1`."""
Rules = Callable[[Any, Any, Sheet], None]
Step = Callable[[Any, Any, Any, Sheet], bool]


def no_rules(dice: Any, table: Any, sheet: Sheet) -> None:
    """Stands for the rules of a game that was given none."""


@dataclass(frozen=True)
class Ruling:
    """A point on which the source is silent or contradicts itself."""

    text: str
    others: tuple[str, ...] = ()
    """Other readings that a setting offers, as in "one_five=stop"."""


@dataclass(frozen=True)
class SampleChange:
    """A small change that shows how little the figures of a `Game.sample` settle."""

    caveat: str
    change: str
    """The subject of a sentence about `settings`."""
    settings: Mapping[str, object]
    bet: str


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game:
    """A game. It needs only `id` and `metrics`, with `rules` or else `start` and `step`."""

    id: str
    rules: Rules = no_rules
    """`rules(dice, table, sheet)` plays one round. It is a plain function that numba can compile,
    as are the helpers that it calls."""
    step: Step | None = None
    """In place of `rules`, `step(dice, table, state, sheet)` changes `state` in place, and returns
    True when the round is over. Such a game gets its solver and best play from `oddslab.steps`."""
    start: Sequence[int] | Callable[[Any], Sequence[int]] | None = None
    """The first state, or a function of `table` that gives it."""
    aim: str = ""
    """The metric that `dice.choose` makes largest, or with "-" in front smallest."""
    trusted: bool = False
    """True for a game whose tests vouch for it. Its definition is then not checked, its rules are
    not rehearsed, and they are compiled for speed: cached on disk, with no check on an index or a
    divisor, and unable to make a list or any array but a `scratch`."""
    metrics: Sequence[Metric] = ()
    settings: Sequence[Setting] = ()
    strategies: Sequence[Strategy] = ()
    """The first is the default."""
    choices_arise: Callable[[Setup], bool] = lambda setup: True
    """False for settings under which no strategy is ever consulted."""
    usual_plan: Callable[[Setup], tuple[Plan, str]] | None = None
    """For a game whose default strategy depends on its settings: that, and any remark on it."""
    prepare: Callable[[Setup], Any] | None = None
    """Makes the rules' read-only `table`: a NamedTuple of numbers and arrays. Without this,
    `table` has the settings themselves, a choice being its place in the list."""
    check: Callable[[Setup], None] | None = None
    """Raises InputError for settings that are each in range but do not go together."""
    warnings: Callable[[Setup], Sequence[str]] | None = None
    """Sentences about what is allowed, but probably not meant."""
    solve: Callable[[Setup, Budget], Mapping[Key, Number]] | None = None
    """Exact means, by metric and subject. May leave some out, or raise NoExactAnswer."""
    solves_loaded: bool = False
    """True if the solver takes its dice from `Setup.die`; otherwise loaded dice get no answer."""

    name: str = ""
    family: str = OTHER
    summary: str = ""
    how_to_play: Sequence[str] | Callable[[Setup], Sequence[str]] = ()
    """Paragraphs, or a function that gives them with a setup's own numbers and rulings. They leave
    the payouts to the pay table, where a reader can change them."""
    credit: str = ""
    rulings: Sequence[Ruling] = ()
    aliases: Sequence[str] = ()
    round_is: str = "one game"
    sample: str = ""
    """What to call the game's figures if they rest on numbers that were made up for it."""
    sample_change: Callable[[Setup], SampleChange] | None = None
    table_in_words: Callable[[Setup], list[str]] | None = None
    """Who plays and what decides for how long, where the players and laps do not say it."""

    seats: int = 1
    """How many throw dice, in a game without the setting `players`."""
    sides: Sequence[int] | Callable[[Setup], Sequence[int]] = ()
    """The sizes of die in use, so that loading any other is refused. Empty if unstated."""
    rolls: Sequence[str] = ()
    """The names of any rolls that can be loaded by name."""
    bets: Callable[[Setup], Sequence[Bet]] | None = None
    solve_bets: Callable[[Setup, Budget], Mapping[str, list[Number]]] | None = None
    """For each bet, the exact chance of each of its lines."""
    fast: Callable[[Setup], Job | None] | None = None
    """Gives a job that is faster than the plain rules, or None if the settings rule it out."""
    dealing: Callable[[Setup, Sequence[Cell]], Job] | None = None
    """For a game whose rules cannot be compiled: a job that can deal these cells round by round."""
    seeded: Callable[[Setup, Sequence[Cell]], Job] | None = None
    """Likewise, a job that can deal them from a seed for each round."""
    best_play: BestPlay | None = None
    decision: Decision | None = None
    """Set if the rules consult `table.own`, so that users can write strategies."""
    opens_next: str = ""
    """Who is first in the next game of a series, where the source says: LEFT, or the name of a
    metric that is 1 for that seat."""

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def heading(self) -> str:
        """The title to put over its figures."""
        return self.title + f" ({self.sample})" * bool(self.sample)

    def advice(self, setup: Setup, plan: Plan) -> str:
        """How to follow a plan at this table."""
        return plan.advice

    def __repr__(self) -> str:
        return f"<Game {self.id}>"


@dataclass(frozen=True, kw_only=True)
class BestPlay:
    policy: Callable[[Setup, int], Policy]
    """For a seat (from 0) whose plan in this setup is `optimal` or `best-reply`."""
    simple_rules: Callable[[Setup], Sequence[str]]
    """The threshold strategies worth trying, as in "hold-at:20"; some dozens at most."""
    obstacle: Callable[[Setup], str] = lambda setup: ""
    """Why this setup's `optimal` and `best-reply` seats cannot be solved, as a clause, or "".
    A built-in game judges by size, but a game file has to try."""
    metric: str = "win"
    """The figure, each seat's own or the table's, that best play is after."""
    more_is_better: bool = True
    bets: Sequence[str] = ()
    """In a game against the house, the bets that have choices. Each is played for its own house
    edge in place of `metric`, and `policy` takes its place in this list in place of a seat."""
    opening: Callable[[], Game] | None = None
    """If `metric` is settled early in a long round, a version of the game that stops there."""


@dataclass(frozen=True, eq=False)
class Setup:
    """`setup["goal"]` is a setting's value."""

    game: Game
    values: Mapping[str, Any]
    plans: tuple[Plan, ...] = ()
    loading: Loading = FAIR
    remark: str = ""
    """Why the default strategy is not the one that would be expected, if it is not."""
    doubts: tuple[str, ...] = ()
    """Remarks on settings that may not have been read as they were meant."""

    def __getitem__(self, setting: str) -> Any:
        return self.values[setting]

    @property
    def seats(self) -> int:
        return int(self.values.get("players", self.game.seats))

    def die(self, seat: int, sides: int) -> Distribution[int]:
        """The die that this seat (from 0) really throws."""
        chances = self.loading.chances(seat, sides)
        return Distribution(enumerate(chances, 1)) if chances else die(sides)

    @property
    def how_to_play(self) -> Sequence[str]:
        given = self.game.how_to_play
        paragraphs = given(self) if callable(given) else given
        return [paragraphs] if isinstance(paragraphs, str) else paragraphs

    @cached_property
    def bets(self) -> tuple[Bet, ...]:
        return tuple(self.game.bets(self)) if self.game.bets else ()

    @cached_property
    def gauges(self) -> tuple[Gauge, ...]:
        others = [gauge for metric in self.game.metrics for gauge in gauges_of(metric, self)]
        # Beside a game with seats, bets are side bets, and so come second.
        if any(metric.per_seat for metric in self.game.metrics):
            return (*others, *bet_gauges(self.bets))
        return (*bet_gauges(self.bets), *others)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(gauge.cell for gauge in self.gauges))

    @property
    def has_choices(self) -> bool:
        return bool(self.plans) and self.game.choices_arise(self)

    @property
    def has_own_strategy(self) -> bool:
        return any(plan.function for plan in self.plans)

    @property
    def has_solved_strategy(self) -> bool:
        return any(plan.strategy in SOLVED for plan in self.plans)

    def with_fair_dice(self) -> Setup:
        return replace(self, loading=FAIR)

    @property
    def settings_text(self) -> str:
        """Every setting, so that the run can be repeated from it."""
        return " ".join(
            f"{setting.name}={setting.write(self[setting.name])}"
            for setting in self.game.settings
            if self[setting.name] is not None
        )

    @property
    def strategy_text(self) -> str:
        """As a command takes it."""
        texts = [str(plan) for plan in self.plans]
        return " ".join(texts if len(set(texts)) > 1 else texts[:1])

    @property
    def strategy_words(self) -> str:
        """As a GM would say it."""
        return plans_in_words(self.plans)


def gauges_of(metric: Metric, setup: Setup) -> list[Gauge]:
    def value(number: int) -> Value:
        return metric.value(number, setup) if metric.value else number

    counter = metric.counter or metric.name
    if metric.subjects:
        bounds = metric.bounds_for(setup, 0)
        return [Gauge(metric, s, named_cell(counter, s), value, bounds) for s in metric.subjects]
    if not metric.per_seat:
        return [Gauge(metric, TABLE, Cell(counter), value, metric.bounds_for(setup, 0))]
    return [
        Gauge(metric, str(seat + 1), Cell(counter, seat), value, metric.bounds_for(setup, seat))
        for seat in range(setup.seats)
    ]
