"""What a game offers to `solve`, and to the strategies `optimal` and `best-reply`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from oddslab.model.strategies import Strategy

if TYPE_CHECKING:
    from oddslab.exact.chain import Floats
    from oddslab.exact.laps import Bools

OPTIMAL = Strategy(
    "optimal", "The play that is best when everyone uses it, with fair dice", phrase="best play"
)
BEST_REPLY = Strategy(
    "best-reply",
    "The best play against the strategies and dice that the table really has",
    phrase="the best reply",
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
    where: str = ""
    """Which choice it is for, if the player has several: "in stage open"."""
    column: str = "threshold"
    """What a CSV file calls the cells."""
    exceptions: Bools | None = None
    """The cells whose threshold does not give the best move with every hand."""


@dataclass(frozen=True)
class Policy:
    """One seat's best play, in the forms that a person can use."""

    crib: Sequence[str]
    """A few sentences, to be read together. If they are not best play in every position, one of
    them says so, and what that costs."""
    rows: Callable[[], Iterable[dict[str, str | int | float | bool | None]]]
    """The whole policy, for CSV."""
    grid: Grid | None = None
    more_grids: Sequence[Grid] = ()
    """For the player's other choices."""

    @property
    def grids(self) -> dict[str, Grid]:
        """By the stem of each chart's file."""
        more = {f"policy-{number}": grid for number, grid in enumerate(self.more_grids, 2)}
        return {"policy": self.grid, **more} if self.grid else {}
