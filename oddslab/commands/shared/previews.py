"""An answer's exact figures, for a caller who would show them while the simulation goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from threading import Timer

from oddslab.base.progress import Cancelled
from oddslab.render.view import View
from oddslab.simulate.effort import Effort
from oddslab.simulate.odds import Odds

_WAIT_SECONDS = 0.15
"""If the simulation ends sooner, a preview would only flicker, and delay the whole answer."""

_offer: ContextVar[Callable[[Callable[[], View]], None] | None] = ContextVar("offer", default=None)


@contextmanager
def previewing(show: Callable[[View], None]) -> Iterator[None]:
    """Public functions that this thread calls meanwhile may give `show` an early view.

    That happens on another thread, and never after the end of the block.
    """
    timers: list[Timer] = []

    def preview(make: Callable[[], View]) -> None:
        with suppress(Cancelled):
            show(make())

    def offer(make: Callable[[], View]) -> None:
        timers.append(Timer(_WAIT_SECONDS, preview, [make]))
        timers[-1].start()

    token = _offer.set(offer)
    try:
        yield
    finally:
        _offer.reset(token)
        for timer in timers:
            timer.cancel()
            timer.join()


def with_previews(effort: Effort, view_of: Callable[[Odds], View]) -> Effort:
    if offer := _offer.get():
        return replace(effort, on_solved=lambda odds: offer(lambda: view_of(odds)))
    return effort
