"""What checking a claim comes to: a verdict, and the figures behind it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from oddslab.exact.distribution import Number
from oddslab.simulate.odds import Figure


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    REFUTED = "refuted"
    DEPENDS = "depends"
    """It holds in some cases or readings, and fails in others."""
    UNDECIDED = "undecided"
    """The rounds played cannot tell."""

    @property
    def holds(self) -> bool | None:
        """For a verdict on one case among several."""
        return {Verdict.CONFIRMED: True, Verdict.REFUTED: False}.get(self)


def if_all(cases: Iterable[bool | None]) -> Verdict:
    """For a claim that one failing case refutes. None is a case that simulation cannot tell."""
    seen = set(cases)
    if False in seen:
        return Verdict.REFUTED
    return Verdict.UNDECIDED if None in seen else Verdict.CONFIRMED


def either(verdict: Verdict, confirmed: str, refuted: str, depends: str = "") -> str:
    """The words that go with this verdict."""
    words = {Verdict.CONFIRMED: confirmed, Verdict.REFUTED: refuted, Verdict.DEPENDS: depends}
    return words.get(verdict) or "The rounds played are too few to tell."


def case_by_case(cases: Iterable[bool | None]) -> Verdict:
    """For a loose claim, which may be right in some of the cases that it could mean."""
    seen = set(cases)
    if {True, False} <= seen:
        return Verdict.DEPENDS
    return Verdict.UNDECIDED if None in seen else if_all(seen)


@dataclass(frozen=True)
class Quantity:
    """A number that was found."""

    value: Number
    percentage: bool = False
    margin: float = 0.0
    """How far it may be out, at 95%."""
    rounds: int = 0
    """How many it was estimated from: 0 if it is exact."""

    @staticmethod
    def of(figure: Figure) -> Quantity:
        percentage = figure.metric.is_percentage
        if figure.exact is None and figure.estimate:
            return Quantity(figure.best, percentage, figure.margin, figure.estimate.rounds)
        assert figure.exact is not None
        return Quantity(figure.exact, percentage)

    def __add__(self, other: Quantity) -> Quantity:
        """Margins are added whole, which is safe however the two are correlated."""
        return self._with(other, self.value + other.value, self.margin + other.margin)

    def __sub__(self, other: Quantity) -> Quantity:
        return self._with(other, self.value - other.value, self.margin + other.margin)

    def __truediv__(self, other: Quantity) -> Quantity:
        ratio = self.value / other.value
        margin = (self.margin + abs(float(ratio)) * other.margin) / abs(float(other.value))
        return self._with(other, ratio, margin)

    def _with(self, other: Quantity, value: Number, margin: float) -> Quantity:
        return Quantity(value, self.percentage, margin, max(self.rounds, other.rounds))


class Phrase:
    """Words with a {} for each value: a quantity, a text, another phrase, or a list of them.

    Whoever shows it decides how many digits a quantity gets.
    """

    def __init__(self, words: str, *values: object) -> None:
        self.words, self.values = words, values


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    found: Phrase
    reason: Phrase
    """Why that is the verdict, in plain words, with the figure to compare."""
    value: Quantity | None = None
    """Where the claim is about one figure, that figure."""
    rounds_needed: int | None = None
