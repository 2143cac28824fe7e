from fractions import Fraction

import pytest

from tests.support import assert_near, by_seat, odds_of, scripted


def game(players, *totals, deadly=False):
    dice = [face for total in totals for face in (total // 2, total - total // 2)]
    story = scripted("snake-eyes", dice, {"players": players, "deadly": deadly})
    assert story.values["throws", "table"] == len(totals)
    return story


def result(story):
    """The winner, the laps, and whether a Midnight decided it."""
    winner = by_seat(story, "win").index(1) + 1
    return winner, story.values["laps", "table"], story.values["midnight", "table"]


def test_the_lowest_total_is_out_each_lap():
    story = game(3, 9, 4, 7, 5, 6)
    assert result(story) == (3, 2, 0)
    assert by_seat(story, "net") == [-1, -1, 2]


def test_snake_eyes_puts_out_the_lowest_of_the_rest_too():
    story = game(3, 2, 11, 10)
    assert result(story) == (2, 1, 0)
    assert story.values["rout", "table"] == 0


def test_several_can_go_out_on_snake_eyes():
    story = game(4, 2, 2, 3, 4)
    assert result(story) == (4, 1, 0)
    assert story.values["rout", "table"] == 1


def test_the_only_one_to_avoid_snake_eyes_wins():
    assert result(game(3, 2, 3, 2)) == (2, 1, 0)


def test_a_lap_of_nothing_but_snake_eyes_is_thrown_again():
    story = game(2, 2, 2, 5, 4)
    assert result(story) == (1, 2, 0)
    assert story.values["rout", "table"] == 0


def test_midnight_wins_once_everyone_has_thrown():
    assert result(game(4, 12, 2, 11, 11)) == (1, 1, 1)


@pytest.mark.parametrize("deadly", [False, True])
def test_a_tiebreak_is_plain_and_the_highest_throw_again(deadly):
    assert result(game(4, 12, 7, 12, 12, 2, 2, 2, 9, 3, 9, 4, 5, deadly=deadly)) == (4, 1, 1)


def test_only_those_still_tied_for_lowest_roll_off_again():
    assert result(game(3, 5, 5, 5, 8, 3, 3, 4, 6, 7, 8)) == (3, 2, 0)


def test_a_plain_roll_off_has_no_special_throws():
    assert result(game(3, 5, 5, 9, 2, 2, 12, 11, 3, 4)) == (3, 2, 0)


def test_midnight_counts_in_a_deadly_roll_off():
    assert result(game(3, 5, 5, 9, 2, 12, deadly=True)) == (2, 1, 1)


def test_snake_eyes_settle_a_deadly_roll_off():
    assert result(game(3, 5, 5, 9, 2, 2, deadly=True)) == (3, 1, 0)
    assert result(game(3, 5, 5, 5, 2, 3, 4, 8, 7, deadly=True)) == (2, 2, 0)


def test_a_deadly_roll_off_that_would_leave_nobody_is_thrown_again():
    assert result(game(3, 2, 5, 5, 2, 2, 6, 7, deadly=True)) == (3, 1, 0)


def test_small_tables_are_solved_in_fractions():
    assert odds_of("snake-eyes", method="exact").exact["win", "1"] == Fraction(1, 4)


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [("players=20", None), ("players=5 deadly=true", "table=4,1,0,0,1,2 2=1,1,1,1,1,1")],
)
def test_simulator_and_solver_agree_where_ties_abound(settings, loaded):
    for figure in odds_of("snake-eyes", settings, loaded=loaded).figures.values():
        assert_near(figure.estimate, figure.exact)
