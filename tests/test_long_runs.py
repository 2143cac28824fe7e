"""Biases too small for the quick tests to see. `make test-slow` runs these."""

import pytest

from tests.support import assert_near, odds_of

ONE_THROW = ("under-over", "under-over-peer", "cho-han", "anchors-three")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rounds"), [*((g, 10**10) for g in ONE_THROW), ("pig", 10**9)])
def test_a_very_long_run_agrees_with_the_exact_values(game, rounds):
    odds = odds_of(game, rounds=rounds)
    assert odds.rounds == rounds
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)
