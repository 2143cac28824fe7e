"""`Dice` inside compiled code, fair or loaded.

The generator, SFC64, gives random words of 64 bits. Read a word w as the fraction w / 2^64. Then
the whole part of n times that fraction is a choice among n, and it is the high half of the 128-bit
product w * n. The low half is the fraction left over, which serves for the next die. A whole throw
thus costs one word and no division.

Whether the dice are loaded is part of their type, so fair dice compile to code of their own.
`rolling.scripted` makes the same throws in plain Python.
"""

from functools import wraps
from typing import Any

import numpy as np
from numba import typeof, types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload_method,
    register_jitable,
    register_model,
)

from oddslab.jit.intrinsics import WORDS, multiply_wide
from oddslab.jit.options import INLINED
from oddslab.rolling.dice import MAX_THROWS, MAX_WAYS, EndlessRound
from oddslab.rolling.streams import WEIGHT_BITS, Words

A, B, C, COUNTER, LIMIT = range(5)
"""Places in the state: SFC64's four words, and the count at which a round is called endless."""

inlined = register_jitable(**INLINED)


class DiceType(types.Type):  # type: ignore[misc]
    def __init__(self, weights: Any) -> None:
        self.weights = weights
        self.loaded = weights != types.none
        super().__init__("LoadedDice" if self.loaded else "FairDice")


@register_model(DiceType)
class _DiceModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: DiceType) -> None:
        super().__init__(manager, kind, [("state", WORDS), ("weights", kind.weights)])


make_attribute_wrapper(DiceType, "state", "state")
make_attribute_wrapper(DiceType, "weights", "weights")


@intrinsic
def make_dice(typing: Any, state: Any, weights: Any) -> Any:
    """Dice that draw on `state`. `weights` is a `Weights`, or None for fair dice."""
    kind = DiceType(typeof(None) if isinstance(weights, types.NoneType) else weights)

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        dice = cgutils.create_struct_proxy(kind)(context, builder)
        dice.state, dice.weights = values
        if context.enable_nrt:
            # The dice keep these arrays, and numba will release them when the dice go.
            context.nrt.incref(builder, kind, dice._getvalue())
        return dice._getvalue()

    return kind(state, weights), build


@inlined
def copy_state(source: Words, target: Words) -> None:
    """Kernels work on a copy on the stack, which the optimiser can keep in registers."""
    for word in range(LIMIT):
        target[word] = source[word]


@inlined
def begin_round(state: Words) -> None:
    """Allows MAX_THROWS more words, after which `next_word` raises EndlessRound."""
    state[LIMIT] = state[COUNTER] + np.uint64(MAX_THROWS)


@inlined
def next_word(state: Words) -> Any:
    a, b, c, counter = state[A], state[B], state[C], state[COUNTER]
    if counter == state[LIMIT]:
        raise EndlessRound
    word = a + b + counter
    state[A] = b ^ (b >> np.uint64(11))
    state[B] = c + (c << np.uint64(3))
    state[C] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + word
    state[COUNTER] = counter + np.uint64(1)
    return word


@inlined
def _power(base: int, exponent: int) -> int:
    """For exponents under 32. The loop's length is fixed, so the compiler can work it out."""
    result = 1
    for bit in range(5):
        result *= base if exponent >> bit & 1 else 1
        base *= base
    return result


def _pick(dice: Any, choices: int) -> Any:
    return multiply_wide(next_word(dice.state), choices)[0]


def _happens(dice: Any, chance: float) -> Any:
    # A float holds 53 bits, so that many of the word are compared.
    return np.int64(next_word(dice.state) >> np.uint64(11)) < chance * 2.0**53


def _fair_roll(dice: Any, seat: int, sides: int) -> Any:
    return multiply_wide(next_word(dice.state), sides)[0] + 1


def _fair_pair(dice: Any, seat: int, sides: int) -> Any:
    first, rest = multiply_wide(next_word(dice.state), sides)
    if sides * sides > MAX_WAYS:
        rest = next_word(dice.state)
    return first + 1, multiply_wide(rest, sides)[0] + 1


def _fair_total(dice: Any, seat: int, count: int, sides: int) -> Any:
    total = 0
    word, ways = next_word(dice.state), 1
    for _ in range(count):
        if ways * sides > MAX_WAYS:
            word, ways = next_word(dice.state), 1
        ways *= sides
        face, word = multiply_wide(word, sides)
        total += face + 1
    return total


def _fair_throw(dice: Any, seat: int, count: int, sides: int) -> Any:
    return multiply_wide(next_word(dice.state), _power(sides, count))[0]


def _loaded_roll(dice: Any, seat: int, sides: int) -> Any:
    word = next_word(dice.state)
    start, thresholds = dice.weights
    if sides >= start.shape[1] or start[seat, sides] < 0:
        return multiply_wide(word, sides)[0] + 1
    draw = np.int64(word >> np.uint64(64 - WEIGHT_BITS))
    face = 1
    for place in range(start[seat, sides], start[seat, sides] + sides - 1):
        face += draw >= thresholds[place]
    return face


def _loaded_pair(dice: Any, seat: int, sides: int) -> Any:
    return dice.roll(seat, sides), dice.roll(seat, sides)


def _loaded_total(dice: Any, seat: int, count: int, sides: int) -> Any:
    total = 0
    for _ in range(count):
        total += dice.roll(seat, sides)
    return total


def _loaded_throw(dice: Any, seat: int, count: int, sides: int) -> Any:
    throw = 0
    for _ in range(count):
        throw = throw * sides + dice.roll(seat, sides) - 1
    return throw


def _method(name: str, fair: Any, loaded: Any) -> None:
    @overload_method(DiceType, name, jit_options=INLINED, strict=False)
    @wraps(fair)
    def choose(dice: DiceType, *_: Any) -> Any:
        return loaded if dice.loaded else fair


_method("pick", _pick, _pick)
_method("happens", _happens, _happens)
_method("roll", _fair_roll, _loaded_roll)
_method("pair", _fair_pair, _loaded_pair)
_method("total", _fair_total, _loaded_total)
_method("throw", _fair_throw, _loaded_throw)


@templates.infer_getattr
class _Narration(templates.AttributeTemplate):  # type: ignore[misc]
    """Lets `dice.say` take any arguments. Compiled, it does nothing."""

    key = DiceType

    @templates.bound_function("dice.say")
    def resolve_say(self, dice: DiceType, values: Any, keywords: Any) -> Any:
        return templates.signature(types.none, *values)


@lower_builtin("dice.say", DiceType, types.VarArg(types.Any))
def _say_nothing(context: Any, *_: Any) -> Any:
    return context.get_dummy_value()
