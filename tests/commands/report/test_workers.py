"""Most tests here keep this process waiting, so that the work is sure to fall to a worker."""

import os
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import matplotlib
import psutil
import pytest

import oddslab
from oddslab.base.errors import Remark
from oddslab.base.progress import SILENT, Cancelled, Progress
from oddslab.commands.report import parts, workers
from oddslab.commands.report.workers import Crew
from oddslab.simulate.effort import read_effort
from tests.support import ROOT

PATIENCE = 120


def wait_until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def in_a_worker(task, mark, progress=SILENT, meanwhile=lambda: None):
    def marked(progress):
        mark.touch()
        return task(progress)

    def wait(_):
        wait_until(mark.exists)
        meanwhile()

    with Crew(progress) as crew:
        crew.start(1, lambda: None)
        return crew.share_out([marked, wait], [0])[0]


def test_a_worker_returns_its_result_and_remarks_and_then_ends(tmp_path):
    def task(_):
        print("This must not spoil the result.", flush=True)
        warnings.warn("Look here.", Remark, stacklevel=1)
        return os.getpid()

    with pytest.warns(Remark, match="Look here"):
        pid = in_a_worker(task, tmp_path / "begun")
    assert pid != os.getpid() and not psutil.pid_exists(pid)


def test_the_work_of_a_worker_that_dies_is_done_again(tmp_path):
    home = os.getpid()
    with pytest.warns(Remark, match="done again"):
        pid = in_a_worker(lambda _: home if os.getpid() == home else os._exit(9), tmp_path / "a")
    assert pid == home


def test_an_error_in_a_worker_is_raised_here(tmp_path):
    with pytest.raises(oddslab.InputError, match="no game 'pgi'"):
        in_a_worker(lambda _: oddslab.rules("pgi"), tmp_path / "begun")


def test_cancelling_ends_a_busy_worker(tmp_path):
    progress, before = Progress(), set(psutil.Process().children())
    with pytest.raises(Cancelled):
        in_a_worker(lambda _: time.sleep(PATIENCE), tmp_path / "a", progress, progress.cancel)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("python", [None, "no-such-python"])
def test_the_work_is_done_even_if_no_worker_can_start(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with Crew(SILENT) as crew:
        crew.start(1, lambda: None)
        assert crew.share_out([lambda _: 1, lambda _: 2], [0, 1]) == [1, 2]


UNGUARDED = """
import os, pathlib, sys, time
from oddslab.base.progress import SILENT
from oddslab.commands.report.workers import Crew

def task(_, mark=sys.argv[1]):
    pathlib.Path(mark).write_text(str(os.getpid()))
    time.sleep(300)

print("begun", flush=True)
try:
    with Crew(SILENT) as crew:
        crew.start(1, lambda: None)
        crew.share_out([task, lambda _: time.sleep(300)], [0])
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_a_stopped_script_leaves_no_worker_and_no_traceback(tmp_path, stop):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    mark = tmp_path / "pid"
    with subprocess.Popen(
        [sys.executable, script, mark],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        try:
            wait_until(lambda: mark.exists() and mark.read_text())
            worker = psutil.Process(int(mark.read_text()))
        finally:
            os.killpg(parent.pid, signal.SIGINT) if stop == "ctrl-c" else parent.kill()
        assert parent.stdout.read() == "begun\n" + "stopped\n" * (stop == "ctrl-c")

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)


def files_in(place):
    return {p.relative_to(place): p.read_bytes() for p in Path(place).rglob("*") if p.is_file()}


def test_a_worker_makes_the_same_files_even_in_the_users_own_style(tmp_path, monkeypatch):
    share_out, mark = Crew.share_out, tmp_path / "begun"

    def by_a_worker(crew, tasks, portable):
        def every_task(progress):
            mark.touch()
            return [task(progress) for task in tasks]

        mark.unlink(missing_ok=True)
        return share_out(crew, [every_task, lambda _: wait_until(mark.exists)], [0])[0]

    def report(name):
        options = {"players": 2, "strategy": "optimal", "rounds": 2000, "threads": 1}
        oddslab.report("one-hundred", "drinking-dice", out=tmp_path / name, **options)
        return files_in(tmp_path / name)

    with (
        matplotlib.rc_context({"font.family": "serif"}),
        warnings.catch_warnings(action="error", category=Remark),
    ):
        here = report("here")
        monkeypatch.setattr(Crew, "share_out", by_a_worker)
        monkeypatch.setattr(parts, "_division", lambda *_: (2, 1))
        assert report("there") == here


def test_users_own_games_and_strategies_stay_here(tmp_path, monkeypatch, hostile_game):
    def offer(crew, tasks, portable):
        # A worker is sent every game's settings for the claims, but none of their strategies.
        assert b"timid" not in workers.pack(tasks[2])
        raise Cancelled(portable)

    def timid(total):
        return total < 10

    monkeypatch.setattr(Crew, "share_out", offer)
    with pytest.raises(Cancelled) as stop:
        oddslab.report("pig", hostile_game, "cho-han", strategy=timid, out=tmp_path)
    assert stop.value.args == ([2],)


@pytest.mark.parametrize(
    ("cores", "threads", "games", "rounds", "processes", "threads_each"),
    [
        (2, 2, 22, 10**6, 2, 2),
        (2, 1, 22, 10**6, 1, 1),
        (8, 8, 1, 10**6, 1, 8),
        (2, 1024, 22, 10**6, 2, 1024),
        (64, 64, 22, 10**9, 8, 64),
        (64, 4, 2, 10**6, 2, 2),
        (64, 4, 22, 10**9, 1, 4),
    ],
)
def test_no_more_cores_are_busy_than_threads_were_asked_for(
    monkeypatch, cores, threads, games, rounds, processes, threads_each
):
    monkeypatch.setattr(parts, "usable_cores", lambda: cores)
    effort = read_effort(rounds, threads=threads)
    assert parts._division(effort, games) == (processes, threads_each)


@pytest.mark.slow
def test_the_whole_report_is_the_same_in_one_process_as_in_several(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "usable_cores", lambda: 3)
    with warnings.catch_warnings(action="error", category=Remark):
        for threads in (1, 3):
            oddslab.report(out=tmp_path / str(threads), rounds=20_000, threads=threads)
    assert files_in(tmp_path / "1") == files_in(tmp_path / "3")
