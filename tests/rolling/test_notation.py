import pytest

from oddslab.base.errors import InputError
from oddslab.rolling.notation import Pool, Roll, read_roll


def test_a_roll_is_pools_and_a_bonus():
    assert read_roll("2d6 - 1D4 + 3 - 1") == Roll(
        (Pool(2, range(1, 7), 2), Pool(1, range(1, 5), 1, sign=-1)), 2
    )


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1d20", "d20"),
        ("D%", "d100"),
        ("4 df", "4dF"),
        ("4D6 KH 3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("3d6kl3", "3d6"),
        ("2d6RO2ro1", "2d6ro1ro2"),
        ("3d6kh2!", "3d6!kh2"),
        ("d{0, 0, -1, 2}", "d{0,0,-1,2}"),
        ("1d3\N{MINUS SIGN}2", "d3-2"),
        ("0", "0"),
        (5, "5"),
    ],
)
def test_notation_is_read_and_written(typed, plain):
    assert str(read_roll(typed)) == plain


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "nothing there"),
        ("2d6 1", "only a space"),
        ("2d6*2", "'\\*2' is not dice notation"),
        ("d6d6", "not dice notation"),
        ("0d6", "0 dice"),
        ("d0", "from 1 to"),
        ("d" + "9" * 32, "from 1 to"),
        ("1000000000d6", "limit is 1,000 dice"),
        ("2d6kh3", "at most 2"),
        ("d1!", "for ever"),
        ("d6ro7", "needs a face"),
        ("d{a,b}", "whole numbers"),
    ],
)
def test_bad_notation_says_why(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_roll(typed)
