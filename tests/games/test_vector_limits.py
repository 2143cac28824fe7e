"""Vector kernels count in 16 bits, so each is tried at the largest settings that it accepts."""

from dataclasses import replace

import pytest

from oddslab.games.registry import built_in_games
from oddslab.model.setup import set_up
from oddslab.simulate.effort import read_effort
from oddslab.simulate.odds import measure
from oddslab.simulate.simulation import job_for
from oddslab.simulate.vector import VectorJob
from tests.support import assert_near, odds_of, setup_of

ROUNDS = 1000
GIANTS = "a_hp=10000 b_hp=10000 periods=5 exchanges=200 remedies=100"
HEAVIEST = "20d100+1000"

# The game, its settings, its strategy, and the one step further that its kernel must turn down.
# There is no such step where the settings are already the largest that the game allows.
LIMITS = [
    ("boxing", f"{GIANTS} a_damage=1d20+10 b_damage=1d20+7", "", ""),
    (
        "boxing",
        f"{GIANTS} exchanges=3 a_damage={HEAVIEST} b_damage={HEAVIEST} remedy={HEAVIEST}",
        "",
        "a_damage=20d100+1001",
    ),
    ("buck", "players=20 goal=250 little_buck_continues=true", "", "goal=251"),
    ("buck", "players=2 goal=511", "", "goal=512"),
    ("drinking-dice", "spill=0", "", "spill=0.001"),
    ("killers", "players=3 lives=33 dex=-5", "", "lives=34"),
    ("killers", "players=19 lives=5 dex=20 darts=20", "", "lives=6"),
    ("liar", "players=20 units=1000 winnings=lives", "doubt-at:no-pair", ""),
    ("liar", "players=2 units=1000", "doubt-at:five", ""),
    ("liar", "players=3", "bluff:1/32767", ""),
    ("mariner", "players=20 reante=true", "stand-on:12", ""),
    ("one-hundred", "players=20 goal=1000", "chase:995", ""),
    ("pig", "players=20 goal=500", "hold-at:40", "goal=501"),
    ("pig", "players=20 goal=500", "hold-at:5", "goal=501"),
    ("pig-slop", "players=20", "hold-at:1000", ""),
    ("poison", "players=14 purse=700 stake=196 attempts=10", "", "stake=195"),
    ("poison", "players=2 purse=16383 stake=656 playoff_doubles=true", "", "purse=16384"),
    ("poison", "players=2 purse=16383 stake=16000", "", "purse=16384"),
    ("rotation", "players=20", "", ""),
    ("sixes", "players=16 laps=1000 tankards=2", "", "players=17"),
    ("sixes", "players=20 tankards=15", "", "tankards=16"),
    ("snake-eyes", "players=20", "", ""),
    ("thief", "players=14", "hunt:1000", "players=15"),
    ("thief", "players=20", "stand-on:1000", ""),
    ("three-man", "players=3 laps=666 own_three=drinks", "", "laps=667"),
    ("three-man", "players=20 laps=100", "", "laps=101"),
    ("threshold", "players=20 laps=27 dice=100", "", "laps=28"),
    ("torret", "players=10 laymen=100", "", "laymen=101"),
    ("twenty-one-aces", "players=20 turn=while-aces", "", ""),
]


def as_settings(text):
    """A later value of a setting replaces an earlier one."""
    return dict(setting.split("=") for setting in text.split())


def runs_in_lanes(setup):
    return isinstance(job_for(setup), VectorJob)


def test_every_game_with_a_vector_kernel_is_tried():
    with_kernel = {game.id for game in built_in_games() if runs_in_lanes(set_up(game))}
    assert with_kernel == {game for game, *_ in LIMITS}


@pytest.mark.parametrize(("game", "settings", "strategy", "beyond"), LIMITS)
def test_the_kernel_is_right_at_its_limit(game, settings, strategy, beyond):
    """The witness is the solver or, where the game is too large for it, the plain rules."""
    values = as_settings(settings)
    setup = setup_of(game, values, strategy)
    assert runs_in_lanes(setup)
    if beyond:
        assert not runs_in_lanes(setup_of(game, values | as_settings(beyond), strategy))

    figures = odds_of(game, values, strategy, rounds=ROUNDS).figures
    if all(figure.exact is not None for figure in figures.values()):
        for key, figure in figures.items():
            assert_near(figure.estimate, figure.exact, label=key)
    else:
        without_kernel = set_up(replace(setup.game, fast=None), values, strategy)
        plain = measure(without_kernel, read_effort(ROUNDS, method="simulate", seed=2)).figures
        for key, figure in figures.items():
            assert_near(figure.estimate, plain[key].estimate.mean, plain[key].estimate.se, key)


@pytest.mark.parametrize(
    ("game", "loaded", "in_lanes"),
    [
        ("pig", "table=1,1,1,1,1,27", True),
        ("pig", "table=1,1,1,1,1,28", False),
        ("pig", "table=10,10,10,10,10,20", True),
        # A turn then seldom reaches 20, and a game lasts tens of thousands of them.
        ("pig", "table=20,1,1,1,1,1", False),
        ("twenty-one-aces", "table=1,1,1,1,1,27", True),
    ],
)
def test_loaded_dice_that_are_too_fine_or_make_rounds_too_long_take_the_plain_rules(
    game, loaded, in_lanes
):
    setup = setup_of(game, loaded=loaded)
    assert runs_in_lanes(setup) == in_lanes
