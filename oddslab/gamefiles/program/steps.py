"""A program: the steps of a state machine, and what a round leaves behind.

A state is a step and the values of its `live` variables. A step may begin with an event, which is
a throw, a draw or a choice. Its operations then count things, change variables, and store the
number of the following step in NEXT.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.base.words import listing
from oddslab.gamefiles.design import Design, Line, Stage
from oddslab.gamefiles.program.operations import Failure, Operation, Place
from oddslab.rolling.facts import Fact
from oddslab.rolling.rolls import Formula, Roll

ACTIVE, NEXT = 0, 1
"""The first two registers. ACTIVE is the mask of the rounds that are at the step in hand."""
END = 0
"""The step at which a round is over. Its variables say how it came out."""
NOT_ON_OFFER = -1
"""In NEXT, after a choice whose picks its line's condition does not allow."""

SEAT_VARIABLE, BEST_VARIABLE, SCORE_VARIABLE = "#seat", "#best", "#score"
SCORED_VARIABLE, HOLDERS_VARIABLE, WINNERS_VARIABLE = "#scored", "#holders", "#winners"
"""The machine's own variables start with #, which no name in a file can."""


def too_long(place: Place) -> Failure:
    return Failure(
        place,
        "A value here passes the limit of 18 digits",
        'Add a line that ends the game at some limit, or cap the value, as in "min(n + 1, 50)".',
    )


class Thrown(NamedTuple):
    """One roll of a throw."""

    name: str
    """Its name, if dice of that name are loaded."""
    roll: Roll
    facts: tuple[Fact, ...]


@dataclass(frozen=True, eq=False)
class Throw:
    """Stages that throw the same dice share one, and so bets that wait for it share the dice."""

    rolls: tuple[Thrown, ...]
    formulas: tuple[Formula, ...]
    inputs: tuple[int, ...]
    """The register of each formula, and last that of the seat (from 1) that throws."""
    results: tuple[int, ...]
    """A register for each fact of each roll."""
    place: Place


class Shown(NamedTuple):
    """What the note after a throw, or after the last card of a roll, is about."""

    names: tuple[str, ...]
    """The stage's name for each roll."""


@dataclass(frozen=True, eq=False)
class Draw:
    """One card. Its result is the place of the card's kind among `faces`."""

    deck: str
    faces: tuple[int, ...]
    inputs: tuple[int, ...]
    """How many cards of each kind are left."""
    results: tuple[int]


class Option(NamedTuple):
    name: str
    offered: int
    picks: Mapping[str, tuple[int, int]]
    """The registers of each pick's ends."""


@dataclass(frozen=True, eq=False)
class Choice:
    """A choice that is left open, for the solver to make."""

    key: str
    """The same for this choice in every program made from the file."""
    stage: Stage
    options: tuple[Option, ...]
    seat: int
    results: tuple[int, ...]
    """The registers of the option's place, and of its first pick, its second, and so on."""

    @property
    def inputs(self) -> tuple[int, ...]:
        ends = (end for option in self.options for pair in option.picks.values() for end in pair)
        return self.seat, *(option.offered for option in self.options), *ends


Event = Throw | Draw | Choice


@dataclass(eq=False)
class Step:
    number: int
    stage: Stage | None = None
    event: Event | None = None
    operations: list[Operation] = field(default_factory=list)
    exits: list[int] = field(default_factory=list)
    """The steps that can follow it."""
    live: list[int] = field(default_factory=list)
    """The variables that this step or a later one can read before they are next stored."""


class Ending(NamedTuple):
    """One way for a bet to be settled."""

    line: Line | None
    """None if no line held."""
    profit: Fraction | None
    """None if it is worked out in play."""


class Settled(NamedTuple):
    """The variables that say how a bet ended. A profit that is worked out is `top` / `bottom`."""

    ending: int
    top: int
    bottom: int


@dataclass(frozen=True, eq=False)
class Program:
    design: Design
    steps: Sequence[Step]
    starts: Sequence[int]
    """The first step of each bet, or the one of a game for a pot."""
    initial: Sequence[int]
    """What each register holds as a round begins. A constant's never changes."""
    constants: frozenset[int]
    variables: Mapping[str, int]
    labels: Mapping[str, str]
    """For the machine's own variables that mean something to a player, the file's word for each."""
    counters: Mapping[tuple[str, str], int]
    """By metric and subject. The subject is "" for whichever bet is being played."""
    parts: Mapping[str, int]
    """Counters are whole, so they count parts: this many make one."""
    endings: Sequence[Ending]
    settled: Sequence[Settled]
    """One for the bet that is being played, or one for each side bet."""
    shares: Sequence[int]
    """By seat: how many share the pot, or 0 for a seat that has no part in it."""

    def profit(self, ending: int, top: int, bottom: int) -> Fraction:
        fixed = self.endings[ending].profit
        return Fraction(top, bottom) if fixed is None else fixed

    def kept(self, values: Mapping[int, int]) -> str:
        """' when n is 3', from those registers that hold the file's own kept values."""
        named = [
            f"{name} is {write_number(Fraction(values[register], bottom))}"
            for name in sorted(self.design.kept)
            if (register := self.variables.get(name, -1)) in values
            and (bottom := values.get(self.variables.get(f"{name}/", -1), 1))
        ]
        return f" when {listing(named)}" if named else ""

    def error(self, failure: Failure, values: Mapping[int, int]) -> InputError:
        message = f"{failure.cause}{self.kept(values)}. {failure.fix}"
        return self.design.file.error(failure.place.path, message, failure.place.part)
