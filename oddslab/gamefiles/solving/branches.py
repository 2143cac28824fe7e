"""Every way in which an event can turn out, for a batch of states."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from oddslab.base.errors import InputError
from oddslab.exact.budget import TooLarge
from oddslab.exact.pools import MAX_READINGS, TooManyWays, count_readings
from oddslab.gamefiles.program.steps import Choice, Draw, Event, Program, Throw, Thrown
from oddslab.gamefiles.solving.batches import Batch
from oddslab.gamefiles.solving.numbering import Numbering
from oddslab.rolling.loading import Loading
from oddslab.rolling.rolls import with_values
from oddslab.rolling.stack import Ints

_SECONDS_A_COUNTING_STEP = 1e-6
_CERTAIN = 0


@dataclass(frozen=True, eq=False)
class Fall:
    """The ways in which some dice can fall."""

    rolls: tuple[Thrown, ...]
    """With numbers in place of their formulas."""
    readings: Ints
    """By result and fact."""
    odds: int
    """Where the results' chances begin in `Branches.ways`."""


NO_DICE = Fall((), np.zeros((1, 0), np.int64), _CERTAIN)


class Fan(NamedTuple):
    """Some states of a batch, and the ways on from them."""

    states: Ints
    sizes: Ints
    results: Callable[[Ints, Ints], tuple[list[Any], Any]]
    """From each move's state and its place among that state's moves: its results and its odds."""
    fall: Fall | None = None


class Branches:
    def __init__(self, program: Program, loading: Loading, deepest: Loading) -> None:
        """Explosions are followed as far as the dice of `deepest` need, too."""
        self._program, self._loading = program, loading
        self._deepest = [die.whole_weights for die in deepest.dice]
        self.ways: list[tuple[int, int]] = [(1, 1)]
        self.seconds = 0.0
        self._falls: dict[tuple[Any, ...], Fall] = {}
        self._draws: dict[tuple[int, int], int] = {}

    def of(self, event: Event | None, batch: Batch) -> Iterator[Fan]:
        if isinstance(event, Throw):
            yield from self._throws(event, batch)
        elif isinstance(event, Draw):
            yield self._draw(event, batch)
        elif isinstance(event, Choice):
            yield _choice(event, batch)
        else:
            yield _fan(np.arange(batch.size), NO_DICE)

    def _throws(self, throw: Throw, batch: Batch) -> Iterator[Fan]:
        inputs = throw.inputs if self._loading.differs_by_seat else throw.inputs[:-1]
        if not inputs:
            yield _fan(np.arange(batch.size), self.fall(throw, ()))
            return
        given = np.stack([batch.column(register) for register in inputs], axis=1)
        cases = Numbering(len(inputs))
        which = cases.places(given.astype(np.int64))
        order = np.argsort(which, kind="stable")
        groups = np.split(order, np.cumsum(np.bincount(which))[:-1])
        for states, case in zip(groups, cases.rows.tolist(), strict=True):
            yield _fan(states, self.fall(throw, case))

    def fall(self, throw: Throw, inputs: Sequence[int]) -> Fall:
        given = tuple(inputs[: len(throw.formulas) + self._loading.differs_by_seat])
        if (throw, given) not in self._falls:
            values = dict(zip(throw.formulas, given, strict=False))
            seat = given[-1] - 1 if self._loading.differs_by_seat else 0
            try:
                rolls = tuple(t._replace(roll=with_values(t.roll, values)) for t in throw.rolls)
                self._falls[throw, given] = self._count(rolls, seat)
            except TooManyWays:
                raise TooLarge("its dice can fall in too many ways to count") from None
            except InputError as error:
                raise self._program.design.file.error(
                    throw.place.path, error, throw.place.part
                ) from None
        return self._falls[throw, given]

    def _count(self, rolls: tuple[Thrown, ...], seat: int) -> Fall:
        counts = []
        for name, roll, facts in rolls:
            counted = count_readings(roll, facts, self._loading.weights(seat, name), self._deepest)
            self.seconds += counted.steps * _SECONDS_A_COUNTING_STEP
            counts.append(sorted(counted.ways.items()))
            if prod(map(len, counts)) > MAX_READINGS:
                raise TooManyWays
        whole = prod(sum(ways for _, ways in count) for count in counts)
        results = list(product(*counts))
        readings = [[fact for reading, _ in result for fact in reading] for result in results]
        fall = Fall(rolls, np.array(readings, np.int64), len(self.ways))
        self.ways += [(prod(ways for _, ways in result), whole) for result in results]
        return fall

    def _draw(self, draw: Draw, batch: Batch) -> Fan:
        left = np.stack([batch.column(register) for register in draw.inputs], axis=1)
        sizes, totals = np.count_nonzero(left, axis=1), left.sum(axis=1)
        kinds, firsts = np.nonzero(left)[1], np.cumsum(sizes) - sizes

        def results(states: Ints, places: Ints) -> tuple[list[Any], Any]:
            kind = kinds[firsts[states] + places]
            pairs, which = np.unique(left[states, kind] << 32 | totals[states], return_inverse=True)
            odds = [self._odds_of(pair >> 32, pair % 2**32) for pair in pairs.tolist()]
            return [kind], np.array(odds)[which]

        return Fan(np.arange(batch.size), sizes, results)

    def _odds_of(self, ways: int, whole: int) -> int:
        if (ways, whole) not in self._draws:
            self._draws[ways, whole] = len(self.ways)
            self.ways.append((ways, whole))
        return self._draws[ways, whole]


def _fan(states: Ints, fall: Fall) -> Fan:
    def results(_: Ints, places: Ints) -> tuple[list[Any], Any]:
        return [column[places] for column in fall.readings.T], fall.odds + places

    return Fan(states, np.full(len(states), len(fall.readings)), results, fall)


def _choice(choice: Choice, batch: Batch) -> Fan:
    """The options in order, and their picks from low to high, the last changing fastest."""
    most_picks = len(choice.results) - 1
    shape = len(choice.options), most_picks, batch.size
    lows, spans = np.zeros(shape, np.int64), np.ones(shape, np.int64)
    for number, option in enumerate(choice.options):
        for pick, (low, high) in enumerate(option.picks.values()):
            lows[number, pick] = batch[low]
            spans[number, pick] = batch[high] - lows[number, pick] + 1
    offered = np.stack([batch.column(option.offered) for option in choice.options]) != 0
    sizes = spans.prod(axis=1) * offered
    ends = sizes.cumsum(axis=0)

    def results(states: Ints, places: Ints) -> tuple[list[Any], Any]:
        option = (ends[:, states] <= places).sum(axis=0)
        picks: list[Any] = []
        if most_picks:
            rest = places - (ends - sizes)[option, states]
            for pick in reversed(range(most_picks)):
                rest, step = np.divmod(rest, spans[option, pick, states])
                picks.insert(0, lows[option, pick, states] + step)
        return [option, *picks], np.full(len(states), _CERTAIN)

    return Fan(np.arange(batch.size), ends[-1], results)
