"""Throws made from random bytes give each outcome exactly its ways."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare

from oddslab.model.metrics import Cell
from oddslab.rolling.streams import stream
from oddslab.simulate.one_throw import job_from_ways
from oddslab.simulate.staged import staged_job
from oddslab.simulate.ways import BYTE, MOST_WAYS, share_out, weighted_throws

CELL = Cell("outcome")
WAYS = {
    "one byte": [1, 5, 30],
    "one byte, many outcomes": list(range(1, 21)),
    "a byte would reject too many": [1, 43, 100],
    "two bytes, many outcomes": list(range(1, 101)),
    # The rare outcomes own less than one head, so only tails can give them.
    "tails": [100_003, 1, 2, 50_000, 3],
    "tails, many outcomes": [1 + 37 * n % 400 for n in range(20_000)],
    "eight bytes": [MOST_WAYS // 4 - 1, MOST_WAYS // 4 * 3 - 2**45, 2**45 + 1],
    "one way": [1],
}
every_case = pytest.mark.parametrize("ways", WAYS.values(), ids=WAYS)


def one_throw(ways):
    return job_from_ways([CELL], {(outcome,): own for outcome, own in enumerate(ways)})


def assert_in_proportion(counts, ways, rounds):
    seen = [counts[outcome] for outcome in range(len(ways))]
    assert sum(seen) == rounds
    total = sum(ways)
    assert len(ways) == 1 or chisquare(seen, [rounds * w / total for w in ways]).pvalue > 1e-7


def test_weights_repeat_faces():
    throws = dict(weighted_throws(2, "abc", {3: [2, 0, 3], 2: [1, 9]}))
    assert throws == {("a", "a"): 4, ("a", "c"): 6, ("c", "a"): 6, ("c", "c"): 9}


@every_case
def test_each_way_gets_an_equal_share_and_few_values_are_rejected(ways):
    size, lasts = share_out(ways)
    ends = [0, *(last + 1 for last in lasts.tolist())]
    shares = {
        Fraction(end - start, own) for start, end, own in zip(ends, ends[1:], ways, strict=False)
    }
    assert len(shares) == 1
    assert 2 * BYTE**size <= 3 * ends[-1] <= 3 * BYTE**size


@every_case
def test_one_throw(ways):
    rounds = 20_000_003
    assert_in_proportion(one_throw(ways).play(stream(1), rounds).counts[CELL], ways, rounds)


@pytest.mark.parametrize("ways", [[1, 5, 30], [100_003, 70_000, 50_000]])
def test_short_chunks_and_rounds_in_order(ways):
    job = one_throw(ways)
    chunks = (job.play(stream(1, chunk), 1001).counts[CELL] for chunk in range(100))
    assert_in_proportion(sum(chunks, Counter()), ways, 100_100)
    assert_in_proportion(Counter(job.deal(stream(1), 100_000)[0][:, 0].tolist()), ways, 100_000)


@pytest.mark.parametrize("ways", [ways for ways in WAYS.values() if len(ways) <= BYTE])
def test_a_staged_table_has_the_exact_chances(ways):
    moves = [{1: 1}, {~outcome: own for outcome, own in enumerate(ways)}]
    job = staged_job([CELL], moves, np.arange(len(ways))[:, None])
    # Every path of bytes is followed from position 1, until it ends or is rejected.
    chances = Counter({1: Fraction(1)})
    for row, targets in enumerate(job.rows.reshape(-1, BYTE)[1 : job.playing] // BYTE, 1):
        here = chances.pop(row)
        for target in targets.tolist():
            chances[target] += here / BYTE
    accepted = 1 - chances.pop(1, 0)
    found = {row - job.playing: chance / accepted for row, chance in chances.items()}
    assert found == {outcome: Fraction(own, sum(ways)) for outcome, own in enumerate(ways)}


def test_too_many_ways_are_turned_down():
    assert one_throw([MOST_WAYS, 1]) is None
    assert staged_job([CELL], [{0: MOST_WAYS, ~0: 1}], np.zeros((1, 1))) is None
