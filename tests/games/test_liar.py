from collections import Counter

import pytest

from oddslab.exact.budget import THOROUGH, TooLarge
from oddslab.games.liar.hands import KINDS, all_hands, chance_to_beat, name_of
from oddslab.model.exact_values import exact_means
from tests.support import assert_near, by_seat, odds_of, scripted, setup_of

FULL_HOUSE = [2, 2, 2, 3, 3]
BEST_STRAIGHT = [1, 6, 5, 4, 3]
NOTHING = [2, 3, 4, 5, 1]
# The opener's straight is accepted, and the rethrow forces a claim of a full house.
SECOND_PLAYER_LIES = BEST_STRAIGHT + NOTHING
OPENER_LIES = NOTHING + SECOND_PLAYER_LIES


def test_kinds_come_up_as_often_as_the_standard_tables_say():
    hands = all_hands(True)
    counts = Counter(hands.kind[hands.outcomes[: 6**5]].tolist())
    assert [counts[kind] for kind in range(len(KINDS))] == [480, 3600, 1800, 1200, 240, 300, 150, 6]


def test_hands_rank_from_the_lowest_nothing_to_five_aces():
    hands = all_hands(True)
    names = [name_of(hands, hand) for hand in range(252)]
    assert (names[0], names[-1]) == ("no pair (1-5-4-3-2)", "five aces")
    in_order = [
        "a pair of kings (6-6-1-5-4)",
        "a pair of aces (1-1-4-3-2)",
        "three aces (1-1-1-6-5)",
        "a straight, king high",
        "a straight, ace high",
        "a full house, nines over aces",
        "a full house, tens over nines",
    ]
    assert [name for name in names if name in in_order] == in_order


def test_without_straights_five_in_a_row_is_no_pair():
    assert name_of(all_hands(False), 0) == "no pair (6-5-4-3-2)"


def test_doubting_the_truth_costs_one_unit():
    story = scripted("liar", FULL_HOUSE, "players=2 units=1")
    assert by_seat(story, "net") == [1, -1]


def test_a_liar_pays_the_pot_and_the_doubter_but_with_one_unit_only_the_pot():
    story = scripted("liar", SECOND_PLAYER_LIES * 2, "players=2")
    assert [line for line in story.lines if "Liar!" in line] == [
        '"Liar!" says seat 1, and is right. Seat 2 pays the pot and seat 1, and has 1 left.',
        '"Liar!" says seat 1, and is right. Seat 2 pays the pot, and is out.',
    ]
    assert by_seat(story, "net") == [3, -3]


def test_winnings_are_kept_by_a_player_who_goes_out_and_played_only_as_lives():
    # Seat 2 lies, and then seat 1 lies or doubts the truth until out.
    dice = SECOND_PLAYER_LIES + FULL_HOUSE + OPENER_LIES
    aside = scripted("liar", dice, "players=2 opener=left")
    assert by_seat(aside, "net") == [-2, 2]
    lives = scripted("liar", dice + FULL_HOUSE, "players=2 opener=left winnings=lives")
    assert by_seat(lives, "net") == [-3, 3]


def test_the_doubter_opens_next_or_if_out_the_next_player_in():
    story = scripted("liar", SECOND_PLAYER_LIES + FULL_HOUSE * 2, "units=1")
    assert [line[:27] for line in story.lines if "opens" in line] == [
        "Seat 1 opens against seat 2",
        "Seat 1 opens against seat 3",
        "Seat 4 opens against seat 1",
    ]


def test_matching_faces_are_kept_and_of_a_full_house_only_the_three():
    dice = [4, 4, 2, 3, 6, 5, 5, 1, 5, 5, 5]
    story = scripted("liar", dice, "players=2 units=1", "doubt-at:four")
    assert [line for line in story.lines if "accepts" in line] == [
        "Seat 2 accepts, keeps 4-4, and throws 5-5-1.",
        "Seat 1 accepts, keeps 5-5-4-4, and throws 5.",
        "Seat 2 accepts, keeps 5-5-5, and throws 5-5.",
    ]


@pytest.mark.parametrize("strategy", ["odds:0", lambda: False], ids=["named", "own"])
def test_five_aces_must_be_doubted(strategy):
    story = scripted("liar", [6] * 5, "players=2 units=1", strategy)
    assert "Seat 2 has five kings, but claims five aces." in story.lines
    assert by_seat(story, "win") == [1, 0]


def test_a_bluff_claims_the_lowest_hand_of_the_next_kind():
    story = scripted("liar", BEST_STRAIGHT, "players=2 units=1", "bluff:0.5", choices=[1])
    assert "but claims a full house, nines over tens." in story.lines[1]
    assert by_seat(story, "win") == [0, 1]


def test_odds_doubts_only_below_its_chance():
    # Only an ace or a king improves on these: one chance in three.
    two_pair = [1, 1, 6, 6, 5]
    assert by_seat(scripted("liar", two_pair, "players=2 units=1", "odds:0.34"), "win") == [1, 0]
    accepted = scripted("liar", [*two_pair, 2], "players=2 units=1", "odds:1 odds:1/3")
    assert "Seat 2 accepts, keeps 1-1-6-6, and throws 2." in accepted.lines


def test_a_large_table_is_refused_with_its_size():
    with pytest.raises(TooLarge, match="states"):
        exact_means(setup_of("liar", "players=20 units=1000"), THOROUGH)


def test_mixed_strategies_with_loaded_dice_agree_with_the_solver():
    strategies = "bluff:0.4 odds:0.3 doubt-at:straight odds:0.6"
    odds = odds_of("liar", "straights=false", strategies, "2=3,1,1,1,1,2")
    for key, figure in odds.figures.items():
        assert_near(figure.estimate, figure.exact, label=key)


@pytest.mark.slow
def test_a_function_of_ones_own_runs_compiled():
    figures = odds_of("liar", strategy=lambda odds: odds < 40).figures
    for key, value in exact_means(setup_of("liar", strategy="odds:0.4"), THOROUGH).items():
        assert_near(figures[key].estimate, value, label=key)


@pytest.mark.parametrize("straights", [True, False])
def test_the_chances_in_the_advice_on_doubting(straights):
    hands = all_hands(straights)
    for hand, (kind, faces) in enumerate(zip(hands.kind, hands.faces.tolist(), strict=True)):
        chance, rank = chance_to_beat(hands, hand), [2, 3, 4, 5, 6, 1].index
        if KINDS[kind] == "four":
            higher = sum(rank(face) > rank(faces[4]) for face in {1, 2, 3, 4, 5, 6} - {faces[0]})
            assert 6 * chance == 1 + higher
        else:
            assert {"five": chance == 0, "straight": chance < 0.08}.get(KINDS[kind], chance > 0.3)
