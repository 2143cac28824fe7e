"""Every result that one call of the dice can give, with its chance."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any

from oddslab.exact.budget import TooLarge
from oddslab.model.game import Setup
from oddslab.rolling.dice import MAX_WAYS
from oddslab.steps.sheet import Slip

MAX_RESULTS = 1_000_000

Call = tuple[Any, ...]
"""The method's name, and its arguments."""


def ways_for(setup: Setup, call: Call) -> dict[Any, int]:
    """By result, in how many of some equally likely ways it comes. None is impossible."""
    method, *given = call
    if method == "happens":
        ways, whole = _as_fraction(min(max(float(given[0]), 0), 1)).as_integer_ratio()
        return {result: n for result, n in ((False, whole - ways), (True, ways)) if n}
    if method == "pick":
        return dict.fromkeys(range(size_of(given[0], "choices")), 1)
    seat, sides = seat_of(setup, given[0]), size_of(given[-1], "sides")
    chances = setup.loading.chances(seat, sides) or [Fraction(1)] * sides
    whole = lcm(*(chance.denominator for chance in chances))
    die = {face: int(chance * whole) for face, chance in enumerate(chances, 1) if chance}
    if method == "roll":
        return die
    count = 2 if method == "pair" else max(int(given[1]), 0)
    if method == "total":
        _require((count * sides) ** 2 // 20)
        return _totals(die, count)
    _require(sides ** min(count, 64))
    throws = {faces: prod(map(die.__getitem__, faces)) for faces in product(die, repeat=count)}
    if method == "pair":
        return throws
    return {_place_of(faces, sides): ways for faces, ways in throws.items()}


def seat_of(setup: Setup, seat: Any) -> int:
    if seat not in range(setup.seats):
        raise Slip(
            f"gives the dice seat {seat}, but the last is {setup.seats - 1}",
            "Count seats from 0, and give the game `seats` or the setting `players`",
        )
    return int(seat)


def size_of(size: Any, what: str) -> int:
    if size % 1 or not 1 <= size <= MAX_WAYS:
        raise Slip(f"asks the dice for {size} {what}", f"Give from 1 to {MAX_WAYS:,}")
    _require(size)
    return int(size)


def _require(results: int) -> None:
    if results > MAX_RESULTS:
        raise TooLarge("one call of its dice has too many results to list")


def _as_fraction(chance: float) -> Fraction:
    """1/3 for 0.333..., if the float is as near to that as a float can be."""
    simple = Fraction(chance).limit_denominator(10**6)
    return simple if float(simple) == chance else Fraction(chance)


def _totals(die: dict[int, int], count: int) -> dict[int, int]:
    totals = Counter({0: 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for (total, ways), (face, more) in product(before.items(), die.items()):
            totals[total + face] += ways * more
    return totals


def _place_of(faces: tuple[int, ...], sides: int) -> int:
    return sum((face - 1) * sides**place for place, face in enumerate(reversed(faces)))
