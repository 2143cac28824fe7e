from fractions import Fraction

from tests.support import by_seat, odds_of, scripted

RIGHT, WRONG = 1, 0


def test_the_shaker_drinks_on_a_right_call_and_the_caller_on_a_wrong_one():
    story = scripted("threshold", [6, 2, 1], "players=3 laps=1", choices=[RIGHT, WRONG, RIGHT])
    assert by_seat(story, "drinks") == [6, 0, 3]
    assert story.lines[1].endswith("The die shows 6, so seat 1 drinks 6.")


def test_the_last_seat_shakes_at_the_first_in_every_lap():
    story = scripted("threshold", [1, 2, 3, 4, 5, 6], "players=3 laps=2", choices=[WRONG] * 6)
    assert by_seat(story, "drinks") == [3 + 6, 1 + 4, 2 + 5]


def test_more_dice_are_added_up():
    story = scripted("threshold", [6, 5, 1, 2], "players=2 laps=1 dice=2", choices=[RIGHT, RIGHT])
    assert by_seat(story, "drinks") == [11, 3]


def test_a_loaded_die_falls_on_its_owner_and_their_left():
    exact = odds_of("threshold", "players=3 laps=1", loaded="1=0,0,0,0,0,1", method="exact").exact
    assert list(exact.values()) == [Fraction(19, 4), Fraction(19, 4), Fraction(7, 2)]
