"""One row a round, from the function and from the command."""

import io
import json
import os
import pickle
import subprocess
import sys
import tracemalloc

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import oddslab
from oddslab.base.errors import Remark
from oddslab.base.progress import Cancelled, Progress, reporting_to
from oddslab.commands.sample import memory
from oddslab.commands.sample.function import streamed
from oddslab.commands.sample.sampler import Sampler, column_names
from oddslab.games.registry import built_in_games
from oddslab.simulate.seeded import CHUNK_ROUNDS
from tests.support import ROOT, Z_BOUND, cli, csv_rows, setup_of

QUICK = ("pig", "under-over")
"""Each other game costs a compilation."""
SMALL_ENOUGH_TO_SOLVE = {"players": 2}


def frame(game, **options):
    return oddslab.sample(game, **{"seed": 1} | options).to_frame()


def assert_means_are_exact(game, rounds=40_000, **setup):
    rows = frame(game, rounds=rounds, **setup)
    solved = oddslab.run(game, method="exact", **setup).to_frame().dropna(subset="exact")
    assert len(solved)
    for metric, subject, exact in zip(solved.metric, solved.subject, solved.exact, strict=True):
        column = rows[metric if subject == "table" else f"{metric}_{subject}"]
        rare = Z_BOUND**2 / 2 * max(column.max() - column.min(), 1) / rounds
        assert abs(column.mean() - exact) <= Z_BOUND * column.sem() + rare, (metric, subject)


@pytest.mark.parametrize(
    "game",
    [pytest.param(g.id, marks=[pytest.mark.slow] * (g.id not in QUICK)) for g in built_in_games()],
)
def test_the_means_of_every_built_in_game_are_its_exact_values(game):
    assert_means_are_exact(game, **(SMALL_ENOUGH_TO_SOLVE if game in ("liar", "poison") else {}))


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("pig", {"goal": 20, "strategy": ["optimal", "keep-pace"]}),
        ("pig", {"loaded": "2=1,1,1,1,2,3"}),
        ("craps", {}),
        ("craps", {"loaded": "1=1,1,1,1,1,2.5"}),
        ("casino-war", {}),
        ("cee-lo", {}),
        ("dice-blackjack", {}),
    ],
    ids=str,
)
def test_so_are_those_of_files_strategies_and_loaded_dice(game, setup):
    assert_means_are_exact(game, **setup)


def test_the_columns_of_a_row_belong_to_one_round():
    pig = frame("pig")
    assert list(pig) == ["round", "win_1", "win_2", "net_1", "net_2", "turns"]
    assert pig["round"].tolist() == list(range(1, 10_001))
    assert (pig.win_1 == pig.turns % 2).all() and (pig.net_2 == 1 - 2 * pig.win_1).all()
    bets = frame("under-over")
    assert (bets.filter(like="chance").sum(axis=1) == 1).all()
    assert (bets.net_seven == 5 * bets.chance_seven - 1).all()


@pytest.mark.parametrize("game", ["under-over", "craps"])
def test_rows_depend_on_the_seed_and_not_on_threads_or_rounds(game):
    many = frame(game, rounds=3 * CHUNK_ROUNDS, threads=1)
    assert_frame_equal(frame(game, rounds=3 * CHUNK_ROUNDS, threads=3), many)
    for rounds in (1, 777, 2 * CHUNK_ROUNDS + 5):
        assert_frame_equal(frame(game, rounds=rounds), many.head(rounds))
    assert not frame(game, rounds=100, seed=2).equals(many.head(100))


def test_one_round_tells_nothing_of_the_next():
    under = frame("under-over", rounds=200_000).chance_under
    for lag in (1, 2, 64, 100, 512, CHUNK_ROUNDS):
        assert abs(under.autocorr(lag)) < Z_BOUND / (len(under) - lag) ** 0.5


def spread_out(dice, table, sheet):
    face = dice.roll(0, 6)
    sheet.round = face * 10**17 + 1
    sheet.tenth = face * 10**6


def test_a_python_game_keeps_every_digit_and_every_column():
    tenth = oddslab.Metric("tenth", "Far apart", value=lambda number, setup: number // 10)
    metrics = [oddslab.Metric("round", "Takes the first column's name"), tenth]
    rows = frame(oddslab.Game(id="wide", rules=spread_out, metrics=metrics), rounds=200)
    assert list(rows) == ["round", "round_", "tenth"]
    assert set(rows.round_) == {face * 10**17 + 1 for face in range(1, 7)}
    assert (rows.round_ // 10**17 * 10**5 == rows.tenth).all()


def test_a_bet_may_be_called_table(tmp_path):
    (path := tmp_path / "odd.toml").write_text(
        'name = "Odd"\nroll = "d6"\n[bets]\ntable = [{ when = "total == 6", pays = "4:1" }]\n'
    )
    assert "net_table" in column_names(setup_of(path))


@pytest.mark.parametrize("game", ["pig", "craps"])
def test_the_command_prints_and_saves_the_rows_of_the_frame(game, tmp_path):
    rows, words = frame(game, rounds=1500), ("sample", game, "--rounds", 1500, "--seed", 1)
    printed = cli(*words, "--format", "csv", "--out", tmp_path / "command").stdout
    read = pd.read_csv(io.StringIO(printed))
    assert_frame_equal(read, rows, check_dtype=False, rtol=1e-15)
    assert json.loads(cli(*words, "--format", "json").stdout) == rows.to_dict("records")
    oddslab.sample(game, rounds=1500, seed=1, out=tmp_path / "function")
    for folder in ("command", "function"):
        assert (tmp_path / folder / f"{game}-sample.csv").read_text() == printed
        (run,) = csv_rows((tmp_path / folder / f"{game}-sample-run.csv").read_text())
        assert (run["rounds"], run["seed"]) == ("1500", "1")


def test_two_games_that_want_one_file_name_each_keep_their_rows(tmp_path):
    def saved(name, sides):
        (path := tmp_path / f"{name}.toml").write_text(
            f'name = "A"\nroll = "d{sides}"\n[bets]\nb = [{{ when = "total < 2", pays = "1:1" }}]\n'
        )
        return oddslab.sample(path, rounds=50, seed=1).save(tmp_path / "out")

    first = {path: path.read_text() for path in saved("d+1", 2)}
    with pytest.warns(Remark, match="Another answer has the name d-1-sample"):
        second = saved("d-1", 20)
    assert not first.keys() & second
    assert all(path.read_text() == text for path, text in first.items())
    assert saved("d+1", 3) == list(first)


def test_a_fresh_seed_is_told_beside_the_rows():
    first = cli("sample", "pig", "--rounds", 50, "--format", "csv")
    seed = first.stderr.split()[-1].rstrip(".")
    again = cli("sample", "pig", "--rounds", 50, "--format", "csv", "--seed", seed)
    assert (again.stdout, again.stderr) == (first.stdout, "")


def test_the_table_plays_only_the_rounds_that_it_shows():
    shown = cli("sample", "pig", "--rounds", "1e15", "--seed", 1).stdout
    assert "The first 10 rounds" in shown and "1,000,000,000,000,000 rounds, seed 1" in shown


def test_the_command_stops_quietly_when_its_reader_has_had_enough():
    words = ["-m", "oddslab", "sample", "pig", "--rounds", "1e15", "--seed", "1", "--format", "csv"]
    with subprocess.Popen(
        [sys.executable, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
    ) as process:
        try:
            assert process.stdout.readline().startswith(b"round,win_1")
            process.stdout.close()
            assert (process.wait(120), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


def test_streaming_takes_no_more_memory_for_more_rounds():
    def peak(chunks):
        sampler = streamed("under-over", rounds=chunks * CHUNK_ROUNDS, threads=1)._sampler
        tracemalloc.start()
        assert sum(len(c[0]) for c in sampler.chunks(Progress())) == chunks * CHUNK_ROUNDS
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak(100) < 1.5 * peak(10)


def test_a_frame_too_large_is_refused_before_any_round(monkeypatch, tmp_path):
    monkeypatch.setattr(Sampler, "first", lambda *_, **__: pytest.fail("the work began"))
    with pytest.raises(oddslab.CannotFinish, match=r"48,000\.0 GB.*--format csv"):
        oddslab.sample("pig", rounds=1e12)
    (limit := tmp_path / "memory.max").write_text("96000\n")
    monkeypatch.setattr(memory, "_CONTAINER_LIMITS", [limit])
    with pytest.raises(oddslab.CannotFinish, match="at most 1,000 rounds"):
        oddslab.sample("pig", rounds=1001)


def test_a_stop_keeps_the_rounds_so_far():
    class Impatient(Progress):
        def on_advance(self, amount):
            self.cancel()

    with reporting_to(Impatient()), pytest.raises(Cancelled) as stop:
        oddslab.sample("pig", rounds=1e6, seed=1)
    rows = stop.value.result.to_frame()
    assert 0 < len(rows) < 1000 and "PARTIAL" in repr(stop.value.result)
    assert_frame_equal(rows, frame("pig", rounds=len(rows)))


def test_an_endless_round_is_explained():
    with pytest.raises(oddslab.InputError, match="never ends"):
        oddslab.sample("pig", loaded="table=1,0,0,0,0,0")


def test_the_answer_names_its_run_and_can_be_pickled():
    answer = oddslab.sample("pig", goal=30, rounds=20)
    changed = answer.to_frame()
    changed["extra"] = 1
    rows = pickle.loads(pickle.dumps(answer)).to_frame()
    assert "goal=30" in rows.attrs["settings"]
    assert_frame_equal(rows, frame("pig", goal=30, rounds=20, seed=rows.attrs["seed"]))
