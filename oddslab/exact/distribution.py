"""One immutable type for "what can happen, and how likely is it"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar, overload

Number = Fraction | float
"""A `Fraction` where the arithmetic stayed rational, and a double where that would be slow."""

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


@overload
def total_of(numbers: Iterable[Fraction | int]) -> Fraction: ...
@overload
def total_of(numbers: Iterable[Number]) -> Number: ...
def total_of(numbers: Iterable[Number]) -> Number:
    """The sum, which is exact unless a double is among the numbers.

    With many different denominators a running total grows very long, and every addition would pay
    for that length. Adding in pairs, and then pairs of pairs, leaves only a few long additions.
    """
    by_denominator: dict[int, int] = defaultdict(int)
    doubles = []
    for number in numbers:
        if isinstance(number, float):
            doubles.append(number)
        else:
            by_denominator[number.denominator] += number.numerator
    parts = [Fraction(top, bottom) for bottom, top in by_denominator.items()] or [Fraction(0)]
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=False)
        parts = [first + second for first, second in pairs] + parts[len(parts) // 2 * 2 :]
    return sum(doubles, float(parts[0])) if doubles else parts[0]


class Distribution(Mapping[T, Fraction], Generic[T]):
    """A mapping from each possible outcome to its chance, in fractions."""

    def __init__(self, chances: Iterable[tuple[T, Fraction]]) -> None:
        """Repeated outcomes add up, and impossible ones are dropped."""
        self._chances: dict[T, Fraction] = {}
        for outcome, chance in chances:
            if chance:
                self._chances[outcome] = self._chances.get(outcome, 0) + chance

    def __getitem__(self, outcome: T) -> Fraction:
        return self._chances[outcome]

    def __iter__(self) -> Iterator[T]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"Distribution({', '.join(f'{o!r}: {c}' for o, c in self.items())})"

    def map(self, change: Callable[[T], U]) -> Distribution[U]:
        return Distribution((change(outcome), chance) for outcome, chance in self.items())

    def then(self, follow: Callable[[T], Distribution[U]]) -> Distribution[U]:
        """What comes of a second chance event that depends on this one."""
        return Distribution(
            (later, chance * later_chance)
            for outcome, chance in self.items()
            for later, later_chance in follow(outcome).items()
        )

    def __add__(self, other: Distribution[Any]) -> Distribution[Any]:
        """The sum of two independent outcomes; tuples are joined."""
        return Distribution(
            (mine + theirs, my_chance * their_chance)
            for mine, my_chance in self.items()
            for theirs, their_chance in other.items()
        )

    def sum_of(self, count: int) -> Distribution[Any]:
        """The total of `count` independent outcomes."""
        total: Distribution[Any] = certain(0)
        for _ in range(count):
            total += self
        return total

    def repeated(self, count: int) -> Distribution[tuple[T, ...]]:
        """`count` independent outcomes, in order."""
        throws: Distribution[tuple[T, ...]] = certain(())
        for _ in range(count):
            throws += self.map(lambda outcome: (outcome,))
        return throws

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        return sum((chance for outcome, chance in self.items() if holds(outcome)), Fraction(0))

    def given(self, holds: Callable[[T], object]) -> Distribution[T]:
        total = self.chance(holds)
        return Distribution((o, chance / total) for o, chance in self.items() if holds(o))

    def mean(self, value: Callable[[T], Any] = lambda outcome: outcome) -> Fraction:
        return sum((chance * value(outcome) for outcome, chance in self.items()), Fraction(0))


def certain(outcome: T) -> Distribution[T]:
    return Distribution([(outcome, Fraction(1))])


def uniform(outcomes: Iterable[T]) -> Distribution[T]:
    listed = list(outcomes)
    return Distribution((outcome, Fraction(1, len(listed))) for outcome in listed)


def die(sides: int) -> Distribution[int]:
    return uniform(range(1, sides + 1))
