"""Who is in the party, and where they sit tonight. Money is in copper."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from oddslab.commands.drinks.bout import Bout
from oddslab.commands.night.evening import Evening, has_house
from oddslab.model.game import Game, Setup
from oddslab.model.setup import set_up


@dataclass(frozen=True)
class Character:
    name: str
    purse: int
    con: int | None
    """None for one who makes no saving throws."""


@dataclass(frozen=True)
class Skills:
    """Settings, strategy and dice, as they were given."""

    settings: Mapping[str, object] = field(default_factory=dict)
    strategy: Any = None
    loaded: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.settings or self.strategy or self.loaded)

    def set_up(self, game: Game) -> Setup:
        return set_up(game, self.settings, self.strategy, list(self.loaded))


class Style(Enum):
    BANKED = auto()
    """Each bets on the same rounds."""
    SEATED = auto()
    """They play one another, and the regulars."""
    IN_TURN = auto()
    """Each plays rounds of their own, for drinks alone."""


@dataclass(frozen=True)
class Place:
    """One character at one table."""

    who: int
    """Their place in the party."""
    skills: Skills
    """Where they differ from the table's."""
    setup: Setup
    """The game as they meet it. At a seated table, that is with everyone present."""
    plays: int
    evening: Evening | None
    """None if no money is staked. Its purse is the one that they begin the night with."""
    brings: int | None
    """The most of their money that they bring to the table."""
    bout: Bout | None
    """None if nothing is drunk. It has no `cons` if they make no saves."""


@dataclass(frozen=True)
class Table:
    name: str
    style: Style
    skills: Skills
    setup: Setup
    """The game as regulars play it."""
    seats: int
    places: tuple[Place, ...]

    @property
    def regulars(self) -> int:
        return self.seats - len(self.places)

    @property
    def plays(self) -> int:
        return max(place.plays for place in self.places)

    @property
    def evening(self) -> Evening | None:
        """The first character's, which stands for all in what they must share."""
        return self.places[0].evening

    @property
    def pours(self) -> bool:
        return self.places[0].bout is not None

    @property
    def has_house(self) -> bool:
        """Whether the house is the bank."""
        return self.evening is not None and has_house(self.places[0].setup, self.evening)

    @property
    def pays_regulars(self) -> bool:
        """Whether any money can pass to or from them."""
        if self.evening is None:
            return False
        return bool(self.regulars) or not (
            self.has_house or (self.evening.rotate and self.evening.bets)
        )


@dataclass(frozen=True)
class Party:
    id: str
    title: str
    characters: tuple[Character, ...]
    tables: tuple[Table, ...]
    remarks: tuple[str, ...] = ()
    """On what the file allows, but probably does not mean."""

    def visits(self, who: int) -> list[tuple[Table, Place]]:
        return [(t, place) for t in self.tables for place in t.places if place.who == who]

    def by_setup(self, table: Table) -> dict[Setup, list[str]]:
        """The names of those who play each version of the table's game."""
        names: dict[Setup, list[str]] = {}
        for place in table.places:
            names.setdefault(place.setup, []).append(self.characters[place.who].name)
        return names

    def gambles(self, who: int) -> bool:
        return any(place.evening for _, place in self.visits(who))

    def drinks(self, who: int) -> bool:
        return any(place.bout for _, place in self.visits(who))

    def saves(self, who: int) -> bool:
        return any(place.bout and place.bout.cons for _, place in self.visits(who))

    @property
    def everyone(self) -> range:
        return range(len(self.characters))


def seating(base: Setup, common: Skills, own: Sequence[Skills], absent: Collection[int]) -> Setup:
    """A seated game in which the first seats have skills of their `own`, unless they are `absent`.
    Every other seat is a regular's, as in `base`, which was set up from the `common` skills."""
    present = {seat: skills for seat, skills in enumerate(own) if skills and seat not in absent}
    if not present:
        return base
    settings, strategy, loaded = dict(common.settings), common.strategy, list(common.loaded)
    for setting in base.game.settings:
        given = {
            s: k.settings[setting.name] for s, k in present.items() if setting.name in k.settings
        }
        if given:
            usual = base[setting.name] or [None] * base.seats
            settings[setting.name] = [given.get(seat, value) for seat, value in enumerate(usual)]
    if chosen := {seat: skills.strategy for seat, skills in present.items() if skills.strategy}:
        usual = [chosen.get(seat, str(plan)) for seat, plan in enumerate(base.plans)]
        # A game without choices has no plans, and is to say so.
        strategy = usual or list(chosen.values())
    loaded += [die for skills in present.values() for die in skills.loaded]
    return Skills(settings, strategy, loaded).set_up(base.game)
