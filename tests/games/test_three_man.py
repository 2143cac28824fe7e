import pytest

from oddslab import CannotFinish
from tests.support import assert_near, by_seat, odds_of, scripted

PASS = [2, 4]
THREE = [3, 5]
DOUBLE = [2, 2]


def lap(first=(), last=(), settings="", strategy=None, choices=()):
    """Drinks among four, when seat 1 and seat 4, the Three Man, throw these and then pass."""
    dice = [*first, *PASS * 3, *last, *PASS]
    story = scripted("three-man", dice, f"players=4 laps=1 {settings}", strategy, choices)
    return by_seat(story, "drinks")


@pytest.mark.parametrize(
    ("throws", "drinks"),
    [
        ([(1, 2), (1, 3), (2, 3), (3, 5)], [0, 0, 0, 1]),
        ([(1, 6), (2, 5)], [0, 1, 0, 0]),
        ([(3, 4)], [0, 1, 0, 1]),
        ([(3, 6)], [1, 1, 1, 2]),
        ([(4, 5)], [1, 1, 1, 1]),
        ([(5, 6)], [0, 0, 0, 1]),
    ],
)
def test_reids_table(throws, drinks):
    for throw in throws:
        assert lap(throw) == lap(throw[::-1]) == drinks


def test_three_throws_pass_the_dice():
    story = scripted("three-man", [4, 2, 2, 6, 6, 4], "players=3 laps=1")
    assert by_seat(story, "drinks") == [0, 0, 0]


@pytest.mark.parametrize(
    ("side", "seven", "eleven"),
    [("left", [1, 0, 0, 0], [0, 0, 1, 0]), ("right", [0, 0, 1, 0], [1, 0, 0, 0])],
)
def test_seven_and_eleven_go_opposite_ways(side, seven, eleven):
    assert lap(last=[1, 6], settings=f"seven={side}") == seven
    assert lap(last=[5, 6], settings=f"seven={side}") == eleven


def test_the_slowest_may_be_the_thrower():
    assert lap([1, 4, 5, 1], choices=[0, 2]) == [1, 0, 1, 0]
    assert lap([1, 4, 5, 1], settings="forfeits=false") == [0, 0, 0, 0]


@pytest.mark.parametrize("own", [THREE, [2, 1]])
def test_the_three_mans_own_three_hands_on_the_title(own):
    assert lap(last=own + THREE, choices=[1]) == [0, 1, 0, 0]
    assert lap(last=own + THREE, settings="own_three=drinks", choices=[1]) == [0, 1, 0, 1]


def test_double_three_is_two_drinks_and_a_gift():
    assert lap([3, 3, 1, 4], choices=[0, 0]) == [0, 1, 4, 2]


def test_own_double_three_moves_the_title_once_and_before_the_gift():
    """Seat 1 takes the title, and loses it to seat 3 by rolling a given 3."""
    dice, choices = [3, 3, 3, 5, *THREE], [0, 0, 0, 1]
    assert lap(last=dice, choices=choices) == [3, 5, 1, 0]
    assert lap(last=dice, settings="own_three=drinks", choices=choices) == [3, 5, 1, 2]


def test_reids_examples_of_given_dice():
    assert lap([*DOUBLE, 3, 5], choices=[0, 0]) == [0, 3, 5, 0]
    assert lap([*DOUBLE, 3, 5], strategy="both", choices=[0]) == [0, 8, 0, 0]


def test_matching_given_dice_come_back_on_the_thrower():
    assert lap([*DOUBLE, 6, 6]) == lap([*DOUBLE, 6, 6], strategy="both") == [12, 0, 0, 0]


def test_a_given_three_moves_the_title_whoever_drinks():
    assert lap([*DOUBLE, 3, 3, *THREE], strategy="both", choices=[2, 1]) == [6, 1, 0, 0]


def test_one_two_moves_the_title_only_if_the_three_man_has_both_dice():
    assert lap([*DOUBLE, 1, 2, *THREE], strategy="both", choices=[2, 1]) == [0, 1, 0, 3]
    assert lap([*DOUBLE, 1, 2, *THREE], choices=[2, 1]) == [0, 0, 2, 2]


def test_a_double_may_keep_the_turn_only_if_the_given_dice_match():
    dice = [*DOUBLE, 1, 1, *DOUBLE, 1, 2, *PASS, *PASS]
    story = scripted("three-man", dice, "players=3 laps=1 doubles=keep-if-doubled")
    assert story.values["throws", "table"] == 4


def test_an_own_strategy_is_told_the_facts():
    def spiteful(gift, seat, distance, theirs, mine, three_man):
        if gift == 0:
            return seat == 3 and distance == 3
        return theirs == 2 and mine == 1 if gift == 1 else three_man

    first, last = [1, 6, 4, 5, *DOUBLE, 4, 6], THREE * 2
    assert lap(first, last, strategy=spiteful) == [1, 2 + 4, 1 + 1, 1 + 6]


def test_an_own_strategy_that_imitates_split_has_its_odds():
    split = odds_of("three-man", "players=4 laps=2", method="exact").exact
    own = odds_of("three-man", "players=4 laps=2", lambda has_die: -has_die, rounds=50_000)
    for key, figure in own.figures.items():
        assert_near(figure.estimate, split[key])


@pytest.mark.parametrize(
    ("settings", "strategy"),
    [
        ("players=3 laps=1 seven=right own_three=drinks doubles=keep-if-doubled", "both"),
        ("players=3 laps=2 forfeits=false", "both split split"),
        ("players=20 laps=1", "split"),
    ],
)
def test_simulator_and_solver_agree(settings, strategy):
    for figure in odds_of("three-man", settings, strategy, rounds=100_000).figures.values():
        assert_near(figure.estimate, figure.exact)


def test_the_solver_says_when_the_dice_can_never_pass():
    with pytest.raises(CannotFinish, match="never"):
        odds_of("three-man", loaded="2=1,0,1,0,1,1", method="exact")
