"""What numba does not offer: a 128-bit product, a hint for branches, and arrays on the stack.

An intrinsic is a function that writes LLVM's instructions itself. Its outer part is given the types
of the arguments and returns a signature; its inner `build` is given their values and emits code.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from oddslab.rolling.stack import SCRATCH_SIZE, scratch

WORDS = types.Array(types.uint64, 1, "C")
_INTS = types.Array(types.int64, 1, "C")


@intrinsic
def multiply_wide(typing: Any, word: Any, factor: Any) -> Any:
    """The high half (as a signed number) and the low half of a 64 by 64 bit product."""
    signature = types.Tuple((types.int64, types.uint64))(types.uint64, types.int64)

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        wide, narrow = ir.IntType(128), ir.IntType(64)
        product = builder.mul(builder.zext(values[0], wide), builder.zext(values[1], wide))
        halves = builder.lshr(product, wide(64)), product
        return context.make_tuple(
            builder, signature.return_type, [builder.trunc(half, narrow) for half in halves]
        )

    return signature, build


@intrinsic
def seldom(typing: Any, truth: Any) -> Any:
    """The same truth value. The compiler makes the usual case quick at the rare one's expense."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        bit = ir.IntType(1)
        kind = ir.FunctionType(bit, [bit, bit])
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [values[0], cgutils.false_bit])

    return types.boolean(types.boolean), build


def _zeros_on_stack(context: Any, builder: Any, kind: Any, capacity: int, size: Any) -> Any:
    room = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(64), capacity), zfill=True)
    array = context.make_array(kind)(context, builder)
    eight = context.get_constant(types.intp, 8)
    data = builder.bitcast(room, array.data.type)
    populate_array(array, data=data, shape=[size], strides=[eight], itemsize=eight, meminfo=None)
    return array._getvalue()


@intrinsic
def eight_words(typing: Any) -> Any:
    """Room for a generator's state on the caller's stack, where it can stay in registers."""

    def build(context: Any, builder: Any, *_: Any) -> Any:
        return _zeros_on_stack(context, builder, WORDS, 8, context.get_constant(types.intp, 8))

    return WORDS(), build


@type_callable(scratch)
def _type_scratch(context: Any) -> Any:
    return lambda size: _INTS if isinstance(size, types.Integer) else None


@lower_builtin(scratch, types.Integer)
def _lower_scratch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size = context.cast(builder, values[0], signature.args[0], types.intp)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", size, size.type(SCRATCH_SIZE))):
        message = f"scratch holds at most {SCRATCH_SIZE} numbers"
        context.call_conv.return_user_exc(builder, ValueError, (message,))
    return _zeros_on_stack(context, builder, _INTS, SCRATCH_SIZE, size)
