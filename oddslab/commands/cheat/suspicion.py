"""The chance that a use of loaded dice is caught: given outright or as a check, level or rising."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from oddslab.base.errors import InputError
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.words import quoted

USUAL_RISK = Fraction(2, 100)
MAX_BONUS = 100

_D20 = range(1, 21)


@dataclass(frozen=True)
class Check:
    """The cheat's d20 plus `bonus` must reach `against`, to which a watcher adds a d20."""

    bonus: int
    against: int
    is_opposed: bool

    def risk(self, raised_by: int = 0) -> Fraction:
        return _chance_to_fail(self.against + raised_by - self.bonus, self.is_opposed)


@cache
def _chance_to_fail(needed: int, is_opposed: bool) -> Fraction:
    added = _D20 if is_opposed else [0]
    fails = sum(own < needed + other for own in _D20 for other in added)
    return Fraction(fails, len(_D20) * len(added))


@dataclass(frozen=True)
class Suspicion:
    first: Fraction
    """The risk on the first use."""
    step: Fraction = Fraction(0)
    """What each use adds: under 1 to the risk, and otherwise to what the check is against."""
    check: Check | None = None

    def risk(self, use: int) -> Fraction:
        """On that use, counted from 1. It never falls."""
        if self.check and self.step >= 1:
            return self.check.risk(min(int(self.step) * (use - 1), 3 * MAX_BONUS))
        return min(self.first + self.step * (use - 1), Fraction(1))

    @property
    def text(self) -> str:
        """As the keywords that give it."""
        given = f"caught={write_number(self.first)}"
        if check := self.check:
            against = "watcher_bonus" if check.is_opposed else "cheat_dc"
            given = f"cheat_bonus={check.bonus} {against}={check.against}"
        return given + f" caught_step={write_number(self.step)}" * bool(self.step)


def read_suspicion(
    caught: object, step: object, bonus: object, dc: object, watcher_bonus: object
) -> Suspicion:
    check = _read_check(bonus, dc, watcher_bonus)
    if check and caught is not None:
        raise InputError("The check gives the chance of being caught, so leave --caught out.")
    first = (
        check.risk() if check else USUAL_RISK if caught is None else read_number(caught, "caught")
    )
    if not 0 <= first <= 1:
        raise InputError(f"caught is a chance from 0 to 1, as in 0.02 or 2%, not {quoted(caught)}.")
    return Suspicion(first, Fraction(0) if step is None else _read_step(step, check), check)


def _read_check(bonus: object, dc: object, watcher_bonus: object) -> Check | None:
    if bonus is None and dc is None and watcher_bonus is None:
        return None
    if (dc is None) == (watcher_bonus is None):
        raise InputError(
            "A check is against either a DC or a watcher. Give one of --cheat-dc 15 and "
            "--watcher-bonus 3."
        )
    own = 0 if bonus is None else read_whole(bonus, "The cheat's bonus", -MAX_BONUS, MAX_BONUS)
    if dc is not None:
        return Check(own, read_whole(dc, "The DC", 0, MAX_BONUS), False)
    return Check(own, read_whole(watcher_bonus, "The watcher's bonus", -MAX_BONUS, MAX_BONUS), True)


def _read_step(given: object, check: Check | None) -> Fraction:
    step = read_number(given, "The step in suspicion")
    is_points = step.denominator == 1 and 1 <= step <= MAX_BONUS and "%" not in str(given)
    if 0 <= step < 1 or (check and is_points):
        return step
    points = f", or with a check a whole number up to {MAX_BONUS} to add to the DC or the watcher"
    raise InputError(
        f"The step in suspicion is a chance under 100%, as in 1% or 0.01{points}; "
        f"not {quoted(given)}."
    )
