"""`Lanes` and `Mask` inside compiled code. `rolling.vector` says what they can do.

Each is an LLVM vector of WIDTH numbers of 16 bits, which LLVM splits to fit any processor's
registers. We emit vector instructions ourselves, because LLVM's own vectoriser gives up on loops
that run for a different time in each lane.

numba needs two things for each operation: a `declare`, which says what types it takes and gives,
and a `lower_builtin`, which emits its instructions.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from oddslab.rolling.vector import WIDTH, all_lanes

SHORT, INDEX = ir.IntType(16), ir.IntType(32)
SHORTS = ir.VectorType(SHORT, WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), 2 * WIDTH)
_BITS = ir.IntType(16 * WIDTH)
_ALL_SET = ir.Constant(SHORTS, [-1] * WIDTH)


class VectorType(types.Type):  # type: ignore[misc]
    """An ordinary number or truth value widens to one, so that `total = 0` can start a sum."""

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if _widest(self, other) == self else None

    def unify(self, context: Any, other: Any) -> Any:
        return _widest(self, other)


class LanesType(VectorType):
    pass


class MaskType(VectorType):
    pass


LANES, MASK = LanesType("Lanes"), MaskType("Mask")
for _kind in (LanesType, MaskType):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, SHORTS))


def _widest(*kinds: Any) -> Any:
    """The vector type that holds all these, or None unless one is a vector already."""
    if not any(isinstance(kind, VectorType) for kind in kinds):
        return None
    if all(isinstance(kind, MaskType | types.Boolean) for kind in kinds):
        return MASK
    whole = all(isinstance(kind, VectorType | types.Boolean | types.Integer) for kind in kinds)
    return LANES if whole else None


def spread(builder: Any, value: Any, width: int = WIDTH) -> Any:
    """One value in every lane."""
    blank = ir.Constant(ir.VectorType(value.type, width), ir.Undefined)
    first = builder.insert_element(blank, value, INDEX(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(INDEX, width), None))


def fenced(builder: Any, shorts: Any) -> Any:
    """The same value, behind a fence that costs no instruction but that LLVM cannot see through.

    That keeps it at 16 bits a lane. LLVM would otherwise go on working in the form that the value
    was made from, such as 32 bits a lane or one bit a lane, and both are slower.
    """
    floats = ir.VectorType(ir.FloatType(), shorts.type.count // 2)
    name = f"llvm.arithmetic.fence.v{floats.count}f32"
    fence = cgutils.get_or_insert_function(builder.module, ir.FunctionType(floats, [floats]), name)
    return builder.bitcast(builder.call(fence, [builder.bitcast(shorts, floats)]), shorts.type)


def as_mask(builder: Any, truths: Any) -> Any:
    """A mask has all of a lane's bits set, or none."""
    return fenced(builder, builder.sext(truths, SHORTS))


@lower_cast(types.Integer, LanesType)
@lower_cast(types.Boolean, LanesType)
def _number_to_lanes(context: Any, builder: Any, source: Any, _: Any, value: Any) -> Any:
    return spread(builder, context.cast(builder, value, source, types.int16))


@lower_cast(types.Boolean, MaskType)
def _truth_to_mask(context: Any, builder: Any, source: Any, _: Any, value: Any) -> Any:
    return spread(builder, builder.sext(context.cast(builder, value, source, types.boolean), SHORT))


@lower_cast(MaskType, LanesType)
def _mask_to_lanes(context: Any, builder: Any, source: Any, _: Any, value: Any) -> Any:
    # A true lane has all its bits set, which is -1, and must count as 1.
    return builder.sub(ir.Constant(SHORTS, None), value)


def declare(function: Any, choose: Callable[..., Any]) -> None:
    """`choose(*kinds)` gives the type of the result and of each argument, or None to decline."""

    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key = function
        # This puts ours first. Otherwise numba's own would be tried before it.
        metadata = {"target": "cpu"}  # noqa: RUF012

        def generic(self, kinds: Any, keywords: Any) -> Any:
            chosen = None if keywords else choose(*kinds)
            return chosen and templates.signature(*chosen)

    templates.infer_global(function, types.Function(Template))


def _binary(functions: tuple[Any, ...], result: Any, build: Callable[..., Any]) -> None:
    """Teaches numba an operation on two vectors. A `result` of None means the type of the
    operands, as for & and |, where two masks give a mask."""

    def choose(*kinds: Any) -> Any:
        if len(kinds) != 2 or not (widest := _widest(*kinds)):
            return None
        return (widest, widest, widest) if result is None else (result, LANES, LANES)

    for function in functions:
        declare(function, choose)
        lower_builtin(function, VectorType, VectorType)(
            lambda context, builder, signature, values: build(builder, *values)
        )


def _by_name(name: str) -> Callable[..., Any]:
    """One of LLVM's own operations. Those ending in .sat stop at the limit and do not wrap."""

    def build(builder: Any, left: Any, right: Any) -> Any:
        kind = ir.FunctionType(SHORTS, [SHORTS, SHORTS])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}i16")
        return builder.call(function, [left, right])

    return build


def _comparison(sign: str) -> Callable[..., Any]:
    if sign == "!=":
        # Processors have no such step. Outside the fence, the inverting can merge with its use.
        return lambda builder, *sides: builder.xor(_comparison("==")(builder, *sides), _ALL_SET)
    return lambda builder, left, right: as_mask(builder, builder.icmp_signed(sign, left, right))


def _sum(functions: tuple[Any, ...], name: str, opposite: str) -> None:
    """A true lane is -1, so adding a mask is taking it away as it stands, which saves a step."""

    def choose(*kinds: Any) -> Any:
        if len(kinds) != 2 or not _widest(*kinds):
            return None
        return LANES, LANES, MASK if kinds[1] == MASK else LANES

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _by_name(opposite if signature.args[1] == MASK else name)(builder, *values)

    for function in functions:
        declare(function, choose)
        lower_builtin(function, VectorType, VectorType)(build)


_sum((operator.add, operator.iadd), "sadd.sat", "ssub.sat")
_sum((operator.sub, operator.isub), "ssub.sat", "sadd.sat")
_binary((np.minimum,), LANES, _by_name("smin"))
_binary((np.maximum,), LANES, _by_name("smax"))
_binary((operator.mul, operator.imul), LANES, ir.IRBuilder.mul)
_binary((operator.lshift, operator.ilshift), LANES, ir.IRBuilder.shl)
_binary((operator.rshift, operator.irshift), LANES, ir.IRBuilder.ashr)
_binary((operator.and_, operator.iand), None, ir.IRBuilder.and_)
_binary((operator.or_, operator.ior), None, ir.IRBuilder.or_)
_binary((operator.xor, operator.ixor), None, ir.IRBuilder.xor)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _binary((getattr(operator, _name),), MASK, _comparison(_sign))

declare(operator.invert, lambda kind: (MASK, MASK) if kind == MASK else None)


def _of_one_mask(*kinds: Any) -> Any:
    """A mask that starts as True is at first taken for a bool, on which numba 0.62's own fails."""
    is_mask = len(kinds) == 1 and isinstance(kinds[0], MaskType | types.Boolean)
    return (types.boolean, MASK) if is_mask else None


declare(np.any, _of_one_mask)
declare(np.all, _of_one_mask)


@lower_builtin(operator.invert, MaskType)
def _invert(context: Any, builder: Any, _: Any, values: Any) -> Any:
    return builder.xor(values[0], _ALL_SET)


@lower_builtin(np.any, MaskType)
def _any(context: Any, builder: Any, _: Any, values: Any) -> Any:
    return builder.icmp_signed("!=", builder.bitcast(values[0], _BITS), _BITS(0))


@lower_builtin(np.all, MaskType)
def _all(context: Any, builder: Any, _: Any, values: Any) -> Any:
    return builder.icmp_signed("==", builder.bitcast(values[0], _BITS), _BITS(-1))


def _choose_where(*kinds: Any) -> Any:
    if len(kinds) != 3 or not _widest(*kinds) or _widest(MASK, kinds[0]) != MASK:
        return None
    result = _widest(MASK, *kinds[1:])
    return result, MASK, result, result


declare(np.where, _choose_where)


@lower_builtin(np.where, MaskType, VectorType, VectorType)
def _where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    mask, yes, no = values
    masked = builder.or_(builder.and_(mask, yes), builder.and_(builder.xor(mask, _ALL_SET), no))
    if signature.return_type == MASK:
        return masked
    # Processors choose between bytes in one step, by their top bits. But where one side is a
    # plain 0, LLVM cuts the masking down to a single step that is quicker still.
    mask, *sides = (builder.bitcast(part, _BYTES) for part in (mask, yes, no))
    chosen = builder.select(builder.icmp_signed("<", mask, ir.Constant(_BYTES, None)), *sides)
    has_zero = builder.or_(_is_plain_zero(builder, yes), _is_plain_zero(builder, no))
    return builder.select(has_zero, masked, builder.bitcast(chosen, SHORTS))


def _is_plain_zero(builder: Any, shorts: Any) -> Any:
    """LLVM settles this when it compiles."""
    is_zero = builder.icmp_signed("==", builder.bitcast(shorts, _BITS), _BITS(0))
    kind = ir.FunctionType(is_zero.type, [is_zero.type])
    is_known = cgutils.get_or_insert_function(builder.module, kind, "llvm.is.constant.i1")
    return builder.and_(builder.call(is_known, [is_zero]), is_zero)


declare(all_lanes, lambda number: (LANES, LANES))
lower_builtin(all_lanes, LanesType)(lambda context, builder, _, values: values[0])


def _tied_together(builder: Any, first: Any, second: Any) -> list[Any]:
    """The same two, from behind one fence. LLVM then cannot widen one of them ahead of a loop,
    where it would no longer see that the processor can multiply them as they are."""

    def lanes(start: int, count: int) -> Any:
        return ir.Constant(ir.VectorType(INDEX, count), list(range(start, start + count)))

    both = fenced(builder, builder.shuffle_vector(first, second, lanes(0, 2 * WIDTH)))
    return [builder.shuffle_vector(both, both, lanes(start, WIDTH)) for start in (0, WIDTH)]


@intrinsic
def high_half(typing: Any, bits: Any, factor: Any) -> Any:
    """The upper 16 bits of their product, without signs."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        values = _tied_together(builder, *values)
        wide = ir.VectorType(ir.IntType(32), WIDTH)
        product = builder.mul(*(builder.zext(value, wide) for value in values))
        high = builder.lshr(product, ir.Constant(wide, [16] * WIDTH))
        return fenced(builder, builder.trunc(high, SHORTS))

    return LANES(LANES, LANES), build


@intrinsic
def one_more(typing: Any, number: Any) -> Any:
    """For a number far below the limit. LLVM can fold this sum into a comparison, unlike `+`."""
    ones = ir.Constant(SHORTS, [1] * WIDTH)
    return LANES(LANES), lambda context, builder, _, values: builder.add(*values, ones)


@intrinsic
def shortfall(typing: Any, number: Any, wanted: Any) -> Any:
    """`wanted - number` without signs, or 0 if the number is no less."""
    subtract = _by_name("usub.sat")
    return LANES(LANES, LANES), lambda context, builder, _, values: subtract(builder, *values[::-1])


@intrinsic
def any_set(typing: Any, numbers: Any) -> Any:
    """`np.any(numbers != 0)`, without making the mask."""
    return types.boolean(LANES), _any


@intrinsic
def lane_bits(typing: Any, mask: Any) -> Any:
    """A number with bit n set if lane n is true."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        signs = builder.icmp_signed("<", values[0], ir.Constant(SHORTS, None))
        return builder.zext(builder.bitcast(signs, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(MASK), build


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set. There must be one."""
    return types.int64(types.int64), lambda context, builder, _, values: builder.cttz(
        values[0], cgutils.true_bit
    )
