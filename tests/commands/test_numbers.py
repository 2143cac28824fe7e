"""Each odd number works, or is refused at once."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import oddslab
from oddslab.base.numbers import read_number
from tests.support import cli, csv_rows

NEVER = ["-1", "nan", "inf", "-inf", "1e400", "9" * 5000, "1e999999999", "1/0", "", "ten", "0x10"]
PLACES = [
    *(f"--{name}={{}}" for name in ("rounds", "precision", "threads", "players", "seed")),
    "--set=goal={}",
    "--set=ante={}",
    "--strategy=hold-at:{}",
    "--loaded=1=1,1,1,1,1,{}",
]


@pytest.mark.parametrize("place", PLACES)
def test_the_command_line_refuses_in_one_short_line(place):
    zero = [] if "seed" in place or "loaded" in place else ["0"]
    # A saved row of exact values has an empty seed and rounds, which can be passed back.
    for number in (n for n in NEVER + zero if n or not place.startswith(("--seed", "--rounds"))):
        done = cli("run", "pig", place.format(number))
        assert (done.exit_code, done.stdout) == (2, ""), number[:20]
        (message,) = done.stderr.splitlines()
        assert len(message) < 200


@pytest.mark.parametrize("name", ["rounds", "precision", "threads", "seed", "goal", "ante"])
def test_python_refuses_them_too(name):
    huge = 10**5000
    odd = [-1, np.inf, huge, -huge, Fraction(huge, 3), Decimal("nan"), True, 1j, [huge]]
    odd += [np.nan] * (name not in ("rounds", "seed"))
    for number in odd:
        with pytest.raises(oddslab.InputError):
            oddslab.run("pig", **{name: number})


@pytest.mark.parametrize("text", ["1e7", "10M", "10_000_000", "10,000,000", 1e7, np.int32(10**7)])
def test_rounds_are_read_as_people_write_them(text):
    assert read_number(text, "rounds") == 10**7


@pytest.mark.parametrize("seed", [0, 2**64, 10**999], ids=["zero", "65 bits", "1,000 digits"])
def test_a_seed_of_any_size_counts_in_full_and_is_kept(seed):
    def run(seed, form):
        return cli("run", "under-over", "--rounds", "100k", "--seed", seed, "--format", form).stdout

    (row, *_), (other, *_) = (json.loads(run(s, "json")) for s in (seed, seed + 2**64))
    assert row["seed"] == seed
    assert row["estimate"] != other["estimate"]
    assert csv_rows(run(seed, "csv"))[0]["seed"] == str(seed)
    assert oddslab.run("under-over", rounds=1, seed=seed).to_frame()["seed"][0] == seed


def test_a_single_round_has_an_interval_but_no_standard_error():
    result = oddslab.run("pig", rounds=1, seed=1)
    frame = result.to_frame()
    assert frame["se"].isna().all()
    assert (frame["low"] < frame["high"]).all()
    assert "DO NOT TRUST" not in result._repr_html_()
