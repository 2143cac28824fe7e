"""Saving into a folder that already holds other runs, other answers and someone's own files."""

import os
import re
import sys
from zipfile import ZipFile

import pytest

import oddslab
from oddslab.base.errors import Remark
from oddslab.base.files import draft_in, make_folder
from oddslab.render import style
from oddslab.render.workbook import as_workbook
from tests.support import cli, csv_rows, python

pytestmark = pytest.mark.filterwarnings("error::oddslab.base.errors.Remark")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")
EXACT_ENDINGS = (".csv", "-distributions.csv", "-quantiles.csv", "-estimates.png", "-net.png")


@pytest.fixture(autouse=True)
def blank_plots(monkeypatch):
    monkeypatch.setattr(style, "as_png", lambda chart: chart.alt.encode())


def names(folder):
    return {path.name for path in folder.glob("[!.]*")}


def game_file(folder, name, bets=("seven",)):
    lines = [
        f'"{bet}" = [{{ when = "total == {n}", pays = "2 to 1" }}]' for n, bet in enumerate(bets, 2)
    ]
    (path := folder / f"{name}.toml").write_text(
        "\n".join(['roll = "2d6"', "[bets]", *lines]), "utf-8"
    )
    return path


def test_a_second_run_leaves_nothing_of_the_first(tmp_path):
    oddslab.dice("2d6", out=tmp_path)
    (tmp_path / "under-over-notes.csv").write_text("mine")
    others = names(tmp_path)
    oddslab.run("under-over", rounds=200, out=tmp_path)
    assert "under-over-convergence.csv" in names(tmp_path)
    oddslab.run("under-over", seven=5, method="exact", out=tmp_path)
    assert names(tmp_path) == others | {f"under-over{ending}" for ending in EXACT_ENDINGS}


@pytest.mark.parametrize("why", ["edited", "unlisted"])
def test_a_stale_file_that_may_be_someones_work_stays_and_is_named(why, tmp_path):
    oddslab.run("under-over", rounds=200, out=tmp_path)
    if why == "edited":
        (tmp_path / "under-over-convergence.csv").write_text("edited")
    else:
        next(tmp_path.glob(".*")).unlink()
    done = cli("run", "under-over", "--method", "exact", "--out", tmp_path)
    assert re.search("Not from this run: .*under-over-convergence.csv", done.stderr)
    assert "under-over-convergence.csv" in names(tmp_path)


def test_every_table_names_its_run(tmp_path):
    oddslab.night("under-over", seven=5, plays=3, rounds=200, seed=7, out=tmp_path)
    tables = [csv_rows(path.read_text("utf-8")) for path in tmp_path.glob("*.csv")]
    columns = ("game", "seed", "settings", "evening", "version")
    (run,) = {tuple(row[column] for column in columns) for rows in tables for row in rows}
    assert len(tables) == 4 and run[:2] == ("under-over", "7") and "seven=5" in run[2]


def test_bets_with_like_names_get_a_plot_each(tmp_path):
    game = game_file(tmp_path, "a", ["7+", "7-", "7"])
    saved = oddslab.balance(game, edge="5%").save(tmp_path)
    plots = {path.name for path in saved if path.suffix == ".png"}
    assert plots == {"a-balance-7-plus.png", "a-balance-7-minus.png", "a-balance-7.png"}


def test_rolls_with_like_names_get_a_file_each(tmp_path):
    for roll, name, lowest in (("2d6+1", "2d6-plus-1", "3"), ("2d6-1", "2d6-1", "1")):
        oddslab.dice(roll, out=tmp_path)
        assert csv_rows((tmp_path / f"dice-{name}.csv").read_text())[0]["outcome"] == lowest


@pytest.mark.parametrize(
    "ids", [("my game", "my_game"), ("x" * 60 + "1", "x" * 60 + "2")], ids=["signs", "length"]
)
def test_games_with_like_names_keep_their_own_files(ids, tmp_path):
    first, second = (oddslab.run(game_file(tmp_path, name), method="exact") for name in ids)
    saved = first.save(tmp_path / "out")
    for _ in range(2):
        with pytest.warns(Remark, match="Another answer has the name"):
            renamed = second.save(tmp_path / "out")
        assert first.save(tmp_path / "out") == saved
    assert len(names(tmp_path / "out")) == 2 * len(EXACT_ENDINGS)
    assert tuple(csv_rows(paths[0].read_text())[0]["game"] for paths in (saved, renamed)) == ids


def test_a_game_named_like_another_commands_file_does_not_replace_it(tmp_path):
    oddslab.dice("2d6", out=tmp_path)
    with pytest.warns(Remark, match="saved as dice-2d6-"):
        oddslab.run(game_file(tmp_path, "dice 2d6"), method="exact", out=tmp_path)
    assert (tmp_path / "dice-2d6.csv").read_text().startswith("outcome")


def test_games_with_like_names_get_a_page_each(tmp_path):
    oddslab.report(game_file(tmp_path, "7+"), game_file(tmp_path, "7-"), rounds=100, out=tmp_path)
    for folder, game in (("7-plus", "7+"), ("7-minus", "7-")):
        assert csv_rows((tmp_path / "games" / folder / "odds.csv").read_text())[0]["game"] == game
        assert f"games/{folder}/index.html" in (tmp_path / "index.html").read_text("utf-8")


@posix
def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "dice-d6.csv").touch(0o640)
    oddslab.dice("d6", out=tmp_path)
    assert path.stat().st_mode & 0o777 == 0o640 and path.stat().st_size


@posix
def test_only_abandoned_drafts_are_cleared(tmp_path):
    code = "import sys, oddslab.base.files as f; f.draft_in(f.Path(sys.argv[1])).touch()"
    python("-c", code, tmp_path, check=True)
    old, recent = (tmp_path / f".oddslab-{digit * 12}.tmp" for digit in "01")
    kept = {recent, draft_in(tmp_path), tmp_path / ".oddslab-mine.tmp"}
    for path in (old, *kept):
        path.touch()
    for path in (old, tmp_path / ".oddslab-mine.tmp"):
        os.utime(path, (0, 0))
    assert set(make_folder(tmp_path).iterdir()) == kept


def test_text_that_excel_would_misread_is_also_saved_as_a_workbook(tmp_path):
    oddslab.run(game_file(tmp_path, "a", ["café", "=1+1"]), method="exact", out=tmp_path)
    assert (tmp_path / "a.csv").read_bytes().startswith(b"game,")
    with ZipFile(tmp_path / "a.xlsx") as workbook:
        texts = workbook.read("xl/sharedStrings.xml").decode()
        assert all(f"<t>{text}</t>" in texts for text in ("café", "=1+1", "1/36"))
        assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")
    oddslab.run(game_file(tmp_path, "a"), method="exact", out=tmp_path)
    assert not (tmp_path / "a.xlsx").exists()


@pytest.mark.parametrize("text", ["2/1", "3-2", "3:2", "大"])
def test_a_workbook_keeps_dates_and_long_seeds_as_text(text, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(
        as_workbook({"a": [{"line": text, "seed": 2**63 + 1}]})
    )
    with ZipFile(path) as workbook:
        texts = workbook.read("xl/sharedStrings.xml").decode()
    assert f"<t>{text}</t>" in texts and f"<t>{2**63 + 1}</t>" in texts
