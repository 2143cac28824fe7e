"""Reading the values of one varied name, from a list or from text such as "2..6"."""

import re
from collections.abc import Callable, Iterable
from itertools import islice, product
from math import prod
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.numbers import read_number, write_number
from oddslab.base.words import quoted

MAX_POINTS = 10_000
EXAMPLE = "as in players=2..6 or goal=50,100"
_RANGE = re.compile(r"([^:]+?)\.\.([^:]+)(?::(.+))?")


def read_points(
    name: str,
    given: object,
    by_seat: bool,
    is_fractions: Callable[[str], bool] = lambda text: False,
) -> tuple[Any, ...]:
    """With `by_seat`, a point that is a tuple has an entry for each seat."""
    if isinstance(given, str):
        given = given.split(",")
    values: list[Any] = []
    for item in islice(given, MAX_POINTS + 1) if isinstance(given, Iterable) else [given]:
        if not isinstance(item, str):
            values.append(tuple(item) if by_seat and isinstance(item, Iterable) else item)
        elif by_seat and "/" in item and not is_fractions(item):
            seats = [expand(name, part) for part in item.split("/")]
            check_size(prod(map(len, seats)))
            values += product(*seats)
        else:
            values += expand(name, item)
        check_size(len(values))
    if not values:
        raise InputError(f"{name} has no points. Give at least one, {EXAMPLE}.")
    return tuple(values)


def expand(name: str, text: str) -> list[str]:
    """`A..B` or `A..B:STEP`, up or down, in fractions so that 0.1 steps land on their end."""
    if len(text) > 400 or not (match := _RANGE.fullmatch(text.strip())):
        return [text.strip()]
    first, last = (read_number(end, f"Each end of a range of {name}") for end in match.group(1, 2))
    step = read_number(match[3] or 1, f"The step of {name}")
    if step == 0 or (step < 0 and first < last):
        raise InputError(f"The step in {quoted(text)} never reaches its end. Make it above 0.")
    step = abs(step) if first <= last else -abs(step)
    count = (last - first) // step + 1
    check_size(count)
    return [write_number(first + place * step) for place in range(count)]


def check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise InputError(
            f"That is over the limit of {MAX_POINTS:,} points for a sweep. "
            "Take a shorter range, or a larger step, as in 100..1000:50."
        )


def seats_of(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) and value else (value,)
