"""Vector kernels: their dice, their arithmetic and their tally."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest
from scipy.stats import chisquare

from oddslab.base.errors import CannotFinish
from oddslab.model.metrics import Cell
from oddslab.rolling.dice import EndlessRound
from oddslab.rolling.generators import GENERATORS, generator_bank
from oddslab.rolling.loading import read_loading
from oddslab.rolling.repeated_faces import repeated_faces
from oddslab.rolling.streams import stream
from oddslab.rolling.vector import WIDTH, lane_scratch
from oddslab.simulate.vector import VectorJob

SEED = stream(3)


class Table(NamedTuple):
    sides: int
    prizes: np.ndarray


class NumPyDice:
    """The same dice, from NumPy's own generators."""

    def __init__(self):
        self.generators = [np.random.SFC64(0) for _ in range(GENERATORS)]
        words = generator_bank(SEED)[0][: 4 * GENERATORS].reshape(4, -1).T
        for generator, start in zip(self.generators, words, strict=True):
            generator.state = generator.state | {"state": {"state": start.copy()}}
        self.rows = []

    def bits(self):
        if not self.rows:
            words = np.array([generator.random_raw() for generator in self.generators], np.uint64)
            self.rows = list(words.view(np.uint16).astype(int).reshape(-1, WIDTH))
        return self.rows.pop(0)

    def pick(self, ways):
        bits = self.bits()
        while (rejected := bits * ways % 2**16 < 2**16 % ways).any():
            bits = np.where(rejected, self.bits(), bits)
        return bits * ways >> 16

    def picks(self, choices, others):
        return divmod(self.pick(choices * others), others)

    def roll(self, seat, sides):
        return self.pick(sides) + 1

    def pair(self, seat, sides):
        return [face + 1 for face in np.unravel_index(self.pick(sides**2), (sides,) * 2)]

    def triple(self, seat, sides):
        return [face + 1 for face in np.unravel_index(self.pick(sides**3), (sides,) * 3)]


class Sheet:
    def __init__(self):
        self.each = np.zeros((2, WIDTH), int)


def a_bit_of_everything(dice, table, sheet):
    first, second = dice.pair(0, 6)
    kept = lane_scratch(2)
    kept[1] += np.maximum(first, second) - np.minimum(first, 3)
    odd = (first & 1) == 1
    sheet.each[0] = np.where(odd ^ (second > 2), kept[1] * -40, (first << 3 | second) >> 1)
    sheet.each[1] += ~odd | (first <= second) & (second != 6)
    (a, b, c), (row, column) = dice.triple(0, 6), dice.picks(2, 3)
    sheet.prize = table.prizes[row, column] + table.prizes[1, column] + kept[0] + 9 * a + b - c
    sheet.face = dice.roll(0, table.sides) - odd


def everything_together(dice, table, sheet, rounds):
    while rounds.go_on():
        a_bit_of_everything(dice, table, sheet)
        rounds.end(True)


CELLS = Cell("each", 0), Cell("each", 1), Cell("prize"), Cell("face")
PRIZES = np.array([[5, -3, 0], [900, 7, 7]])


@pytest.mark.parametrize("sides", [1, 6, 25_000])
def test_a_kernel_gives_what_numpy_gives_from_the_same_words(sides):
    table, rounds = Table(sides, PRIZES), 100 * WIDTH + 5
    dice, seen = NumPyDice(), []
    for _ in range(101):
        a_bit_of_everything(dice, table, sheet := Sheet())
        seen.append([*sheet.each, sheet.prize, sheet.face])
    job, wanted = VectorJob(everything_together, table, CELLS), np.hstack(seen)[:, :rounds]
    tally = job.play(SEED, rounds)
    for cell, numbers in zip(CELLS, wanted, strict=True):
        assert tally.counts[cell] == Counter(numbers.tolist())
    assert (job.deal(SEED, rounds)[0] == wanted.T).all()


def count_until_two(dice, table, sheet, rounds):
    while rounds.go_on():
        sheet.face += table.prizes[0, 0]
        rounds.end(dice.roll(0, table.sides) == 2)


def counting_job(sides, step=1):
    return VectorJob(count_until_two, Table(sides, np.array([[step]])), (Cell("face"),))


@pytest.mark.parametrize(("sides", "stop"), [(6, CannotFinish), (1, EndlessRound)])
def test_a_counter_that_overflows_or_a_round_without_end_stops_the_run(sides, stop):
    with pytest.raises(stop):
        counting_job(sides, 20_000).play(SEED, 1000)


@pytest.mark.parametrize("rounds", [1, WIDTH + 8])
def test_short_rounds_are_not_favoured_in_any_place(rounds):
    """Those that end first have a mean near 1. The true mean is 20, with a spread of 19.5."""
    job, deals = counting_job(20), 4000
    lengths = np.array([job.deal(stream(1, deal), rounds)[0][:, 0] for deal in range(deals)])
    assert abs(lengths.mean(axis=0) - 20).max() < 4.5 * 19.5 / deals**0.5


def test_a_batch_that_is_cut_short_keeps_its_long_rounds():
    lengths, _ = counting_job(2500).deal(SEED, 60_000)
    assert 0 < len(lengths) < 60_000
    assert lengths.min() >= 1
    assert abs(lengths.mean() - 2500) < 4.5 * 2500 / len(lengths) ** 0.5


def throw_every_way(dice, table, sheet, rounds):
    while rounds.go_on():
        seat = dice.pick(3)
        (a, b, c), (d, e) = dice.triple(seat, 4), dice.pair(seat, 4)
        sheet.each[0] = 64 * seat + 16 * (a - 1) + 4 * (b - 1) + c - 1
        sheet.each[1] = 64 * seat + 16 * (d - 1) + 4 * (e - 1) + dice.roll(seat, 4) - 1
        sheet.face = 64 * seat + dice.throw(seat, 3, 4)
        rounds.end(True)


@pytest.mark.parametrize(
    "loaded", ["2=1,1,1,2", "1=0,3,0,1 table=2,1,0,26", "3=0,0,1,0 2=1,2,3,4 table=1,1,1,1,1,5"]
)
def test_each_lane_throws_its_own_seats_dice(loaded):
    loading, cells = read_loading(loaded, 3), (Cell("each", 0), Cell("each", 1), Cell("face"))
    job = VectorJob(throw_every_way, Table(4, PRIZES), cells, repeated_faces(loading))
    dice = [np.array(loading.chances(seat, 4) or [1 / 4] * 4, float) for seat in range(3)]
    chances = np.concatenate([np.kron(die, np.kron(die, die)) for die in dice]) / 3
    rounds = 3_000_000
    for counts in job.play(SEED, rounds).counts.values():
        seen = np.array([counts[throw] for throw in range(len(chances))])
        assert seen[chances > 0].sum() == rounds
        assert chisquare(seen[chances > 0], rounds * chances[chances > 0]).pvalue > 1e-6
