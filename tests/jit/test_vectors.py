"""Vector kernels: their dice, their arithmetic and their tally."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest

from oddslab.base.errors import CannotFinish
from oddslab.jit.vector_dice import GENERATORS, lane_state
from oddslab.model.metrics import Cell
from oddslab.rolling.dice import EndlessRound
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
        words = lane_state(SEED)[:-1].reshape(3, -1).T
        for generator, start in zip(self.generators, words, strict=True):
            state = {"state": np.append(start, np.uint64(1))}
            generator.state = generator.state | {"state": state}

    def bits(self):
        words = np.array([generator.random_raw() for generator in self.generators], np.uint64)
        return words.view(np.uint16).astype(int)

    def choice(self, ways):
        bits = self.bits()
        while (rejected := bits * ways % 2**16 < 2**16 % ways).any():
            bits = np.where(rejected, self.bits(), bits)
        return bits * ways >> 16

    def roll(self, sides):
        return self.choice(sides) + 1

    def pair(self, sides):
        throw = self.choice(sides * sides)
        return throw // sides + 1, throw % sides + 1


class Sheet:
    def __init__(self):
        self.each = np.zeros((2, WIDTH), int)


def a_bit_of_everything(dice, table, sheet):
    first, second = dice.pair(6)
    kept = lane_scratch(2)
    kept[1] += np.maximum(first, second) - np.minimum(first, 3)
    odd = (first & 1) == 1
    sheet.each[0] = np.where(odd ^ (second > 2), kept[1] * -40, (first << 3 | second) >> 1)
    sheet.each[1] += ~odd | (first <= second) & (second != 6)
    sheet.prize = table.prizes[first - 1] + kept[0]
    sheet.face = dice.roll(table.sides)


CELLS = Cell("each", 0), Cell("each", 1), Cell("prize"), Cell("face")


@pytest.mark.parametrize("sides", [1, 6, 25_000])
def test_a_kernel_gives_what_numpy_gives_from_the_same_words(sides):
    table, rounds = Table(sides, np.array([5, -3, 0, 900, 7, 7])), 100 * WIDTH + 5
    dice, seen = NumPyDice(), []
    for _ in range(101):
        a_bit_of_everything(dice, table, sheet := Sheet())
        seen.append([*sheet.each, sheet.prize, sheet.face])
    tally = VectorJob(a_bit_of_everything, table, CELLS, trusted=True).play(SEED, rounds)
    for cell, numbers in zip(CELLS, np.hstack(seen), strict=True):
        assert tally.counts[cell] == Counter(numbers[:rounds].tolist())


def count_until_two(dice, table, sheet):
    throwing = True
    while np.any(throwing):
        throwing &= dice.roll(table.sides) != 2
        sheet.face += np.where(throwing, 20_000, 0)


@pytest.mark.parametrize(("sides", "stop"), [(6, CannotFinish), (1, EndlessRound)])
def test_a_counter_that_overflows_or_a_round_without_end_stops_the_run(sides, stop):
    job = VectorJob(count_until_two, Table(sides, np.zeros(1, int)), (Cell("face"),), trusted=True)
    with pytest.raises(stop):
        job.play(SEED, 1000)
