from fractions import Fraction

import pytest

from oddslab.base.errors import InputError
from tests.support import by_seat, odds_of, scripted, setup_of


def to_twenty(dice, strategy, settings="players=2"):
    return scripted("one-hundred", dice, f"goal=20 {settings}", strategy)


def test_reids_players_throw_on_94_and_stand_on_95():
    story = scripted("one-hundred", [10] * 9 + [4, 7] + [10] * 9 + [5], "players=2")
    assert by_seat(story, "bust") == [1, 0]
    assert story.lines[-1] == "Seat 2 wins the pot with 95."


def test_the_goal_itself_is_not_bust_and_ties_split():
    story = to_twenty([10, 10, 9, 9, 10, 10], "stand-on:15", "players=3")
    assert by_seat(story, "win") == [Fraction(1, 2), 0, Fraction(1, 2)]
    assert by_seat(story, "bust") == [0, 0, 0]


def test_if_all_bust_all_share():
    story = to_twenty([10, 4, 7, 10, 4, 10], "stand-on:15")
    assert by_seat(story, "net") == [0, 0]
    assert story.lines[-1] == "Everyone is bust, and all share the pot."


def test_a_chaser_throws_on_while_behind_and_stands_when_level():
    story = to_twenty([10, 8, 10, 6, 2], "chase:15")
    assert by_seat(story, "win") == [Fraction(1, 2)] * 2


def test_the_last_chaser_throws_once_and_stands_when_ahead():
    assert to_twenty([10, 4, 7, 1], "chase:15").lines[-1] == "Seat 2 wins the pot with 1."


def test_in_laps_a_total_stands_only_once_its_player_has_said_so():
    story = to_twenty([10, 10, 5, 9], "chase:15", "players=2 turns=alternate")
    assert story.lines[-3:-1] == ["Seat 1 stands on 15.", "Seat 2 stands on 19."]


def test_an_own_strategy_sees_the_table_and_cannot_throw_when_bust():
    def reckless(goal, best, leaders, rivals, seat):
        return (goal, best, leaders, rivals, seat) == (20, 9, 2, 0, 3)

    story = to_twenty([9, 9, 10, 10, 1], ["stand-on:5", "stand-on:5", reckless], "players=3")
    assert by_seat(story, "bust") == [0, 0, 1]


@pytest.mark.parametrize(
    ("players", "stop", "win"), [(2, 96, 0.524), (4, 97, 0.308), (10, 99, 0.157)]
)
def test_the_best_blind_stop_against_reids_players(players, stop, win):
    def share(level):
        strategy = [f"stand-on:{level}"] + ["stand-on"] * (players - 1)
        return odds_of("one-hundred", {"players": players}, strategy, method="exact").exact[
            "win", "1"
        ]

    assert share(stop) == pytest.approx(win, abs=5e-4)
    assert share(stop) > max(share(stop - 1), share(stop + 1))


def test_a_mark_beyond_the_goal_is_warned_of():
    setup = setup_of("one-hundred", "goal=50")
    assert "stand-on:45" in setup.game.warnings(setup)[0]
    assert not setup.game.warnings(setup_of("one-hundred"))


def test_best_play_in_laps_is_refused():
    with pytest.raises(InputError, match="turns=whole"):
        setup_of("one-hundred", "turns=alternate", "optimal")
