"""What `run` prints and saves."""

import json

import pytest

import oddslab
from tests.support import cli, csv_rows

RUN = ["run", "under-over", "--rounds", "10k", "--seed", 1]


@pytest.mark.parametrize(("method", "empty"), [("exact", "estimate"), ("simulate", "exact")])
def test_a_figure_that_was_not_asked_for_is_empty(method, empty):
    rows = csv_rows(cli(*RUN, "--method", method, "--format", "csv").stdout)
    assert {row[empty] for row in rows} == {""}


def test_a_row_is_enough_to_repeat_its_run():
    command = "run pig --players 3 --strategy hold-at:9,hold-at:20,hold-at:30 --rounds 500"
    first = cli(*command.split(), "--loaded", "2=1,1,1,1,1,1.5", "--format", "json").stdout
    rows = json.loads(first)
    assert rows[0]["seed"] < 2**32
    assert list(rows[0])[-4:] == ["version", "fair_estimate", "fair_se", "fair_exact"]
    given = {c: rows[0][c] for c in ("game", "settings", "strategy", "loaded", "rounds", "seed")}
    assert list(oddslab.run(**given).to_frame()["estimate"]) == [row["estimate"] for row in rows]


def test_the_table_gives_the_answer_first_and_fits_a_terminal():
    lines = cli(*RUN).stdout.splitlines()
    assert "the house keeps 1 gp in 6" in lines[2]
    assert "seed 1" in lines[-1]
    assert max(map(len, lines)) <= 80


def test_out_writes_the_csv_and_plots(tmp_path):
    done = cli(*RUN, "--format", "csv", "--out", tmp_path / "new" / "results")
    files = {path.name: path.read_bytes() for path in (tmp_path / "new" / "results").glob("[!.]*")}
    assert files["under-over.csv"].decode() == done.stdout
    assert f"Wrote {len(files)} files" in done.stderr
    for plot in ("estimates", "net", "convergence"):
        assert files[f"under-over-{plot}.png"].startswith(b"\x89PNG")
