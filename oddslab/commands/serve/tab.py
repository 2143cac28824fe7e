"""One tab's questions. Each of its panels has at most one, and asking another cancels that.

The page sends a list of {panel, number, fields}, where `panel` names the question. Without
`fields`, it only cancels. A reply has the same `panel` and `number`, so a late one can be dropped.
"""

import asyncio
import json
from contextlib import suppress
from functools import partial
from itertools import compress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddslab.base.progress import Cancelled, Progress
from oddslab.base.words import one_line
from oddslab.commands.serve.answers import Shelf
from oddslab.commands.serve.guards import MAX_TABS, Refusal
from oddslab.commands.serve.handlers import Guarded, in_words
from oddslab.commands.serve.screen import Request, read_fields
from oddslab.commands.serve.watching import WatchedDrafts, have_changed

_HEAD_START_SECONDS = 0.5
"""How long a question waits for the one before it, which it would otherwise slow down."""
_SHOWING_SECONDS = 0.015
"""After an answer, the next question leaves the processor to the browser for so long."""
_LOOK_SECONDS = 0.25
_TRY_LATER = 1013


class _Question(Progress):
    def __init__(self, panel: str, number: int, drafts: WatchedDrafts, whole: Progress) -> None:
        super().__init__(whole)
        self.panel, self.number, self.drafts = panel, number, drafts
        self.shelf: Shelf = {}
        self.task: asyncio.Task[None]
        self.on_begin("", None)

    def on_begin(self, label: str, total: float | None) -> None:
        self.label, self._total, self._done = label, total, 0.0

    def on_advance(self, amount: float) -> None:
        self._done += amount

    def report(self) -> dict[str, object]:
        total = self._total
        return {"doing": one_line(self.label), "share": self._done / total if total else None}


class Tab(Guarded, WebSocketHandler):
    def initialize(self, tabs: set["Tab"]) -> None:
        self.tabs = tabs
        self.questions: dict[str, _Question] = {}

    def open(self, *_: str, **__: str) -> None:
        if len(self.tabs) >= MAX_TABS:
            self.close(_TRY_LATER, "The workbench is open in too many tabs. Close some.")
            return
        self.set_nodelay(True)
        self._send({"ready": True})
        self.tabs.add(self)
        self._watching = asyncio.create_task(self._watch())

    def on_close(self) -> None:
        if self in self.tabs:
            self.tabs.remove(self)
            self._watching.cancel()
        for panel in list(self.questions):
            self._drop(panel)

    def shut(self) -> None:
        self.on_close()
        self.close()

    def on_message(self, message: str | bytes) -> None:
        try:
            asked = {
                one["panel"]: (int(one["number"]), "fields" in one and read_fields(one["fields"]))
                for one in json.loads(message)
            }
        except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
            asked = {}
        if not (asked and asked.keys() <= self.workbench.questions.keys() and self in self.tabs):
            self.shut()
            return
        earlier = None
        for panel, (number, fields) in asked.items():
            self._drop(panel)
            if isinstance(fields, dict):
                drafts = WatchedDrafts(self.workbench.drafts.folder)
                question = self.questions[panel] = _Question(panel, number, drafts, self.progress)
                question.task = asyncio.create_task(self._answer(question, fields, earlier))
                earlier = question

    def _drop(self, panel: str) -> None:
        if question := self.questions.pop(panel, None):
            question.cancel()
            for key in list(question.shelf):
                self.workbench.shelf.pop(key, None)

    async def _answer(
        self, question: _Question, fields: dict[str, str], earlier: _Question | None
    ) -> None:
        workbench, loop = self.workbench, asyncio.get_running_loop()

        def early(html: str) -> None:
            question.check()
            loop.call_soon_threadsafe(partial(self._reply, question, html=html, early=True))

        request = Request(question.drafts, fields, question, early=early, shelf=question.shelf)
        try:
            workbench.allowance.take()
            if earlier:
                await asyncio.wait([earlier.task], timeout=_HEAD_START_SECONDS)
            question.check()
            ask = partial(workbench.questions[question.panel], request)
            html = await workbench.carry_out(ask, question)
            question.check()
        except Cancelled:
            return
        except Exception as error:
            self._reply(question, problem=in_words(error), passing=isinstance(error, Refusal))
            return
        workbench.shelf.update(question.shelf)
        self._reply(question, html=html)
        if question.shelf:
            await asyncio.sleep(_SHOWING_SECONDS)

    def _reply(self, question: _Question, **reply: object) -> None:
        if not question.cancelled:
            self._send({"panel": question.panel, "number": question.number, **reply})

    def _send(self, message: dict[str, object]) -> None:
        # A tab that has just been closed is nothing to complain of.
        with suppress(WebSocketClosedError):
            sent = self.write_message(json.dumps(message))
            sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    async def _watch(self) -> None:
        """Tells the page how far its work has come, and which answers a changed file outdates."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            for question in self.questions.values():
                if question.label and not question.task.done():
                    self._reply(question, **question.report())
            if watching := [one for one in self.questions.values() if one.drafts.seen]:
                look = partial(have_changed, [one.drafts for one in watching])
                with suppress(Refusal):
                    changed = await self.workbench.carry_out(look, self.progress)
                    for question in compress(watching, changed):
                        self._reply(question, outdated=True)
