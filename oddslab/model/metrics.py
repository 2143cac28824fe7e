"""What a game measures.

Rules write whole numbers into counters, and the simulator counts how often each number came up.
A metric turns a counter's number into a value afterwards, so shares and payouts stay exact and
cost the simulation nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

TABLE = "table"
"""The subject of a figure that belongs to the whole game, and to no one seat."""

Key = tuple[str, str]
"""A metric's name and a subject."""
Value = Fraction | int
Bounds = tuple[Value, Value]
"""The least and greatest possible values."""
End = float | Fraction | Callable[[Any], float | Fraction] | None
"""One of them as a user declares it: a number, or a function of the `Setup`."""


class Kind(Enum):
    CHANCE = "chance"
    """From 0 to 1: an event, or a share of a pot."""
    EDGE = "edge"
    """Loss for each unit staked."""
    COUNT = "count"
    """Drinks, turns and the like, which have a distribution worth showing."""
    MONEY = "money"
    """A profit, which has a distribution too."""


class Cell(NamedTuple):
    """Where the rules write one number: a counter, and the seat (from 0) if each has its own."""

    counter: str
    seat: int | None = None


THROWS_COUNTED = Cell("throws_counted")
"""Where a job that counts throws leaves them, for a game that keeps no count itself."""


def named_cell(counter: str, subject: str) -> Cell:
    """For a metric that has `subjects`."""
    return Cell(f"{counter} {subject}")


@dataclass(frozen=True)
class Metric:
    """A mean over rounds. The rules write `sheet.NAME`, or `sheet.NAME[seat]` if `per_seat`."""

    name: str
    help: str
    kind: Kind = Kind.COUNT
    per_seat: bool = False
    low: End = field(default=None, kw_only=True)
    high: End = field(default=None, kw_only=True)
    """The least and greatest values possible in one round, if known. Give both or neither."""
    counter: str = field(default="", kw_only=True)
    """The counter to read, if not the one named like the metric."""
    value: Callable[[int, Any], Value] | None = field(default=None, kw_only=True)
    """Turns the counter's number and the `Setup` into the metric's value, if they differ."""
    bounds: Callable[[Any, int], Bounds | None] | None = field(default=None, kw_only=True)
    """In place of `low` and `high`, for a `Setup` and a seat."""
    subjects: tuple[str, ...] = field(default=(), kw_only=True)
    """The bets that each have their own figure, if it is neither by seat nor for the table."""
    unit: str = field(default="", kw_only=True)
    """What is counted, in the plural, if the name does not say."""
    says: str = field(default="", kw_only=True)
    """How a finding speaks of a seat's figure: "wins {} of the time"."""
    drink: str = field(default="", kw_only=True)
    """For a metric of drinking, what it counts: drink, gulp, shot or tankard."""

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def bounds_for(self, setup: Any, seat: int) -> Bounds | None:
        """They let an interval allow for a value, such as a jackpot, that no round has shown."""
        if self.kind is Kind.CHANCE:
            return 0, 1
        if self.low is None or self.high is None:
            return self.bounds(setup, seat) if self.bounds else None
        low, high = (end(setup) if callable(end) else end for end in (self.low, self.high))
        return _exactly(low), _exactly(high)

    @property
    def is_percentage(self) -> bool:
        return self.kind in (Kind.CHANCE, Kind.EDGE)


@dataclass(frozen=True)
class Gauge:
    """One metric for one subject, under given settings: the source of one row of results."""

    metric: Metric
    subject: str
    cell: Cell
    value: Callable[[int], Value]
    bounds: Bounds | None = None
    listed: bool = True
    """False for one that is kept only for its distribution."""

    @property
    def key(self) -> Key:
        return self.metric.name, self.subject


def name_among(given: object, names: Collection[str]) -> str | None:
    """The name that a user means. A seat may be a number, and a lone `player` sits in seat 1."""
    text = str(given) if isinstance(given, str) else str(given).removesuffix(".0")
    meant = (text, text.strip(), "player" if text.strip() == "1" else text)
    return next((name for name in meant if name in names), None)


def _exactly(number: float | Fraction) -> Value:
    return int(number) if number == int(number) else Fraction(str(number))


def share(split_among: int, setup: object = None) -> Value:
    """For a counter that holds how many share the prize, or 0 for a seat that has no part in it."""
    return Fraction(1, split_among) if split_among else 0
