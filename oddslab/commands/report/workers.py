"""Sharing tasks between this process and others, since compiling and drawing hold the GIL.

The workers are optional. This process works too, and a worker is given a task only once it is
ready, so nothing waits for one to start. Whatever a worker fails to finish is done again here,
where any error is raised in the usual way.

A worker is a fresh interpreter on two pipes, which neither forks nor runs the user's script.
The process pools of libraries are not used because their workers outlive a parent that is killed,
and print a traceback if Ctrl-C comes as they start.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

from oddslab.base.background import result_of
from oddslab.base.errors import Remark
from oddslab.base.memory import tune_memory
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.report.packing import pack
from oddslab.version import VERSION

T = TypeVar("T")
Task = Callable[[Progress], T]
_Offers = SimpleQueue[tuple[Task[Any], Future[Any]] | None]
"""None tells a worker's thread that no more will come."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"
_GREETING = (VERSION, __file__)
"""A worker says this when it is ready. One that has found another copy of oddslab is not used."""
_WAKE_SECONDS = 0.1
_LOST = "A worker process stopped early, so its work was done again. That cost only time."


class Crew:
    """This process, and any workers that it has started."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._offers: _Offers = SimpleQueue()
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._started.close()

    def start(self, workers: int, prepare: Callable[[], None]) -> None:
        """Each worker first calls `prepare`."""
        # In a frozen program, `sys.executable` is the program itself.
        for _ in range(workers if sys.executable and not hasattr(sys, "frozen") else 0):
            with suppress(OSError):
                self._started.enter_context(_worker(prepare, self._offers))

    def share_out(self, tasks: Sequence[Task[T]], portable: Iterable[int]) -> list[T]:
        """Each task's result. Only those at the `portable` places may go to a worker."""
        futures: dict[int, Future[Any]] = {place: Future() for place in portable}
        for place, future in futures.items():
            self._offers.put((tasks[place], future))
        results: dict[int, T] = {}
        for place in sorted(range(len(tasks)), key=futures.__contains__):
            # Cancelling succeeds only if no worker has taken the task.
            if place not in futures or futures[place].cancel():
                results[place] = tasks[place](self._progress)
        for place in sorted(futures.keys() - results.keys()):
            self._progress.begin("Waiting for the other cores")
            if delivery := result_of(futures[place], self._progress):
                results[place], remarks = delivery
            else:
                results[place], remarks = tasks[place](self._progress), [Remark(_LOST)]
            for remark in remarks:
                warnings.warn(remark, stacklevel=1)
        return [results[place] for place in range(len(tasks))]

    def hand_over(self, task: Task[T], patience: float) -> T | None:
        """A worker's result. None if it fails, or if none takes the task in so many seconds."""
        future: Future[Any] = Future()
        self._offers.put((task, future))
        deadline = time.monotonic() + patience
        while not (future.done() or self._progress.cancelled) and time.monotonic() < deadline:
            wait([future], _WAKE_SECONDS)
        delivery = None if future.cancel() else future.result()
        self._progress.check()
        return delivery[0] if delivery else None


@contextmanager
def _worker(prepare: Callable[[], None], offers: _Offers) -> Iterator[None]:
    """It writes no files but the cache's, each whole or not at all, so it is simply killed."""
    process = subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    try:
        threading.Thread(target=_feed, args=(process, prepare, offers), daemon=True).start()
        yield
    finally:
        offers.put(None)
        process.kill()
        process.wait()


def _feed(process: Any, prepare: Callable[[], None], offers: _Offers) -> None:
    """Hands one worker task after task. The result of one that it fails to finish is None."""

    def ask(task: Task[Any]) -> Any:
        _send(task, process.stdin)
        return pickle.load(process.stdout)

    with suppress(Exception), process.stdin, process.stdout:
        if pickle.load(process.stdout) != _GREETING:
            return
        ask(lambda _: prepare())
        for task, future in iter(offers.get, None):
            if future.set_running_or_notify_cancel():
                delivery = None
                try:
                    delivery = ask(task)
                finally:
                    future.set_result(delivery)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pack(message))
    pipe.flush()


def serve() -> None:
    """A worker's whole life. It goes on reading while it works, so as to end with its parent."""
    tune_memory()
    # The pipes are moved aside, where no library can print into one or wait on the other.
    tasks, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)

    def carry_out(task: Task[Any]) -> None:
        try:
            with warnings.catch_warnings(record=True) as caught:
                result = task(SILENT)
            _send((result, [each.message for each in caught]), results)
        except BaseException:
            os._exit(1)

    try:
        _send(_GREETING, results)
        while True:
            threading.Thread(target=carry_out, args=(pickle.load(tasks),)).start()
    finally:
        os._exit(0)
