"""Who drinks, for how long, and under what saving throw."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.words import counted, quoted
from oddslab.model.game import Game, Setup
from oddslab.model.metrics import Metric
from oddslab.model.setup import read_assignments
from oddslab.rolling.dice import MAX_SEATS

MEASURES = {
    "drink": Fraction(1),
    "shot": Fraction(1),
    "tankard": Fraction(1),
    "gulp": Fraction(1, 10),
}
"""What each counts for in the common measure, unless the user says otherwise."""
STRENGTHS = {
    "small-beer": Fraction(1, 2),
    "ale": Fraction(1),
    "wine": Fraction(3, 2),
    "spirits": Fraction(2),
}
"""What is served multiplies every measure by this. They are a game's numbers, and nothing more."""
MIN_STRENGTH, MAX_STRENGTH = Fraction(1, 100), 100
MAX_PLAYS = 1000
MAX_MEASURE = 1000
MAX_DRINKS_A_ROUND = 10**7
"""For one character, both in a measure of the game's own and in the common one."""
MAX_SAVE_NUMBER = 100
"""The limit on a modifier, the DC, its step and the failures allowed."""

ConInput = str | int | Sequence[int] | None
MeasureInput = str | Sequence[str] | Mapping[str, object] | None


@dataclass(frozen=True)
class Save:
    """After each whole drink, a d20 plus the modifier must reach dc + step * drinks so far."""

    dc: int = 8
    step: int = 1
    failures: int = 3


@dataclass(frozen=True)
class Bout:
    characters: int
    plays: int
    worths: Mapping[str, Fraction]
    """What each of the game's measures counts for in the common measure."""
    cons: tuple[int, ...]
    """Empty if nobody makes saving throws."""
    save: Save
    strength: Fraction = Fraction(1)

    def worth_of(self, metric: Metric) -> Fraction:
        """What one of this metric's drinks counts for in the common measure, as it is served."""
        return self.worths[metric.drink] * self.strength

    @property
    def text(self) -> str:
        """The options in force, so that the run can be repeated from it."""
        options = [f"plays={self.plays} players={self.characters}"]
        options += [f"{name}={write_number(worth)}" for name, worth in self.worths.items()]
        options += [f"strength={write_number(self.strength)}"] * (self.strength != 1)
        if self.cons:
            save = self.save
            options.append(f"con={','.join(map(str, self.cons))}")
            options.append(f"dc={save.dc} dc_step={save.step} failures={save.failures}")
        return " ".join(options)


def drink_metrics(game: Game) -> list[Metric]:
    """The metrics that count drinks: each seat's, or else those of one character's round."""
    drunk = [metric for metric in game.metrics if metric.drink]
    return [metric for metric in drunk if metric.per_seat] or drunk


def takes_turns(game: Game) -> bool:
    """Whether each character plays a round of their own."""
    return not any(metric.per_seat for metric in drink_metrics(game))


def read_cons(given: ConInput) -> tuple[int, ...]:
    if given is None:
        return ()
    parts = given.split(",") if isinstance(given, str) else given
    listed = list(parts) if isinstance(parts, Iterable) else [parts]
    if not 1 <= len(listed) <= MAX_SEATS:
        raise InputError(f"con takes 1 to {MAX_SEATS} modifiers, as in 2,0,-1,3.")
    limit = MAX_SAVE_NUMBER
    return tuple(read_whole(part, "A Constitution modifier", -limit, limit) for part in listed)


def read_bout(
    setup: Setup,
    *,
    players: object = None,
    plays: object = None,
    measure: MeasureInput = None,
    strength: object = None,
    cons: tuple[int, ...] = (),
    dc: object = None,
    dc_step: object = None,
    failures: object = None,
) -> Bout:
    """`players` is for a game that `takes_turns`; any other has its own seats."""
    game = setup.game
    if not drink_metrics(game):
        raise InputError(f"No drinks are counted in {game.title}. 'oddslab run' gives its odds.")
    characters = setup.seats
    if takes_turns(game):
        characters = read_whole(
            setup.values.get("players", 1) if players is None else players, "players", 1, MAX_SEATS
        )
    if len(cons) not in (0, 1, characters):
        raise InputError(
            f"con has {len(cons)} modifiers for {counted(characters, 'player')}. "
            "Give one for all, or one for each seat."
        )
    if not cons and any(number is not None for number in (dc, dc_step, failures)):
        raise InputError("Saving throws need Constitution modifiers. Add con, as in 2,0,-1,3.")

    def whole(given: object, what: str, usual: int, least: int) -> int:
        return usual if given is None else read_whole(given, what, least, MAX_SAVE_NUMBER)

    worths = MEASURES | _read_worths(measure)
    return Bout(
        characters,
        1 if plays is None else read_whole(plays, "plays", 1, MAX_PLAYS),
        {metric.drink: worths.get(metric.drink, Fraction(1)) for metric in drink_metrics(game)},
        cons * characters if len(cons) == 1 else cons,
        Save(
            whole(dc, "dc", Save.dc, -MAX_SAVE_NUMBER),
            whole(dc_step, "dc-step", Save.step, 0),
            whole(failures, "failures", Save.failures, 1),
        ),
        _read_strength(strength),
    )


def _read_strength(given: object) -> Fraction:
    name = "ale" if given is None else re.sub(r"[\s_]+", "-", str(given).strip().lower())
    if name in STRENGTHS:
        return STRENGTHS[name]
    with suppress(InputError):
        if MIN_STRENGTH <= (strength := read_number(given, "strength")) <= MAX_STRENGTH:
            return strength
    raise InputError(
        f"strength must be {', '.join(STRENGTHS)}, or a number from {float(MIN_STRENGTH)} to "
        f"{MAX_STRENGTH} where ale is 1, not {quoted(given)}."
    )


def _read_worths(given: MeasureInput) -> dict[str, Fraction]:
    if not isinstance(given, Mapping):
        listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
        texts = [part for text in listed for part in str(text).split(",")]
        if not all("=" in text for text in texts):
            raise InputError("A measure is written NAME=DRINKS, as in gulp=0.25.")
        given = read_assignments(texts)
    worths = {}
    for name, size in given.items():
        measure = str(name).lower().removesuffix("s")
        if measure not in MEASURES:
            raise unknown("measure", name, MEASURES)
        worths[measure] = read_number(size, f"A {measure}")
        if not Fraction(1, MAX_MEASURE) <= worths[measure] <= MAX_MEASURE:
            raise InputError(
                f"A {measure} must count for {1 / MAX_MEASURE} to {MAX_MEASURE:,} drinks, "
                f"not {quoted(size)}."
            )
    return worths
