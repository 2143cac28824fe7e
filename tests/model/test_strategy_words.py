import re

import pytest

import oddslab
from oddslab.games.registry import built_in_games
from tests.support import DATA, setup_of


@pytest.mark.parametrize(
    ("game", "strategy", "words"),
    [
        ("thief", "hunt:51", "standing on 51 and holding 1s and 2s"),
        ("thief", "stand-on:55", "standing on 61"),
        ("thief", "stand-on:1000", "standing on a Thief"),
        ("poison", "stand-on:11", "standing on any Dagger or better"),
        ("liar", "odds:0.1", "doubting when under 10% to beat the claim"),
        ("liar", "doubt-at:three", "doubting three of a kind or better"),
        ("pig", "hold-at:25 optimal", "holding at 25 (seat 1) and best play (seat 2)"),
    ],
)
def test_a_strategy_is_said_with_its_value(game, strategy, words):
    assert setup_of(game, None, strategy).strategy_words == words


def test_every_built_in_strategy_has_words_and_advice_that_stand_alone():
    for strategy in (strategy for game in built_in_games() for strategy in game.strategies):
        assert strategy.phrase
        assert ("{}" in strategy.phrase) == ("{}" in strategy.help) == bool(strategy.level)
        assert not re.search(r"^The same|\w:\w|[{}_]", strategy.usual.advice)


def test_a_files_strategy_is_spelled_out_with_the_settings_given():
    answer = oddslab.solve(DATA / "format-2" / "blackjack.toml", stand=15)
    assert re.search(r"the “cautious” way Hit if [^.]* 15;", " ".join(str(answer).split()))
