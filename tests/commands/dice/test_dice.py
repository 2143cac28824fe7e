import csv
from fractions import Fraction

import icepool
import pytest
from icepool import Die, d

import oddslab
from tests.support import DATA, cli, csv_rows

WRITTEN = list(csv.DictReader((DATA / "notation.csv").read_text("utf-8").splitlines()))
FUDGE = Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("d1", d(1)),
        ("d%", d(100)),
        ("2d6+1d4-1", 2 @ d(6) + d(4) - 1),
        ("d8-2d4", d(8) - 2 @ d(4)),
        ("10d6", 10 @ d(6)),
        ("4dF", 4 @ FUDGE),
        ("4d6kh3", d(6).highest(4, 3)),
        ("20d6kh3", d(6).highest(20, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("d20-3d4kl2", d(20) - d(4).lowest(3, 2)),
        ("2d6ro1", 2 @ d(6).reroll([1], depth=1)),
        ("4d6ro1ro2kh3", d(6).reroll([1, 2], depth=1).highest(4, 3)),
        ("d6 x 10 + d6", d(6) * 10 + d(6)),
        ("(d8-5)/2", (d(8) - 5) // 2),
        ("{d4, d8, d12}kh2", icepool.highest(d(4), d(8), d(12), keep=2)),
        ("3d{0,0,1,2}", 3 @ Die([0, 0, 1, 2])),
        ("3d{0,1,1000000000}", 3 @ Die([0, 1, 10**9])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_dice_match_icepool(notation, die):
    rows = csv_rows(cli("dice", notation, "--format", "csv").stdout)
    assert [int(row["outcome"]) for row in rows] == list(die.outcomes())
    for row, outcome in zip(rows, die.outcomes(), strict=True):
        assert Fraction(row["fraction"]) == die.probability(outcome)
        assert float(row["chance"]) == float(die.probability(outcome))
        assert float(row["at_least"]) == float(die.probability(">=", outcome))


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("d6!", d(6).explode(depth=40)),
        ("2d4!-d6!", 2 @ d(4).explode(depth=40) - d(6).explode(depth=40)),
        ("-2*d6!!", -2 * d(6).explode(depth=40)),
        ("3d6!kh2", icepool.highest(*[d(6).explode(depth=25)] * 3, keep=2)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_exploding_dice_match_icepool(notation, die):
    answer = oddslab.dice(notation)
    frame = answer.to_frame()
    assert 1 - frame.chance.sum() < 3e-12
    for row in frame.itertuples():
        assert row.chance == pytest.approx(float(die.probability(row.outcome)), abs=1e-17)
    assert "no limit" in str(answer)


def test_dice_in_the_terminal(tmp_path):
    shown = cli("dice", "2d6", "-1", "--out", tmp_path).stdout
    assert "The mean is 6," in shown and "█" in shown
    assert sorted(path.suffix for path in tmp_path.glob("[!.]*")) == [".csv", ".png"]
    assert len(cli("dice", "d1000").stdout.splitlines()) < 70


@pytest.mark.parametrize("notation", ["1000d1000", "500d100kh250", "d100000!", "3d100000"])
def test_dice_too_large_to_count_are_refused(notation):
    result = cli("dice", notation)
    assert result.exit_code == 2 and "limit" in result.stderr


@pytest.mark.parametrize("row", WRITTEN, ids=lambda row: row["expression"])
def test_dice_as_people_write_them(row):
    result = cli("dice", row["expression"], "--format", "csv")
    mean = sum(int(r["outcome"]) * float(r["chance"]) for r in csv_rows(result.stdout))
    assert mean == pytest.approx(float(row["mean"]), abs=5e-7)


def test_a_remark_goes_to_standard_error():
    result = cli("dice", "d66", "--format", "csv")
    assert len(csv_rows(result.stdout)) == 66
    assert "d6*10+d6" in result.stderr
    assert "d6*10+d6" in cli("dice", "d66").stderr


@pytest.mark.parametrize(("notation", "most"), [("3d6!!cs>=8", 3), ("{d6!, d4}kl1", 4)])
def test_explosions_need_not_leave_an_open_end(notation, most):
    shown = " ".join(str(oddslab.dice(notation)).split())
    assert f"to {most}." in shown and "no limit" not in shown


def test_a_mistyped_option_is_not_read_as_dice():
    assert "No such option: '--frmat'" in cli("dice", "2d6", "--frmat", "csv").stderr
