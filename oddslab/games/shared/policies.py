"""What games with best play have in common: working it out once, and putting it into words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, wraps
from itertools import groupby
from typing import TypeVar

import numpy as np

from oddslab.base.words import listing
from oddslab.exact.chain import Floats
from oddslab.games.shared.seats import for_seats
from oddslab.model.best_play import OPTIMAL, SOLVED
from oddslab.model.game import Setup
from oddslab.rolling.stack import Ints

T = TypeVar("T")
Row = dict[str, str | int | float | bool | None]


@dataclass(frozen=True)
class _Question:
    key: tuple[object, ...]
    setup: Setup = field(compare=False)


def remembered(work_out: Callable[[Setup], T]) -> Callable[[Setup], T]:
    """Keeps the last few answers, since simulator, solver and crib all want the same policy."""
    answer = lru_cache(maxsize=4)(lambda question: work_out(question.setup))

    @wraps(work_out)
    def recall(setup: Setup) -> T:
        found: T = answer(_Question((setup.settings_text, setup.plans, setup.loading), setup))
        return found

    return recall


def all_optimal(setup: Setup) -> Setup:
    """The setup for which `optimal` is worked out: everyone plays it, with fair dice."""
    return replace(setup.with_fair_dice(), plans=(OPTIMAL.usual,) * setup.seats)


def is_all_optimal(setup: Setup) -> bool:
    return not setup.loading and all(plan.strategy is OPTIMAL for plan in setup.plans)


def solved_seats(setup: Setup) -> Ints:
    return for_seats(plan.strategy in SOLVED for plan in setup.plans)


def face_chances(setup: Setup, seat: int, sides: int) -> Floats:
    """The chance of each face of a seat's die, indexed by the face. Entry 0 is 0."""
    die = setup.die(seat, sides)
    return np.array([float(die.get(face, 0)) for face in range(sides + 1)])


def spans(
    chosen: Iterable[int],
    among: Sequence[int],
    name: Callable[[int], str] = str,
    from_lowest: bool = False,
) -> str:
    """Some of an ascending list of scores, as in "90, 92 to 94 or 97 and up". With `from_lowest`,
    a run at the bottom is "at most 88"."""
    wanted, parts = set(chosen), []
    for is_wanted, group in groupby(among, wanted.__contains__):
        run = list(group)
        if not is_wanted:
            continue
        if len(run) == 1:
            parts.append(name(run[0]))
        elif run[-1] == among[-1]:
            parts.append(f"{name(run[0])} and up")
        elif from_lowest and run[0] == among[0]:
            parts.append(f"at most {name(run[-1])}")
        elif len(run) == 2:
            parts += map(name, run)
        else:
            parts.append(f"{name(run[0])} to {name(run[-1])}")
    return listing(parts, "or")
