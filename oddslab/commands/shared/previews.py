"""An answer's exact figures, for a caller who would show them while the simulation goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from oddslab.render.view import View
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds

_show: ContextVar[Callable[[View], None] | None] = ContextVar("show", default=None)


@contextmanager
def previewing(show: Callable[[View], None]) -> Iterator[None]:
    """Public functions that this thread calls meanwhile may give `show` an early view."""
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


def with_previews(effort: Effort, view_of: Callable[[Odds], View]) -> Effort:
    show = _show.get()
    return replace(effort, on_solved=lambda odds: show(view_of(odds))) if show else effort
