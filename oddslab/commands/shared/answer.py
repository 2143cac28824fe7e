"""What every public function returns."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oddslab.base.background import load
from oddslab.base.errors import InputError, unknown
from oddslab.base.files import PathLike
from oddslab.commands.shared.picking import place_of_figure
from oddslab.render.csv import as_csv, as_json, columns_of
from oddslab.render.legends import traits_of
from oddslab.render.markup import as_html
from oddslab.render.saving import save_view
from oddslab.render.stopping import Stopped
from oddslab.render.view import Rows, View

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame, Series

_NOTEBOOK_STYLE = """<style>
.oddslab h1 {font-size: 1.4em} .oddslab h2 {font-size: 1.15em}
.oddslab .lead {font-weight: 600; margin: .3em 0} .oddslab .small {opacity: .7; margin: .2em 0}
.oddslab .note {border-left: 4px solid #E69F00; padding-left: .6em}
.oddslab .alarm {background: #B00020; color: white; font-weight: 700; padding: .6em}
.oddslab table {margin: .8em 0} .oddslab caption {caption-side: top; text-align: left}
.oddslab td.words, .oddslab th.words {text-align: left}
.oddslab td.figure, .oddslab th.figure {text-align: right; white-space: nowrap}
</style>"""
_NUMBER_COLUMNS = (
    "estimate",
    "chance",
    "se",
    "low",
    "high",
    "exact",
    "fair_estimate",
    "fair_se",
    "fair_exact",
    *(case + part for case in ("first", "second") for part in ("", "_se", "_exact")),
)


class Answer:
    """It prints as the command's own output, and shows itself in a notebook."""

    def __init__(self, view: View, seed: int | None = None) -> None:
        self._view, self._seed = view, seed
        self._written: list[Path] = []

    def to_frame(self) -> DataFrame:
        """The rows of the command's CSV."""
        return frame_of(self._view.rows)

    @property
    def seed(self) -> int | None:
        """The seed that repeats it, or None if its function takes no seed."""
        return self._seed

    def figure(self, metric: str, subject: str | int | None = None, **where: object) -> Series:
        """One row of `to_frame()`. Where several would do, keywords give its other cells."""
        wanted = {"metric": metric} | ({} if subject is None else {"subject": subject}) | where
        place = place_of_figure(self._view.rows, wanted)
        return self.to_frame().iloc[place]

    @property
    def plots(self) -> tuple[str, ...]:
        """The kinds that `plot` can draw."""
        return tuple(self._view.charts)

    @property
    def stopped_by(self) -> str | None:
        """With a `precision`: "precision", or "rounds" if that cap stopped any of the runs."""
        if not (stopped := self._stopped):
            return None
        return "rounds" if stopped.stop.capped else "precision"

    @property
    def precision(self) -> float | None:
        """With a `precision`, the one that was reached: the widest margin that it is for."""
        return self._stopped.stop.reached if self._stopped else None

    @property
    def _stopped(self) -> Stopped | None:
        return next((block for block in self._view.blocks if isinstance(block, Stopped)), None)

    def plot(self, ax: Axes | None = None, kind: str | None = None) -> Axes:
        """Draws one of `plots` (the first, by default) on `ax` or on a new figure."""
        load("matplotlib.pyplot" if ax is None else "matplotlib.figure")
        from matplotlib.axes import Axes

        from oddslab.render.style import draw_on

        if isinstance(ax, str):
            raise InputError(f"The first argument is an Axes. Write plot(kind={ax!r}).")
        if not isinstance(ax, Axes | None):
            raise InputError("ax must be one matplotlib Axes, such as figure.add_subplot() gives.")
        if not self.plots:
            raise InputError("This answer has no plot. Use to_frame() for its figures.")
        if kind is not None and kind not in self.plots:
            raise unknown("plot", kind, self.plots, "in this answer")
        kind = kind or self.plots[0]
        return draw_on(self._view.charts[kind], ax, traits_of(self._view, kind))

    def save(self, out: PathLike) -> list[Path]:
        """Writes the CSV files and plots into a folder, and returns their paths."""
        load("matplotlib.figure")
        return save_view(self._view, out)

    def _rows_as(self, form: str) -> Iterator[str]:
        """The text of the command's CSV or JSON, in pieces."""
        yield (as_csv if form == "csv" else as_json)(self._view.rows)

    def __repr__(self) -> str:
        from oddslab.render.terminal import as_text

        return as_text(self._view.blocks)

    def _repr_html_(self) -> str:
        picture = ""
        if chart := next(iter(self._view.charts.values()), None):
            load("matplotlib.figure")
            from oddslab.render.style import as_png

            source = f"data:image/png;base64,{b64encode(as_png(chart)).decode()}"
            picture = f'<img src="{source}" alt="{escape(chart.alt)}" width="640">'
        return f'{_NOTEBOOK_STYLE}<div class="oddslab">{as_html(self._view.blocks)}{picture}</div>'


def frame_of(rows: Rows) -> DataFrame:
    load("pandas")
    import numpy
    import pandas

    def column(name: str) -> Any:
        cells = [row.get(name) for row in rows]
        # pandas would round a long seed to a float, or fail to.
        if any(isinstance(cell, int) and abs(cell) > 2**53 for cell in cells):
            return pandas.Series(cells, dtype=object)
        blank = name in ("value", "count") and all(cell is None for cell in cells)
        return numpy.array(cells, float) if blank or name in _NUMBER_COLUMNS else cells

    return pandas.DataFrame({name: column(name) for name in columns_of(rows)})
