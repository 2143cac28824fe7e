"""One round, played in plain Python and narrated."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.words import listing
from oddslab.model.game import Setup
from oddslab.model.metrics import Key, Value
from oddslab.model.sheet import PlainRules
from oddslab.rolling.dice import Dice, EndlessRound
from oddslab.rolling.scripted import MAX_NARRATED_THROWS, NarratingDice, ScriptedDice
from oddslab.rolling.streams import stream
from oddslab.simulate.simulation import endless_round


@dataclass(frozen=True)
class NarratedRound:
    setup: Setup
    lines: list[str]
    dice: list[int]
    """Every face shown. Given back with the same seed, they replay the round."""
    unused: list[int]
    values: dict[Key, Value]
    """What the round came to, by metric and subject."""
    seed: int | None
    """None if nothing was left to chance."""


@runtime_checkable
class Narrated(Protocol):
    """A game whose rules give only cues, because its words are not in its code."""

    def narrator(self, setup: Setup, dice: NarratingDice) -> Dice:
        """Dice that throw with `dice`, and turn each cue into lines for them."""


class GivenDice(ScriptedDice):
    """Scripted dice, some of which have other numbers on their sides than 1, 2, 3 and so on."""

    def read_as(self, faces: Sequence[int], count: int) -> None:
        """The next `count` dice given are among `faces`: turns each into a side that shows it."""
        for place, face in enumerate(self.unused[:count], len(self.shown)):
            if face not in faces:
                raise InputError(
                    f"Die {place + 1} of those given shows {face}, but that die has no such face. "
                    f"Give {listing(sorted(set(faces)), 'or')}."
                )
            self._script[place] = faces.index(face) + 1


def narrate_round(
    setup: Setup, seed: int, script: Sequence[int] | None = None, choices: Sequence[int] = ()
) -> NarratedRound:
    """`choices` scripts what the rules pick at random, as `script` does their dice."""
    faces, picks = np.random.SFC64(stream(seed, 0)), np.random.SFC64(stream(seed, 1))
    dice = NarratingDice(faces, picks, setup.loading)
    if script is not None:
        dice = GivenDice(script, picks, choices)
    game = setup.game
    try:
        cells = PlainRules(setup).play(
            game.narrator(setup, dice) if isinstance(game, Narrated) else dice
        )
    except EndlessRound:
        raise endless_round(setup, MAX_NARRATED_THROWS, "is too long to narrate") from None
    return NarratedRound(
        setup,
        dice.lines,
        dice.shown,
        dice.unused if isinstance(dice, ScriptedDice) else [],
        {gauge.key: gauge.value(cells[gauge.cell]) for gauge in setup.gauges},
        seed if script is None or dice.picks else None,
    )
