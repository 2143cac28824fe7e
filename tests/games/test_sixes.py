from fractions import Fraction

import pytest

from oddslab import CannotFinish
from tests.support import assert_near, by_seat, odds_of, scripted


def test_a_full_tankard_is_drunk_and_the_die_thrown_again():
    story = scripted("sixes", [3, 10, 10, 3, 3], "players=3 laps=1")
    assert by_seat(story, "drinks") == [0, 0, 2]
    assert story.values["throws", "table"] == 5


def test_a_player_may_drink_their_own_filling_and_leftovers_stay():
    assert by_seat(scripted("sixes", [1, 2, 1, 4, 5], "players=2 laps=2"), "drinks") == [1, 0]


def test_a_filling_may_be_part_of_a_tankard():
    story = scripted("sixes", [7, 7, 7], "players=2 laps=1 fill=0.25")
    assert by_seat(story, "drinks") == [0, Fraction(1, 4)]


def test_a_long_line_keeps_its_tankards_apart():
    story = scripted("sixes", [4, 36, 68, 100, 100, 32], "players=5 laps=1 tankards=100")
    assert by_seat(story, "drinks") == [0, 0, 0, 0, 1]


@pytest.mark.parametrize("tankards", [1, 15, 16, 100])
def test_simulator_and_solver_agree_on_any_line(tankards):
    for figure in odds_of("sixes", {"tankards": tankards}, rounds=20_000).figures.values():
        assert_near(figure.estimate, figure.exact)


def test_a_large_loaded_die_is_refused_with_the_size():
    with pytest.raises(CannotFinish, match="1,073,741,824 states"):
        odds_of("sixes", "tankards=30", loaded={1: [2] + [1] * 29}, method="exact")
