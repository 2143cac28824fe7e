"""`LaneDice` inside compiled code: one fair die for every lane at once.

Several SFC64 generators step together, and each 64-bit word gives 16 bits to each of four lanes.
As in `jit.dice`, 16 bits r give a choice among n as the high half of r * n. With so few bits, some
choices would have one more value of r than others. So a lane whose low half is under 2^16 mod n
draws again, which leaves every choice the same number of values (Lemire's method).
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload_method, register_model

from oddslab.jit.options import INLINED
from oddslab.jit.vectors import LANES, MASK, SHORTS, as_mask, fenced, spread
from oddslab.rolling.dice import MAX_THROWS, EndlessRound
from oddslab.rolling.streams import Words
from oddslab.rolling.vector import WIDTH

GENERATORS = WIDTH // 4
STEPS = 3 * GENERATORS
"""Where the saved state has SFC64's counter, which all the generators share."""

_WORD = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, GENERATORS)
_STATE = ir.LiteralStructType([_WORDS, _WORDS, _WORDS, _WORD, _WORD])
_A, _B, _C, _COUNTER, _LIMIT = range(5)


class LaneDiceType(types.Type):  # type: ignore[misc]
    pass


LANE_DICE = LaneDiceType("LaneDice")
register_model(LaneDiceType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _STATE.as_pointer())
)


def lane_state(source: np.random.SeedSequence) -> Words:
    return np.append(np.random.SFC64(source).random_raw(STEPS), np.uint64(1))


def _parts(builder: Any, dice: Any) -> list[Any]:
    return [cgutils.gep_inbounds(builder, dice, 0, part) for part in range(5)]


def _pairs_with_saved(context: Any, builder: Any, dice: Any, kind: Any, saved: Any) -> Any:
    """Each part of the state on the stack, with its place in the array `saved`."""
    words = context.make_array(kind)(context, builder, saved).data
    for number, part in enumerate(_parts(builder, dice)[:_LIMIT]):
        yield part, builder.bitcast(cgutils.gep(builder, words, number * GENERATORS), part.type)


@intrinsic
def load_dice(typing: Any, saved: Any) -> Any:
    """The state is copied to the stack, where the optimiser can keep it in registers."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        dice = cgutils.alloca_once(builder, _STATE)
        for part, kept in _pairs_with_saved(context, builder, dice, saved, values[0]):
            builder.store(builder.load(kept, align=8), part)
        return dice

    return LANE_DICE(saved), build


@intrinsic
def save_dice(typing: Any, dice: Any, saved: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        for part, kept in _pairs_with_saved(context, builder, values[0], saved, values[1]):
            builder.store(builder.load(part), kept, align=8)
        return context.get_dummy_value()

    return types.none(dice, saved), build


@intrinsic
def begin_rounds(typing: Any, dice: Any) -> Any:
    """Allows MAX_THROWS more steps of the generators, and returns their counter."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        parts = _parts(builder, values[0])
        counter = builder.load(parts[_COUNTER])
        builder.store(builder.add(counter, _WORD(MAX_THROWS)), parts[_LIMIT])
        return counter

    return types.int64(dice), build


@intrinsic
def next_bits(typing: Any, dice: Any) -> Any:
    """One step of every generator, which gives each lane 16 random bits."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        def by(places: int) -> Any:
            return ir.Constant(_WORDS, [places] * GENERATORS)

        parts = _parts(builder, values[0])
        a, b, c, counter, limit = map(builder.load, parts)
        with cgutils.if_unlikely(builder, builder.icmp_unsigned("==", counter, limit)):
            context.call_conv.return_user_exc(builder, EndlessRound)
        word = builder.add(builder.add(a, b), spread(builder, counter, GENERATORS))
        turned = builder.or_(builder.shl(c, by(24)), builder.lshr(c, by(40)))
        builder.store(builder.xor(b, builder.lshr(b, by(11))), parts[_A])
        builder.store(builder.add(c, builder.shl(c, by(3))), parts[_B])
        builder.store(builder.add(turned, word), parts[_C])
        builder.store(builder.add(counter, _WORD(1)), parts[_COUNTER])
        return builder.bitcast(word, SHORTS)

    return LANES(dice), build


@intrinsic
def _high_half(typing: Any, bits: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        wide = ir.VectorType(ir.IntType(32), WIDTH)
        product = builder.mul(*(builder.zext(value, wide) for value in values))
        high = builder.lshr(product, ir.Constant(wide, [16] * WIDTH))
        return fenced(builder, builder.trunc(high, SHORTS))

    return LANES(LANES, LANES), build


@intrinsic
def below_unsigned(typing: Any, left: Any, right: Any) -> Any:
    """`left < right` without signs. For a positive `right`, that is `0 <= left < right`."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return as_mask(builder, builder.icmp_unsigned("<", *values))

    return MASK(LANES, LANES), build


@overload_method(LaneDiceType, "fair_bits", jit_options=INLINED)
def _fair_bits(dice: Any, ways: Any) -> Any:
    """Random bits in every lane, redrawn until they divide evenly among `ways` choices."""

    def fair_bits(dice: Any, ways: Any) -> Any:
        spare = np.uint32(2**16) % np.uint32(max(ways, 1))
        bits = next_bits(dice)
        rejected = below_unsigned(bits * ways, spare)
        while np.any(rejected):
            bits = np.where(rejected, next_bits(dice), bits)
            rejected = below_unsigned(bits * ways, spare)
        return bits

    return fair_bits


@overload_method(LaneDiceType, "roll", jit_options=INLINED, strict=False)
def _roll(dice: Any, sides: Any) -> Any:
    return lambda dice, sides: _high_half(dice.fair_bits(sides), sides) + 1


@overload_method(LaneDiceType, "pair", jit_options=INLINED)
def _pair(dice: Any, sides: Any) -> Any:
    def pair(dice: Any, sides: Any) -> Any:
        bits = dice.fair_bits(sides * sides)
        return _high_half(bits, sides) + 1, _high_half(bits * sides, sides) + 1

    return pair
