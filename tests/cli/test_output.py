"""The same rows as CSV, as JSON and as a DataFrame."""

import json

import oddslab
from tests.support import cli, csv_rows

COLUMNS = [
    *("game", "metric", "subject", "estimate", "se", "low", "high", "exact", "fraction"),
    *("rounds", "seed", "settings", "strategy", "loaded", "version"),
]
RUN = ["run", "under-over", "--rounds", "10k", "--seed", 1]


def test_csv_has_plain_numbers_at_full_precision():
    done = cli(*RUN, "--format", "csv")
    row = csv_rows(done.stdout)[0]
    assert (done.exit_code, done.stderr, list(row)) == (0, "", COLUMNS)
    assert (float(row["exact"]), row["fraction"], row["rounds"]) == (1 / 6, "1/6", "10000")
    assert float(row["low"]) < float(row["estimate"]) < float(row["high"])
    assert (row["strategy"], row["version"]) == ("", oddslab.__version__)


def test_json_and_the_frame_hold_the_csvs_rows():
    rows = csv_rows(cli(*RUN, "--format", "csv").stdout)
    objects = json.loads(cli(*RUN, "--format", "json").stdout)
    assert [{c: "" if v is None else str(v) for c, v in o.items()} for o in objects] == rows
    frame = oddslab.run("under-over", rounds=10_000, seed=1).to_frame()
    assert list(frame.columns) == COLUMNS
    assert list(frame["estimate"]) == [row["estimate"] for row in objects]


def test_remarks_stay_out_of_the_csv():
    done = cli("run", "torret", "--set", "laymen=200", "--rounds", 10, "--format", "csv")
    assert "no exact values" in done.stderr
    assert {row["game"] for row in csv_rows(done.stdout)} == {"torret"}


def test_the_version_is_shown():
    assert cli("--version").stdout == f"oddslab {oddslab.__version__}\n"
