"""Chunks played in other processes, or on other machines."""

import uuid
import zlib
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from functools import lru_cache

from oddslab.base.errors import CannotFinish
from oddslab.base.words import one_line
from oddslab.jit.packing import pack, unpack
from oddslab.model.job import Job
from oddslab.model.tally import Tally
from oddslab.rolling.streams import stream
from oddslab.version import VERSION

Delivery = list[Tally] | Exception
"""An error in the game is returned, not raised, to tell it from a failure of the executor."""


class Shipment:
    """A job packed once, with any functions that its workers could not import."""

    def __init__(self, job: Job, seed: int, executor: Executor) -> None:
        self._packed, self._seed = zlib.compress(pack(job), 1), seed
        self._executor = executor
        # Dask takes tasks with equal arguments to be one task. Without this mark, cancelling a run
        # could cancel another that has the same job and seed.
        self._mark = uuid.uuid4().hex

    def send(self, chunks: Sequence[tuple[int, int]]) -> Future[Delivery]:
        """`chunks` has each one's number and size."""
        return self._executor.submit(
            play_shipped, VERSION, self._packed, self._seed, chunks, self._mark
        )


def failure_of(executor: Executor, error: Exception) -> CannotFinish:
    # Dask's executor merely cancels the work of a lost scheduler. Only its client knows why.
    if getattr(getattr(executor, "_client", None), "status", "running") != "running":
        return CannotFinish(
            "The connection to the Dask scheduler was lost. "
            "Check that it is running, and try again."
        )
    cause = f"{type(error).__name__}: {one_line(error)[:200]}".rstrip(":. ")
    return CannotFinish(
        f"The workers could not finish ({cause}). "
        "Check that they are running, and that each has oddslab installed."
    )


def play_shipped(
    version: str, packed: bytes, seed: int, chunks: Sequence[tuple[int, int]], mark: str
) -> Delivery:
    """What a worker runs. `mark` is unused here: see `Shipment`."""
    if version != VERSION:
        return CannotFinish(
            f"A worker has oddslab {VERSION}, but this machine has {version}, so their figures "
            "could differ. Install the same version on both."
        )
    try:
        job = _unpacked(packed)
    except CannotFinish as error:
        return error
    try:
        return [job.play(stream(seed, number), size) for number, size in chunks]
    except Exception as error:
        return error


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> Job:
    job: Job = unpack(zlib.decompress(packed))
    return job
