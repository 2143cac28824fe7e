"""One round, played in plain Python and narrated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oddslab.model.game import Setup
from oddslab.model.metrics import Key, Value
from oddslab.model.sheet import PlainRules
from oddslab.rolling.dice import EndlessRound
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


def narrate_round(
    setup: Setup, seed: int, script: Sequence[int] | None = None, choices: Sequence[int] = ()
) -> NarratedRound:
    """`choices` scripts what the rules pick at random, as `script` does their dice."""
    faces, picks = np.random.SFC64(stream(seed, 0)), np.random.SFC64(stream(seed, 1))
    dice = NarratingDice(faces, picks, setup.loading)
    if script is not None:
        dice = ScriptedDice(script, picks, choices)
    try:
        cells = PlainRules(setup).play(dice)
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
