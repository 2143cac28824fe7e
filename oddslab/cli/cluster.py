"""`--scheduler`: a Dask cluster as the executor of one command."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.words import quoted
from oddslab.cli.process import tell

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from oddslab.commands.shared.answer import Answer

CONNECT_SECONDS = 10.0
_CLOSE_SECONDS = 0.5
_DASKS_LOGGERS = ("distributed", "tornado", "asyncio", "concurrent.futures")


def on_cluster(
    address: str | None, ask: Callable[[Executor | None], Answer]
) -> Callable[[], Answer]:
    """For `answer_with`. Without an address, `ask` gets no executor and works on this machine."""

    def connected() -> Answer:
        if address is None:
            return ask(None)
        client, has_workers = _connect(address.strip())
        try:
            if not has_workers:
                tell("The cluster has no workers yet. Waiting for one.")
            return ask(client.get_executor(pure=False))
        finally:
            with suppress(OSError, TimeoutError):
                client.close(timeout=_CLOSE_SECONDS)

    return connected


def _silence_dask() -> None:
    """Dask logs tracebacks for the troubles that reach the user here as one message.

    Several of its loggers have levels of their own, so each must be told.
    """
    import logging

    for name in (*_DASKS_LOGGERS, *logging.root.manager.loggerDict):
        if name.startswith(_DASKS_LOGGERS):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    # A difference that could change a figure is refused by the worker itself.
    warnings.filterwarnings("ignore", "Mismatched versions found")


def _connect(address: str) -> tuple[Any, bool]:
    """The client, and whether the cluster has a worker."""
    try:
        import distributed
    except ImportError:
        raise CannotFinish(
            "--scheduler needs Dask, which is not installed. "
            "Add oddslab's extra 'dask', or run: pip install distributed"
        ) from None
    try:
        host, port = distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(
            f"--scheduler takes an address such as tcp://HOST:8786, not {quoted(address)}."
        )
    _silence_dask()
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        return client, bool(client.nthreads())
    except Exception:
        raise CannotFinish(
            f"No Dask scheduler answered at {quoted(address)} within {CONNECT_SECONDS:g} seconds. "
            "Check the address and that it is running, or leave --scheduler out."
        ) from None
