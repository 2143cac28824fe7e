from itertools import combinations

import pytest

from oddslab.base.errors import InputError
from oddslab.games.thief.rules import SCUMBAG, THIEF, score
from oddslab.games.thief.ties import Ties
from tests.support import by_seat, scripted, setup_of


def thief(dice, players=2, strategy=None):
    return scripted("thief", dice, {"players": players}, strategy)


def test_reids_examples_of_scores():
    throws = [(1, 1), (2, 2), (5, 4), (1, 6), (1, 2), (1, 3)]
    assert [score(*throw) for throw in throws] == [100, 200, 54, 61, THIEF, SCUMBAG]


def test_reids_starter_must_count_a_worse_third_throw():
    story = thief([6, 1, 6, 3, 3, 2] + [4, 1], strategy="stand-on:64")
    assert "Seat 1 stands on 32. Nobody may take more than 3 throws." in story.lines
    assert by_seat(story, "lose") == [1, 0]


def test_nobody_takes_more_throws_than_the_starter():
    assert by_seat(thief([4, 1, 6, 1] + [3, 2, 3, 2]), "lose") == [0, 1]


def test_a_scumbag_costs_a_drink_but_no_throw():
    story = thief([3, 1, 1, 3, 6, 1] + [3, 1, 5, 4])
    assert by_seat(story, "drinks") == [2, 2]


def test_each_thief_doubles_the_drink():
    assert by_seat(thief([2, 1, 6, 6, 1, 2], players=3), "drinks") == [0, 4, 0]


def test_a_held_die_counts_and_a_scumbag_releases_it():
    story = thief([4, 1, 3, 5, 2, 1] + [6, 6, 6, 6, 6, 6], strategy="hunt")
    assert story.lines[1].startswith("Seat 1 holds the 1 and throws a 3: a Scumbag!")
    assert story.lines[3].startswith("Seat 1 holds the 2 and throws a 1: a Thief!")
    assert by_seat(story, "drinks") == [1, 2]


def test_only_those_still_tied_throw_in_the_roll_off():
    story = thief([6, 1, 6, 2, 6, 1, 1, 6] + [2, 5, 2] + [6, 3], players=4)
    assert "Seats 1 and 4 tie for lowest, and throw one die each." in story.lines
    assert by_seat(story, "lose") == [0, 0, 0, 1]


def test_even_a_thief_can_lose():
    assert by_seat(thief([2, 1, 2, 1, 1, 2]), "drinks") == [4, 0]


def test_an_own_strategy_is_kept_to_legal_moves():
    def holder(throws_left):
        return 2

    story = thief([6, 5, 6, 2, 4] + [2, 1], strategy=holder)
    assert story.lines[2] == "Seat 1 holds the 2 and throws a 4: 42."


def test_someone_loses_every_roll_off_whatever_the_dice():
    ties = Ties(setup_of("thief", "players=5", loaded=["1=5,1,1,1,1,1", "4=0,1,1,1,1,3"]))
    losing = [ties.losing(kind) for kind in ties.kinds]
    for size in range(1, 6):
        for tied in combinations(range(5), size):
            tie = sum(ties.steps[seat] for seat in tied)
            assert sum(losing[seat][tie] for seat in tied) == pytest.approx(1)


def test_dice_that_cannot_settle_a_tie_are_refused():
    with pytest.raises(InputError, match="never settle"):
        setup_of("thief", loaded="table=0,0,0,0,0,1")


def test_best_play_with_many_kinds_of_dice_is_refused():
    loaded = {seat: [seat + 1, 1, 1, 1, 1, 1] for seat in range(1, 21)}
    with pytest.raises(InputError, match="differently loaded"):
        setup_of("thief", "players=20", "optimal", loaded)
