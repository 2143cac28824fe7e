"""The program's own streams and signals. The Python functions leave all of these alone."""

import _thread
import atexit
import gc
import io
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import IO, Any

from oddslab.base.memory import tune_memory

_RETRY_SECONDS = 0.05

interrupted = threading.Event()
"""Some libraries turn Ctrl-C into an error of their own while they load. This tells them apart."""


def take_charge() -> None:
    # Plots go only to files, whatever the environment says of displays.
    os.environ["MPLBACKEND"] = "agg"
    # BLAS's own threads ignore --threads, and slow the solvers several times on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tune_memory()
    # There is no point in searching for garbage at the end.
    atexit.register(gc.freeze)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"))
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Unbuffered, Python would drop in silence whatever part of a write did not fit on the disk.
        sys.stdout = os.fdopen(
            sys.stdout.fileno(), "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False
        )
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _note_interruption)
        sys.unraisablehook = _interrupt_again


def tell(remark: str) -> None:
    """Prints on standard error. If that is full or closed, the exit status must speak alone."""
    try:
        print(remark, file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: IO[str]) -> None:
    """Silences a failed stream, or Python would write again at exit and print a traceback."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _note_interruption(*_: object) -> None:
    interrupted.set()
    raise KeyboardInterrupt


def _interrupt_again(lost: Any) -> None:
    """Repeats a Ctrl-C that Python dropped, as it does in a finaliser or a callback from C."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        threading.Timer(_RETRY_SECONDS, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)
