"""Biases too small for the quick tests to see. `make test-slow` runs these."""

import pytest

from oddslab.simulate.simulation import job_for
from tests.gamefiles.test_loaded_dice import COPRIME
from tests.support import assert_near, odds_of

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
