import pytest

from oddslab import CannotFinish
from tests.support import assert_near, by_seat, odds_of, scripted

POINT = [4]
MISS, ONE, TWO, LITTLE, BIG = [1, 2, 2], [4, 1, 1], [4, 6, 4], [2, 2, 2], [4, 4, 4]


def loser_and_throws(dice, settings):
    story = scripted("buck", POINT + dice, settings)
    return by_seat(story, "lose").index(1) + 1, story.values["throws", "table"]


def test_points_keep_the_dice_up_to_exactly_fifteen():
    assert loser_and_throws(TWO * 7 + ONE, "players=2") == (2, 8)


def test_a_miss_passes_the_dice_and_keeps_the_score():
    assert loser_and_throws(TWO + MISS + MISS + ONE, "players=2 goal=3") == (2, 4)


def test_a_big_buck_finishes_from_any_score():
    assert loser_and_throws(TWO * 7 + BIG, "players=2") == (2, 8)
    assert loser_and_throws(MISS + BIG, "players=2 goal=1000") == (1, 2)


def test_a_little_buck_scores_five_and_passes_the_dice():
    assert loser_and_throws((LITTLE + MISS) * 2 + LITTLE, "players=2") == (2, 5)


def test_a_little_buck_may_keep_the_dice():
    assert loser_and_throws(LITTLE * 3, "players=2 little_buck_continues=true") == (2, 3)


@pytest.mark.parametrize("too_much", [TWO, LITTLE])
def test_a_throw_past_the_goal_is_void_and_thrown_again(too_much):
    assert loser_and_throws(too_much + ONE, "players=2 goal=1") == (2, 2)


def test_those_who_have_finished_are_skipped():
    story = scripted("buck", POINT + MISS + BIG + BIG + MISS + MISS + BIG)
    assert [line[5] for line in story.lines[1:-1]] == list("123414")
    assert by_seat(story, "lose") == [1, 0, 0, 0]


@pytest.mark.parametrize("settings", ["players=3", "players=3 goal=7 little_buck_continues=true"])
def test_the_solver_follows_a_seat_that_cannot_throw_some_points(settings):
    for figure in odds_of("buck", settings, loaded="1=0,0,1,1,1,3", rounds=50_000).figures.values():
        assert_near(figure.estimate, figure.exact)


def test_the_solver_says_when_two_players_can_never_finish():
    loaded = "1=0,1,1,1,1,1 2=0,1,1,1,1,1"
    with pytest.raises(CannotFinish, match="for ever"):
        odds_of("buck", "goal=7", loaded=loaded, method="exact")
