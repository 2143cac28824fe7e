"""Chunks played in other processes, or on other machines."""

import os
import pickle
import threading
import uuid
import zlib
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from functools import lru_cache
from io import BytesIO
from typing import Any

from numba import cloudpickle
from numba.core.dispatcher import Dispatcher

from oddslab.base.errors import CannotFinish
from oddslab.jit.compiling import kernel
from oddslab.model.job import Job
from oddslab.model.tally import Tally
from oddslab.rolling.streams import stream
from oddslab.version import VERSION

Delivery = list[Tally] | Exception
"""The game's own errors come back as values, so that whatever is raised is the executor's."""

# numba numbers a function when it first travels, and two threads can cross in doing so.
_packing = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_packing.acquire, after_in_parent=_packing.release, after_in_child=_packing.release
    )


class Shipment:
    """A job packed once, with any functions that its workers could not import."""

    def __init__(self, job: Job, seed: int, executor: Executor) -> None:
        packed = BytesIO()
        with _packing:
            _Packer(packed).dump(job)
        self._packed, self._seed = zlib.compress(packed.getvalue(), 1), seed
        self._executor = executor
        # Dask names a task for its arguments, so one run could cancel the tasks of its twin.
        self._mark = uuid.uuid4().hex

    def send(self, chunks: Sequence[tuple[int, int]]) -> Future[Delivery]:
        """`chunks` has each one's number and size."""
        return self._executor.submit(
            play_shipped, VERSION, self._packed, self._seed, chunks, self._mark
        )


def play_shipped(
    version: str, packed: bytes, seed: int, chunks: Sequence[tuple[int, int]], mark: str
) -> Delivery:
    if version != VERSION:
        return CannotFinish(
            f"A worker has oddslab {VERSION}, but this machine has {version}, so their figures "
            "could differ. Install the same version on both."
        )
    with _packing:
        job = _unpacked(packed)
    try:
        return [job.play(stream(seed, number), size) for number, size in chunks]
    except Exception as error:
        return error


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> Job:
    job: Job = pickle.loads(zlib.decompress(packed))
    return job


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A user's strategy goes through `kernel` again, which makes its helpers known there."""
        if isinstance(value, Dispatcher) and value.targetoptions.get("boundscheck"):
            return _checked_kernel, (value.py_func,)
        return super().reducer_override(value)


def _checked_kernel(function: Any) -> Any:
    return kernel(function, checked=True)
