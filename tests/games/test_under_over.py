from fractions import Fraction

import pytest

from tests.support import odds_of, scripted

BETS = ("under", "seven", "over")


@pytest.mark.parametrize(
    ("dice", "profits"),
    [
        ([1, 1], [1, -1, -1]),
        ([2, 4], [1, -1, -1]),
        ([6, 1], [-1, 4, -1]),
        ([3, 5], [-1, -1, 1]),
        ([6, 6], [-1, -1, 1]),
    ],
)
def test_one_square_wins(dice, profits):
    values = scripted("under-over", dice).values
    assert [values["net", bet] for bet in BETS] == profits


def test_each_square_has_its_own_payout():
    payouts = "under=2 seven=5 over=1.5"
    throws = zip(BETS, ([1, 2], [3, 4], [4, 4]), strict=True)
    won = [scripted("under-over", dice, payouts).values["net", bet] for bet, dice in throws]
    assert won == [2, 5, Fraction(3, 2)]


def test_the_bank_keeps_a_sixth_of_every_bet_as_reid_says():
    exact = odds_of("under-over", method="exact").exact
    assert [exact["house_edge", bet] for bet in BETS] == [Fraction(1, 6)] * 3


@pytest.mark.parametrize(("pays", "edge"), [(3, Fraction(1, 3)), (5, 0)])
def test_published_edges_on_seven(pays, edge):
    assert (
        odds_of("under-over", {"seven": pays}, method="exact").exact["house_edge", "seven"] == edge
    )
