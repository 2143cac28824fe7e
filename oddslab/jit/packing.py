"""Pickling for workers that cannot import a user's functions, such as those of a notebook."""

import os
import pickle
import sys
import threading
from io import BytesIO
from types import CodeType
from typing import Any

import cloudpickle

from oddslab.base.errors import CannotFinish
from oddslab.jit.own_strategies import chooser, made_from

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

# numba gives a user's own compiled helper an id when it is first pickled, and two threads
# could each give it one.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def pack(value: object) -> bytes:
    packed = BytesIO()
    packer = _Packer(packed)
    with _lock:
        packer.dump(value)
    return pickle.dumps((PYTHON if packer.holds_code else None, packed.getvalue()))


def unpack(packed: bytes) -> Any:
    python, contents = pickle.loads(packed)
    if python not in (None, PYTHON):
        raise CannotFinish(
            f"A worker runs Python {PYTHON}, but this machine runs {python}, and functions of your "
            "own cannot pass between the two. Use the same Python on both."
        )
    with _lock:
        return pickle.loads(contents)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    holds_code = False
    """A function that is sent whole is bytecode, which another version of Python would misread."""

    def reducer_override(self, value: Any) -> Any:
        """Users' strategies travel as plain functions, and the worker compiles them again."""
        self.holds_code |= isinstance(value, CodeType)
        if id(value) in made_from:
            return chooser, (made_from[id(value)],)
        return super().reducer_override(value)
