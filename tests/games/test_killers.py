import pytest

from oddslab.base.errors import InputError
from oddslab.exact.budget import THOROUGH, NoExactAnswer, TooLarge
from oddslab.model.exact_values import exact_means
from oddslab.simulate.narrated_round import narrate_round
from tests.support import assert_near, by_seat, odds_of, scripted, setup_of

NUMBERS = [5, 13, 19]
MISS = 10


def last_line(dice, settings, strategy=None, choices=()):
    """Where the story stands when these dice run out."""
    with pytest.raises(InputError, match="ran out") as stop:
        narrate_round(setup_of("killers", f"players=3 {settings}", strategy), 0, dice, choices)
    return str(stop.value)


def test_a_whole_game():
    darts = [5, MISS, MISS, 13, MISS, MISS, 19, MISS]
    story = scripted("killers", NUMBERS + darts, "players=3 lives=1 dex=0")
    assert by_seat(story, "net") == [2, -1, -1]
    assert by_seat(story, "first_out") == [0, 1, 0]
    assert story.values["darts", "table"] == len(darts)


def test_a_taken_number_is_thrown_for_again_and_a_bullseye_takes_the_highest_free():
    assert "Seat 3 throws a bullseye, and chooses the number 18." in last_line([20, 1, 19, 1], "")


def test_the_handbooks_16_and_a_3_reach_13_or_19():
    story = scripted("killers", [*NUMBERS, 1, 16, 3, 1, 19, 1], "players=3 lives=1 darts=3")
    assert "Seat 1 throws 16, then 3 on a d4, and can have 13 or 19." in story.lines
    assert by_seat(story, "first_out") == [0, 1, 0]


@pytest.mark.parametrize(
    ("dex", "d20", "wanted"),
    [
        (2, 7, "1d2, by seat 1"),
        (2, 8, "1d4, by seat 1"),
        (2, 10, "1d20, by seat 2"),
        (3, 10, "1d6, by seat 1"),
        (9, 13, "1d8, by seat 1"),
        (9, 14, "1d20, by seat 2"),
        (0, 6, "1d20, by seat 2"),
        (2, 4, "1d2, by seat 1"),
    ],
)
def test_the_second_die_is_the_likeliest_allowed_and_the_smallest_among_equals(dex, d20, wanted):
    assert wanted in last_line([*NUMBERS, d20], f"dex={dex}")


def test_only_a_killer_attacks():
    assert "Seat 1 throws 13: no good." in last_line([*NUMBERS, 13], "dex=0")


@pytest.mark.parametrize(("defence", "outcome"), [(13, "is safe"), (1, "loses a life")])
def test_only_ones_own_number_is_a_defence(defence, outcome):
    assert f"Seat 2 {outcome}" in last_line([*NUMBERS, 5, 13, defence], "dex=0 darts=2")


def test_a_defence_makes_no_killer():
    assert "Seat 2 throws 5: no good." in last_line([*NUMBERS, 5, 13, 13, 5], "dex=0 darts=2")


@pytest.mark.parametrize(
    ("strategy", "choices", "victim"),
    [
        ("aim", (), 3),
        ("strongest", (), 2),
        ("killers-first", (), 2),
        ("random", [0], 2),
        ("random", [1], 3),
        (lambda distance: distance, (), 3),
        (lambda: 0, (), 2),
    ],
)
def test_choice_of_target(strategy, choices, victim):
    # Seat 3 loses a life, seat 2 becomes a Killer, and then seat 1 has both in reach.
    dice = [*NUMBERS, 5, 19, MISS, 13, MISS, MISS, MISS, 16, 3]
    ending = last_line(dice, "dex=2,0,0 darts=2", strategy, choices)
    assert f"Seat 1 attacks seat {victim}" in ending


def test_a_large_table_is_refused_with_its_size():
    with pytest.raises(TooLarge, match="states would need"):
        exact_means(setup_of("killers", "players=19 lives=1000"), THOROUGH)


@pytest.mark.parametrize("faces", [[7], [1]], ids=["no free number", "no attack"])
def test_dice_that_cannot_end_a_game_have_no_exact_answer(faces):
    loaded = {"table": [int(face in faces) for face in range(1, 21)]}
    with pytest.raises(NoExactAnswer, match="for ever"):
        exact_means(setup_of("killers", "players=3", loaded=loaded), THOROUGH)


def test_mixed_strategies_with_loaded_dice_agree_with_the_solver():
    # These d20s favour numbers close together, so that choices of target come up often.
    d20s = {
        seat: [30 if face == own else 10 * (face in (9, 10, 11)) + 1 for face in range(1, 21)]
        for seat, own in ((1, 8), (2, 10), (3, 12))
    }
    loaded = [f"{seat}={','.join(map(str, d20))}" for seat, d20 in d20s.items()] + ["table=3,1"]
    settings, strategies = "players=3 dex=4,1,2 darts=2", "strongest killers-first random"
    for key, figure in odds_of("killers", settings, strategies, loaded).figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


@pytest.mark.slow
def test_a_function_of_ones_own_runs_compiled():
    figures = odds_of("killers", "players=3", lambda theirs: theirs).figures
    for key, value in exact_means(setup_of("killers", "players=3", "strongest"), THOROUGH).items():
        assert_near(figures[key].estimate, value, label=key)
