from fractions import Fraction

import pytest

from tests.support import by_seat, odds_of, scripted


def game(*hits):
    """Each seat makes the targets listed for it, and misses the rest."""
    dice = []
    for target in range(2, 17):
        hit, miss = [target // 2, target - target // 2], [1, 2] if target == 2 else [1, 1]
        for made in hits:
            dice += hit if target in made else miss
    return scripted("rotation", dice, {"players": len(hits)})


def test_a_hit_scores_the_target_and_the_lowest_buys():
    story = game([2, 3, 4], [16], [8])
    assert by_seat(story, "score") == [9, 16, 8]
    assert by_seat(story, "win") == [0, 1, 0]
    assert by_seat(story, "lose") == [0, 0, 1]
    assert by_seat(story, "drinks") == [1, 1, 0]


def test_there_are_fifteen_targets():
    assert by_seat(game(range(2, 17), []), "score") == [135, 0]


def test_ties_share_and_no_loser_drinks():
    story, half = game([9], [], [4, 5], []), Fraction(1, 2)
    assert by_seat(story, "win") == [half, 0, half, 0]
    assert by_seat(story, "lose") == [0, half, 0, half]
    assert by_seat(story, "drinks") == [1, 0, 1, 0]


def test_when_all_tie_nobody_drinks():
    story = game([7], [7], [3, 4])
    assert by_seat(story, "win") == by_seat(story, "lose") == [Fraction(1, 3)] * 3
    assert by_seat(story, "drinks") == [0, 0, 0]


def test_the_solver_shares_ties_between_loaded_seats():
    eights, ones = [0] * 7 + [1], [1] + [0] * 7
    loaded = {1: eights, 2: eights, 3: eights, 4: ones}
    exact = odds_of("rotation", loaded=loaded, method="exact").exact
    assert [exact["win", seat] for seat in "1234"] == pytest.approx([1 / 3] * 3 + [0])
    assert [exact["lose", seat] for seat in "1234"] == pytest.approx([0, 0, 0, 1])
