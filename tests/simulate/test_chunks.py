"""Seed and settings fix the result, and a run is as long as was asked."""

import pytest

import oddslab
from oddslab.simulate.chunks import chunk_sizes
from oddslab.simulate.effort import read_effort
from oddslab.simulate.simulation import simulate
from tests.support import setup_of

# Between them: bytes compared in lanes, bytes counted in pairs, a vector kernel and plain rules.
PATHS = [("under-over", None), ("anchors-three", None), ("pig", None), ("torret", "inquisition=1")]


def tally_of(game, settings, **effort):
    return simulate(setup_of(game, settings), read_effort(**effort)).tally


@pytest.mark.parametrize(("game", "settings"), PATHS)
@pytest.mark.parametrize("rounds", [1, 99, 101, 4097, 50_003])
def test_exactly_the_rounds_asked_for_are_counted(game, settings, rounds):
    tally = tally_of(game, settings, rounds=rounds, seed=1)
    assert tally.rounds == rounds
    assert {counts.total() for counts in tally.counts.values()} == {rounds}


@pytest.mark.parametrize(("game", "settings"), PATHS)
@pytest.mark.parametrize("length", [{"rounds": 60_001}, {"precision": 0.005}], ids=str)
def test_threads_change_nothing_and_the_seed_does(game, settings, length):
    one, *others = (tally_of(game, settings, seed=1, threads=n, **length) for n in (1, 2, 7))
    assert others == [one, one]
    assert tally_of(game, settings, seed=2, **length) != one


def test_chunks_are_made_as_they_are_needed_and_never_pass_the_full_size():
    sizes = chunk_sizes(10**15, 1000)
    assert [next(sizes) for _ in range(7)] == [100, 100, 200, 400, 800, 1000, 1000]
    assert list(chunk_sizes(250, 1000)) == [100, 100, 50]


@pytest.mark.parametrize(("game", "precision"), [("under-over", 0.002), ("pig", "0.2%")])
def test_a_precision_is_reached_without_much_waste(game, precision):
    result = oddslab.run(game, precision=precision, method="simulate", seed=1)
    rows = result.to_frame().query("metric in ('house_edge', 'chance', 'win')")
    widest = max((rows.high - rows.estimate).max(), (rows.estimate - rows.low).max())
    # A run at most doubles with each chunk, which narrows an interval by the root of two.
    assert 0.002 / 1.5 < widest <= 0.002
    again = oddslab.run(game, rounds=result.rounds, method="simulate", seed=1)
    assert again.to_frame().equals(result.to_frame())
