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
from oddslab.jit.vectors import any_set, high_half, one_more, shortfall
from oddslab.rolling.repeated_faces import EVERYONE, FIRST_RUN, RUNS, SEAT, SIDES, SPARE, WEIGHT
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


@inlined
def _sides_up(bits: Any, sides: Any) -> Any:
    """Of three dice, counting from 1."""
    return (
        one_more(high_half(bits, sides)),
        one_more(high_half(bits * sides, sides)),
        one_more(high_half(bits * sides * sides, sides)),
    )


def _fair_faces(dice: Any, seat: Any, count: int, sides: int) -> Any:
    """Three faces, of which only the first `count` are sound. The rest compile to nothing."""
    return _sides_up(_even_bits(dice, _ways(sides, count), _spare(_ways(sides, count))), sides)


def _loaded_faces(dice: Any, seat: Any, count: int, sides: int) -> Any:
    weight, spare = all_lanes(sides), all_lanes(_spare(_ways(sides, count)))
    for row in dice.rows:
        if row[SIDES] == sides:
            throws_it = (seat == row[SEAT]) | (row[SEAT] == EVERYONE)
            weight = np.where(throws_it, row[WEIGHT], weight)
            spare = np.where(throws_it, row[SPARE + count - 1], spare)
    faces = up = _sides_up(_even_bits(dice, _ways(weight, count), spare), weight)
    for row in dice.rows:
        if row[SIDES] == sides:
            shown = up
            for run in range(FIRST_RUN, FIRST_RUN + 2 * row[RUNS], 2):
                before, face = row[run], row[run + 1]
                shown = (
                    np.where(up[0] > before, face, shown[0]),
                    np.where(up[1] > before, face, shown[1]),
                    np.where(up[2] > before, face, shown[2]),
                )
            throws_it = all_lanes((seat == row[SEAT]) | (row[SEAT] == EVERYONE)) > 0
            faces = (
                np.where(throws_it, shown[0], faces[0]),
                np.where(throws_it, shown[1], faces[1]),
                np.where(throws_it, shown[2], faces[2]),
            )
    return faces


def _fair_throw(dice: Any, seat: Any, count: int, sides: int) -> Any:
    return dice.pick(_ways(sides, count))


def _loaded_throw(dice: Any, seat: Any, count: int, sides: int) -> Any:
    faces, throw = dice.faces(seat, count, sides), all_lanes(0)
    for die in range(count):
        throw = throw * sides + faces[die] - 1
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


_method("faces", _fair_faces, _loaded_faces)
_method("roll", lambda dice, seat, sides: dice.faces(seat, 1, sides)[0])
_method("pair", lambda dice, seat, sides: dice.faces(seat, 2, sides)[:2])
_method("triple", lambda dice, seat, sides: dice.faces(seat, 3, sides))
_method("throw", _fair_throw, _loaded_throw)
_method("pick", _pick)
_method("picks", _picks)
_method("is_loaded", _never_loaded, _is_loaded)
