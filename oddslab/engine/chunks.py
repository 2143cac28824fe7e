"""Cutting a run into chunks, and playing them side by side.

A chunk's size and stream depend only on its number, and chunks are merged in order, so the result
is the same on any number of threads or machines.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from itertools import count
from typing import TypeVar

from oddslab.engine.job import Job
from oddslab.engine.tally import Tally
from oddslab.rolling.streams import stream

T = TypeVar("T")

_FIRST_CHUNK = 100
_WAKE_SECONDS = 0.1
_IN_FLIGHT_ON_AN_EXECUTOR = 64


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def chunk_sizes(rounds: int, full: int) -> Iterator[int]:
    """The first ones are small and double, so that a plot can show the estimate settling."""
    done = 0
    while done < rounds:
        size = min(max(done, _FIRST_CHUNK), full, rounds - done)
        done += size
        yield size


def in_background(work: Callable[[], T]) -> T:
    """Keeps Ctrl-C prompt, and keeps it out of the compiler, which would be left half-way."""
    future: Future[T] = Future()

    def carry_out() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=carry_out, daemon=True).start()
    return result_of(future)


def result_of(future: Future[T]) -> T:
    # On Windows, a wait without a timeout cannot be interrupted.
    while not future.done():
        wait([future], _WAKE_SECONDS)
    return future.result()


def play_chunks(
    job: Job, seed: int, sizes: Iterator[int], threads: int, executor: Executor | None = None
) -> Generator[Tally, None, None]:
    """Each chunk's tally, in order. Closing the generator abandons the rest."""
    halted = threading.Event()
    pool = executor or ThreadPoolExecutor(threads, thread_name_prefix="oddslab")
    halt = () if executor else (halted.is_set,)
    in_flight = _IN_FLIGHT_ON_AN_EXECUTOR if executor else 3 * threads
    pending: deque[Future[Tally]] = deque()
    try:
        for number, size in zip(count(), sizes):
            pending.append(pool.submit(job.play, stream(seed, number), size, *halt))
            if len(pending) >= in_flight:
                yield result_of(pending[0])
                pending.popleft()
        while pending:
            yield result_of(pending[0])
            pending.popleft()
    finally:
        halted.set()
        for future in pending:
            future.cancel()
        if not executor:
            pool.shutdown()
