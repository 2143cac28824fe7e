"""From a change in the workbench to its figures on the page, against the same call in Python.

The browser's own clock runs from the control's event until the whole answer, simulation included,
is in the page, where it is in view. The server is a process of its own, and its other panels are at
work as usual. Typing adds a fixed wait, which is left out here. Every value is new to both sides.
"""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import oddslab
from benchmarks.timing import ROOT, Ratio, seconds

TARGET = 1.5
CHANGES, WARMING = 9, 2
EXPLORED = [
    ("run", "pig", "set.goal", 100),
    ("run", "boxing", "set.a_hp", 60),
    ("run", "craps", "set.twelve", 3),
    ("night", "under-over", "night.plays", 41),
    ("drinks", "sixes", "drinks.plays", 2),
    ("solve", "pig", "set.goal", 40),
    ("run", "under-over", "set.seven", 5),
]
"""The command, the game, the control and its first value. The last is the quickest call of all."""
EDITED = [
    (
        "party",
        '[characters]\nA = { purse = "50gp" }\n[[tables]]\ngame = "under-over"\nplays = VALUE\n',
        "form.tables.0.plays",
        20,
    ),
    (
        "run",
        'roll = "3d6"\n[bets]\nhigh = [{ when = "total >= VALUE", pays = "2 to 1" }]\n',
        "form.bets.0.lines.0.clauses.0.value",
        4,
    ),
]
"""Likewise for a file that is changed in its form, where each change is also kept as a draft."""
_PANELS = {"run": "odds", "night": "evening", "drinks": "drinks", "solve": "crib"}
_CHANGE = """([name, value, panel]) => new Promise((resolve, reject) => {
  const control = document.getElementsByName(name)[0];
  document.getElementById(panel).addEventListener("shown", function shown({ detail }) {
    if (detail.early) return;
    this.removeEventListener("shown", shown);
    if (this.querySelector(".lead")) resolve((performance.now() - start) / 1000);
    else reject(detail.problem);
  });
  control.value = value;
  const start = performance.now();
  control.dispatchEvent(new Event("input", { bubbles: true }));
})"""
_IS_IDLE = """() => !document.querySelector("[aria-busy=true]")
  && [...document.images].every((plot) => plot.naturalWidth)"""


@contextmanager
def workbench(folder: Path) -> Iterator[Page]:
    command = [sys.executable, "-m", "oddslab", "serve", folder, "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                yield browser.new_page(base_url=server.stdout.readline().strip())
        finally:
            server.terminate()


def _times(
    page: Page,
    panel: str,
    control: str,
    first: int,
    in_python: Callable[[int], float],
    unit: str = "",
) -> tuple[float, float]:
    """The median seconds in the workbench, and in Python. They take turns."""
    laps = []
    for value in range(first + 1, first + 1 + WARMING + CHANGES):
        page.wait_for_timeout(300)
        while not page.evaluate(_IS_IDLE):
            page.wait_for_timeout(100)
        page.evaluate("(panel) => document.getElementById(panel).scrollIntoView()", panel)
        page.wait_for_timeout(100)
        called = in_python(value)
        laps.append((page.evaluate(_CHANGE, [control, f"{value}{unit}", panel]), called))
    shown, called = zip(*laps[WARMING:], strict=True)
    return median(shown), median(called)


def _ratio(what: str, shown: float, called: float) -> Ratio:
    what = f"The workbench against Python: {what} ({shown * 1000:,.0f} and {called * 1000:,.0f} ms)"
    return Ratio(what, shown / called, TARGET, at_most=True)


def explored(page: Page, command: str, game: str, control: str, first: int) -> Ratio:
    def in_python(value: int) -> float:
        keywords = {"seed": 1, control.partition(".")[2]: value}
        return seconds(partial(getattr(oddslab, command), game, **keywords))

    page.goto(f"/?game={game}")
    return _ratio(f"`{command} {game}`", *_times(page, _PANELS[command], control, first, in_python))


def edited(page: Page, folder: Path, command: str, text: str, control: str, first: int) -> Ratio:
    def in_python(value: int) -> float:
        (twin := folder / "twin.toml").write_text(text.replace("VALUE", str(value)))
        return seconds(partial(getattr(oddslab, command), twin, seed=1))

    (folder / f"{command}.toml").write_text(text.replace("VALUE", str(first)))
    page.goto(f"/make?file={command}.toml")
    return _ratio(f"`{command}` from a form", *_times(page, "make-odds", control, first, in_python))


def balanced(page: Page) -> Ratio:
    """The screen's answer is the offers, and an evening under each beside the present one."""

    def call(percent: int) -> None:
        offers = oddslab.balance("under-over", edge=f"{percent}%", bet="seven").to_frame()
        for pays in {"4", *offers["payouts"]}:
            oddslab.night("under-over", bet="seven", seed=1, seven=pays)

    page.goto("/balance?game=under-over&balance.bet=seven")
    laps = _times(page, "offers", "balance.edge", 2, lambda v: seconds(partial(call, v)), "%")
    return _ratio("`balance under-over`, with its evenings", *laps)


def measure() -> Iterator[Ratio]:
    with TemporaryDirectory() as name, workbench(folder := Path(name)) as page:
        ratios = [
            *(explored(page, *case) for case in EXPLORED),
            *(edited(page, folder, *case) for case in EDITED),
            balanced(page),
        ]
    yield from ratios
    what = f"The workbench against Python, from a change to its figures: the worst of {len(ratios)}"
    yield Ratio(what, max(one.measured for one in ratios), TARGET, at_most=True, headline=True)
