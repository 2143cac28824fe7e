from fractions import Fraction

import pytest

from oddslab import InputError
from tests.support import odds_of, scripted, setup_of

DRY = [1, 2]


def turn(dice, settings=None, choices=()):
    values = scripted("drinking-dice", dice, settings, choices=choices).values
    return tuple(values[metric, "table"] for metric in ("gulps", "shots", "throws"))


@pytest.mark.parametrize(
    ("throws", "gulps", "shots"),
    [
        ([(2, 4), (5, 1), (6, 1), (6, 2), (6, 3), (6, 4), (6, 5)], 1, 0),
        ([(2, 2)], 2, 0),
        ([(3, 3), (4, 4)], 4, 0),
        ([(5, 5)], 5, 0),
        ([(1, 1), (6, 6)], 0, 1),
    ],
)
def test_reids_list_of_drinks(throws, gulps, shots):
    for first, second in throws:
        assert turn([first, second, *DRY]) == turn([second, first, *DRY]) == (gulps, shots, 2)


@pytest.mark.parametrize("dice", [(1, 2), (1, 3), (1, 4), (2, 3), (2, 5), (3, 4), (3, 5), (4, 5)])
def test_reids_list_of_throws_that_end_the_turn(dice):
    assert turn(dice) == turn(dice[::-1]) == (0, 0, 1)


def test_the_modified_rules_halve_double_three():
    assert turn([3, 3, 4, 4, *DRY], "modified=true") == (6, 0, 3)


def test_one_five_may_end_the_turn():
    assert turn([2, 4, 5, 1], "one_five=stop") == (1, 0, 2)


def test_a_spilled_throw_costs_a_gulp_and_is_thrown_again():
    assert turn(DRY, "spill=0.5", choices=[True, True, False]) == (2, 0, 3)


def test_a_turn_that_always_spills_is_refused():
    with pytest.raises(InputError, match="spill"):
        setup_of("drinking-dice", "spill=1")


@pytest.mark.parametrize(("reading", "gulps"), [("drink", "29/16"), ("stop", "3/2")])
def test_mean_gulps_under_each_reading(reading, gulps):
    exact = odds_of("drinking-dice", {"one_five": reading}, method="exact").exact
    assert exact["gulps", "table"] == Fraction(gulps)
