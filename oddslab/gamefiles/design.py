"""What a game file says, once it has been read and checked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.gamefiles.expressions import Node, Payout
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, STRAIGHT, TOTAL
from oddslab.rolling.rolls import Formula, Pool, Roll, pools_in

FORMAT = 2
SUITED = -1
"""The one kind of fact that cards have and dice do not."""

ROLL_NAMES = {
    "total": TOTAL,
    "highest": HIGHEST,
    "lowest": LOWEST,
    "alike": ALIKE,
    "distinct": DISTINCT,
}
LATER_ROLL_NAMES = {"straight": STRAIGHT, "suited": SUITED}
"""Format 1 left these names free, so a file may have given them a meaning of its own."""
ROLL_CALLS = {"count": COUNT, "die": DIE, "highest": HIGHEST, "lowest": LOWEST}

SEAT, PLAYERS, BEST = CONTEST_NAMES = ("seat", "players", "best")
TURNS, WINNERS = "turns", "winners"
FACE, REPEAT, RETHROWS = RETHROW_NAMES = ("face", "repeat", "rethrows")
SELF, LEFT, RIGHT, OTHERS = DRINKERS = ("self", "left", "right", "others")

LOSE, PUSH, BUST = "lose", "push", "bust"
PASS, AGAIN, WIN, OUT = "pass", "again", "win", "out"
SPLIT, REPLAY, REPLAY_LEFT = "split", "replay", "replay-left"

BET, SIDE_BET, CONTEST, STAGE = "bet", "side bet", "contest", "stage"
RESULTS = {BET: (LOSE, PUSH), CONTEST: (BUST,), TURNS: (PASS, AGAIN, WIN, OUT)}
"""By kind of game."""


@dataclass(frozen=True)
class Deck:
    faces: tuple[int, ...]
    """Of one suit in one pack."""
    suits: int
    packs: int

    @property
    def size(self) -> int:
        return len(self.faces) * self.suits * self.packs


@dataclass(frozen=True)
class Cards:
    """A roll that draws from a deck."""

    count: int | Formula
    deck: str


class Range(NamedTuple):
    low: Node
    high: Node


def _parts(roots: Iterable[Node | None]) -> tuple[Node, ...]:
    return tuple(node for root in roots if root for node in root.walk())


@dataclass(frozen=True, eq=False)
class Line:
    """It has exactly one of `pays`, `result`, `score` and `next`."""

    path: KeyPath
    label: str = ""
    when: Node | None = None
    pays: Payout | None = None
    result: str = ""
    score: Node | None = None
    next: str | None = None
    keep: Mapping[str, Node] = field(default_factory=dict)
    add: Mapping[str, Node] = field(default_factory=dict)
    """Here and in `keep`, a neighbour's value is named as in "left.chips"."""
    drinks: Mapping[str, Node] = field(default_factory=dict)
    """By who drinks: one of DRINKERS."""
    mark: str = ""
    tally: Mapping[str, Node] = field(default_factory=dict)
    option: str = ""
    pick: Mapping[str, Range] = field(default_factory=dict)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every part of every expression on the line."""
        sides = (self.pays.top, self.pays.bottom) if self.pays else ()
        tables = (self.keep, self.add, self.drinks, self.tally)
        ends = (end for ends in self.pick.values() for end in ends)
        values = (node for table in tables for node in table.values())
        return _parts((self.when, *sides, self.score, *values, *ends))

    @property
    def stored(self) -> list[str]:
        """The kept names that it changes, for whichever player."""
        return [name.rpartition(".")[2] for name in (*self.keep, *self.add)]


@dataclass(frozen=True, eq=False)
class Stage:
    """A stage, or the opening lines of a bet, a contest or a turn."""

    kind: str
    """BET, SIDE_BET, CONTEST, TURNS or STAGE."""
    name: str
    path: KeyPath
    rolls: Mapping[str, Roll | Cards] = field(default_factory=dict)
    """By name in lower case. A roll without a name has the name ""."""
    lines: tuple[Line, ...] = ()
    rethrows: int = 0
    formulas: Mapping[Formula, Node] = field(default_factory=dict)
    """The expressions inside its rolls."""
    own_names: frozenset[str] = frozenset()
    """The names that the file defines, anywhere."""

    @property
    def title(self) -> str:
        if self.kind in (CONTEST, TURNS):
            return f"the {self.kind}"
        return f"{STAGE if self.kind == STAGE else BET} '{self.name}'"

    @property
    def roll_path(self) -> KeyPath:
        return (*self.path, "roll") if self.kind == STAGE else ("roll",)

    @property
    def options(self) -> list[Line]:
        return [line for line in self.lines if line.option]

    def asks(self, node: Node) -> tuple[int, int] | None:
        """The roll (by its place) and the kind of fact, if the node reads this stage's dice."""
        if node.kind not in ("name", "call"):
            return None
        roll, _, word = node.value.rpartition(".")
        if node.kind == "name" and not roll and word in self.rolls:
            roll, word = word, "total"
        if roll not in self.rolls:
            return None
        kind = (ROLL_NAMES if node.kind == "name" else ROLL_CALLS).get(word)
        if kind is None and node.kind == "name" and (roll or word not in self.own_names):
            kind = LATER_ROLL_NAMES.get(word)
        return None if kind is None else (list(self.rolls).index(roll), kind)


@dataclass(frozen=True, eq=False)
class Entry:
    """One step of a file's own strategy. It has `take` or `rethrow`."""

    path: KeyPath
    when: Node | None = None
    take: str = ""
    pick: Mapping[str, Node] = field(default_factory=dict)
    rethrow: Node | None = None
    """Tested for each die: those for which it holds are thrown again."""

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return _parts((self.when, self.rethrow, *self.pick.values()))


@dataclass(frozen=True, eq=False)
class Pot:
    """What [contest] or [turns] says, besides its lines."""

    players: int
    lowest_wins: bool
    rake: Fraction
    ties: str = SPLIT
    each: Mapping[str, Node] = field(default_factory=dict)
    shared: Mapping[str, Node] = field(default_factory=dict)
    until: Node | None = None
    score: Node | None = None

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return _parts((*self.each.values(), *self.shared.values(), self.until, self.score))


@dataclass(frozen=True, eq=False)
class Design:
    file: TomlFile
    name: str
    about: str
    settings: Mapping[str, Fraction | tuple[Fraction, ...]]
    """By name as written; a tuple is by seat. Expressions use the name in lower case."""
    openings: tuple[Stage, ...]
    """One for each bet, or the one of the contest or the turns."""
    stages: Mapping[str, Stage]
    pot: Pot | None = None
    side_bets: tuple[Stage, ...] = ()
    decks: Mapping[str, Deck] = field(default_factory=dict)
    strategies: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)
    strategy: str = ""
    """The default, if the file names one."""

    @property
    def kind(self) -> str:
        """BET, CONTEST or TURNS."""
        return self.openings[0].kind

    @property
    def bets(self) -> tuple[Stage, ...]:
        return self.openings if self.kind == BET else self.side_bets

    @cached_property
    def every_stage(self) -> tuple[Stage, ...]:
        return (*self.openings, *self.stages.values(), *self.side_bets)

    def every_line(self) -> Iterator[Line]:
        return (line for stage in self.every_stage for line in stage.lines)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every part of every expression in the file."""
        return (
            *(node for line in self.every_line() for node in line.nodes),
            *_parts(node for stage in self.every_stage for node in stage.formulas.values()),
            *(node for entries in self.strategies.values() for e in entries for node in e.nodes),
            *(self.pot.nodes if self.pot else ()),
        )

    @cached_property
    def kept(self) -> list[str]:
        starting = (*self.pot.each, *self.pot.shared) if self.pot else ()
        stored = (name for line in self.every_line() for name in line.stored)
        return list(dict.fromkeys((*starting, *stored)))

    @cached_property
    def read(self) -> set[str]:
        """The kept names that can affect a round. One that only feeds itself need not be stored."""
        sources: dict[str, list[Node]] = {name: [] for name in self.kept}
        for line in self.every_line():
            for name, value in zip(
                line.stored, (*line.keep.values(), *line.add.values()), strict=True
            ):
                sources[name] += value.walk()
        feeding = {id(node) for nodes in sources.values() for node in nodes}
        read: set[str] = set()
        waiting = [node for node in self.nodes if id(node) not in feeding]
        for node in waiting:
            if node.kind == "name" and (name := node.value.rpartition(".")[2]) not in read:
                read.add(name)
                waiting += sources.get(name, ())
        return read

    @cached_property
    def has_drinks(self) -> bool:
        return any(line.drinks for line in self.every_line())

    @cached_property
    def stakes_nothing(self) -> bool:
        """Whether every game ends in a tie of all the players, who get their antes back."""
        pot = self.pot
        if not (pot and pot.score and pot.score.kind == "number") or pot.rake:
            return False
        return not any(line.result in (WIN, OUT) for line in self.every_line())

    @cached_property
    def has_choices(self) -> bool:
        return any(stage.options or stage.rethrows for stage in self.every_stage)

    @cached_property
    def bets_with_choices(self) -> list[Stage]:
        bets = self.openings if self.kind == BET else ()
        return [bet for bet in bets if any(s.options or s.rethrows for s in self.onward(bet))]

    @cached_property
    def pools(self) -> list[Pool]:
        rolls = {roll: None for stage in self.every_stage for roll in stage.rolls.values()}
        return [pool for roll in rolls if not isinstance(roll, Cards) for pool in pools_in(roll)]

    def onward(self, start: Stage) -> list[Stage]:
        """`start`, and then every stage that its lines can lead to, in the file's order."""
        found, waiting = {start}, [start]
        while waiting:
            for line in waiting.pop().lines:
                if line.next is not None and (stage := self.stages[line.next]) not in found:
                    found.add(stage)
                    waiting.append(stage)
        return [start, *(s for s in self.stages.values() if s in found and s is not start)]

    def error(self, stage: Stage, message: object, line: Line | None = None) -> InputError:
        return self.file.error(line.path if line else stage.path, message, stage.title)
