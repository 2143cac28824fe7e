"""How long work says how far it has come, and how it is told to stop.

Whatever takes long is given a `Progress` as an argument, and reports to it. Each report is also a
chance to stop: once the progress is cancelled, the next one raises `Cancelled`.

The public functions have no such argument, since a keyword could hide a game's setting. A caller
hands over its own progress like this, on any thread, and may call `progress.cancel()` on another:

    with reporting_to(progress):
        answer = oddslab.run("pig")
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any


class Cancelled(BaseException):
    """The work's progress was cancelled. No `except Exception` on the way out can swallow this."""

    result: Any = None
    """The partial answer, wherever Ctrl-C would have given one."""


STOPS = (Cancelled, KeyboardInterrupt)
"""The two ways in which work is stopped. Code that keeps a partial result catches both."""


class Progress:
    """This one shows nothing. To show something, override `on_begin` and `on_advance`.

    They may be called on another thread than the one that asked for the work.
    """

    def __init__(self, whole: "Progress | None" = None) -> None:
        """If this is for a part of some larger work, cancelling the `whole` cancels it too."""
        self._whole = whole
        self._cancelled = False

    def begin(self, label: str, total: float | None = None) -> None:
        """Starts a stage of the work; `total` is None where its length is unknown."""
        self.check()
        self.on_begin(label, total)

    def advance(self, amount: float = 1) -> None:
        """Adds to the part of the current stage that is done."""
        self.check()
        self.on_advance(amount)

    def check(self) -> None:
        """A chance to stop, for work that has nothing to report."""
        if self.cancelled:
            raise Cancelled

    def cancel(self) -> None:
        """Safe to call from any thread."""
        self._cancelled = True

    @property
    def cancelled(self) -> bool:
        return self._cancelled or (self._whole is not None and self._whole.cancelled)

    def on_begin(self, label: str, total: float | None) -> None:
        pass

    def on_advance(self, amount: float) -> None:
        pass


SILENT = Progress()
"""The default wherever nobody is watching. It is shared, so it must never be cancelled."""

_supplied: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    """Public functions that this thread calls meanwhile use `progress`, and draw no bar."""
    token = _supplied.set(progress)
    try:
        yield
    finally:
        _supplied.reset(token)


def supplied_progress() -> Progress | None:
    return _supplied.get()
