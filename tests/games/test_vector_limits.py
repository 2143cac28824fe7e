"""Vector kernels count in 16 bits, so each is tried at the largest settings that it accepts."""

import pytest

from tests.support import assert_near, odds_of, setup_of


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("buck", "players=20 goal=250 little_buck_continues=true"),
        ("buck", "players=2 goal=511"),
        ("rotation", "players=20"),
        ("sixes", "players=16 laps=1000 tankards=2"),
        ("three-man", "players=3 laps=666 own_three=drinks"),
        ("three-man", "players=20 laps=100"),
        ("threshold", "players=20 laps=27 dice=100"),
        ("twenty-one-aces", "players=20 turn=while-aces"),
    ],
)
def test_the_kernel_agrees_with_the_solver(game, settings):
    setup = setup_of(game, settings)
    assert setup.game.fast(setup)
    for figure in odds_of(game, settings, rounds=1000).figures.values():
        assert_near(figure.estimate, figure.exact, label=figure.gauge.key)
