from fractions import Fraction

import pytest

from tests.support import odds_of, scripted


@pytest.mark.parametrize(("dice", "cho"), [([1, 1], 1), ([2, 6], 1), ([2, 5], -1), ([5, 6], -1)])
def test_cho_is_even_and_han_is_odd(dice, cho):
    values = scripted("cho-han", dice).values
    assert (values["net", "cho"], values["net", "han"]) == (cho, -cho)


def test_commission_comes_out_of_wins_alone():
    values = scripted("cho-han", [3, 4], "commission=0.05").values
    assert (values["net", "cho"], values["net", "han"]) == (-1, Fraction(19, 20))


@pytest.mark.parametrize(("commission", "edge"), [("0", 0), ("0.05", Fraction(1, 40))])
def test_the_edge_is_half_the_commission(commission, edge):
    exact = odds_of("cho-han", {"commission": commission}, method="exact").exact
    assert exact["house_edge", "cho"] == exact["house_edge", "han"] == edge


def test_loading_a_face_favours_cho():
    exact = odds_of("cho-han", loaded="table=3,1,1,1,1,1", method="exact").exact
    assert exact["chance", "cho"] == Fraction(5 * 5 + 3 * 3, 64)
