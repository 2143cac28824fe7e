import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import oddslab
from oddslab.base.progress import SILENT
from oddslab.catalog import all_games, find_game
from oddslab.commands.report import writing as render
from oddslab.commands.report.best_play import best_play_section
from oddslab.commands.report.measured_game import measure_game
from oddslab.commands.report.rulings import rulings_section
from oddslab.commands.shared.several_games import set_up_each
from oddslab.render.findings import findings
from oddslab.render.numbers import alike
from oddslab.render.view import Heading
from oddslab.simulate.effort import read_effort
from tests.support import cli, csv_rows, odds_of, setup_of


def snapshot(place):
    return {str(p.relative_to(place)): p.read_bytes() for p in place.rglob("*") if p.is_file()}


def measured_game(game, settings=None, rounds=1000):
    return measure_game(setup_of(game, settings), read_effort(rounds, seed=1), SILENT)


def test_the_manifest_records_the_run_and_lists_every_file(site):
    manifest = json.loads((site / "manifest.json").read_text())
    assert (manifest["version"], manifest["seed"]) == (oddslab.__version__, 1)
    assert manifest["rounds"] == 4000
    assert "goal=30" in manifest["games"]["pig"]["settings"]
    assert {*map(Path, manifest["files"]), Path("manifest.json")} == {*map(Path, snapshot(site))}


def test_the_figures_are_those_of_run(site):
    alone = cli("run", "pig", "--set", "goal=30", "--rounds", 4000, "--seed", 1, "--format", "csv")
    assert (site / "games/pig/odds.csv").read_text() == alone.stdout


def test_the_overview_answers_first(site):
    opening = (site / "index.md").read_text(encoding="utf-8").partition("\n## ")[0]
    assert "Under and Over Seven, the house keeps 1 gp in 6" in opening
    assert len(re.findall(r"^- .*\? ", opening, re.M)) == 5


def test_a_page_has_the_sections_that_its_game_calls_for(site):
    def sections(game):
        return re.findall(r'<section class="panel" id="(\w+)"', page(game))

    def page(game):
        return (site / "games" / game / "index.html").read_text(encoding="utf-8")

    assert sections("under-over")[:5] == ["rules", "payouts", "odds", "evening", "rulings"]
    assert sections("pig")[:4] == ["rules", "odds", "strategy", "length"]
    assert sections("drinking-dice")[:3] == ["rules", "odds", "drinks"]
    assert "These figures are for goal=30." in page("pig")


def test_markdown_links_lead_somewhere_and_reach_every_plot_and_csv_file(site):
    reached = set()
    for page in site.rglob("*.md"):
        for link in re.findall(r"(?<!\\)\]\((.*?)\)", page.read_text(encoding="utf-8")):
            reached.add((page.parent / unquote(link)).resolve())
    assert [path for path in reached if not path.is_file()] == []
    assert {
        path.resolve() for kind in ("csv", "png") for path in site.rglob(f"*.{kind}")
    } <= reached


def test_a_users_words_stay_text(site):
    folder = site / "games/odd-1-50-co"
    for page in (site / "index.md", folder / "index.md", folder / "card.html"):
        assert "<script>alert" not in page.read_text(encoding="utf-8")
    assert csv_rows((folder / "odds.csv").read_text())[0]["subject"] == "'=<b>$x$|"


def test_a_seed_gives_the_same_files_on_any_number_of_threads(tmp_path):
    for threads in (1, 3):
        oddslab.report("drinking-dice", out=tmp_path / str(threads), rounds=9000, threads=threads)
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "3")


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_a_failure_leaves_an_earlier_report_whole(site, monkeypatch, failure):
    def fail(chart, is_narrow):
        raise failure

    before = snapshot(site)
    monkeypatch.setattr(render, "as_png", fail)
    with pytest.raises(failure):
        oddslab.report("drinking-dice", out=site, rounds=100)
    assert snapshot(site) == before


def test_the_command_prints_the_answers_and_where_to_look(tmp_path):
    done = cli("report", "drinking-dice", "--rounds", 1, "--out", tmp_path)
    assert done.exit_code == 0
    assert "How hard do they drink?" in done.stdout and "index.html" in done.stdout.replace(
        "\n", ""
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pgi"], "Did you mean 'pig'"),
        (["pig", "cho-han", "--set", "gaol=5"], "no setting 'gaol' in these games"),
        (["pig", "cho-han", "--strategy", "hold-at:0"], "hold-at must be"),
        (["pig", "--rounds", "0"], "rounds must be"),
    ],
)
def test_bad_input_makes_no_folder(tmp_path, arguments, message):
    done = cli("report", *arguments, "--out", tmp_path / "new")
    assert done.exit_code == 2 and message in done.stderr
    assert not (tmp_path / "new").exists()


def test_an_option_goes_to_the_games_that_can_take_it():
    games = [find_game(name) for name in ("pig", "torret", "rotation", "cho-han")]
    setups, notes = set_up_each(games, {"players": 3}, "hold-at:25", "table=1,1,1,1,1,2")
    assert [setup.seats for setup in setups] == [3, 4, 3, 1]
    assert [bool(setup.loading) for setup in setups] == [True, True, False, True]
    assert setups[0].strategy_text == "hold-at:25"
    assert notes[0].startswith("Torret keeps its usual settings. players must be")
    assert len(notes) == 3


def test_a_ruling_shows_how_far_its_other_reading_moves_the_odds():
    table = rulings_section(measured_game("drinking-dice")).blocks[1]
    assert table.headers[2] == "With one_five=stop"
    assert table.rows[0] == ("Gulps", "1.81", "1.50")


def test_a_ruling_that_moves_only_the_profit_or_only_a_trace_says_so():
    assert (
        rulings_section(measured_game("mariner", {"players": 2})).blocks[1].rows[0][0][:3] == "Net"
    )
    aces = rulings_section(measured_game("twenty-one-aces")).blocks[1]
    assert [row[0].partition(",")[0] for row in aces.rows] == ["Picks", "Pays"]


def test_every_seat_gets_its_own_crib_and_the_fullest_chart_is_drawn():
    section = best_play_section(measured_game("one-hundred", {"players": 2}))
    headings = [block.text for block in section.blocks if isinstance(block, Heading)]
    assert headings[-2:] == ["Best play in seat 1", "Best play in seat 2"]
    assert section.charts["policy"].alt.endswith("seat 2")


def test_a_few_rounds_favour_no_seat():
    sentences = findings(odds_of("three-man", rounds=1, method="simulate"))
    assert "too close for these rounds" in sentences[0] and "too few" in sentences[1]


def test_figures_that_differ_by_a_trace_are_not_spelled_out():
    assert alike([0.25 + 1e-8, 0.25 - 1e-8], True) == ["25.00%", "25.00%"]
    assert alike([0.25001, 0.24999], True) == ["25.001%", "24.999%"]


@pytest.mark.slow
def test_a_report_on_every_game_is_small(tmp_path):
    oddslab.report(out=tmp_path, rounds=20_000)
    assert len(list(tmp_path.glob("games/*/index.html"))) == len(all_games())
    assert sum(map(len, snapshot(tmp_path).values())) < 5_000_000
