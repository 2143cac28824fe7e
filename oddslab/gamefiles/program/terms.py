"""What a program is written for, besides the file: the settings, and how each seat chooses."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from oddslab.gamefiles.design import Design
from oddslab.gamefiles.program.operations import Lookup


class Decisions(NamedTuple):
    """Best play at one choice."""

    starts: Mapping[str, int]
    """The variables that make up the state there, each with its value as a round begins."""
    answers: tuple[Lookup, ...]
    """The option's place, and then each pick."""


@dataclass(frozen=True, eq=False)
class SolvedPlay:
    by_choice: Mapping[str, Decisions]


Play = str | SolvedPlay | None
"""One of the file's own strategies, a policy, or None to leave the seat's choices open."""


@dataclass(frozen=True)
class Terms:
    design: Design
    settings: tuple[tuple[str, tuple[Fraction, ...]], ...]
    """Each name in lower case, with its value for each seat."""
    plays: tuple[Play, ...]
    """By seat."""
    loaded_rolls: frozenset[str] = frozenset()
    loaded_seats: bool = False
    """True if the seats do not all throw the same dice."""
    one_turn: bool = False
    """True to end a contest with the first player's turn, whose seat and best are then given."""

    @property
    def seats(self) -> int:
        return len(self.plays)

    @cached_property
    def by_seat(self) -> dict[str, tuple[Fraction, ...]]:
        return dict(self.settings)

    @cached_property
    def common(self) -> dict[str, Fraction]:
        """The settings that are the same for every seat."""
        return {name: values[0] for name, values in self.settings if len(set(values)) == 1}
