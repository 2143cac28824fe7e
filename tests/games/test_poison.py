from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oddslab.base.errors import InputError
from oddslab.exact.budget import THOROUGH, NoExactAnswer, TooLarge
from oddslab.model.exact_values import exact_means
from tests.support import assert_near, by_seat, odds_of, scripted, setup_of

ONE_HAND = "players=2 purse=200"
SEAT_1_LEADS = [6, 1]
POISON = [2, 1]


def exact(settings, strategy=None, loaded=None):
    return exact_means(setup_of("poison", settings, strategy, loaded), THOROUGH)


def one_hand(*throws, settings="", strategy=None, choices=()):
    """Seat 1 leads and wins, and seat 2 is all in."""
    dice = [face for throw in (SEAT_1_LEADS, *throws) for face in throw]
    story = scripted("poison", dice, f"{ONE_HAND} {settings}", strategy, choices)
    assert by_seat(story, "net") == [200, -200]
    return story


def test_the_handbooks_pot_doubles_to_400_and_800_and_then_all_in():
    first_hand = [6, 3, 1, *POISON * 3, 1, 1, 3, 4, 3, 4]
    story = scripted(
        "poison", [*first_hand, 6, 1, 1, 1, 3, 4], "players=3 purse=1000,200,1000", choices=[0]
    )
    assert [line for line in story.lines if "pot is now" in line] == [
        "Seat 3 doubles the stake: the pot is now 400.",
        "Seat 3 doubles the stake: the pot is now 800.",
        "Seat 3 is all in: the pot is now 1,000.",
    ]
    assert by_seat(story, "net") == [1200, -200, -1000]
    assert by_seat(story, "hand_win") == [1, 0, 0]
    assert (story.values["hands", "table"], story.values["lead_win", "table"]) == (2, 1)


@pytest.mark.parametrize(
    ("better", "worse", "reading"),
    [
        ((1, 1), (4, 4), "ordered"),
        ((4, 5), (6, 1), "ordered"),
        ((5, 5), (2, 4), "ordered"),
        ((2, 1), (1, 1), "ordered"),
        ((6, 6), (1, 2), "ordered"),
        ((1, 2), (1, 1), "high-first"),
        ((4, 3), (1, 6), "high-first"),
        ((1, 2), (1, 1), "low-first"),
        ((6, 1), (2, 3), "low-first"),
    ],
)
def test_ranking(better, worse, reading):
    one_hand(better, worse, settings=f"attempts=1 reading={reading}")


def test_nobody_throws_more_often_than_the_leader():
    one_hand((3, 1), (2, 6), (5, 4), (6, 5))


def test_the_last_attempt_stands_and_a_tie_is_not_stood_on():
    one_hand((3, 1), (4, 1), (5, 4), (5, 4), (6, 1), (6, 2))


def test_the_last_player_stands_on_any_lead_and_a_target_who_wins_keeps_the_stake():
    kept = [3, 1, 4, 1, 6, 5, 6, 4]
    story = one_hand(kept, SEAT_1_LEADS, (1, 1), (2, 2))
    assert "Seat 2 wins the hand, and takes back their own 200." in story.lines
    assert story.values["lead_win", "table"] == 0


def test_ties_in_the_roll_off_are_thrown_again_by_those_tied():
    roll_off = [3, 3, 3, 3, 2, 5, 2, 5, 4, 1, 6, 6, 1, 3]
    hands = [*roll_off, 1, 1, *[3, 4] * 3, 1, 3, 6, 1, 1, *[3, 4] * 2, 1, 6, 1, 1, 3, 4]
    story = scripted("poison", hands, "purse=200")
    assert "Seat 3 is the target, and stakes 200. Seat 4 leads." in story.lines
    assert by_seat(story, "win") == [0, 0, 0, 1]


def test_a_short_target_puts_in_what_is_left():
    story = scripted("poison", [*SEAT_1_LEADS, *POISON, 3, 4], "players=2 purse=500,70")
    assert by_seat(story, "net") == [70, -70]


def test_poison_doubles_in_a_play_off_only_if_agreed():
    dice = [*SEAT_1_LEADS, 3, 3, 3, 3, *POISON, 4, 5]
    scripted("poison", dice, "players=2 purse=400 playoff_doubles=true", choices=[0])
    scripted("poison", [*dice, *SEAT_1_LEADS, 1, 1, 4, 5], "players=2 purse=400", choices=[0])


def test_seventy_doublings_stop_at_the_targets_purse():
    settings = f"players=2 purse={10**12} stake={10**10} playoff_doubles=true"
    story = scripted("poison", [*SEAT_1_LEADS, *POISON * 71, 4, 5], settings, choices=[0] * 35)
    assert by_seat(story, "net") == [10**12, -(10**12)]


def test_purses_too_deep_to_empty_are_refused():
    with pytest.raises(InputError, match="Raise the stake"):
        setup_of("poison", "stake=1")


def test_a_large_table_is_refused_with_its_size():
    with pytest.raises(TooLarge, match="states"):
        exact("players=20")


@pytest.mark.parametrize(
    "loaded", ["table=1,0,0,0,0,0", "1=1,0,0,0,0,0 2=0,0,0,0,0,1"], ids=["ties", "target wins"]
)
def test_dice_that_cannot_end_a_game_have_no_exact_answer(loaded):
    with pytest.raises(NoExactAnswer, match="for ever"):
        exact("players=2", loaded=loaded)


@cache
def chance_of_two_player_hand():
    """The leader's, in plain recursion: the other player wants whatever the leader does not."""
    throws = product(range(1, 7), repeat=2)
    rolls = [0 if (a, b) == (2, 1) else a if a == b else 10 * a + b for a, b in throws]

    @cache
    def second(best, left):
        kept = (Fraction((roll < best) + (roll <= best), 2) for roll in rolls)
        return sum(max(worth, second(best, left - 1) if left > 1 else 0) for worth in kept) / 36

    def leader(attempt):
        again = leader(attempt + 1) if attempt < 3 else 0
        return sum(max(1 - second(roll, attempt), again) for roll in rolls) / 36

    return leader(1)


def test_optimal_play_for_two_matches_plain_recursion():
    found = exact(ONE_HAND, "optimal")["lead_win", "table"]
    assert found == pytest.approx(float(chance_of_two_player_hand()), abs=1e-12)


def test_no_reply_gains_on_a_table_of_optimal_players():
    found = exact("purse=200", "optimal optimal best-reply optimal")
    assert found["hand_win", "3"] == pytest.approx(1 / 4, abs=1e-12)


def test_the_best_reply_beats_every_other_strategy_against_loaded_dice():
    def hand_win(strategy):
        table = f"stand-on:15 {strategy} stand-on:45"
        return exact("players=3 purse=200", table, "3=3,3,1,1,1,1")["hand_win", "2"]

    others = ["optimal", *(f"stand-on:{wit}" for wit in (0, 14, 26, 36, 66))]
    assert hand_win("best-reply") > max(map(hand_win, others)) + 1e-4


def test_the_best_reply_is_refused_at_a_large_table():
    with pytest.raises(InputError, match="at most 8 players"):
        setup_of("poison", "players=9", ["best-reply", *["optimal"] * 8])


def test_solved_strategies_with_loaded_dice_and_odd_purses_agree_with_the_solver():
    odds = odds_of(
        "poison",
        "purse=450,300,720,130 playoff_doubles=true",
        "optimal stand-on:14 best-reply optimal",
        "2=3,3,1,1,1,2",
    )
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


def like_stand_on_26(roll, best, waiting):
    return roll >= best or (roll > 26 and waiting > 0)


def test_a_function_of_ones_own_cannot_throw_on_past_poison_or_the_last_attempt():
    one_hand((1, 1), POISON, (1, 1), (3, 3), strategy=lambda: True)


@pytest.mark.slow
def test_a_function_of_ones_own_runs_compiled():
    figures = odds_of("poison", "players=3 purse=400", like_stand_on_26).figures
    for key, value in exact("players=3 purse=400").items():
        assert_near(figures[key].estimate, value, label=key)
