"""What a game offers to `solve`, and to the strategies `optimal` and `best-reply`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from oddslab.base.errors import InputError
from oddslab.engine.strategies import Strategy

if TYPE_CHECKING:
    from oddslab.engine.game import Game
    from oddslab.engine.metrics import Metric
    from oddslab.engine.setup import Setup
    from oddslab.exact.chain import Floats

OPTIMAL = Strategy("optimal", "The play that is best when everyone uses it, with fair dice")
BEST_REPLY = Strategy(
    "best-reply", "The best play against the strategies and dice that the table really has"
)
SOLVED = (OPTIMAL, BEST_REPLY)


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Sequence[int | str]


@dataclass(frozen=True)
class Grid:
    """A policy as a picture: a threshold for each of `down` by `across`, or NaN for none."""

    across: Axis
    down: Axis
    values: Floats
    label: str
    """What a cell says: "Hold at this total"."""
    names: Mapping[int, str] | None = None
    """What to call each value, where the number itself would mean nothing to a player."""


@dataclass(frozen=True)
class Policy:
    """One seat's best play, in the forms that a person can use."""

    crib: Sequence[str]
    """A few sentences, computed from the policy."""
    rows: Callable[[], Iterable[dict[str, str | int | float | bool | None]]]
    """The whole policy, for CSV."""
    grid: Grid | None = None


@dataclass(frozen=True, kw_only=True)
class BestPlay:
    policy: Callable[[Setup, int], Policy]
    """For a seat (from 0) whose plan in this setup is `optimal` or `best-reply`."""
    simple_rules: Callable[[Setup], Sequence[str]]
    """The threshold strategies worth trying, as in "hold-at:20"; some dozens at most."""
    obstacle: Callable[[Setup], str] = lambda setup: ""
    """Why this setup's `optimal` and `best-reply` seats cannot be solved, as a clause, or "".
    It judges by size, and does none of the work."""
    metric: str = "win"
    """The figure, one for each seat, that best play is after."""
    more_is_better: bool = True
    opening: Callable[[], Game] | None = None
    """Where `metric` is settled early in a long round: the same game, stopping there."""


@dataclass(frozen=True)
class Aim:
    """What a player's choices are after."""

    metric: Metric
    more_is_better: bool


def aim_of(game: Game) -> Aim:
    by_seat = {metric.name: metric for metric in game.metrics if metric.per_seat}
    if not by_seat:
        raise InputError(
            f"{game.id} has no figure for each seat, so its strategies cannot be ranked. "
            "Compare them with 'oddslab run'."
        )
    if game.best_play:
        return Aim(by_seat[game.best_play.metric], game.best_play.more_is_better)
    metric = by_seat.get("win") or next(iter(by_seat.values()))
    return Aim(metric, not metric.drink and metric.name != "lose")


def as_far_as_the_aim(game: Game) -> Game:
    """The game to play when only its aim is wanted."""
    return game.best_play.opening() if game.best_play and game.best_play.opening else game
