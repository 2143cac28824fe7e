import pytest

from tests.support import by_seat, scripted

BLANK = [2, 3]
LUCK = BLANK * 3
POTS_TWO = [1, 1]
INQUISITION = [5, 5]


def winner(story):
    return by_seat(story, "win").index(1) + 1


def test_the_last_holder_wins_on_three_throws_without_a_six():
    story = scripted("torret", POTS_TWO * 3 + [1, 2] + LUCK, "ante=5")
    assert by_seat(story, "net") == [-5, -5, -5, 15]
    assert story.values["throws", "table"] == 7
    assert "Rolls of Unparalleled Luck" in story.lines[4]


def test_a_six_in_the_rolls_moves_the_layman_left_and_begins_them_again():
    assert winner(scripted("torret", POTS_TWO * 3 + [1, 2] + BLANK * 2 + [6, 6] + LUCK)) == 1


def test_ones_do_nothing_in_the_rolls():
    assert winner(scripted("torret", POTS_TWO * 3 + [1, 2] + POTS_TWO * 3)) == 4


def test_the_last_layman_never_goes_to_the_pot():
    assert winner(scripted("torret", POTS_TWO * 4 + LUCK)) == 4


def test_one_six_with_the_last_two_pots_one_and_passes_the_other():
    assert winner(scripted("torret", POTS_TWO * 3 + [6, 1] + LUCK)) == 1


def test_the_one_comes_first_for_a_single_layman():
    story = scripted("torret", [6, 1] * 3 + LUCK, "laymen=1")
    assert story.lines[0] == "Seat 1 throws 6-1 and sends 1 Layman to the pot."
    assert winner(story) == 4


def test_a_player_with_none_is_skipped_until_passed_one():
    dice = POTS_TWO + BLANK * 3 + POTS_TWO * 2 + [6, 6] + [1, 2] + LUCK
    story = scripted("torret", dice)
    assert [line[5] for line in story.lines[:8]] == list("12342341")
    assert winner(story) == 1


def test_double_five_is_nothing_without_the_inquisition():
    assert winner(scripted("torret", INQUISITION + [1, 2] * 3 + LUCK, "laymen=1")) == 1


@pytest.mark.parametrize(
    "opening",
    [INQUISITION, [1, 2] + BLANK * 2 + INQUISITION],
    ids=["the nearest among equals", "past a poorer neighbour"],
)
def test_the_inquisition_goes_to_the_richest(opening):
    story = scripted("torret", opening + POTS_TWO * 4 + LUCK, "inquisition=true")
    assert "The Inquisition! Seat 2 must give a Layman to the pot." in story.lines


def test_a_random_victim_is_someone_else_who_has_a_layman():
    dice = [1, 2] + INQUISITION + [1, 2] + LUCK
    story = scripted("torret", dice, "laymen=1 inquisition=true", "random", choices=[0, 2])
    assert "The Inquisition! Seat 4 must give a Layman to the pot." in story.lines
    assert winner(story) == 2


def test_the_inquisition_does_nothing_if_nobody_else_has_a_layman():
    story = scripted("torret", POTS_TWO * 3 + INQUISITION + [1, 2] + LUCK, "inquisition=true")
    assert not any("Inquisition" in line for line in story.lines)
    assert winner(story) == 4
