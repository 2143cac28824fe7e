"""Pickling for workers that cannot import a user's functions, such as those of a notebook."""

import os
import pickle
import threading
from io import BytesIO
from types import FunctionType
from typing import Any

import cloudpickle

from oddslab.jit.own_strategies import chooser, made_from

# numba gives a user's own compiled helper an id when it is first pickled, and two threads
# could each give it one.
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
        """Users' strategies travel as plain functions, and the worker compiles them again."""
        if id(value) in made_from:
            functions, facts = made_from[id(value)]
            return chooser, ([_by_value(function) for function in functions], facts)
        return super().reducer_override(value)


def _by_value(function: FunctionType) -> FunctionType:
    """A copy is in no module, so its code is sent, and not just its name."""
    return FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
