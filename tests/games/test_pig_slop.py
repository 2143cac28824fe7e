from fractions import Fraction

import pytest

from oddslab.base.errors import InputError
from tests.support import by_seat, odds_of, scripted, setup_of


def slop(dice, players=2, strategy=None):
    return scripted("pig-slop", dice, {"players": players}, strategy)


def test_the_last_player_in_wins_without_throwing():
    story = slop([1, 1], players=3)
    assert by_seat(story, "win") == [0, 0, 1]
    assert story.values["throws", "table"] == 2
    assert story.lines[-1] == "Seat 3 is the last one in, and wins the pot."


def test_a_player_behind_a_held_score_throws_past_their_own_mark():
    story = slop([6, 4, 3], strategy="hold-at:4")
    assert "Seat 1 holds on 6." in story.lines
    assert by_seat(story, "win") == [0, 1]


def test_a_score_is_not_held_until_its_player_has_had_the_turn():
    story = slop([4, 6], strategy="hold-at:4")
    assert story.lines[2:] == [
        "Seat 1 holds on 4.",
        "Seat 2 holds on 6.",
        "Seat 2 wins the pot with 6.",
    ]


def test_a_leader_who_throws_on_can_still_lose():
    assert by_seat(slop([2, 6, 1], strategy="hold-at:2 hold-at:12"), "win") == [1, 0]


def test_a_tie_splits_the_pot_and_those_out_are_skipped():
    story = slop([6, 1, 6, 6, 6], players=3)
    assert by_seat(story, "net") == [Fraction(1, 2), -1, Fraction(1, 2)]
    assert story.lines[-1] == "Seats 1 and 3 split the pot with 12."


def test_an_own_strategy_sees_the_table_and_must_throw_once():
    def watchful(score, best, rival, rivals, seat):
        return (score, best, rival, rivals, seat) == (3, 5, 4, 1, 2)

    story = slop([5, 3, 4, 6, 2, 1], players=3, strategy=["hold-at:2", watchful, "hold-at:2"])
    assert by_seat(story, "win") == [0, 1, 0]


def test_optimal_holds_on_a_lead_of_twelve_and_throws_when_level():
    story = slop([6, 2, 6, 2, 6, 2, 6, 6, 2], strategy="optimal")
    assert "Seat 1 holds on 18." in story.lines
    assert by_seat(story, "win") == [0, 1]


def test_two_who_hold_at_once_by_hand():
    # Seat 2 wins if seat 1 throws a 1, and loses if it then throws one itself.
    odds = odds_of("pig-slop", "players=2", "hold-at:1", "table=1,0,0,0,0,1", method="exact")
    assert odds.exact["win", "1"] == pytest.approx(1 / 4 + 1 / 4 / 2)


@pytest.mark.parametrize(
    ("settings", "strategy", "reason"),
    [("", "optimal", "two players"), ("players=2", "best-reply hold-at:101", "holding at 100")],
)
def test_best_play_that_is_too_large_is_refused(settings, strategy, reason):
    with pytest.raises(InputError, match=reason):
        setup_of("pig-slop", settings, strategy)


def test_a_large_table_is_not_solved():
    assert "memory" in odds_of("pig-slop", "players=20", rounds=100).no_exact
