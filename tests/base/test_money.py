from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddslab.base.errors import InputError
from oddslab.base.money import MAX_MONEY, lists_of_money, read_money, write_money

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
PIECES = ["pp", "GP", "ep", "sp", "cp", "and", *"0159.,_/ -+ek%\n\0٣²", "000", "nan", "1e99"]


@pytest.mark.parametrize(
    ("given_as", "copper"),
    [
        ("50gp", 5000),
        ("1gp 5sp 3cp", 153),
        ("1gp5sp3cp", 153),
        ("1 GP, 5 sp and 3 cp", 153),
        ("1,000", 100_000),
        ("1,000gp 1,500cp", 101_500),
        ("2 Gold pieces and 3 silver", 230),
        ("2pp 1ep", 2050),
        ("2.5gp", 250),
        ("1/2gp", 50),
        ("10k", 1_000_000),
        (0.07, 7),
        (Fraction(3, 2), 150),
        (12, 1200),
    ],
)
def test_money_is_read_in_copper(given_as, copper):
    assert read_money(given_as, "purse") == copper


@pytest.mark.parametrize(
    "given_as",
    ["", "gp", "5 crowns", "1gp 5", "1,00", "5gp -1sp", "-5gp", "0", "0.5cp", "0.001", "5%", "5gp,"]
    + ["nan", "inf", "1e400", "1e10gp", "9" * 10_000, None, True, float("nan"), [5]],
    ids=lambda given_as: str(given_as)[:12],
)
def test_anything_else_is_refused_by_name(given_as):
    with pytest.raises(InputError, match=r"^purse must"):
        read_money(given_as, "purse")


@pytest.mark.parametrize("given_as", ["50gp,200gp,10gp", "1gp 5sp 2GP", "5sp and 5sp"])
def test_the_same_coin_twice_is_refused(given_as):
    with pytest.raises(InputError, match=r"^purse must be one amount.*more than once"):
        read_money(given_as, "purse")


@pytest.mark.parametrize(
    ("given_as", "players", "read_as"),
    [
        ("100,250,500", 3, "100250500gp"),
        ("1gp, 5sp", 2, "1gp 5sp"),
        ("1,500", 2, "1500gp"),
        ("1,500", 1, None),
        ("1,500", 4, None),
        ("1,000", 2, None),
        (1500, 2, None),
    ],
)
def test_commas_that_could_be_a_list_get_a_remark(given_as, players, read_as):
    remarks = lists_of_money({"purse": given_as}, players)
    assert [f"one number, {read_as}," in remark for remark in remarks] == [True] * bool(read_as)


def test_money_is_written_in_coins():
    assert [write_money(copper) for copper in (0, 153, -100_005)] == [
        "0gp",
        "1gp 5sp 3cp",
        "-1,000gp 5cp",
    ]
    assert write_money(20, signed=True) == "+2sp"


@seeded
@given(st.integers(1, MAX_MONEY))
def test_what_is_written_reads_back(copper):
    assert read_money(write_money(copper), "purse") == copper


@seeded
@given(
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
    | st.text()
    | st.floats()
    | st.integers()
    | st.fractions()
    | st.decimals()
    | st.binary()
)
def test_only_input_errors_come_out(given_as):
    with suppress(InputError):
        copper = read_money(given_as, "purse")
        assert type(copper) is int
        assert 1 <= copper <= MAX_MONEY
