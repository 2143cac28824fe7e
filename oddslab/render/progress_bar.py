"""Progress on a terminal's standard error or in a notebook, and nowhere else."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from oddslab.base.progress import SILENT, Progress, supplied_progress
from oddslab.base.words import one_line
from oddslab.render.markup import html_text

_NOTEBOOK_PAUSE_SECONDS = 0.3


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """The progress that the caller supplied, or else a bar if there is anywhere to draw one."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    if supplied := supplied_progress():
        yield supplied
    elif threading.current_thread() is not threading.main_thread():
        yield SILENT
    elif in_notebook() or on_terminal:
        bar = _NotebookBar() if in_notebook() else _TerminalBar()
        try:
            yield bar
        finally:
            bar.close()
    else:
        yield SILENT


class _TerminalBar(Progress):
    def __init__(self) -> None:
        from rich import console, progress

        super().__init__()
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=None)
        self._bar.start()

    def on_begin(self, label: str, total: float | None) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(one_line(label), total=total)

    def on_advance(self, amount: float) -> None:
        self._bar.advance(self._task, amount)

    def close(self) -> None:
        self._bar.stop()


class _NotebookBar(Progress):
    """Plain HTML, which needs no widgets. Quick work never shows it."""

    def __init__(self) -> None:
        super().__init__()
        self._label, self._total, self._done = "", 0.0, 0.0
        self._drawn_at = time.monotonic()
        self._handle: Any = None

    def on_begin(self, label: str, total: float | None) -> None:
        self._label, self._total, self._done = label, total or 0, 0
        self.advance(0)

    def on_advance(self, amount: float) -> None:
        self._done += amount
        if time.monotonic() - self._drawn_at > _NOTEBOOK_PAUSE_SECONDS:
            self._drawn_at = time.monotonic()
            value = f' value="{self._done / self._total:.3f}"' if self._total else ""
            self._draw({"text/html": f"<progress{value}></progress> {html_text(self._label)}"})

    def close(self) -> None:
        if self._handle:
            self._draw({"text/plain": ""})

    def _draw(self, bundle: dict[str, str]) -> None:
        from IPython.display import display

        if self._handle:
            self._handle.update(bundle, raw=True)
        else:
            self._handle = display(bundle, raw=True, display_id=True)
