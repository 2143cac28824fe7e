"""The containers of Python, NumPy and pandas, as the lists and dictionaries that the rest reads."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.numbers import is_missing

MAX_ENTRIES = 1_000_000


def plain(given: object, what: str) -> Any:
    """Anything with keys becomes a dictionary, and any other collection a list."""
    if isinstance(given, Mapping) or _has_names(given):
        return dict(given.items())  # type: ignore[attr-defined]
    if getattr(given, "ndim", None) == 0:
        given = given[()] if isinstance(given, Iterable) else given  # type: ignore[index]
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return None if is_missing(given) else given
    entries = list(islice(given, MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"{what} has over {MAX_ENTRIES:,} values. Give fewer.")
    return entries


def in_order(given: object, what: str) -> Any:
    """For values whose place matters, as by seat or by face. A lone value is left as it is."""
    if isinstance(given, Mapping | Set) or hasattr(given, "columns"):
        # Looping over a dictionary would take its keys for the values, and a set has no order.
        kind = "dictionary" if isinstance(given, Mapping) else type(given).__name__
        raise InputError(f"{what} cannot be a {kind}. Give the values in order, as a list.")
    return plain(iter(given) if isinstance(given, Iterable) and _has_names(given) else given, what)


def flattened(entries: Iterable[object], what: str) -> list[Any]:
    """So that f(a, b) and f([a, b]) are the same."""
    found = (in_order(entry, what) for entry in entries)
    return [part for one in found for part in (one if isinstance(one, list) else [one])]


def _has_names(given: object) -> bool:
    """A DataFrame, or a Series whose index is not a plain count from 0."""
    keys = getattr(given, "keys", None)
    return callable(keys) and hasattr(given, "ndim") and list(keys()) != list(range(len(keys())))
