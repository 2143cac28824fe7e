"""Printing an answer, or the one message that takes its place."""

from __future__ import annotations

import errno
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from oddslab.base.errors import CannotFinish, InputError, Remark, unknown
from oddslab.base.files import try_folder
from oddslab.base.words import Aside, counted, one_line
from oddslab.cli.process import abandon, interrupted, tell

if TYPE_CHECKING:
    from oddslab.commands.shared.answer import Answer

FORMATS = ("table", "csv", "json")
COULD_NOT_FINISH, BAD_INPUT, INTERRUPTED = 1, 2, 130
_CLOSED_PIPE = (errno.EINVAL,) if sys.platform == "win32" else ()
"""How Windows reports a closed pipe, besides BrokenPipeError."""


def answer_with(
    ask: Callable[[], Answer], form: str = "table", out: str | None = None, resumes: bool = False
) -> Answer:
    """Calls a public function and prints its answer.

    The files go to `out` only after printing, so that a full disk does not cost the user the
    figures. A command that `resumes` has saved its own files already.
    """
    try:
        form = form.lower()
        if form not in FORMATS:
            raise unknown("format", form, FORMATS)
        with _telling_remarks():
            return _answer(ask, form, out)
    except InputError as error:
        _fail(error, BAD_INPUT)
    except CannotFinish as error:
        _fail(error, COULD_NOT_FINISH)
    except MemoryError:
        _fail("There is not enough memory. Ask for something smaller.", COULD_NOT_FINISH)
    except KeyboardInterrupt as interruption:
        _stop(getattr(interruption, "result", None), form, bool(out), resumes)
    except Exception as error:
        if interrupted.is_set():
            _stop(None, form, bool(out), resumes)
        if not isinstance(error, OSError):
            raise
        _fail(f"Could not finish: {error.strerror or error}.", COULD_NOT_FINISH)


@contextmanager
def _telling_remarks() -> Iterator[None]:
    """Each `Remark` is told once, at the end, without the file and line of a Python warning."""
    remarks: dict[str, None] = {}
    show_other = warnings.showwarning

    def show(message: Warning | str, *rest: Any, **named: Any) -> None:
        if isinstance(message, Remark):
            remarks[str(message)] = None
        else:
            show_other(message, *rest, **named)

    with warnings.catch_warnings(action="always", category=Remark):
        warnings.showwarning = show
        try:
            yield
        finally:
            for remark in remarks:
                tell(remark)


def _answer(ask: Callable[[], Answer], form: str, out: str | None) -> Answer:
    from oddslab.commands.shared.result import Disagreement
    from oddslab.render.view import Tone

    if out is not None:
        try_folder(out)
    warnings.simplefilter("ignore", Disagreement)
    answer = ask()
    try:
        _print(answer, form)
    finally:
        if out is not None and sys.exc_info()[0] is not KeyboardInterrupt:
            saved = answer._written or answer.save(out)
            tell(f"Wrote {counted(len(saved), 'file')} to {one_line(out)}")
    if answer._view.texts(Tone.ALARM):
        raise typer.Exit(COULD_NOT_FINISH)
    return answer


def _print(answer: Answer, form: str) -> None:
    from oddslab.render.view import Tone

    view = answer._view
    remarks = view.texts(Tone.NOTE, Tone.ALARM)
    if form == "table":
        remarks = [remark for remark in remarks if isinstance(remark.text, Aside)]
    try:
        if form == "table":
            from oddslab.render.terminal import show

            show([block for block in view.blocks if block not in remarks])
        else:
            for text in answer._rows_as(form):
                sys.stdout.buffer.write(text.encode(errors="replace"))
                sys.stdout.flush()
        sys.stdout.flush()
    except OSError as error:
        abandon(sys.stdout)
        # A reader that closes the pipe has all that it wanted, as `head` does.
        if error.errno not in _CLOSED_PIPE and not isinstance(error, BrokenPipeError):
            raise
    for remark in remarks:
        tell(one_line(remark.text))


def _stop(partial: Answer | None, form: str, saving: bool, resumes: bool) -> NoReturn:
    files = " No files were saved." if partial else " No file was left half written."
    with suppress(KeyboardInterrupt, OSError):
        if partial:
            _print(partial, form)
        tell("Interrupted." + (" The same command resumes it." if resumes else files) * saving)
    # A compiler may still be at work in the background, and must not hold up the exit.
    os._exit(INTERRUPTED)


def _fail(message: object, status: int) -> NoReturn:
    tell(f"Error: {one_line(message)}")
    raise typer.Exit(status)
