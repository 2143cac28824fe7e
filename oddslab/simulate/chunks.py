"""Cutting a run into chunks, and playing them side by side.

A chunk's size and stream depend only on its number, and chunks are merged in order, so the result
is the same on any number of threads or machines.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import TypeVar

from numpy.random import SeedSequence

from oddslab.base.background import result_of
from oddslab.base.errors import CannotFinish
from oddslab.base.progress import SILENT, Progress
from oddslab.model.job import Halt, Job
from oddslab.model.tally import Tally
from oddslab.rolling.streams import stream

T = TypeVar("T")
Task = TypeVar("Task")

_FIRST_CHUNK = 100
_CHUNKS_A_SHIPMENT = 4
_FIRST_IN_FLIGHT, _MOST_IN_FLIGHT = 8, 512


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


def play_chunks(
    job: Job,
    seed: int,
    sizes: Iterator[int],
    threads: int,
    executor: Executor | None = None,
    progress: Progress = SILENT,
) -> Generator[Tally, None, None]:
    """Each chunk's tally, in order. Closing the generator abandons the rest.

    `progress` is only watched, so that cancelling it ends a wait for a slow chunk.
    """
    if executor:
        return _play_elsewhere(job, seed, enumerate(sizes), executor, progress)
    return play_here(job.play, seed, sizes, threads, progress)


def in_order(
    submit: Callable[[Task], Future[T]],
    tasks: Iterable[Task],
    progress: Progress,
    ahead: int,
    most_ahead: int = 0,
) -> Generator[T, None, None]:
    """Each task's result, in the order of the tasks.

    `ahead` tasks are under way at once. That number grows with each result, up to `most_ahead`.
    """
    pending: deque[Future[T]] = deque()
    waiting = iter(tasks)
    try:
        while True:
            pending.extend(map(submit, islice(waiting, ahead - len(pending))))
            if not pending:
                return
            yield result_of(pending[0], progress)
            pending.popleft()
            ahead += ahead < most_ahead
    finally:
        for future in pending:
            future.cancel()


def play_here(
    play: Callable[[SeedSequence, int, Halt], T],
    seed: int,
    sizes: Iterator[int],
    threads: int,
    progress: Progress,
) -> Generator[T, None, None]:
    """What `play` gives for each chunk, in order, from this machine's threads."""
    halted = threading.Event()

    def submit(chunk: tuple[int, int]) -> Future[T]:
        number, size = chunk
        try:
            return pool.submit(play, stream(seed, number), size, halted.is_set)
        except RuntimeError as error:
            raise CannotFinish(f"Cannot run {threads} threads: {error}. Ask for fewer.") from None

    with ThreadPoolExecutor(threads, thread_name_prefix="oddslab") as pool:
        try:
            yield from in_order(submit, enumerate(sizes), progress, 3 * threads)
        finally:
            halted.set()


def _play_elsewhere(
    job: Job, seed: int, chunks: Iterator[tuple[int, int]], executor: Executor, progress: Progress
) -> Generator[Tally, None, None]:
    """An executor does not say how large it is, so it is given more as it keeps up."""
    from oddslab.simulate.executors import Shipment, failure_of

    shipments = iter(lambda: list(islice(chunks, _CHUNKS_A_SHIPMENT)), [])
    send = Shipment(job, seed, executor).send
    with closing(
        in_order(send, shipments, progress, _FIRST_IN_FLIGHT, _MOST_IN_FLIGHT)
    ) as deliveries:
        while True:
            try:
                delivery = next(deliveries, None)
            except Exception as error:
                raise failure_of(executor, error) from error
            if delivery is None:
                return
            if isinstance(delivery, Exception):
                raise delivery
            yield from delivery
