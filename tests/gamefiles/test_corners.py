"""Small files with a known answer, each in a corner of the format that is easy to get wrong."""

from fractions import Fraction as F

from oddslab.exact.budget import THOROUGH
from oddslab.model.exact_values import exact_means
from oddslab.simulate.narrated_round import narrate_round
from tests.gamefiles.files import bet, game
from tests.support import assert_near, odds_of, setup_of


def assert_gives(text, key, value, strategy=None):
    setup = setup_of(game(text), strategy=strategy)
    assert exact_means(setup, THOROUGH)[key] == value
    odds = odds_of(game(text), strategy=strategy, rounds=20_000, method="simulate")
    assert_near(odds.figures[key].estimate, value)
    assert key in narrate_round(setup, 1).values


def test_best_play_begins_with_everyone_still_in():
    text = """roll = "d2"
    [turns]
    players = 2
    until = "turns == 2"
    score = "seat"
    lines = [
      { option = "leave", result = "out" },
      { option = "stay", when = "total == 1", result = "pass" },
    ]"""
    assert_gives(text, ("win", "1"), F(1, 4))


def test_best_play_knows_a_best_score_that_is_a_fraction():
    text = """roll = "d2"
    [contest]
    players = 2
    lines = [{ option = "half", score = "total / 2" }, { option = "safe", score = "3 / 4" }]"""
    assert_gives(text, ("win", "1"), F(1, 2))


def test_a_count_with_a_comparison_is_put_in_words():
    text = bet('{ when = "count(>= 5) == 1", pays = "1 to 1" }')
    assert_gives(text, ("chance", "b"), F(4, 9))
    assert "5" in setup_of(game(text)).bets[0].lines[0].label


def test_scores_that_are_long_decimals():
    text = 'roll = "d6"\n[contest]\nlines = [{ score = "total * 0.333333333333 + 1 / 7" }]'
    assert_gives(text, ("win", "1"), F(1, 4))


def test_picks_past_32_bits():
    line = '{ option = "a", pick = { n = "4000000000..4000000002" }, pays = "n % 10 to 1" }'
    assert_gives(bet(line), ("house_edge", "b"), -2)


def test_a_strategy_that_gives_one_pick_of_two():
    line = '{ option = "a", pick = { n = "1..3", m = "1..3" }, when = "m >= n", pays = "n * m:1" }'
    text = bet(line, more='[strategies]\ntwo = [{ take = "a", pick = { n = 2 } }]')
    assert_gives(text, ("house_edge", "b"), -4, "two")


def test_a_pick_that_is_not_on_offer_passes_over_every_option_of_that_name():
    lines = """{ option = "a", pick = { n = "1..2" }, pays = "n:1" },
      { option = "a", pays = "5:1" }, { option = "b", pays = "7:1" }"""
    entries = '[strategies]\nthree = [{ take = "a", pick = { n = 3 } }, { take = "b" }]'
    assert_gives(bet(lines, more=entries), ("house_edge", "b"), -7, "three")
