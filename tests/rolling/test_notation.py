import re

import pytest

from oddslab.base.errors import InputError
from oddslab.rolling.notation import read_roll, remarks_on, write_roll
from oddslab.rolling.rolls import Formula, Pool, Sum, formulas_in, most_dice, with_values

NAMES = ("bonus", "n", "chips", "speed", "x", "l", "adv", "gp", "d", "d20", "df", "dex")


def test_a_roll_is_pools_and_a_bonus():
    assert read_roll("2d6 - 1D4 + 3 - 1") == Sum(
        ((1, Pool(2, range(1, 7))), (-1, Pool(1, range(1, 5))), (1, 2))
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
        ("5 - d6", "-d6+5"),
        ("4d6dh1", "4d6kl3"),
        ("d66", "d66"),
        ("2d6 \N{MULTIPLICATION SIGN} 10 gp", "2d6*10"),
        ("4d6x1,000 platinum pieces", "4d6*1000"),
        ("d4 xp", "d4"),
        ("3d6 ÷ 2", "3d6/2"),
        ("d6 - (d4 + 2 * 3)", "d6-d4-6"),
        ("d6 * (d4 / 2)", "d6*(d4/2)"),
        ("(-2) * d6 * -1", "(-2)*d6*-1"),
        ("d20 \N{EN DASH} -2", "d20+2"),
        ("7 (2d6)", "2d6"),
        ("/roll 2d6[fire] + d4[cold]", "2d6+d4"),
        ("[[d00]]", "d100"),
        ("4d6-H", "4d6kl3"),
        ("5d6-L-H+1", "5d6dh1dl1+1"),
        ("4d6, drop the lowest", "4d6kh3"),
        ("4d6 keep highest 3", "4d6kh3"),
        ("4d6pl1", "4d6kh3"),
        ("3d20kh2kl1", "3d20dh1dl1"),
        ("dis - 1", "2d20kl1-1"),
        ("d20dis", "2d20kl1"),
        ("1d8 with advantage", "2d8kh1"),
        ("{d4, d6, 3}dh1", "{d4,d6,3}kl2"),
        ("{d4,100}", "{d4,100}kh2"),
        ("2d6ro", "2d6ro1"),
        ("2d6ro<3", "2d6ro<=2"),
        ("4dFro=-1", "4dFro=-1"),
        ("d8rr\N{GREATER-THAN OR EQUAL TO}7rr1", "d8rr1rr>=7"),
        ("dF mi -1", "dFmin-1"),
        ("4d6mi2", "4d6min2"),
        ("5d6cs=6", "5d6cs6"),
        ("5d6cs>4", "5d6cs>=5"),
        ("(d4+1)d6-L", "(d4+1)d6dl1"),
        ("(1+2)d(2*3)", "3d6"),
    ],
)
def test_notation_is_read_and_written(typed, plain):
    assert write_roll(read_roll(typed)) == plain
    assert read_roll(plain) == read_roll(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "nothing there"),
        ("2d6 1", "only a space"),
        ("2d6^2", "'\\^2' is not dice notation"),
        ("d6d6", "at least 1"),
        ("d20 + bonus", "not dice notation"),
        ("2d6 +", "must follow"),
        ("(2d6", "never closed"),
        ("d6/0", "by zero"),
        ("d6/d4", "by dice"),
        ("d(d6)", "number of sides"),
        ("d6rr<=6", "for ever"),
        ("d2rr1!", "for ever"),
        ("d6ro1rr2", "one of them"),
        ("(d6!)d6", "limit is 1,000 dice"),
        ("d6*1000000000*1000000000", "10\\^15"),
        ("(" * 21 + "d6" + ")" * 21, "20 brackets"),
        ("d6" + "*1" * 51, "limit is 50"),
        ("{4d6+3d8}kh1", "two or more"),
        ("2d6 gp + 3 sp", "one coin"),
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


def advice_in(message):
    return re.findall(r"(?:[Ww]rite|or|as in) '([^']+)'", message)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("2d6r1+3", ["2d6ro1+3", "2d6rr1+3"]),
        ("4d6r1r2kh3", ["4d6ro1ro2kh3", "4d6rr1rr2kh3"]),
        ("d6 r<=2 + d8r", ["d6ro<=2+d8ro1", "d6rr<=2+d8rr1"]),
        ("8d6>4", ["8d6cs>=5", "8d6cs>=4", "8d6"]),
        ("8d6 <= 2", ["8d6cs<=2", "8d6"]),
        ("d20+5 >= 15", ["d20+5"]),
        ("d6 x 1.5", ["d6*3/2"]),
        ("d6/0.5", ["d6*2/1"]),
        ("2(d6+1)", ["d6+1", "2*(d6+1)"]),
        ("4dFro-1", ["4dFro=-1"]),
        ("n d6", ["(n)d6"]),
        ("nd6kh2", ["(n)d6kh2"]),
        ("dspeed", ["d(speed)"]),
        ("2dspeed + 1", ["2d(speed)+1"]),
        ("d6 bonus", ["d6+bonus"]),
    ],
)
def test_advice_works_when_followed(typed, offered):
    with pytest.raises(InputError) as refusal:
        read_roll(typed, NAMES)
    followed = [read_roll(text, NAMES) for text in advice_in(str(refusal.value))]
    assert list(map(write_roll, followed)) == offered


@pytest.mark.parametrize(
    "typed",
    ["2d6adv", "d20+5 adv", "d6!>5", "(d4)d6kh2dl1", "{d6}", "d6 gp + 1", "d6+max(1,2)", "?"],
)
def test_the_examples_in_a_refusal_can_be_read(typed):
    with pytest.raises(InputError) as refusal:
        read_roll(typed, ())
    listed = re.findall(
        r"(?:as in|write|two rolls) (.+?)(?:\. |\.$|, and |, or )", str(refusal.value)
    )
    assert listed
    for examples in listed:
        for example in re.split(r", | or ", examples) if "dF" in examples else [examples]:
            read_roll(example, ())


@pytest.mark.parametrize(
    ("typed", "words", "offered"),
    [
        ("d66", "one die of 66 sides", ["d6*10+d6"]),
        ("d666", "one die of 666 sides", ["d6*100+d6*10+d6"]),
        ("2d6kh1!", "read as '2d6!kh1'", []),
        ("4d6kh3ro1", "read as '4d6ro1kh3'", []),
        ("4d6!kh3", "each explosion is a new die", ["4d6!kh3"]),
        ("5d10!cs>=8", "each explosion is a new die", ["5d10!cs>=8"]),
        ("2d6ro<3+1", "Roll20 includes", ["2d6ro<=3+1"]),
        ("7d10cs>7", "Roll20 includes", ["7d10cs>=7"]),
        ("8d6 d4", "drops the lowest 4", ["8d6+d4"]),
        ("2(d4)", "stat block", ["2*d4"]),
    ],
)
def test_what_other_tools_read_differently_gets_a_remark(typed, words, offered):
    [remark] = remarks_on(typed)
    assert words in remark
    assert [write_roll(read_roll(text)) for text in advice_in(remark)] == offered
    assert not any(map(remarks_on, advice_in(remark)))


@pytest.mark.parametrize(
    "typed", ["4d6ro1kh3", "3d6!", "4d6!!kh3", "3d6kh3!", "4d6kh3min2", "5d6d2", "13 (3d6 + 3)"]
)
def test_what_all_tools_agree_on_gets_no_remark(typed):
    assert remarks_on(typed) == []


@pytest.mark.parametrize(
    ("typed", "plain", "formulas"),
    [
        ("d20 + Bonus", "d20+bonus", ["bonus"]),
        ("2d6 x n - left.chips", "2d6*n-left.chips", ["n", "left.chips"]),
        ("(min(chips, 3))d6", "(min(chips, 3))d6", ["min(chips, 3)"]),
        ("(n)d(speed)dl1", "(n)d(speed)dl1", ["n", "speed"]),
        ("(d4 + n)d6", "(d4+n)d6", ["n"]),
        ("(d6 + (n > 2)) * -x", "(d6+(n > 2))*-x", ["n > 2", "x"]),
        ("(3)d6 + (dex) + (-1)", "3d6+dex-1", ["dex"]),
        ("d6 + (players)", "d6+((players))", ["(players)"]),
        ("3d8-L + adv + gp", "3d8-l+adv+gp", ["l", "adv", "gp"]),
        ("3d8-H + dis", "3d8kl2+2d20kl1", []),
        ("d20 + df + d 4 + d", "d20+dF+d4+d", ["d"]),
    ],
)
def test_names_in_a_game_file(typed, plain, formulas):
    roll = read_roll(typed, NAMES)
    assert (write_roll(roll), formulas_in(roll)) == (plain, list(map(Formula, formulas)))
    assert read_roll(plain, NAMES) == roll


@pytest.mark.parametrize(
    ("typed", "meant"), [("d20+bonsu", "bonus"), ("d6+left.chip", "left.chips")]
)
def test_an_unknown_name(typed, meant):
    with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
        read_roll(typed, NAMES)


def with_n(typed, n):
    return with_values(read_roll(typed, NAMES), {Formula("n"): n})


@pytest.mark.parametrize(
    ("typed", "n", "plain"),
    [
        ("d20 + n + 1", -3, "d20-2"),
        ("(n)d6dl1 + bonus", 4, "4d6kh3+bonus"),
        ("(n)d6dh1dl1", 5, "5d6dh1dl1"),
        ("(n + d4)d(n) * n / 2", 8, "(d4+8)d8*8/2"),
    ],
)
def test_values_take_the_place_of_formulas(typed, n, plain):
    assert with_n(typed, n) == read_roll(plain, NAMES)


def test_keeping_more_dice_than_there_are():
    assert with_n("(n)d6kh3", 2) == Pool(2, range(1, 7), stop=2)
    assert with_n("(n)d6dl1", -5) == Pool(0, range(1, 7), stop=0)


@pytest.mark.parametrize(
    ("typed", "n", "cause"),
    [
        ("d(n)", 0, "from 1 to"),
        ("(n)d6", 1001, "1,000 dice"),
        ("(n)d6", 10**18, "1,000 dice"),
        ("d(n)!", 1, "for ever"),
        ("d(n)rr<=2", 2, "for ever"),
        ("d6/n", 0, "by zero"),
        ("d6*n", 10**15, "limit"),
    ],
)
def test_values_that_cannot_be_thrown(typed, n, cause):
    with pytest.raises(InputError, match=f"with n = {n:,}: .*{cause}"):
        with_n(typed, n)


@pytest.mark.parametrize(
    ("typed", "most"),
    [
        ("bonus", 0),
        ("4d6kh3 * d(n) + bonus", 4),
        ("(2d4)d6dl1", 7),
        ("{(n)d6, d8, d4}kh2", 2),
        ("(n)d6kh2", 2),
        ("(n)d6dl1", None),
    ],
)
def test_the_most_dice_kept(typed, most):
    assert most_dice(read_roll(typed, NAMES)) == most
