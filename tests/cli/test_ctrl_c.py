"""Ctrl-C at each stage of the work, in a real terminal and in a real notebook kernel."""

import os
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from tests.cli.stages import CUE
from tests.support import ROOT, csv_rows, python

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

PATIENCE = 120
"""Seconds. Left alone, the simulations here would take days."""
SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"


def press_ctrl_c(stage, command, **env):
    """The exit status, and all that the terminal showed."""
    import pexpect

    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from tests.cli.stages import cue_at; cue_at({stage!r})\n"
        "from oddslab.cli.app import main; main()"
    )
    env = {**os.environ, "PYTHONPATH": str(ROOT), "TERM": "xterm", **env}
    arguments = ["-c", program, *command.split()]
    with pexpect.spawn(sys.executable, arguments, PATIENCE, env=env, encoding="utf-8") as terminal:
        terminal.expect_exact(CUE)
        screen = terminal.before
        terminal.sendintr()
        screen += terminal.read()
    assert "Traceback" not in screen
    assert screen.rfind(SHOW_CURSOR) > screen.rfind(HIDE_CURSOR) >= 0
    assert "Interrupted." in screen
    return terminal.exitstatus, screen


def test_while_compiling(tmp_path):
    command = "run pig --rounds 1e14 --method simulate"
    status, screen = press_ctrl_c("compiling", command, ODDSLAB_CACHE_DIR=str(tmp_path))
    assert status == 130
    assert "PARTIAL" not in screen


def test_while_simulating_the_rounds_so_far_are_shown_but_not_saved(tmp_path):
    command = f"run under-over --rounds 1e15 --format csv --out {tmp_path}"
    status, screen = press_ctrl_c("simulating", command)
    assert status == 130
    assert "PARTIAL: interrupted after" in screen
    row = csv_rows(screen[screen.index("game,metric") :])[0]
    assert row["partial"] == "true"
    assert 0 < int(row["rounds"]) < 10**15
    assert not list(tmp_path.iterdir())


def test_while_solving():
    command = "run torret --players 7 --set inquisition=true --method exact"
    assert press_ctrl_c("solving", command)[0] == 130


def test_while_writing_the_old_files_stay(tmp_path):
    (tmp_path / "under-over.csv").write_text("old")
    assert press_ctrl_c("writing", f"run under-over --method exact --out {tmp_path}")[0] == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"under-over.csv": "old"}


_MISLAID = """
import signal, time
from oddslab.cli import output, process

signal.signal(signal.SIGINT, signal.default_int_handler)
process.take_charge()

class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def dropped():
    Finaliser()
    for _ in range(1000):
        time.sleep(0.05)

def disguised():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError("a library failed to load") from None
"""


@pytest.mark.parametrize("fate", ["dropped", "disguised"])
def test_a_ctrl_c_that_python_or_a_library_mislays_still_counts(fate):
    done = python("-c", f"{_MISLAID}\noutput.answer_with({fate})")
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


_WHILE_LOADING = """
import signal, sys, threading, oddslab

class Press:
    def find_spec(self, name, *_):
        if name == "matplotlib.collections":
            sys.meta_path.remove(self)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
result = oddslab.run("under-over", method="exact")
sys.meta_path.insert(0, Press())
try:
    result._repr_html_()
except KeyboardInterrupt:
    print("<img" in result._repr_html_())
"""


def test_a_library_that_was_loading_still_works_afterwards():
    done = python("-c", _WHILE_LOADING)
    assert done.stdout == "True\n", done.stderr


def test_a_notebook_kernel_survives_each_and_then_gives_the_right_answer(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "ODDSLAB_CACHE_DIR": str(tmp_path / "cache")}
    env["IPYTHONDIR"] = str(tmp_path / "ipython")
    kernel, client = start_new_kernel(PATIENCE, env=env, cwd=str(tmp_path))

    def cell(code, stage=None):
        outputs = []

        def watch(message):
            if message["msg_type"] != "execute_input":
                outputs.append(str(message["content"]))
                if CUE in outputs[-1]:
                    kernel.interrupt_kernel()

        cue = f"cue_at({stage!r}, lambda: print(CUE, flush=True)); " * bool(stage)
        reply = client.execute_interactive(
            cue + code, output_hook=watch, timeout=PATIENCE, stop_on_error=False
        )
        return reply["content"].get("ename"), "\n".join(outputs)

    endless = "oddslab.run('under-over', rounds=1e15, seed=1)"
    try:
        cell("import os, sys, oddslab; from tests.cli.stages import CUE, cue_at")
        # Otherwise a quick machine is interrupted before the bar is due.
        cell("import oddslab.render.progress_bar as bar; bar._NOTEBOOK_PAUSE_SECONDS = -1")
        assert cell(endless, "compiling")[0] == "KeyboardInterrupt"

        error, shown = cell(endless, "simulating")
        assert error == "Interrupted"
        assert all(part in shown for part in ("<progress", "PARTIAL", "<table>"))
        same = "oddslab.run('under-over', rounds=part.rounds, seed=1).to_frame().estimate"
        check = f"part = sys.last_value.result; assert part.to_frame().estimate.equals({same})"
        assert cell(check)[0] is None

        solving = "oddslab.run('torret', players=7, inquisition=True, method='exact')"
        assert cell(solving, "solving")[0] == "KeyboardInterrupt"

        writing = "oddslab.run('under-over', method='exact', out='results')"
        assert cell(writing, "writing")[0] == "KeyboardInterrupt"
        assert not list((tmp_path / "results").iterdir())

        error, shown = cell("oddslab.run('under-over', rounds=1e6, seed=1)")
        assert error is None
        assert "1 gp in 6" in shown
        assert "DO NOT TRUST" not in shown
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
