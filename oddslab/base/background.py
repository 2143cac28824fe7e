"""Work that Ctrl-C must not wait for, and must not leave half done."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

_WAKE_SECONDS = 0.1

_working: set[threading.Thread] = set()
_changed = threading.Condition(threading.Lock())


def in_background(work: Callable[[], T]) -> T:
    """Keeps Ctrl-C prompt, and keeps it out of the compiler, which would be left half-way."""
    if threading.current_thread() in _working:
        return work()
    future: Future[T] = Future()

    def carry_out() -> None:
        with _changed:
            _working.add(helper)
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
        finally:
            with _changed:
                _working.remove(helper)
                _changed.notify_all()

    helper = threading.Thread(target=carry_out, daemon=True)
    helper.start()
    return result_of(future)


def load(module: str) -> ModuleType:
    """An import that Ctrl-C cannot cut in two, which would break NumPy or matplotlib for good."""
    if module in sys.modules:
        return import_module(module)
    return in_background(lambda: import_module(module))


def result_of(future: Future[T]) -> T:
    # On Windows, a wait without a timeout cannot be interrupted.
    while not future.done():
        wait([future], _WAKE_SECONDS)
    return future.result()


def _before_fork() -> None:
    """A child born during an import or a compilation would inherit locks that nobody releases."""
    _changed.acquire()
    _changed.wait_for(lambda: _working <= {threading.current_thread()})


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_changed.release, after_in_child=_changed.release
    )
