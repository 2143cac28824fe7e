"""Plots are drawn in another process, since drawing holds the GIL and would delay the figures."""

import os
from functools import partial

from oddslab.base.background import load
from oddslab.base.progress import Progress
from oddslab.commands.report.workers import Crew
from oddslab.render.view import Chart

_PATIENCE_SECONDS = 10
_NICENESS = 10


class Plotter:
    """It takes one plot at a time."""

    def __init__(self, progress: Progress) -> None:
        self._crew = Crew(progress)
        self._has_worker = False

    def as_png(self, chart: Chart) -> bytes:
        if not self._has_worker:
            self._crew.start(1, _give_way)
        picture = self._crew.hand_over(partial(_draw, chart), _PATIENCE_SECONDS)
        self._has_worker = picture is not None
        return picture or _draw(chart)

    def close(self) -> None:
        self._crew.__exit__()


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _draw(chart: Chart, progress: Progress | None = None) -> bytes:
    picture: bytes = load("oddslab.render.style").as_png(chart)
    return picture
