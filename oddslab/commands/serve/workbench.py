"""What all the tabs of one workbench share, and the threads on which their work is done."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from http import HTTPStatus
from typing import Self, TypeVar

from oddslab.base.progress import Progress, reporting_to
from oddslab.commands.serve.answers import Shelf
from oddslab.commands.serve.drafts import Drafts
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.guards import MAX_WORKING, TOO_MANY, Allowance, Refusal
from oddslab.commands.serve.plotter import Plotter
from oddslab.commands.serve.screen import Screen

T = TypeVar("T")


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
        self._room = threading.Semaphore(MAX_WORKING)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.cancel()
        self.plotter.close()

    async def carry_out(self, work: Callable[[], T], progress: Progress) -> T:
        """On a thread of its own. A pool's threads would hold up Ctrl-C, and make work queue."""
        if not self._room.acquire(blocking=False):
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, TOO_MANY)
        future = Future[T]()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                with reporting_to(progress):
                    future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
            finally:
                self._room.release()

        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(future)
