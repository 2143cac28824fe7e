import pytest

from oddslab import CannotFinish, InputError
from tests.support import by_seat, odds_of, scripted


def throw(aces, dice=5):
    return [4] * (dice - aces) + [1] * aces


def seats_that(story):
    return [by_seat(story, metric).index(1) + 1 for metric in ("picks", "pays", "drinks")]


def test_reids_table_of_how_many_dice_are_thrown():
    sixteen = throw(5) * 3 + throw(1)
    dice = sixteen + throw(1) + throw(1, 4) + throw(1, 3) + throw(1, 2) + throw(0, 1) + throw(1, 1)
    story = scripted("twenty-one-aces", dice)
    assert seats_that(story) == [2, 3, 2]
    assert (story.values["throws", "table"], story.values["last_die", "table"]) == (10, 1)


def test_a_larger_throw_can_bring_the_last_ace():
    story = scripted("twenty-one-aces", throw(1) + throw(5) * 4)
    assert seats_that(story) == [3, 4, 1]
    assert story.values["last_die", "table"] == 0


def test_the_count_may_land_exactly_on_a_milestone_or_jump_past_seventeen():
    dice = throw(5) + throw(2) + throw(5) + throw(2) + throw(5) + throw(2, 2)
    assert seats_that(scripted("twenty-one-aces", dice, "players=7")) == [2, 4, 6]


def test_while_aces_keeps_the_dice_until_a_throw_has_none():
    dice = throw(5) * 2 + throw(0) + throw(5) * 2 + throw(0, 1) + throw(1, 1)
    assert seats_that(scripted("twenty-one-aces", dice, "turn=while-aces")) == [1, 2, 3]


def test_the_last_ace_usually_comes_from_one_die():
    exact = odds_of("twenty-one-aces", method="exact").exact
    assert exact["last_die", "table"] == pytest.approx(0.914, abs=0.0005)


def test_dice_without_aces_are_reported():
    with pytest.raises(CannotFinish, match="for ever"):
        odds_of("twenty-one-aces", loaded="table=0,1,1,1,1,1", method="exact")
    with pytest.raises(InputError, match="cap"):
        odds_of("twenty-one-aces", loaded="table=0,1,1,1,1,1")
