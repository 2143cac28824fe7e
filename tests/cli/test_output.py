"""The same rows as CSV, as JSON, in files and in a notebook."""

import base64
import json
import re

import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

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


@pytest.mark.parametrize(("method", "empty"), [("exact", "estimate"), ("simulate", "exact")])
def test_a_figure_that_was_not_asked_for_is_empty(method, empty):
    rows = csv_rows(cli(*RUN, "--method", method, "--format", "csv").stdout)
    assert {row[empty] for row in rows} == {""}


def test_a_row_is_enough_to_repeat_its_run():
    command = "run pig --players 3 --strategy hold-at:9,hold-at:20,hold-at:30 --rounds 500"
    first = cli(*command.split(), "--loaded", "2=1,1,1,1,1,1.5", "--format", "json").stdout
    rows = json.loads(first)
    assert rows[0]["seed"] < 2**32
    assert list(rows[0]) == [*COLUMNS, "fair_estimate", "fair_se", "fair_exact"]
    given = {c: rows[0][c] for c in ("game", "settings", "strategy", "loaded", "rounds", "seed")}
    assert list(oddslab.run(**given).to_frame()["estimate"]) == [row["estimate"] for row in rows]


def test_remarks_stay_out_of_the_csv():
    done = cli("run", "torret", "--set", "laymen=200", "--rounds", 10, "--format", "csv")
    assert "no exact values" in done.stderr
    assert {row["game"] for row in csv_rows(done.stdout)} == {"torret"}


def test_the_table_gives_the_answer_first_and_fits_a_terminal():
    lines = cli(*RUN).stdout.splitlines()
    assert "the house keeps 1 gp in 6" in lines[2]
    assert "seed 1" in lines[-1]
    assert max(map(len, lines)) <= 80


def test_out_writes_the_csv_and_plots(tmp_path):
    done = cli(*RUN, "--format", "csv", "--out", tmp_path / "new" / "results")
    files = {path.name: path.read_bytes() for path in (tmp_path / "new" / "results").iterdir()}
    assert files["under-over.csv"].decode() == done.stdout
    assert f"Wrote {len(files)} files" in done.stderr
    for plot in ("estimates", "net", "convergence"):
        assert files[f"under-over-{plot}.png"].startswith(b"\x89PNG")


def test_a_result_shows_itself_in_jupyter():
    result = oddslab.run("under-over", rounds=1000, seed=1)
    shown, _ = DisplayFormatter().format(result)
    assert "1 gp in 6" in shown["text/plain"]
    assert "<table>" in shown["text/html"]
    picture = re.search(r'base64,([^"]+)" alt="[^"]+"', shown["text/html"])[1]
    assert base64.b64decode(picture).startswith(b"\x89PNG")


def test_a_plot_takes_and_returns_its_axes():
    result = oddslab.run("pig", rounds=1000, method="simulate", seed=1)
    for kind in result.plots:
        axes = Figure().add_subplot()
        assert result.plot(axes, kind) is axes
        assert axes.has_data()


def test_the_version_is_shown():
    assert cli("--version").stdout == f"oddslab {oddslab.__version__}\n"
