import json
from dataclasses import replace

import pytest
from matplotlib.figure import Figure

import oddslab
from oddslab.catalog import find_game
from oddslab.commands.shared import many_runs
from oddslab.commands.sweep import resuming
from oddslab.commands.sweep.grid import read_grid
from oddslab.commands.sweep.points import MAX_POINTS
from oddslab.jit import compiling
from tests.support import cli, csv_rows, python

QUICK = {"rounds": 2000, "method": "simulate"}
HIGH_ROLL = """
name = "High Roll"
roll = "d6"
settings = { target = 4 }
bets = { high = [{ when = "total >= target", pays = "1 to 1" }] }
"""


def levels(game, vary, strategy=None):
    return [point.levels for point in read_grid(find_game(game), vary, {}, strategy).points]


def strategies(vary, strategy=None, **settings):
    points = read_grid(find_game("pig"), vary, settings, strategy).points
    return [point.setup.strategy_text for point in points]


@pytest.fixture
def measured(monkeypatch):
    """The setups that were measured. Setting `stop_after` presses Ctrl-C after so many."""

    class Log(list):
        stop_after = None

    log, measure = Log(), many_runs.measure

    def spy(setup, *arguments):
        if len(log) == log.stop_after:
            log.stop_after = None
            log.clear()
            raise KeyboardInterrupt
        log.append(setup.settings_text)
        return measure(setup, *arguments)

    monkeypatch.setattr(many_runs, "measure", spy)
    return log


def cut_off(measured, game="pig", **options):
    measured.clear()
    measured.stop_after = 2
    with pytest.raises(oddslab.Interrupted) as caught:
        oddslab.sweep(game, **options)
    return caught.value.result


@pytest.mark.parametrize(
    ("game", "vary", "expected"),
    [
        ("pig", "players=2..4", [2, 3, 4]),
        ("pig", "goal=10..31:10,5", [10, 20, 30, 5]),
        ("pig", "goal=30..10:10", [30, 20, 10]),
        ("pig", "Goal=50, 5e1, 1k", [50, 1000]),
        ("pig", {"players": range(2, 4)}, [2, 3]),
        ("pig", {"hold_at": ["15..16/20", (20, 20)]}, ["15/20", "16/20", "20/20"]),
        ("under-over", "seven=0.1..0.3:0.1,9/2", [0.1, 0.2, 0.3, 4.5]),
        ("torret", "inquisition=no,yes", [False, True]),
    ],
)
def test_points_are_read_from_lists_and_ranges(game, vary, expected):
    assert levels(game, vary) == [(level,) for level in expected]


def test_a_strategy_varies_in_the_seats_that_give_it_no_value():
    assert strategies("hold-at=15,25") == ["hold-at:15", "hold-at:25"]
    assert strategies("hold-at=15", "hold-at:21 hold-at") == ["hold-at:21 hold-at:15"]
    assert strategies("hold-at=1/2", "hold-at hold-at:9 hold-at", players=3) == [
        "hold-at:1 hold-at:9 hold-at:2"
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Say what to vary"),
        ("--vary goal", "NAME=POINTS"),
        ("--vary gaol=5", "Did you mean 'goal'"),
        ("--vary players=2..21", "'players=21': players must be a whole number from 2 to 20"),
        ("--vary hold-at=0..3", "'hold-at=0'"),
        ("--vary goal=5,,6", "goal must be"),
        ("--vary players=2-6", "with dots, as in 2..6"),
        ("--vary strategy=hold-at,optimal --strategy optimal", "given twice"),
        ("--vary strategy=hold-at,optimal --vary hold-at=5", "not both"),
        ("--vary strategy=hold-at,,optimal", "is empty"),
        ("--vary goal=1..5:0", "never reaches"),
        ("--vary goal=1..nan", "ordinary number"),
        ("--vary goal=1..1e99", f"{MAX_POINTS:,} points"),
        ("--vary goal=1..200 --vary ante=1..200", f"{MAX_POINTS:,} points"),
        ("--vary hold-at=1..99/1..99/1..99", f"{MAX_POINTS:,} points"),
        ("--vary goal=5 --set goal=6", "given twice"),
        ("--vary goal=5 --vary GOAL=6", "given twice"),
        ("--vary hold-at=5 --strategy hold-at:9", "without a value"),
        ("--vary players=2,3 --strategy hold-at:5,hold-at:6", "'players=3'"),
        ("--vary goal=5 --metric wins", "Did you mean 'win'"),
        ("--vary goal=5 --subject 3", "no subject"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(arguments, message, measured, tmp_path):
    done = cli("sweep", "pig", *arguments.split(), "--out", tmp_path / "out")
    assert (done.exit_code, done.stdout, measured) == (2, "", [])
    assert message in done.stderr
    assert not (tmp_path / "out").exists()


def test_each_point_is_the_run_that_its_row_describes():
    swept = oddslab.sweep("pig", vary=["players=2,3", "goal=10,20"], rounds=3000, seed=7).to_frame()
    assert len(swept.groupby(["players", "goal"])) == 4
    for (players, goal), rows in swept.groupby(["players", "goal"]):
        alone = oddslab.run("pig", players=players, goal=goal, rounds=3000, seed=7).to_frame()
        assert rows[alone.columns].to_csv(index=False) == alone.to_csv(index=False)


def test_nothing_is_compiled_between_points():
    def compiled():
        return sum(len(kernel.overloads) for kernel in compiling._kernels.values())

    oddslab.sweep("torret", vary="inquisition=0,1", **QUICK)
    before = compiled()
    oddslab.sweep("torret", vary=["players=4..6", "laymen=1,3", "inquisition=0,1"], **QUICK)
    assert compiled() == before


def test_a_setting_named_like_a_column_gets_its_own():
    pig = find_game("pig")
    game = replace(pig, settings=(*pig.settings, oddslab.Whole("low", 1, "", 1, 9)))
    frame = oddslab.sweep(game, vary="low=3,4", **QUICK).to_frame()
    assert set(frame["set_low"]) == {3, 4}
    assert (frame["low"] <= frame["estimate"]).all()


def test_one_varied_setting_draws_lines_and_two_a_heat_map():
    lines = oddslab.sweep("under-over", vary="seven=3..5", method="exact")
    drawn = {line.get_label(): line for line in lines.plot(Figure().add_subplot()).lines}
    assert drawn["seven"].get_xydata().ravel() == pytest.approx([3, 1 / 3, 4, 1 / 6, 5, 0])
    both = oddslab.sweep("under-over", vary=["seven=3..5", "over=1,2"], subject="over", seed=1)
    cells = both.plot(Figure().add_subplot()).images[0].get_array()
    assert cells.tolist() == [pytest.approx([1 / 6] * 3), pytest.approx([-1 / 4] * 3)]


def test_a_difference_within_the_error_is_not_claimed():
    flat = oddslab.sweep("pig", vary="goal=100,101", seed=1, **QUICK)
    assert "no point differs beyond the error" in " ".join(repr(flat).split())
    assert "runs from" in repr(oddslab.sweep("pig", vary="players=2,5", seed=1, **QUICK))


@pytest.mark.parametrize("loaded", [None, "1=1,1,1,1,1,2"])
def test_a_sweep_resumes_without_its_seed(loaded, measured, tmp_path):
    options = {"vary": "goal=2..6", "rounds": 2000, "loaded": loaded}
    partial = cut_off(measured, out=tmp_path / "cut", **options).to_frame()
    assert set(partial["goal"]) == {2, 3}
    assert partial["partial"].all()
    assert not (tmp_path / "cut" / "pig-sweep.csv").exists()

    resumed = oddslab.sweep("pig", out=tmp_path / "cut", **options)
    assert len(measured) == 3
    assert "Resumed: 2 of 5 points" in repr(resumed)
    whole = oddslab.sweep("pig", seed=partial["seed"][0], **options)
    assert resumed._view.rows == whole._view.rows
    assert not any(path.is_dir() for path in (tmp_path / "cut").iterdir())


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"rounds": 2001},
        {"rounds": None, "precision": 0.1},
        {"method": "both"},
        {"ante": 2},
        {"strategy": "hold-at:3"},
        {"loaded": "1=1,1,1,1,1,2"},
    ],
    ids=str,
)
def test_points_from_another_sweep_are_not_mixed_in(change, measured, tmp_path):
    options = {"vary": "goal=2..6", "seed": 1, "out": tmp_path, **QUICK}
    cut_off(measured, **options)
    assert "Resumed" not in repr(cut_off(measured, **options | change))
    assert "Resumed: 2 of" in repr(cut_off(measured, **options))


def test_points_from_another_version_are_not_mixed_in(measured, tmp_path, monkeypatch):
    options = {"vary": "goal=2..6", "seed": 1, "out": tmp_path, **QUICK}
    cut_off(measured, **options)
    monkeypatch.setattr(resuming, "VERSION", "99.0")
    assert "Resumed" not in repr(cut_off(measured, **options))


def test_points_from_an_edited_game_file_are_not_mixed_in(measured, tmp_path):
    file = tmp_path / "high.toml"
    file.write_text(HIGH_ROLL)
    options = {"vary": "target=1..6", "rounds": 100, "out": tmp_path}
    cut_off(measured, file, **options)
    assert "Resumed" in repr(cut_off(measured, str(file), **options))
    file.write_text(HIGH_ROLL.replace("d6", "d8"))
    assert "Resumed" not in repr(cut_off(measured, file, **options))


def test_points_from_an_edited_python_game_are_not_mixed_in(measured, tmp_path):
    pig, prizes = find_game("pig"), {"turn": 1}
    priced = oddslab.Metric("turns", "", value=lambda turns, setup: turns * prizes["turn"])
    game = replace(pig, metrics=(*pig.metrics[:1], priced), fast=None)
    options = {"vary": "goal=2..9", "seed": 1, "out": tmp_path, **QUICK}
    cut_off(measured, game, **options)
    assert "Resumed" in repr(cut_off(measured, game, **options))
    prizes["turn"] = 2
    assert "Resumed" not in repr(cut_off(measured, game, **options))


@pytest.mark.parametrize(
    "damage", [lambda text: text[:50], lambda text: text.replace("2000", "2001"), lambda _: "7"]
)
def test_a_damaged_point_is_played_again(damage, measured, tmp_path):
    options = {"vary": "goal=2..7", "seed": 1, "out": tmp_path, **QUICK}
    cut_off(measured, **options)
    spoilt = next(tmp_path.glob("*/*.json"))
    spoilt.write_text(damage(spoilt.read_text()))
    assert "Resumed: 1 of" in repr(cut_off(measured, **options))


_KILLED_AT_THE_THIRD_POINT = """
import os, sys
from oddslab.commands.shared import many_runs
from oddslab.cli.app import main
measure, lives = many_runs.measure, [1, 1]
many_runs.measure = lambda *arguments: measure(*arguments) if lives and lives.pop() else os._exit(9)
main()
"""


def test_the_command_resumes_after_its_process_dies(tmp_path, measured):
    command = ["sweep", "pig", "--vary", "goal=2..5", "--rounds", 2000, "--out", tmp_path]
    assert python("-c", _KILLED_AT_THE_THIRD_POINT, *command).returncode == 9
    done = cli(*command, "--format", "json")
    assert (done.exit_code, len(measured)) == (0, 2)
    assert "Resumed: 2 of 4 points" in done.stderr
    assert "Wrote 4 files" in done.stderr
    rows = json.loads(done.stdout)
    assert len({row["seed"] for row in rows}) == 1
    written = csv_rows((tmp_path / "pig-sweep.csv").read_text())
    assert [float(row["estimate"]) for row in written] == [row["estimate"] for row in rows]


def test_a_sweep_shows_fair_figures_beside_loaded_ones():
    shown = repr(oddslab.sweep("pig", vary="goal=50,100", loaded="1=1,1,1,1,1,3", method="exact"))
    loaded, fair = shown.split("With fair dice")
    assert "53.47%" in fair
    assert "53.47%" not in loaded
