"""From a change in the workbench to its figures on the page, against the same call in Python.

The browser's own clock runs from the control's event until the whole answer, simulation included,
is in the page. The server is a process of its own, and its other panels are at work as usual.
Typing adds a fixed wait, which is left out here. Every value is new to both sides.
"""

import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import oddslab
from benchmarks.timing import ROOT, Ratio, seconds

TARGET = 1.5
CHANGES, WARMING = 9, 2
CASES = [
    ("run", "pig", "set.goal", 100),
    ("run", "boxing", "set.a_hp", 60),
    ("run", "craps", "set.twelve", 3),
    ("night", "under-over", "night.plays", 41),
    ("drinks", "sixes", "drinks.plays", 2),
    ("solve", "pig", "set.goal", 40),
    ("run", "under-over", "set.seven", 5),
]
"""The command, the game, the control and its first value. The last is the quickest call of all."""
_PANELS = {"run": "odds", "night": "evening", "drinks": "drinks", "solve": "crib"}
_CHANGE = """([name, value, panel]) => new Promise((resolve, reject) => {
  const control = document.getElementsByName(name)[0];
  document.getElementById(panel).addEventListener("shown", function shown({ detail }) {
    if (detail.early) return;
    this.removeEventListener("shown", shown);
    if (detail.html) resolve((performance.now() - start) / 1000);
    else reject(detail.problem);
  });
  control.value = value;
  const start = performance.now();
  control.dispatchEvent(new Event("input", { bubbles: true }));
})"""
_IS_IDLE = """() => !document.querySelector("[aria-busy=true]")
  && [...document.images].every((plot) => plot.naturalWidth)"""


@contextmanager
def _workbench() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "oddslab", "serve", folder, "--port", "0", "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.send_signal(signal.SIGINT)


def _wait_until_idle(page: Page) -> None:
    page.wait_for_timeout(300)
    while not page.evaluate(_IS_IDLE):
        page.wait_for_timeout(100)


def times(page: Page, command: str, game: str, control: str, first: int) -> tuple[float, float]:
    """The median seconds in the workbench, and in Python. They take turns."""
    function, keyword, laps = getattr(oddslab, command), control.partition(".")[2], []
    for value in range(first + 1, first + 1 + WARMING + CHANGES):
        _wait_until_idle(page)
        alone = seconds(lambda: function(game, seed=1, **{keyword: value}))  # noqa: B023
        laps.append((page.evaluate(_CHANGE, [control, value, _PANELS[command]]), alone))
    shown, called = zip(*laps[WARMING:], strict=True)
    return median(shown), median(called)


def measure() -> Iterator[Ratio]:
    with _workbench() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for command, game, control, first in CASES:
            page.goto(f"{address}?game={game}")
            shown, called = times(page, command, game, control, first)
            what = f"The workbench against `{command} {game}` in Python ({called * 1000:,.0f} ms)"
            yield Ratio(what, shown / called, TARGET, at_most=True)
