"""What a roll is: a tree of dice, numbers and arithmetic. `notation` reads and writes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from oddslab.base.errors import InputError

MAX_DICE = 1000
MAX_SIDES = 100_000
MAX_EXPLOSIONS = 500
MAX_NUMBER = 10**9
"""For a number that is written in a roll."""
MAX_TOTAL = 10**15
"""For what a part of a roll can come to, so that the whole fits in 64 bits."""

Span = tuple[int, int]
"""The whole numbers from the first to the second, both included."""

ENDLESS = 10**18
"""Stands for the open end of a span, as in "8 or more"."""


@dataclass(frozen=True)
class Formula:
    """A whole number that a game file works out when the dice are thrown: `bonus`, `min(n, 3)`."""

    text: str


@dataclass(frozen=True)
class Pool:
    """Like dice, thrown together. Each die is rerolled, then explodes, then is raised to `least`.

    After that some may be dropped. The pool comes to the sum of the rest, or their `successes`.
    """

    count: Roll
    """A count under 1 throws no dice. Dice that are thrown only for this number are not kept."""
    faces: Sequence[int] | Formula
    """What is written on each side: a `range` from 1, or a tuple. A formula is how many sides."""
    rerolled: tuple[Span, ...] = ()
    """A throw that shows one of these faces is made again."""
    rerolls_always: bool = False
    """False to throw again once, and true to go on until another face shows."""
    explodes: bool = False
    """A throw of the highest face is followed by another, which adds to the same die."""
    least: int | None = None
    lowest_first: bool = False
    start: int = 0
    stop: int | None = None
    """The dice that are kept are the slice [start:stop] of them in order, the highest first unless
    `lowest_first`. `stop` is negative only where `count` is not a plain number."""
    successes: Span | None = None

    @property
    def drops(self) -> bool:
        """If it does not, the dice stay in the order thrown."""
        return self.start > 0 or self.stop is not None

    def places(self, count: int) -> range:
        """Where the kept dice stand among `count` dice in order."""
        return range(count)[self.start : self.stop]

    def rerolls(self, face: int) -> bool:
        return any(low <= face <= high for low, high in self.rerolled)

    def worth(self, die: int) -> int:
        """What a kept die adds to the pool."""
        if self.successes is None:
            return die
        return int(self.successes[0] <= die <= self.successes[1])


@dataclass(frozen=True)
class Sum:
    parts: tuple[tuple[int, Roll], ...]
    """Each with its sign, 1 or -1."""


@dataclass(frozen=True)
class Product:
    left: Roll
    right: Roll
    divides: bool = False
    """If so it rounds down, and `right` has no dice in it."""


@dataclass(frozen=True)
class Group:
    """The best or worst few of unlike rolls. Each one kept counts as a die, the best first."""

    parts: tuple[Roll, ...]
    kept: int
    lowest_first: bool = False


Roll = int | Formula | Pool | Sum | Product | Group


def parts_of(roll: Roll) -> list[Roll]:
    """The roll and all that is inside it, in the order written."""
    if isinstance(roll, int):
        return [roll]
    inside: Sequence[Roll] = ()
    if isinstance(roll, Pool):
        inside = [roll.count, roll.faces] if isinstance(roll.faces, Formula) else [roll.count]
    elif isinstance(roll, Sum):
        inside = [part for _, part in roll.parts]
    elif isinstance(roll, Product):
        inside = [roll.left, roll.right]
    elif isinstance(roll, Group):
        inside = roll.parts
    parts: list[Roll] = [roll]
    for part in inside:
        parts += parts_of(part)
    return parts


def pools_in(roll: Roll) -> list[Pool]:
    return [part for part in parts_of(roll) if isinstance(part, Pool)]


def formulas_in(roll: Roll) -> list[Formula]:
    return list(dict.fromkeys(part for part in parts_of(roll) if isinstance(part, Formula)))


def faces_of(pool: Pool) -> Sequence[int]:
    """For a pool whose sides are known."""
    assert not isinstance(pool.faces, Formula)
    return pool.faces


def numbered(sides: int) -> range:
    """The faces of an ordinary die."""
    if not 1 <= sides <= MAX_SIDES:
        raise InputError(f"a die has from 1 to {MAX_SIDES:,} sides. Use one of those.")
    return range(1, sides + 1)


def terms_of(roll: Roll) -> tuple[tuple[int, Roll], ...]:
    """Any roll as the signed parts of a sum."""
    return roll.parts if isinstance(roll, Sum) else ((1, roll),)


def sum_of(parts: Iterable[tuple[int, Roll]]) -> Roll:
    """With sums inside it opened, and plain numbers gathered into one at the end."""
    terms: list[tuple[int, Roll]] = []
    bonus = 0
    for outer, part in parts:
        for inner, term in terms_of(part):
            if isinstance(term, int):
                bonus += outer * inner * term
            else:
                terms.append((outer * inner, term))
    if not terms:
        return bonus
    if bonus:
        terms.append((1 if bonus > 0 else -1, abs(bonus)))
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))


def product_of(left: Roll, right: Roll, divides: bool) -> Roll:
    if divides and right == 0:
        raise InputError("it divides by zero. Divide by another number.")
    if isinstance(left, int) and isinstance(right, int):
        return left // right if divides else left * right
    return Product(left, right, divides)


def with_count(pool: Pool, count: int) -> Pool:
    """The pool, once it is known how many dice it throws."""
    count = min(max(count, 0), MAX_TOTAL)
    stop = None if pool.stop is None else len(range(count)[: pool.stop])
    return replace(pool, count=count, stop=stop)


def with_values(roll: Roll, values: Mapping[Formula, int]) -> Roll:
    """With numbers in place of the formulas that are in `values`."""
    try:
        known = _substituted(roll, values)
        check_roll(known)
    except InputError as error:
        named = [f"{f.text} = {values[f]:,}" for f in formulas_in(roll) if f in values]
        raise InputError(f"The roll cannot be thrown with {', '.join(named)}: {error}") from None
    return known


def _substituted(roll: Roll, values: Mapping[Formula, int]) -> Roll:
    if isinstance(roll, int):
        return roll
    if isinstance(roll, Formula):
        return values.get(roll, roll)
    if isinstance(roll, Sum):
        return sum_of((sign, _substituted(part, values)) for sign, part in roll.parts)
    if isinstance(roll, Product):
        left, right = _substituted(roll.left, values), _substituted(roll.right, values)
        return product_of(left, right, roll.divides)
    if isinstance(roll, Group):
        return replace(roll, parts=tuple(_substituted(part, values) for part in roll.parts))
    if isinstance(roll.faces, Formula) and roll.faces in values:
        roll = replace(roll, faces=numbered(values[roll.faces]))
    count = _substituted(roll.count, values)
    return with_count(roll, count) if isinstance(count, int) else replace(roll, count=count)


def check_roll(roll: Roll, largest_number: int = MAX_TOTAL) -> None:
    """Refuses what passes a limit or would never end, as far as its formulas let one tell."""
    thrown = 0
    for part in parts_of(roll):
        if isinstance(part, Pool):
            thrown += _most_thrown(part) or 0
            if (part.explodes or part.rerolls_always) and not isinstance(part.faces, Formula):
                _check_die(part)
        elif isinstance(part, int) and abs(part) > largest_number:
            raise InputError(f"the limit on a number is {largest_number:,}. Use a smaller one.")
        elif isinstance(part, Product) and _is_vast(part):
            raise InputError("it could pass the limit of 10^15. Use smaller numbers.")
    if thrown > MAX_DICE:
        raise InputError(f"the limit is {MAX_DICE:,} dice in one roll. Throw fewer.")


def _is_vast(roll: Roll) -> bool:
    return not formulas_in(roll) and max(map(abs, bounds(roll))) > MAX_TOTAL


def _check_die(pool: Pool) -> None:
    showing = _showing(pool)
    if not showing:
        raise InputError("every face would be rerolled, for ever. Reroll fewer faces.")
    if pool.explodes and min(showing) == max(faces_of(pool)):
        raise InputError(
            "a die that can show only one face would explode for ever. Leave out the !."
        )


def _showing(pool: Pool) -> Sequence[int]:
    """The faces that a throw can end on."""
    faces = faces_of(pool)
    return [face for face in faces if not pool.rerolls(face)] if pool.rerolls_always else faces


def _most_thrown(pool: Pool) -> int | None:
    if isinstance(pool.count, int):
        return pool.count
    return None if formulas_in(pool.count) else max(bounds(pool.count)[1], 0)


def sources_in(roll: Roll) -> list[Pool | Group]:
    """Where the kept dice come from, in the order that they are numbered."""
    if isinstance(roll, Sum):
        return [source for _, part in roll.parts for source in sources_in(part)]
    if isinstance(roll, Product):
        return sources_in(roll.left) + sources_in(roll.right)
    return [roll] if isinstance(roll, Pool | Group) else []


def most_dice(roll: Roll) -> int | None:
    """The most dice that can be kept, or None if a formula decides it."""
    most = 0
    for source in sources_in(roll):
        if isinstance(source, Group):
            most += source.kept
        elif (thrown := _most_thrown(source)) is not None:
            most += len(source.places(thrown))
        elif source.stop is not None and source.stop >= 0:
            most += len(source.places(source.stop))
        else:
            return None
    return most


def bounds(roll: Roll, explosions: int = MAX_EXPLOSIONS) -> Span:
    """No total of a roll without formulas is outside these, if no die explodes more often."""
    assert not isinstance(roll, Formula)
    if isinstance(roll, int):
        return roll, roll
    if isinstance(roll, Sum):
        spans = [sorted(sign * end for end in bounds(p, explosions)) for sign, p in roll.parts]
        return sum(low for low, _ in spans), sum(high for _, high in spans)
    if isinstance(roll, Product):
        left, right = bounds(roll.left, explosions), bounds(roll.right, explosions)
        ends = [a // b if roll.divides else a * b for a in left for b in right]
    elif isinstance(roll, Group):
        sides = zip(*(bounds(part, explosions) for part in roll.parts), strict=True)
        ends = [sum(sorted(side, reverse=not roll.lowest_first)[: roll.kept]) for side in sides]
    else:
        # A count past the limit is refused elsewhere, and may be too large for `len`.
        kept = [len(roll.places(min(max(n, 0), MAX_TOTAL))) for n in bounds(roll.count, explosions)]
        ends = [dice * worth for dice in kept for worth in _die_bounds(roll, explosions)]
    return min(ends), max(ends)


def _die_bounds(pool: Pool, explosions: int) -> Span:
    if pool.successes:
        return 0, 1
    showing = _showing(pool) or [0]
    low, high = min(showing), max(showing)
    if pool.explodes and high == max(faces_of(pool)):
        low, high = low + min(explosions * high, 0), high + max(explosions * high, 0)
    return (low, high) if pool.least is None else (max(low, pool.least), max(high, pool.least))
