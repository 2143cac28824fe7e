"""Printing an answer, or the one message that takes its place."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

import typer

from oddslab.base.errors import CannotFinish, InputError, unknown
from oddslab.base.files import make_folder
from oddslab.base.words import counted, one_line

if TYPE_CHECKING:
    from oddslab.api.answer import Answer

FORMATS = ("table", "csv", "json")
COULD_NOT_FINISH, BAD_INPUT, INTERRUPTED = 1, 2, 130


def answer_with(
    ask: Callable[[], Answer], form: str = "table", out: str | None = None, resumes: bool = False
) -> Answer:
    """Calls a public function and prints its answer. `out` is then saved here, after printing,
    so that a full disk does not cost the user the figures. One that `resumes` saves for itself."""
    try:
        form = form.lower()
        if form not in FORMATS:
            raise unknown("format", form, FORMATS)
        return _answer(ask, form, out)
    except InputError as error:
        _fail(error, BAD_INPUT)
    except CannotFinish as error:
        _fail(error, COULD_NOT_FINISH)
    except MemoryError:
        _fail("There is not enough memory. Ask for something smaller.", COULD_NOT_FINISH)
    except BrokenPipeError:
        # The reader has all that it wanted, as `head` does.
        os._exit(0)
    except OSError as error:
        _fail(f"Could not finish: {error.strerror or error}.", COULD_NOT_FINISH)
    except KeyboardInterrupt as interruption:
        if partial := getattr(interruption, "result", None):
            _print(partial, form)
        files = " The same command resumes it." if resumes else " No files were saved."
        print("Interrupted." + files * bool(out), file=sys.stderr, flush=True)
        # A compiler may still be at work in the background, and must not hold up the exit.
        os._exit(INTERRUPTED)


def _answer(ask: Callable[[], Answer], form: str, out: str | None) -> Answer:
    from oddslab.api.result import Disagreement
    from oddslab.reporting.view import Tone

    if out is not None:
        _try_folder(out)
    warnings.simplefilter("ignore", Disagreement)
    answer = ask()
    try:
        _print(answer, form)
    finally:
        if out is not None and sys.exc_info()[0] is not KeyboardInterrupt:
            saved = answer._written or answer.save(out)
            print(f"Wrote {counted(len(saved), 'file')} to {one_line(out)}", file=sys.stderr)
    if answer._view.texts(Tone.ALARM):
        raise typer.Exit(COULD_NOT_FINISH)
    return answer


def _try_folder(out: str) -> None:
    """Fails before the work does, and leaves no empty folder behind if other input is bad."""
    existed = os.path.lexists(out)
    folder = make_folder(out)
    if not existed:
        folder.rmdir()


def _print(answer: Answer, form: str) -> None:
    from oddslab.reporting.sheets import as_csv, as_json
    from oddslab.reporting.view import Tone

    view = answer._view
    if form == "table":
        from oddslab.reporting.terminal import show

        show(view.blocks)
    else:
        sys.stdout.buffer.write((as_csv if form == "csv" else as_json)(view.rows).encode())
        for remark in view.texts(Tone.NOTE, Tone.ALARM):
            print(one_line(remark.text), file=sys.stderr)
    sys.stdout.flush()


def _fail(message: object, status: int) -> NoReturn:
    print(f"Error: {one_line(message)}", file=sys.stderr, flush=True)
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try the same flush again on its way out, and print a traceback.
        os._exit(status)
    raise typer.Exit(status)
