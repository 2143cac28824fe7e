"""The ways in which oddslab declines or fails, each carrying one message for the user."""

from collections.abc import Iterable
from difflib import get_close_matches

from oddslab.base.words import listing, quoted


class _Plain(Exception):
    def _render_traceback_(self) -> list[str]:
        """Notebooks show this in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


class InputError(_Plain, ValueError):
    """Something given to oddslab is wrong. The message names the cause and the fix."""


class CannotFinish(_Plain, RuntimeError):
    """The input was sound, but the work could not be completed."""


class Remark(UserWarning):
    """Something to be told about the files or plots, which comes up only as they are made."""


def unknown(kind: str, name: object, valid: Iterable[str], where: str = "") -> InputError:
    """The error for a name that is not among `valid`, suggesting the nearest."""
    choices = list(valid)
    message = f"There is no {kind} {quoted(name)}{f' {where}' if where else ''}."
    if nearest := get_close_matches(str(name)[:100].lower(), choices, n=1, cutoff=0.5):
        message += f" Did you mean {quoted(nearest[0])}?"
    elif choices:
        message += f" Choose from {listing(choices, 'or')}."
    return InputError(message)
