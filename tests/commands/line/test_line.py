"""Betting lines: reading them, and the chances behind them."""

from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddslab
from oddslab.base.lines import LONGEST, SHORTEST, read_line, read_money_line, write_money_line
from oddslab.commands.line.fair_chances import MAX_LINES, METHODS, NoFairChances, read_book
from tests.support import cli, csv_rows

seeded = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("profit", "forms"),
    [
        (2, ["+200", 200, "3", 3, 3.0, "2/1", "2-1", "2:1", " 2 TO 1", "3 for 1", np.int64(200)]),
        ("1/4", ["-400", -400, -400.0, "\N{MINUS SIGN}400", "1.25", 1.25, "1/4"]),
        (1, ["+100", "-100", "evens", "EVEN", "2.0", "1/1"]),
        (199, ["200.0", 200.0, "+19,900"]),
    ],
)
def test_every_form_of_a_line_means_the_same(profit, forms):
    assert [read_line(form) for form in forms] == [Fraction(profit)] * len(forms)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("200", r"\+200 for American, or 200.0"),
        ("+50", "from 100"),
        ("-99", "from 100"),
        ("1", "above 1"),
        (1, "above 1"),
        ("0.5", "above 1"),
        ("3/0", "must pay a profit"),
        ("1 for 1", "must pay a profit"),
        ("1e400", "ordinary number"),
        ("nan", "not a betting line"),
        (float("inf"), "not a betting line"),
        (None, "not a betting line"),
        (True, "not a betting line"),
        pytest.param(10**5000, "from 100", id="huge"),
    ],
)
def test_a_bad_line_is_explained(line, advice):
    with pytest.raises(oddslab.InputError, match=advice):
        read_line(line)


PIECES = [*"0123456789+-/:.,_e% ", "100", "400", " to ", " for ", "evens", "٣", "²", "\n"]
anything = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.text(max_size=12),
    st.integers(),
    st.floats(),
    st.fractions(),
)


@seeded
@given(st.lists(anything, max_size=3))
def test_only_input_errors_come_out(lines):
    for line in lines:
        with suppress(oddslab.InputError):
            assert SHORTEST <= read_line(line) <= LONGEST
        with suppress(oddslab.InputError):
            assert SHORTEST <= read_money_line(line, "line") <= LONGEST
    with suppress(oddslab.InputError):
        assert "Betting lines" in repr(oddslab.line(lines))


profits = st.builds(Fraction, st.integers(1, 10**7), st.integers(1, 10**7))


@seeded
@given(profits)
def test_a_money_line_reads_back_as_written(profit):
    assert read_line(write_money_line(profit)) == profit


@seeded
@given(st.lists(profits, min_size=2, max_size=6), st.sampled_from(list(METHODS)))
def test_fair_chances_add_up_and_keep_the_favourite(given_profits, method):
    book = read_book([write_money_line(profit) for profit in sorted(given_profits)])
    try:
        fair = list(map(float, book.fair(method)))
    except NoFairChances:
        assert method == ("additive" if book.overround > 0 else "shin")
        return
    assert sum(fair) == pytest.approx(1, abs=1e-8)
    assert fair == pytest.approx(sorted(fair, reverse=True))
    assert min(fair) >= 0


# From the README of the `shin` package, and the documentation and tests of `penaltyblog`.
@pytest.mark.parametrize(
    ("lines", "method", "published", "digits"),
    [
        ((2.6, 2.4, 4.3), "shin", (0.37299406, 0.40477941, 0.22222653), 8),
        ((2.7, 2.3, 4.4), "proportional", (0.358738, 0.421127, 0.220135), 6),
        ((2.7, 2.3, 4.4), "additive", (0.359562, 0.423974, 0.216464), 6),
        ((2.7, 2.3, 4.4), "power", (0.35917, 0.42373, 0.21710), 5),
        ((2.7, 2.3, 4.4), "odds_ratio", (0.35881, 0.42256, 0.21863), 5),
    ],
)
def test_published_fair_chances(lines, method, published, digits):
    fair = oddslab.line(*lines, fair_by=method).to_frame()["fair"]
    assert list(fair) == pytest.approx(published, abs=0.51 * 10**-digits)


def test_the_handbooks_lines_on_the_command_line():
    rows = csv_rows(cli("line", "-400", "--stake", "4gp", "+200", "--format", "csv").stdout)
    assert [row["line"] for row in rows] == ["-400", "+200"]
    expected = {
        "decimal": [1.25, 3],
        "implied": [4 / 5, 1 / 3],
        "fair": [12 / 17, 5 / 17],
        "overround": [2 / 15] * 2,
        "profit": [1, 8],
        "payout": [5, 12],
    }
    for column, values in expected.items():
        assert [float(row[column]) for row in rows] == pytest.approx(values)
    assert "overround of 13.33%" in " ".join(cli("line", "+200", "-400").stdout.split())


def test_a_book_under_100_percent_is_explained():
    shown = cli("line", "+150", "+150", "--fair-by", "shin", "--format", "csv")
    assert "under 100%" in shown.stderr
    assert "gains 25%" in shown.stderr
    assert [row["fair"] for row in csv_rows(shown.stdout)] == ["", ""]


def test_a_negative_chance_is_explained_and_never_given():
    shown = cli("line", "1.2", "3", "50", "--fair-by", "additive", "--format", "csv")
    assert "negative chance" in shown.stderr
    assert {row["fair"] for row in csv_rows(shown.stdout)} == {""}


def test_one_line_is_converted_but_has_no_overround(tmp_path):
    frame = oddslab.line("-400", out=tmp_path).to_frame()
    assert frame["implied"][0] == 0.8
    assert frame[["fair", "overround"]].isna().all(axis=None)
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == [
        "lines-chances.png",
        "lines.csv",
        "lines.xlsx",
    ]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["+200", "--fair", "shin"], "No such option"),
        (["+200", "--fair-by", "shine"], "Did you mean 'shin'"),
        (["+200", "--stake", "-5"], "stake"),
        (["2.5"] * (MAX_LINES + 1), f"1 to {MAX_LINES} lines"),
    ],
)
def test_bad_arguments_exit_with_2(arguments, advice):
    shown = cli("line", *arguments)
    assert shown.exit_code == 2
    assert advice in shown.stderr
