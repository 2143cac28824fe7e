"""Biases too small for the quick tests to see. `make test-slow` runs these."""

from dataclasses import replace

import pytest

from oddslab.games.registry import built_in_games
from oddslab.model.setup import set_up
from oddslab.simulate.effort import read_effort
from oddslab.simulate.odds import measure
from oddslab.simulate.simulation import job_for
from tests.gamefiles.test_loaded_dice import COPRIME
from tests.support import assert_near, odds_of
from tests.ways_to_play import every_way_to_play, way_of_playing

ONE_THROW = ("under-over", "under-over-peer", "cho-han", "anchors-three")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rounds"), [*((g, 10**10) for g in ONE_THROW), ("pig", 10**9)])
def test_a_very_long_run_agrees_with_the_exact_values(game, rounds):
    odds = odds_of(game, rounds=rounds)
    assert odds.rounds == rounds
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "loaded", "job", "rounds"),
    [
        *((game, "1=1,2,1,3,1,4", "OneThrowJob", 10**10) for game in ONE_THROW),
        ("under-over", "1=2,0,3,1,1,4", "OneThrowJob", 10**10),
        ("poker-dice", "table=1,2,1,3,1,4", "OneThrowJob", 10**10),
        ("sic-bo", "table=1,1,1,1,1,1.01", "OneThrowJob", 10**10),
        ("craps", "1=1,2,1,3,1,4", "StagedJob", 10**9),
        ("cee-lo", "table=2,0,3,1,1,4", "StagedJob", 10**9),
        ("going-to-boston", "table=2,0,3,1,1,4", "FileJob", 3 * 10**8),
        ("going-to-boston", "1=1,1,1,1,1,2 3=2,0,3,1,1,4", "FileJob", 3 * 10**8),
        ("going-to-boston", COPRIME, "FileJob", 10**8),
    ],
)
def test_a_very_long_run_with_loaded_dice_agrees_too(game, loaded, job, rounds):
    odds = odds_of(game, loaded=loaded, rounds=rounds)
    assert (type(job_for(odds.setup)).__name__, odds.rounds) == (job, rounds)
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup", [*map(set_up, built_in_games()), *every_way_to_play()], ids=way_of_playing
)
def test_a_long_run_in_lanes_agrees_under_every_strategy_reading_and_loading(setup):
    """Each gets the same work. The witness is the solver or, failing that, the plain rules."""
    job = job_for(setup)
    if type(job).__name__ != "VectorJob":
        pytest.skip("it has no lanes")
    effort = read_effort(20 * job.chunk_rounds(), seed=1)
    figures = measure(setup, effort).figures
    if all(figure.exact is not None for figure in figures.values()):
        for key, figure in figures.items():
            assert_near(figure.estimate, figure.exact, label=key)
        return
    by_rules = replace(setup, game=replace(setup.game, fast=None))
    plain = measure(by_rules, read_effort(effort.rounds // 10, method="simulate", seed=2)).figures
    for key, figure in figures.items():
        assert_near(figure.estimate, plain[key].estimate.mean, plain[key].estimate.se, key)
