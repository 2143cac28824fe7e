from fractions import Fraction

import pytest

from oddslab import InputError
from tests.support import odds_of, scripted, setup_of


def profits(dice, settings=None):
    values = scripted("under-over-peer", dice, settings).values
    return {bet: value for (_, bet), value in values.items()}


def test_the_winning_side_claims_the_stake_on_seven_too():
    assert profits([3, 3]) == {"under": 2, "seven": -1, "over": -1}
    assert profits([4, 4]) == {"under": -1, "seven": -1, "over": 2}


def test_under_and_over_pay_double_on_a_seven():
    assert profits([3, 4]) == {"under": -2, "seven": 4, "over": -2}


@pytest.mark.parametrize("dice", [[1, 2], [3, 4], [5, 6]])
def test_shares_are_equal_and_no_money_is_lost(dice):
    net = profits(dice, "pairs=3 sevens=5")
    assert 3 * (net["under"] + net["over"]) + 5 * net["seven"] == 0


def test_a_seven_that_nobody_backed_is_a_push():
    assert profits([3, 4], "sevens=0") == {"under": 0, "over": 0}
    assert "stakes are returned" in scripted("under-over-peer", [3, 4], "sevens=0").lines[-1]


def test_the_players_do_not_meet_on_equal_terms():
    exact = odds_of("under-over-peer", method="exact").exact
    assert exact["net", "under"] == exact["net", "over"] == Fraction(1, 12)
    assert exact["net", "seven"] == Fraction(-1, 6)


def test_somebody_must_back_under_and_over():
    with pytest.raises(InputError, match="pairs"):
        setup_of("under-over-peer", "pairs=0")
