"""The plain requests: pages, actions, and the files that belong to a page or an answer."""

import json
import traceback
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

from tornado.web import HTTPError, RequestHandler, stream_request_body

from oddslab.base.errors import CannotFinish, InputError
from oddslab.base.progress import Cancelled, Progress
from oddslab.base.words import one_line
from oddslab.commands.serve.answers import Shown
from oddslab.commands.serve.guards import HEADERS, Refusal, check_request
from oddslab.commands.serve.page_words import in_page_words
from oddslab.commands.serve.pages import asset
from oddslab.commands.serve.screen import Request, Screen, fields_in
from oddslab.commands.serve.workbench import Workbench
from oddslab.render.csv import as_csv

T = TypeVar("T")

_TEXT = "text/plain; charset=utf-8"
_NOT_HERE = "There is no such page in the workbench."


def in_words(error: BaseException) -> str:
    """One message for the user. A fault of oddslab's own also leaves its traceback."""
    if isinstance(error, InputError | CannotFinish | Refusal):
        return in_page_words(one_line(error))
    if isinstance(error, MemoryError):
        return "There is not enough memory. Ask for something smaller."
    if isinstance(error, OSError):
        return f"Could not finish: {one_line(error.strerror or error)}."
    traceback.print_exception(error)
    return "oddslab failed here, through no fault of yours. Its terminal has the details."


class Guarded(RequestHandler):
    """Every route has this for its base."""

    @property
    def workbench(self) -> Workbench:
        workbench: Workbench = self.settings["workbench"]
        return workbench

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        self.progress = Progress(self.workbench.progress)
        try:
            check_request(self.request.headers)
            # A stranger's requests are refused first, so they use up none of the allowance.
            self.workbench.allowance.take()
        except Refusal as refusal:
            self.send_error(refusal.status, exc_info=(Refusal, refusal, None))

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else HTTPError(status_code)
        if isinstance(error, Refusal):
            self.set_status(error.status)
        elif isinstance(error, InputError | CannotFinish):
            self.set_status(HTTPStatus.BAD_REQUEST)
        self.send(str(error) if isinstance(error, HTTPError) else in_words(error), _TEXT)

    def log_exception(self, *_: Any) -> None:
        """`write_error` says all that there is to say."""

    def send(self, content: str | bytes, kind: str) -> None:
        self.set_header("Content-Type", kind)
        self.finish(content.encode(errors="replace") if isinstance(content, str) else content)

    async def carry_out(self, work: Callable[[], T]) -> T:
        try:
            self.progress.check()
            return await self.workbench.carry_out(work, self.progress)
        except Cancelled:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The work was stopped.") from None

    def asking(self, fields: dict[str, str]) -> Request:
        workbench = self.workbench
        return Request(workbench.drafts, fields, self.progress, workbench.menu, self.request.path)


class Reading(Guarded):
    """A request that changes nothing, and so is dropped once the browser stops waiting."""

    def on_connection_close(self) -> None:
        self.progress.cancel()

    def part_of(self, key: str, parts: Callable[[Shown], list[T]], place: str) -> T:
        found = parts(self.workbench.shelf[key]) if key in self.workbench.shelf else []
        if int(place) >= len(found):
            raise Refusal(HTTPStatus.GONE, "That answer is out of date. Use the one on the page.")
        return found[int(place)]


class Page(Reading):
    def initialize(self, screen: Screen) -> None:
        self.screen = screen

    async def get(self) -> None:
        names = self.request.query_arguments
        fields = {
            name.encode("latin-1").decode(errors="replace"): values[-1].decode(errors="replace")
            for name, values in names.items()
        }
        request = self.asking(fields)
        try:
            page = await self.carry_out(lambda: self.screen.page(request))
        except (InputError, CannotFinish) as error:
            self.set_status(HTTPStatus.BAD_REQUEST)
            page = request.page("mistake.html", message=in_words(error))
        self.send(page, "text/html; charset=utf-8")


class Asset(Reading):
    def get(self, name: str) -> None:
        if not (found := asset(name)):
            raise Refusal(HTTPStatus.NOT_FOUND, _NOT_HERE)
        self.send(*found)


class Plot(Reading):
    async def get(self, key: str, place: str) -> None:
        async with self.workbench.plotting:
            chart = self.part_of(key, lambda shown: shown.charts, place)
            picture = await self.carry_out(lambda: self.workbench.plotter.as_png(chart))
        self.send(picture, "image/png")


class Data(Reading):
    async def get(self, key: str, place: str) -> None:
        name, make_rows = self.part_of(key, lambda shown: shown.csv_files, place)
        text = await self.carry_out(lambda: as_csv(make_rows()))
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}")
        self.send(text, "text/csv; charset=utf-8")


@stream_request_body
class Posted(Guarded):
    """Streaming lets the guards refuse a request before its body has been sent."""

    def initialize(self) -> None:
        self.body = bytearray()

    def data_received(self, chunk: bytes) -> None:
        self.body += chunk


class Action(Posted):
    async def post(self, name: str) -> None:
        if name not in self.workbench.actions:
            raise Refusal(HTTPStatus.NOT_FOUND, _NOT_HERE)
        # No form on another site can send this type.
        if self.request.headers.get("Content-Type") != "application/json":
            raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "An action takes JSON.")
        request = self.asking(fields_in(self.body))
        async with self.workbench.acting:
            outcome = await self.carry_out(lambda: self.workbench.actions[name](request))
        self.send(json.dumps(outcome), "application/json")


class Missing(Posted):
    def get(self) -> None:
        raise Refusal(HTTPStatus.NOT_FOUND, _NOT_HERE)

    post = get
