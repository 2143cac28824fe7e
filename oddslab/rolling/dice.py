"""What rules may ask of the dice. Seats count from 0 here."""

from collections.abc import Callable
from itertools import product
from typing import Protocol

MAX_SEATS = 20
MAX_THROWS = 10_000_000
"""A round that draws more often than this is taken to be endless."""
MAX_WAYS = 2**32
"""Dice share one random 64-bit word while they can fall in at most this many ways. Each way then
has its true chance to within one part in 2^32."""


class EndlessRound(Exception):
    """One round passed the cap on throws. The message, if any, says where in a file it was."""


class Dice(Protocol):
    """The first argument of a game's rules. Every throw says whose it is, as dice may be loaded."""

    def roll(self, seat: int, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def pair(self, seat: int, sides: int) -> tuple[int, int]:
        """Two dice thrown together."""

    def total(self, seat: int, count: int, sides: int) -> int:
        """The sum of `count` dice thrown together."""

    def throw(self, seat: int, count: int, sides: int) -> int:
        """Up to 31 dice at once, as the throw's place in `every_throw(count, sides)`."""

    def pick(self, choices: int) -> int:
        """A choice at random, from 0 to `choices - 1`. It is no die, so it is never loaded."""

    def happens(self, chance: float) -> bool:
        """True with the given chance."""

    def say(self, line: str | Callable[..., str], *values: object) -> None:
        """Narrates, and compiles to nothing.

        `line` is a format string, or a function of `values` that returns the text (or "").
        Besides the usual formats, `{:Seat}` and `{:seat}` name a seat, `{:2d6}` shows the faces
        of a `throw`, and `{:#gulp}` or `{:#life/lives}` counts something.
        """


def every_throw(count: int, sides: int) -> list[tuple[int, ...]]:
    """The faces of each ordered throw, numbered as `Dice.throw` numbers them."""
    return list(product(range(1, sides + 1), repeat=count))


def faces_of(throw: int, count: int, sides: int) -> tuple[int, ...]:
    """`every_throw(count, sides)[throw]`, without the list."""
    return tuple(int(throw) // sides**place % sides + 1 for place in reversed(range(count)))
