from itertools import product

import pytest

from oddslab.base.file_names import as_disks_see, distinct_stems, file_stem, spelt_out


def test_rolls_that_differ_in_a_sign_differ_in_name():
    rolls = [f"2d6{sign}10" for sign in ("+", "-", "*", "/", "<", ">", "=", "<=", ">=", "!+", "*-")]
    rolls += ["d6", "d6!", "d6!!", "-d6", "d%", "d{0,1}", "d{0,-1}", "d{0}+1", "d{-0,1}"]
    rolls += ["(d6+1)*2", "d6+1*2", "d6+(1*2)", "(d6+1*2)"]
    assert len({file_stem(f"dice-{spelt_out(roll)}") for roll in rolls}) == len(rolls)


@pytest.mark.parametrize(
    ("roll", "stem"), [("4d6kh3", "4d6kh3"), ("4d6!kh3", "4d6-kh3"), ("2d6-1", "2d6-1")]
)
def test_a_roll_that_needs_no_words_keeps_its_name(roll, stem):
    assert file_stem(spelt_out(roll)) == stem


def test_only_names_that_clash_are_changed():
    assert distinct_stems(["7+", "7-", "7", "Big Six!", "11+"]) == {
        "7+": "7-plus",
        "7-": "7-minus",
        "7": "7",
        "Big Six!": "big-six",
        "11+": "11",
    }


def test_no_two_names_share_a_file_in_any_order():
    names = ["".join(parts) for parts in product(["a", "A", "+", " ", "_", "plus"], repeat=3)]
    names += ["x" * 60 + "1", "x" * 60 + "2", "straße", "strasse", "con", "con-1", "", "🎲", "🎯"]
    stems = distinct_stems(names)
    assert len({as_disks_see(stem) for stem in stems.values()}) == len(names)
    assert distinct_stems(names[::-1]) == stems
