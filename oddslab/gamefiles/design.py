"""What a game file says, once it has been read and checked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from oddslab.base.errors import InputError
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.gamefiles.expressions import Node, Payout
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, TOTAL
from oddslab.rolling.notation import Pool, Roll

FORMAT = 1
ROLL_NAMES = {
    "total": TOTAL,
    "highest": HIGHEST,
    "lowest": LOWEST,
    "alike": ALIKE,
    "distinct": DISTINCT,
}
ROLL_CALLS = {"count": COUNT, "die": DIE}
SEAT, PLAYERS, BEST = CONTEST_NAMES = ("seat", "players", "best")
LOSE, PUSH, BUST = "lose", "push", "bust"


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
    drinks: Node | None = None

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every part of every expression on the line."""
        sides = (self.pays.top, self.pays.bottom) if self.pays else ()
        roots = (self.when, *sides, self.score, *self.keep.values(), self.drinks)
        return tuple(node for root in roots if root for node in root.walk())


@dataclass(frozen=True, eq=False)
class Stage:
    """A stage, or the opening lines of a bet or a contest."""

    kind: str
    """'bet', 'contest' or 'stage'."""
    name: str
    path: KeyPath
    rolls: Mapping[str, Roll]
    """By name in lower case. A roll without a name has the name ""."""
    lines: tuple[Line, ...]

    @property
    def title(self) -> str:
        return "the contest" if self.kind == "contest" else f"{self.kind} '{self.name}'"

    @property
    def roll_path(self) -> KeyPath:
        return (*self.path, "roll") if self.kind == "stage" else ("roll",)

    def asks(self, node: Node) -> tuple[int, int] | None:
        """The roll (by its place) and the kind of fact, if the node reads this stage's dice."""
        if node.kind not in ("name", "call"):
            return None
        roll, _, word = node.value.rpartition(".")
        if node.kind == "name" and not roll and word in self.rolls:
            roll, word = word, "total"
        kinds = ROLL_NAMES if node.kind == "name" else ROLL_CALLS
        if roll in self.rolls and word in kinds:
            return list(self.rolls).index(roll), kinds[word]
        return None


@dataclass(frozen=True)
class Contest:
    players: int
    lowest_wins: bool
    replays_ties: bool
    rake: Fraction


@dataclass(frozen=True, eq=False)
class Design:
    file: TomlFile
    name: str
    about: str
    settings: Mapping[str, Fraction]
    """By name as written. Expressions use the name in lower case."""
    openings: tuple[Stage, ...]
    """One for each bet, or the contest's."""
    stages: Mapping[str, Stage]
    contest: Contest | None

    @property
    def every_stage(self) -> tuple[Stage, ...]:
        return (*self.openings, *self.stages.values())

    def every_line(self) -> Iterator[Line]:
        return (line for stage in self.every_stage for line in stage.lines)

    @cached_property
    def has_drinks(self) -> bool:
        return any(line.drinks for line in self.every_line())

    @cached_property
    def pools(self) -> list[Pool]:
        rolls = {roll: None for stage in self.every_stage for roll in stage.rolls.values()}
        return [pool for roll in rolls for pool in roll.pools]

    @property
    def explodes(self) -> bool:
        return any(pool.explodes for pool in self.pools)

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
