"""What a game is: its words, settings, rules, metrics and solver, in one object."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oddslab.engine.best_play import BestPlay
    from oddslab.engine.bets import Bet
    from oddslab.engine.job import Job
    from oddslab.engine.metrics import Key, Metric
    from oddslab.engine.settings import Setting
    from oddslab.engine.setup import Setup
    from oddslab.engine.strategies import Decision, Strategy
    from oddslab.exact.budget import Budget
    from oddslab.exact.distribution import Number

BETTING, POT, DRINKING, OTHER = "betting", "pot", "drinking", "other"
LEFT = "left"

Sheet = Any
"""Where rules write counters, which start at 0: `sheet.turns = 9`, `sheet.win[seat] = 1`."""
Rules = Callable[[Any, Any, Sheet], None]


def is_ours(function: Callable[..., Any]) -> bool:
    """False for one that a user wrote, which is checked more and never cached."""
    return (getattr(function, "__module__", None) or "").startswith("oddslab.")


@dataclass(frozen=True)
class Ruling:
    """A point on which the source is silent or contradicts itself."""

    text: str
    others: tuple[str, ...] = ()
    """Other readings that a setting offers, as in "one_five=stop"."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game:
    """A game. Only `id`, `rules` and `metrics` are needed to simulate one."""

    id: str
    rules: Rules
    """`rules(dice, table, sheet)` plays one round. It is a plain function that numba can compile,
    as are the helpers that it calls."""
    metrics: Sequence[Metric] = ()
    settings: Sequence[Setting] = ()
    strategies: Sequence[Strategy] = ()
    """The first is the default."""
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
    how_to_play: Sequence[str] = ()
    """Paragraphs."""
    credit: str = ""
    rulings: Sequence[Ruling] = ()
    aliases: Sequence[str] = ()
    round_is: str = "one game"

    seats: int = 1
    """How many throw dice, in a game without the setting `players`."""
    sides: Sequence[int] | Callable[[Setup], Sequence[int]] = ()
    """The sizes of die in use, so that loading any other is refused. Empty if unstated."""
    bets: Callable[[Setup], Sequence[Bet]] | None = None
    solve_bets: Callable[[Setup, Budget], Mapping[str, list[Number]]] | None = None
    """For each bet, the exact chance of each of its lines."""
    fast: Callable[[Setup], Job | None] | None = None
    """A faster way to the same tally, or None where the settings rule it out."""
    best_play: BestPlay | None = None
    decision: Decision | None = None
    """Set if the rules consult `table.own`, so that users can write strategies."""
    opens_next: str = ""
    """Who is first in the next game of a series, where the source says: LEFT, or the name of a
    metric that is 1 for that seat."""

    @property
    def title(self) -> str:
        return self.name or self.id

    def __repr__(self) -> str:
        return f"<Game {self.id}>"
