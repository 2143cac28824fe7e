"""The named ways to play a game, and the one that a seat has chosen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.words import listing, quoted
from oddslab.jit.bound import Bound
from oddslab.model.own_functions import read_function, write_values
from oddslab.model.settings import Setting

OwnFunction = Callable[..., float]
StrategyInput = str | OwnFunction | Sequence[str | OwnFunction] | None

_OWN = "own:"


@dataclass(frozen=True)
class Decision:
    """The choice that a user's own function makes in a game."""

    returns: str
    """What it answers: "True to throw again"."""
    facts: Mapping[str, str]
    """The names that its parameters may have, and what each means. Seats count from 1."""
    rows: tuple[str, ...] = ()
    """The facts that are arrays. Each of the others is one whole number."""


@dataclass(frozen=True)
class Strategy:
    """A way to play. With a `level` it is written with a value, as in `hold-at:20`."""

    name: str
    help: str
    """All that a player needs to follow it. If it has a level, {} stands for that."""
    level: Setting | None = None
    phrase: str = field(default="", kw_only=True)
    """A few words that can follow "with" or "against", as in "holding at {}"."""
    say_level: Callable[[Any], str] = field(default=str, kw_only=True)

    @property
    def usual(self) -> "Plan":
        return Plan(self, self.level.read(self.level.default) if self.level else None)


@dataclass(frozen=True)
class Plan:
    """A strategy as one seat plays it."""

    strategy: Strategy
    level: Any = None
    function: Bound | None = None
    """A user's own, which the rules reach through `model.own_strategies`."""

    @property
    def name(self) -> str:
        return self.strategy.name

    @property
    def entry(self) -> str | Bound:
        """What to give as a strategy, to get this plan again."""
        return self.function or str(self)

    @property
    def words(self) -> str:
        """What a sentence, table or plot calls it: "holding at 20", where a command has
        `hold-at:20`."""
        if self.function:
            return f"your own {str(self).removeprefix(_OWN)}"
        return self._filled(self.strategy.phrase or f"the “{self.name}” way")

    @property
    def advice(self) -> str:
        """How to follow it at the table, without a full stop."""
        return self._filled(self.strategy.help)

    def _filled(self, text: str) -> str:
        if self.strategy.level is None:
            return text
        return text.replace("{}", self.strategy.say_level(self.level))

    def __str__(self) -> str:
        if self.function:
            return self.name + write_values(self.function)
        setting = self.strategy.level
        return f"{self.name}:{setting.write(self.level)}" if setting else self.name


def plans_in_words(plans: Iterable[Plan]) -> str:
    """The words for one plan that all the seats share, or for each with its seats."""
    seats: dict[str, list[int]] = {}
    for seat, plan in enumerate(plans, 1):
        seats.setdefault(plan.words, []).append(seat)
    if len(seats) < 2:
        return "".join(seats)
    return listing(
        f"{words} (seat{'s' * (len(own) > 1)} {listing(own)})" for words, own in seats.items()
    )


def strategy_entries(given: StrategyInput) -> list[Any]:
    """Each name or function by itself."""
    entries = given if isinstance(given, list | tuple) else [] if given is None else [given]
    return [
        part
        for entry in entries
        for part in ([entry] if callable(entry) else str(entry).replace(",", " ").split())
    ]


def read_plans(
    given: StrategyInput,
    strategies: Sequence[Strategy],
    decision: Decision | None,
    seats: int,
    game_id: str,
) -> tuple[Plan, ...]:
    """One plan for each seat, or none in a game without choices."""
    wanted = strategy_entries(given)
    if not strategies:
        if wanted:
            raise InputError(f"Players make no choices in {game_id}. Leave the strategy out.")
        return ()
    plans = [read_plan(part, strategies, decision, game_id) for part in wanted]
    plans = plans or [strategies[0].usual]
    if len(plans) not in (1, seats):
        raise InputError(
            f"There are {len(plans)} strategies for {seats} players. "
            "Give one for all, or one for each seat in order."
        )
    return tuple(plans) * (seats // len(plans))


def read_plan(
    entry: str | OwnFunction,
    strategies: Sequence[Strategy],
    decision: Decision | None,
    game_id: str,
) -> Plan:
    if callable(entry):
        return _own_plan(entry, decision, game_id)
    return _named_plan(entry, strategies, game_id)


def _own_plan(given: OwnFunction, decision: Decision | None, game_id: str) -> Plan:
    if decision is None:
        raise InputError(f"{game_id} takes only its named strategies, not a function.")
    function = read_function(given, decision.facts, game_id)
    # The prefix keeps a function called `optimal` from passing for the real thing.
    name = f"{_OWN}{function.name.strip('<>')}"
    return Plan(Strategy(name, "A function of your own"), function=function)


def _named_plan(text: str, strategies: Sequence[Strategy], game_id: str) -> Plan:
    name, colon, level = text.lower().replace("_", "-").replace("=", ":").partition(":")
    by_name = {strategy.name: strategy for strategy in strategies}
    if name not in by_name:
        raise unknown("strategy", name, by_name, f"in {game_id}")
    strategy = by_name[name]
    if not colon:
        return strategy.usual
    if strategy.level is None:
        raise InputError(f"The strategy {name} takes no value. Write {name}, not {quoted(text)}.")
    return Plan(strategy, strategy.level.read(level))
