"""`LaneDice` inside compiled code, fair or loaded.

As in `jit.dice`, 16 bits r give a choice among n as the high half of r * n, and the low half serves
for the next die. With so few bits, some choices would have one more value of r than others. So a
lane whose last low half is under 2^16 mod n draws again, which leaves every choice the same number
of values (Lemire's method).

Whether the dice are loaded is part of their type, so fair dice compile to code of their own.
"""

from functools import wraps
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core.imputils import impl_ret_borrowed
from numba.extending import intrinsic, overload_method

from oddslab.jit.dice import inlined
from oddslab.jit.intrinsics import seldom
from oddslab.jit.options import INLINED
from oddslab.jit.vector_bits import next_bits
from oddslab.jit.vectors import any_set, high_half, shortfall
from oddslab.rolling.repeated_faces import EVERYONE, FIRST_RUN, RUNS, SEAT, SIDES, WEIGHT
from oddslab.rolling.vector import all_lanes


class FairDice(NamedTuple):
    source: Any


class LoadedDice(NamedTuple):
    source: Any
    rows: Any
    """From `repeated_faces`."""


@intrinsic
def lane_dice(typing: Any, source: Any, rows: Any) -> Any:
    """`rows` is None for fair dice."""
    if isinstance(rows, types.NoneType):
        kind = types.BaseTuple.from_types([source], FairDice)
    else:
        kind = types.BaseTuple.from_types([source, rows], LoadedDice)

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        dice = context.make_tuple(builder, kind, values[: len(kind)])
        return impl_ret_borrowed(context, builder, kind, dice)

    return kind(source, rows), build


@inlined
def _spare(ways: int) -> Any:
    return np.uint32(2**16) % np.uint32(max(ways, 1))


@inlined
def _ways(sides: Any, count: int) -> Any:
    return sides if count == 1 else sides * sides if count == 2 else sides * sides * sides


@inlined
def _even_bits(dice: Any, ways: Any, spare: Any) -> Any:
    """Random bits in every lane, redrawn until they divide evenly among `ways` choices."""
    bits = next_bits(dice.source)
    while seldom(any_set(shortfall(bits * ways, spare))):
        bits = np.where(shortfall(bits * ways, spare) != 0, next_bits(dice.source), bits)
    return bits


def _fair_shake(dice: Any, seat: Any, count: int, sides: int) -> Any:
    """Bits enough for `count` dice, and how many sides each has."""
    return _even_bits(dice, _ways(sides, count), _spare(_ways(sides, count))), sides


def _loaded_shake(dice: Any, seat: Any, count: int, sides: int) -> Any:
    weight, spare = all_lanes(sides), all_lanes(_spare(_ways(sides, count)))
    for row in dice.rows:
        if row[SIDES] == sides:
            throws_it = (seat == row[SEAT]) | (row[SEAT] == EVERYONE)
            weight = np.where(throws_it, row[WEIGHT], weight)
            spare = np.where(throws_it, _spare(_ways(row[WEIGHT], count)), spare)
    return _even_bits(dice, _ways(weight, count), spare), weight


def _fair_face(dice: Any, seat: Any, sides: int, side: Any) -> Any:
    return side + 1


def _loaded_face(dice: Any, seat: Any, sides: int, side: Any) -> Any:
    face = side + 1
    for row in dice.rows:
        if row[SIDES] == sides:
            shown = side + 1
            for run in range(row[RUNS]):
                shown = np.where(
                    side < row[FIRST_RUN + 2 * run], shown, row[FIRST_RUN + 2 * run + 1]
                )
            face = np.where((seat == row[SEAT]) | (row[SEAT] == EVERYONE), shown, face)
    return face


def _roll(dice: Any, seat: Any, sides: int) -> Any:
    bits, ways = dice.shake(seat, 1, sides)
    return dice.face(seat, sides, high_half(bits, ways))


def _pair(dice: Any, seat: Any, sides: int) -> Any:
    bits, ways = dice.shake(seat, 2, sides)
    first, second = high_half(bits, ways), high_half(bits * ways, ways)
    return dice.face(seat, sides, first), dice.face(seat, sides, second)


def _triple(dice: Any, seat: Any, sides: int) -> Any:
    bits, ways = dice.shake(seat, 3, sides)
    return (
        dice.face(seat, sides, high_half(bits, ways)),
        dice.face(seat, sides, high_half(bits * ways, ways)),
        dice.face(seat, sides, high_half(bits * ways * ways, ways)),
    )


def _fair_throw(dice: Any, seat: Any, count: int, sides: int) -> Any:
    return dice.pick(_ways(sides, count))


def _loaded_throw(dice: Any, seat: Any, count: int, sides: int) -> Any:
    bits, ways = dice.shake(seat, count, sides)
    throw = all_lanes(0)
    for _ in range(count):
        throw = throw * sides + dice.face(seat, sides, high_half(bits, ways)) - 1
        bits *= ways
    return throw


def _pick(dice: Any, choices: int) -> Any:
    return high_half(_even_bits(dice, choices, _spare(choices)), choices)


def _picks(dice: Any, choices: int, others: int) -> Any:
    bits = _even_bits(dice, choices * others, _spare(choices * others))
    return high_half(bits, choices), high_half(bits * choices, others)


def _never_loaded(dice: Any, sides: int) -> bool:
    return False


def _is_loaded(dice: Any, sides: int) -> bool:
    found = False
    for row in dice.rows:
        found |= row[SIDES] == sides
    return found


def _method(name: str, fair: Any, loaded: Any = None) -> None:
    @overload_method(types.BaseNamedTuple, name, jit_options=INLINED, strict=False)
    @wraps(fair)
    def choose(dice: Any, *_: Any) -> Any:
        return {FairDice: fair, LoadedDice: loaded or fair}.get(dice.instance_class)


_method("shake", _fair_shake, _loaded_shake)
_method("face", _fair_face, _loaded_face)
_method("roll", _roll)
_method("pair", _pair)
_method("triple", _triple)
_method("throw", _fair_throw, _loaded_throw)
_method("pick", _pick)
_method("picks", _picks)
_method("is_loaded", _never_loaded, _is_loaded)
