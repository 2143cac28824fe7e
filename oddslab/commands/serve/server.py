"""The server's life: its port, its routes and its thread."""

import asyncio
import errno
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from oddslab.base.background import result_of
from oddslab.base.errors import CannotFinish
from oddslab.commands.serve import handlers
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.guards import LOOPBACK, MAX_REQUEST_BYTES
from oddslab.commands.serve.screens import SCREENS
from oddslab.commands.serve.tab import Tab
from oddslab.commands.serve.workbench import Workbench

_SLOWEST_REQUEST_SECONDS = 30


@contextmanager
def serving(folder: Folder, port: int) -> Iterator[str]:
    """Gives the address. The server has its own thread, since a notebook's has a loop already."""
    listener, stop = _listen(port), Future[None]()
    with listener, Workbench(folder, SCREENS) as workbench:
        stopped = Future[None]()

        def run() -> None:
            try:
                asyncio.run(_serve(workbench, listener, stop))
            finally:
                stopped.set_result(None)

        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        threading.Thread(target=run, daemon=True).start()
        try:
            yield address
        finally:
            stop.set_result(None)
            result_of(stopped)


def _listen(port: int) -> socket.socket:
    try:
        return bind_sockets(port, LOOPBACK, socket.AF_INET)[0]
    except OSError as error:
        cause = f"cannot be used: {error.strerror}."
        if error.errno == errno.EADDRINUSE:
            cause = f"is in use, perhaps by a workbench that is open at http://{LOOPBACK}:{port}/."
        raise CannotFinish(f"Port {port} {cause} For any free port, give --port 0.") from None


async def _serve(workbench: Workbench, listener: socket.socket, stop: Future[None]) -> None:
    tabs: set[Tab] = set()
    application = Application(
        [
            *((screen.path, handlers.Page, {"screen": screen}) for screen in SCREENS),
            ("/tab", Tab, {"tabs": tabs}),
            (r"/do/([\w-]+)", handlers.Action),
            (r"/static/([\w-]+\.\w+)", handlers.Asset),
            (r"/answers/(\w+)/plots/(\d{1,3})\.png", handlers.Plot),
            (r"/answers/(\w+)/data/(\d{1,3})\.csv", handlers.Data),
        ],
        default_handler_class=handlers.Missing,
        log_function=lambda handler: None,
        websocket_max_message_size=MAX_REQUEST_BYTES,
        workbench=workbench,
    )
    server = HTTPServer(
        application, max_body_size=MAX_REQUEST_BYTES, body_timeout=_SLOWEST_REQUEST_SECONDS
    )
    server.add_socket(listener)
    await asyncio.wrap_future(stop)
    workbench.progress.cancel()
    server.stop()
    for tab in list(tabs):
        tab.shut()
    await server.close_all_connections()
