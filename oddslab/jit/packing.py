"""Pickling for workers that cannot import a user's functions, such as those of a notebook."""

import os
import pickle
import threading
from io import BytesIO
from typing import Any

import cloudpickle

from oddslab.jit.compiling import is_checked_kernel, kernel

# numba gives a function an id when it is first pickled, and two threads could each give it one.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def pack(value: object) -> bytes:
    packed = BytesIO()
    with _lock:
        _Packer(packed).dump(value)
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    with _lock:
        return pickle.loads(packed)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A user's strategy goes through `kernel` again, so that the worker knows its helpers."""
        if is_checked_kernel(value):
            return kernel, (value.py_func,)
        return super().reducer_override(value)
