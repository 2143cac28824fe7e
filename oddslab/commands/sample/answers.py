"""A sample's rows are too many for a `View`, whose one row only names the run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from oddslab.base.background import load
from oddslab.base.files import PathLike
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.sample.sampler import Sampler
from oddslab.commands.sample.text import Chunks, csv_pieces, json_pieces
from oddslab.commands.shared.answer import Answer
from oddslab.render.csv import as_csv
from oddslab.render.progress_bar import progress_bar
from oddslab.render.saving import save_view
from oddslab.render.view import View
from oddslab.simulate.columns import Column

if TYPE_CHECKING:
    from pandas import DataFrame


class Sample(Answer, ABC):
    def __init__(self, view: View, sampler: Sampler) -> None:
        super().__init__(view, sampler.effort.seed)
        self._names = sampler.names

    @abstractmethod
    def _chunks(self, progress: Progress) -> Chunks: ...

    def _rows_as(self, form: str) -> Iterator[str]:
        # A bar would be drawn among the rows.
        return (csv_pieces if form == "csv" else json_pieces)(self._names, self._chunks(SILENT))

    def save(self, out: PathLike) -> list[Path]:
        """Writes the rows, and a table that names their run. Returns the two paths."""
        with progress_bar() as progress:
            rows = csv_pieces(self._names, self._chunks(progress))
            return save_view(self._view, out, {".csv": rows, "-run.csv": as_csv(self._view.rows)})


class HeldSample(Sample):
    def __init__(self, view: View, sampler: Sampler, columns: Sequence[Column]) -> None:
        super().__init__(view, sampler)
        named = dict(zip(sampler.names, columns, strict=True))
        self._frame: DataFrame = load("pandas").DataFrame(named, copy=False)
        self._frame.attrs = dict(view.rows[0].items())

    def to_frame(self) -> DataFrame:
        """One row a round. The numbers are shared with this answer, and not copied."""
        return self._frame.copy(deep=False)

    def _chunks(self, progress: Progress) -> Chunks:
        return [[self._frame[name].to_numpy() for name in self._names]]


class StreamedSample(Sample):
    """It plays its rounds afresh each time that they are written."""

    def __init__(self, view: View, sampler: Sampler) -> None:
        super().__init__(view, sampler)
        self._sampler = sampler

    def _chunks(self, progress: Progress) -> Chunks:
        return self._sampler.chunks(progress)
