"""The stored files in format 2 open, and give the values that were found without oddslab."""

from collections import defaultdict

import pytest

from oddslab.exact.budget import THOROUGH
from oddslab.model.exact_values import exact_means
from tests.support import DATA, assert_near, csv_rows, odds_of, setup_of

FOLDER = DATA / "format-2"
ROWS = defaultdict(list)
for row in csv_rows((FOLDER / "values.csv").read_text("utf-8")):
    ROWS[row["game"], row["settings"], row["strategy"]].append(row)


def test_every_stored_file_has_values():
    assert {path.stem for path in FOLDER.glob("*.toml")} == {name for name, _, _ in ROWS}


@pytest.mark.parametrize(("name", "settings", "strategy"), ROWS)
def test_the_right_values(name, settings, strategy):
    given = FOLDER / f"{name}.toml", settings, strategy or None
    rows = ROWS[name, settings, strategy]
    figures = odds_of(*given, rounds=500_000, method="simulate").figures
    for row in rows:
        key = row["metric"], row["subject"]
        assert_near(figures[key].estimate, float(row["value"]), float(row["se"]), key)
    if exact := [row for row in rows if float(row["se"]) == 0]:
        solved = exact_means(setup_of(*given), THOROUGH)
        for row in exact:
            value = solved[row["metric"], row["subject"]]
            assert float(value) == pytest.approx(float(row["value"]), abs=1e-9), row
