"""Standing on a score or better. A game's crib and its chart are both made from these thresholds,
so that the two cannot disagree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from oddslab.exact.laps import Bools
from oddslab.games.shared.policies import spans
from oddslab.rolling.stack import Ints


class Thresholds(NamedTuple):
    least: Ints
    """The rank from which the player always stands. It is past the last if there is none."""
    exceptions: Bools
    """Where the player stands on something lower as well."""


def thresholds_of(stands: Bools, ranks: Ints) -> Thresholds:
    """The last axis of `stands` is the hand, and `ranks` has what each hand scores."""
    least = np.where(stands, ranks.min(), ranks + 1).max(axis=-1)
    return Thresholds(least, (stands & (ranks < least[..., None])).any(axis=-1))


def standing_against(
    least: Sequence[int], marks: Sequence[int], mark_is: str, name: Callable[[int], str]
) -> str:
    """When to stand, for each of `marks`, which are the ranks that there may be to beat."""
    cases: dict[str, list[int]] = {}
    for mark, following, rank in zip(marks, [*marks[1:], None], least, strict=True):
        ways = {mark: "if you match or beat it", following: "if you beat it"}
        cases.setdefault(ways.get(rank) or f"on {name(rank)} or better", []).append(mark)
    if len(cases) == 1:
        return f"stand {next(iter(cases))}".replace(" it", f" {mark_is}")
    first, *others = (f"{spans(own, marks, name, True)}, stand {way}" for way, own in cases.items())
    return "; against ".join([f"when {mark_is} is {first}", *others])
