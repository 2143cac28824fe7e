"""How long a round takes, in the one unit that all games share: throws of the dice."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from oddslab.base.progress import SILENT, Progress
from oddslab.model.game import gauges_of
from oddslab.model.metrics import TABLE, Metric, Value
from oddslab.model.sheet import PlainRules
from oddslab.rolling.dice import EndlessRound
from oddslab.rolling.scripted import NarratingDice
from oddslab.rolling.streams import stream
from oddslab.simulate.estimates import estimate_of
from oddslab.simulate.odds import Figure, Odds, plain_gauge

THROWS = Metric("throws", "Throws of the dice in a round")

_PILOT_ROUNDS = 5
_FEWEST_ROUNDS, _MOST_ROUNDS = 100, 1000
_THROWS_WATCHED = 20_000
_MOST_THROWS_WATCHED = 500_000


@dataclass(frozen=True)
class Length:
    throws: Figure
    counts: Mapping[Value, int]
    """How many rounds took each number of throws."""


class _SilentDice(NarratingDice):
    def say(self, line: str | Callable[..., str], *values: object) -> None:
        pass


def length_of(odds: Odds, progress: Progress = SILENT) -> Length | None:
    """From the game's own count if it keeps one, and otherwise by watching some rounds played in
    plain Python. None if they are too long to watch."""
    if own := odds.figures.get((THROWS.name, TABLE)):
        return Length(own, odds.counts(own.gauge))
    rules = PlainRules(odds.setup)
    words = np.random.SFC64(stream(odds.seed, 0))

    def watch() -> int:
        progress.check()
        dice = _SilentDice(words, words, odds.setup.loading)
        rules.play(dice)
        return dice.throws

    try:
        # A few rounds, not counted, fix how many to watch. Stopping after so many throws
        # instead would favour short rounds.
        usual = max(1, sum(watch() for _ in range(_PILOT_ROUNDS)) // _PILOT_ROUNDS)
        rounds = min(max(_THROWS_WATCHED // usual, _FEWEST_ROUNDS), _MOST_ROUNDS)
        if rounds * usual > _MOST_THROWS_WATCHED:
            return None
        counts: Counter[Value] = Counter(watch() for _ in range(rounds))
    except EndlessRound:
        return None
    gauge = plain_gauge(gauges_of(THROWS, odds.setup)[0])
    return Length(Figure(gauge, estimate_of(counts), None), counts)
