"""The ways in which oddslab declines or fails, each carrying one message for the user."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from oddslab.base.words import listing, quoted

_ALIKE = 0.65
"""The share of letters that two names must have in common. One slip in three letters passes."""
_SHORTEST_STEM = 3


class _Plain(Exception):
    def _render_traceback_(self) -> list[str]:
        """Notebooks show this in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


class InputError(_Plain, ValueError):
    """Something given to oddslab is wrong. The message names the cause and the fix."""


class CannotFinish(_Plain, RuntimeError):
    """The input was sound, but the work could not be completed."""


class Remark(UserWarning):
    """Something to be told about files, plots or frames, which comes up only as they are made."""


def unknown(
    kind: str, name: object, valid: Iterable[str], where: str = "", aliases: Iterable[str] = ()
) -> InputError:
    """The error for a name that is not among `valid`. It suggests one that is near, which may be
    one of the `aliases`, and otherwise lists them."""
    choices = list(valid)
    message = f"There is no {kind} {quoted(name)}{f' {where}' if where else ''}."
    typed = str(name)[:100].lower()
    likeness = {choice: _likeness(typed, choice.lower()) for choice in (*choices, *aliases)}
    if max(likeness.values(), default=0) >= _ALIKE:
        message += f" Did you mean {quoted(max(likeness, key=likeness.__getitem__))}?"
    elif choices:
        message += f" Choose from {listing(choices, 'or')}."
    return InputError(message)


def _likeness(typed: str, name: str) -> float:
    """From 0 to 1. A name that was cut short or added to counts as near, however much differs."""
    shared = SequenceMatcher(None, name, typed).ratio()
    shorter, longer = sorted((typed, name), key=len)
    is_stem = len(shorter) >= _SHORTEST_STEM and longer.startswith(shorter)
    return _ALIKE + (1 - _ALIKE) * shared if is_stem else shared
