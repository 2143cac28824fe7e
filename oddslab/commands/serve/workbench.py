"""What all the tabs of one workbench share, and the threads on which their work is done."""

import asyncio
import atexit
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from http import HTTPStatus
from typing import Self, TypeVar

from oddslab.base.background import wait_for_helpers
from oddslab.base.progress import Progress, reporting_to
from oddslab.commands.serve.answers import Shelf
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.guards import MAX_WORKING, TOO_MANY, Allowance, Refusal
from oddslab.commands.serve.plotter import Plotter
from oddslab.commands.serve.screen import Screen

T = TypeVar("T")

_LAST_WAIT_SECONDS = 30


class Workbench:
    def __init__(self, folder: Folder, screens: Sequence[Screen]) -> None:
        self.drafts = Drafts(folder)
        self.menu = {screen.title: screen.path for screen in screens if screen.title}
        self.questions = {name: q for screen in screens for name, q in screen.questions.items()}
        self.actions = {name: a for screen in screens for name, a in screen.actions.items()}
        self.shelf: Shelf = {}
        self.allowance = Allowance()
        self.progress = Progress()
        """All work is a part of this."""
        self.plotter = Plotter(self.progress)
        self.acting, self.plotting = asyncio.Lock(), asyncio.Lock()
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.cancel()
        self.plotter.close()
        atexit.register(_let_end, self._threads)

    async def carry_out(self, work: Callable[[], T], progress: Progress) -> T:
        """On a thread of its own. A pool's threads would hold up Ctrl-C, and make work queue."""
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        if len(self._threads) >= MAX_WORKING:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY)
        future = Future[T]()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                with reporting_to(progress):
                    future.set_result(work())
            except BaseException as error:
                future.set_exception(error)

        self._threads.append(threading.Thread(target=run, daemon=True))
        self._threads[-1].start()
        return await asyncio.wrap_future(future)


def _let_end(threads: Sequence[threading.Thread]) -> None:
    """Python can crash if it exits while cancelled work is still in compiled code."""
    for thread in threads:
        thread.join(_LAST_WAIT_SECONDS)
    wait_for_helpers(_LAST_WAIT_SECONDS)
