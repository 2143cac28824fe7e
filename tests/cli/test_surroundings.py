"""Full disks, bad folders, closed pipes, plain terminals and no display."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import oddslab
from oddslab.base.file_names import file_stem
from oddslab.base.files import replace_files
from oddslab.render.csv import as_csv
from tests.support import ROOT, cli, csv_rows, python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and pipes")
RUN = ["run", "under-over", "--method", "exact"]


def program(*arguments, prepare=None, **streams):
    """`prepare` runs in the new process, before Python does."""
    env = {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1"}
    return subprocess.run(
        [sys.executable, "-m", "oddslab", *map(str, arguments)],
        env=os.environ | env,
        preexec_fn=prepare,
        text=True,
        timeout=120,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


def room_for(size):
    """Writes fail beyond this size, as they do on a full disk."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
def test_a_full_disk_spoils_no_file_and_costs_no_figures(tmp_path):
    (tmp_path / "under-over.csv").write_text("old")
    done = program(*RUN, "--out", tmp_path, prepare=room_for(2000))
    assert done.returncode == 1
    assert "1 gp in 6" in done.stdout
    assert done.stderr.splitlines()[-1].startswith("Error: Cannot write")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"under-over.csv": "old"}


@posix
@pytest.mark.parametrize("command", [RUN, [*RUN, "--format", "csv"], ["--help"]], ids=" ".join)
def test_standard_output_on_a_full_disk_is_one_message(command, tmp_path):
    with (tmp_path / "output").open("w") as output:
        done = program(*command, stdout=output, prepare=room_for(10))
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    assert message.startswith("Error: Could not finish")


@posix
def test_standard_error_on_a_full_disk_leaves_the_exit_status(tmp_path):
    with (tmp_path / "errors").open("w") as errors:
        assert program("run", "pgi", stderr=errors, prepare=room_for(0)).returncode == 2


@posix
@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_closed_pipe_is_no_error(form):
    reading, writing = os.pipe()
    os.close(reading)
    done = program(*RUN, "--format", form, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@posix
def test_files_are_written_with_no_streams_at_all(tmp_path):
    done = program(*RUN, "--out", tmp_path, prepare=lambda: os.closerange(1, 3))
    assert done.returncode == 0
    assert csv_rows((tmp_path / "under-over.csv").read_text())[0]["fraction"] == "1/6"


def test_plots_need_no_display(tmp_path):
    env = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "MPLBACKEND": "no-such-screen"}
    assert python("-m", "oddslab", *RUN, "--out", tmp_path, env=env).returncode == 0
    assert (tmp_path / "under-over-estimates.png").exists()


@posix
def test_a_terminal_without_unicode_or_colour_gets_plain_text():
    import pexpect

    env = {**os.environ, "PYTHONPATH": str(ROOT), "TERM": "dumb", "PYTHONIOENCODING": "ascii"}
    command = "-m oddslab sweep under-over --vary seven=4,5 --rounds 100 --method simulate"
    with pexpect.spawn(sys.executable, command.split(), 120, env=env) as terminal:
        screen = terminal.read().decode("ascii")
    assert terminal.exitstatus == 0
    assert " +- " in screen
    assert not set(screen) & set("\x1b?\\")


@pytest.mark.parametrize(
    "out", ["file", "file/inside", "x" * 300, "nul\0", ""], ids=lambda o: o[:11]
)
def test_an_unwritable_folder_is_refused_before_the_work(out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").write_text("mine")
    done = cli("run", "pig", "--rounds", "1e15", "--out", out)
    assert done.exit_code == 2
    assert "folder" in done.stderr
    with pytest.raises(oddslab.InputError, match="folder"):
        oddslab.run("pig", rounds=1e15, out=out)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "mine"}


def test_bad_input_leaves_no_folder_behind(tmp_path):
    assert cli("run", "pgi", "--out", tmp_path / "a" / "b").exit_code == 2
    assert not list(tmp_path.iterdir())


def test_a_folder_in_one_files_way_keeps_all_of_the_old_files(tmp_path):
    (tmp_path / "first").write_text("old")
    (tmp_path / "second").mkdir()
    with pytest.raises(oddslab.CannotFinish, match="a folder has that name"):
        replace_files({tmp_path / "first": "new", tmp_path / "second": "new"})
    assert (tmp_path / "first").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("name", ["../up", "a\nb", "CON", "", "骰" * 99, "\udcff"], ids=ascii)
def test_any_name_makes_a_file_inside_its_folder(name, tmp_path):
    path = tmp_path / f"{file_stem(name)}-{file_stem(name)}.csv"
    replace_files({path: name})
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["=cmd()", "@sum(1)", " +x", "-a", "a\rb", "a\n=b", 'a,"b'])
def test_a_name_stays_one_cell_of_text_in_csv(name):
    (row,) = csv_rows(as_csv([{"name": name, "edge": -0.5}]))
    assert row == {"name": "'" * (name[0] != "a") + name.replace("\r", "\n"), "edge": "-0.5"}


def test_a_notebook_shows_a_refusal_without_a_traceback():
    with pytest.raises(oddslab.CannotFinish) as refusal:
        oddslab.run("killers", players=19, method="exact")
    assert refusal.value._render_traceback_() == [f"CannotFinish: {refusal.value}"]
