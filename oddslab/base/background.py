"""Work that Ctrl-C or cancelling must not wait for, and must not leave half done."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from oddslab.base.progress import SILENT, Progress

T = TypeVar("T")

_WAKE_SECONDS = 0.1

_working: set[threading.Thread] = set()
_changed = threading.Condition(threading.Lock())


def in_background(work: Callable[[], T], progress: Progress = SILENT) -> T:
    """Does the work on a helper thread, and waits for it.

    A stop ends only the waiting. So it is prompt, and never leaves the compiler half-way.
    """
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
    return result_of(future, progress)


def cancellable(work: Callable[[], T], progress: Progress) -> T:
    """For a solver, which may go a long time without reporting.

    On the main thread, Ctrl-C can stop it anywhere. Any other thread leaves it to a helper, so as
    to return as soon as `progress` is cancelled; the helper stops when it next reports.
    """
    if threading.current_thread() is threading.main_thread():
        return work()
    return in_background(work, progress)


def load(module: str) -> ModuleType:
    """An import that Ctrl-C cannot cut in two, which would break NumPy or matplotlib for good."""
    if module in sys.modules:
        return import_module(module)
    return in_background(lambda: import_module(module))


def result_of(future: Future[T], progress: Progress = SILENT) -> T:
    # On Windows, a wait without a timeout cannot be interrupted.
    while not future.done():
        progress.check()
        wait([future], _WAKE_SECONDS)
    return future.result()


def wait_for_helpers(seconds: float) -> None:
    """Until those that were left by a stop have ended, or for so long at most."""
    with _changed:
        _changed.wait_for(lambda: not _working, seconds)


def _before_fork() -> None:
    """A child born during an import or a compilation would inherit locks that nobody releases."""
    _changed.acquire()
    _changed.wait_for(lambda: _working <= {threading.current_thread()})


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_changed.release, after_in_child=_changed.release
    )
