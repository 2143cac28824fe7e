"""The answer to a simulated question, and the first and last steps of a public function."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from oddslab.base.errors import InputError, Remark
from oddslab.base.files import PathLike, make_folder
from oddslab.base.numbers import read_number
from oddslab.base.progress import Cancelled, Progress, supplied_progress
from oddslab.base.words import listing, quoted
from oddslab.commands.shared.answer import Answer, frame_of
from oddslab.commands.shared.containers import flattened
from oddslab.model.metrics import Gauge
from oddslab.render.odds_rows import LEVELS, distribution_rows, quantile_rows
from oddslab.render.progress_bar import in_notebook, progress_bar
from oddslab.render.view import Tone, View
from oddslab.simulate.odds import Record, select

if TYPE_CHECKING:
    from pandas import DataFrame

AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


class Result(Answer):
    """An `Answer` that also has the distributions behind its means."""

    def __init__(self, view: View, record: Record) -> None:
        super().__init__(view, record.seed)
        self._record = record

    @property
    def rounds(self) -> int:
        """How many were played: 0 under the method 'exact'."""
        return self._record.rounds

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def partial(self) -> bool:
        """True if Ctrl-C cut the run short."""
        return self._record.partial

    def distribution(self, metric: str, subject: str | int | None = None) -> DataFrame:
        """How often each value came up, and its exact chance if that is known.

        It is for one subject, or for all.
        """
        return frame_of(distribution_rows(self._record, self._gauges(metric, subject)))

    def quantiles(
        self, metric: str, subject: str | int | None = None, levels: Sequence[float] = LEVELS
    ) -> DataFrame:
        """For each level, the least value that so many of the rounds do not pass.

        Where the rounds are too few to bound it, that end of its interval is NaN, with a warning.
        """
        shares = [float(read_number(one, "A level")) for one in flattened([levels], "levels")]
        if not all(0 <= share <= 1 for share in shares):
            raise InputError("Each level must be from 0 to 1, as 0.5 is for the median.")
        rows = quantile_rows(self._record, self._gauges(metric, subject), shares)
        far = dict.fromkeys(row["level"] for row in rows if None in (row["low"], row["high"]))
        if far and self.rounds:
            warnings.warn(
                f"At {listing(far)}, the quantile could lie beyond every value that was seen, "
                "so that end of its interval is left open, as NaN.",
                Remark,
                stacklevel=2,
            )
        return frame_of(rows)

    def _gauges(self, metric: str, subject: str | int | None) -> list[Gauge]:
        named = select(self._record.gauges, metric, subject)
        if gauges := list(filter(self._record.has_spread, named)):
            return gauges
        whose = "" if subject is None else f" for {quoted(subject)}"
        raise InputError(
            f"The distribution of {quoted(metric)}{whose} comes only from simulation. "
            "Run again with method='both'."
        )


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying what was gathered so far as `result`."""

    def __init__(self, result: Answer) -> None:
        super().__init__("interrupted; what was gathered so far is in this exception's .result")
        self.result = result

    def _render_traceback_(self) -> list[str]:
        return ["Interrupted. The partial result above is kept in sys.last_value.result."]


class Disagreement(UserWarning):
    """The simulation and the solver are further apart than chance allows."""


@contextmanager
def working(out: PathLike | None) -> Iterator[Progress]:
    """Goes around a public function's long work, once its other input is known to be good.

    The folder is made first, so that one which cannot be written is refused without a wait.
    """
    if out is not None:
        make_folder(out)
    with progress_bar() as progress:
        yield progress


def deliver(answer: AnyAnswer, out: PathLike | None, partial: bool = False) -> AnyAnswer:
    """The last step of a public function: warn, then raise with a partial answer or save a whole.

    A partial answer is not saved, since it would replace the files of a whole run.
    """
    for alarm in answer._view.texts(Tone.ALARM):
        warnings.warn(alarm.text, Disagreement, stacklevel=3)
    if partial:
        if (progress := supplied_progress()) and progress.cancelled:
            cancelled = Cancelled()
            cancelled.result = answer
            raise cancelled
        if in_notebook():
            from IPython.display import display

            display(answer)
        raise Interrupted(answer)
    if out is not None:
        answer._written = answer.save(out)
    return answer
