"""`Lanes` kept in memory, so that a vector kernel can index and assign as plain rules do.

A row is one `Lanes` in memory. `lane_scratch` gives some rows on the stack. The sheet has a row
wherever the scalar sheet has a number. `array[lanes]` reads an ordinary array once for each lane.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, overload, register_model

from oddslab.jit.options import INLINED
from oddslab.jit.vectors import INDEX, LANES, SHORT, SHORTS, LanesType, declare, spread
from oddslab.rolling.stack import SCRATCH_SIZE
from oddslab.rolling.vector import WIDTH, lane_scratch

_ROWS = SHORTS.as_pointer()
_PLACES = ir.VectorType(INDEX, WIDTH)
_ALIGNED = 2


class RowsType(types.Type):  # type: ignore[misc]
    """Several rows, indexed by an ordinary number, which is usually a seat."""


class SheetType(types.Type):  # type: ignore[misc]
    """The scalar sheet's record, with a row of lanes in place of each number."""

    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"LaneSheet({record})")


ROWS = RowsType("LaneRows")
for _kind in (RowsType, SheetType):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ROWS))


def _choose_read(store: Any, index: Any) -> Any:
    return (LANES, ROWS, types.intp) if store == ROWS and isinstance(index, types.Integer) else None


declare(operator.getitem, _choose_read)
declare(
    operator.setitem, lambda to, *_: (types.none, ROWS, types.intp, LANES) * (to == ROWS) or None
)
declare(lane_scratch, lambda size: (ROWS, types.intp))


@lower_builtin(operator.getitem, RowsType, types.Integer)
def _read_row(context: Any, builder: Any, _: Any, values: Any) -> Any:
    return builder.load(builder.gep(values[0], [values[1]]), align=_ALIGNED)


@lower_builtin(operator.setitem, RowsType, types.Integer, LanesType)
def _write_row(context: Any, builder: Any, _: Any, values: Any) -> Any:
    builder.store(values[2], builder.gep(values[0], [values[1]]), align=_ALIGNED)
    return context.get_dummy_value()


@intrinsic
def _look_up(typing: Any, store: Any, index: Any) -> Any:
    """A lane whose round is over may hold any number, so no place is let past the array's end."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        array = context.make_array(store)(context, builder, values[0])
        numbers, sizes = (cgutils.unpack_tuple(builder, part) for part in (values[1], array.shape))
        places = ir.Constant(_PLACES, None)
        for kind, number, size in zip(index, numbers, sizes, strict=True):
            wide = builder.zext(context.cast(builder, number, kind, LANES), _PLACES)
            places = builder.add(builder.mul(places, _spread_index(builder, size)), wide)
        last = _spread_index(builder, builder.sub(array.nitems, array.nitems.type(1)))
        places = builder.select(builder.icmp_unsigned("<", places, last), places, last)
        asked, found = (
            cgutils.alloca_once_value(builder, places),
            cgutils.alloca_once(builder, SHORTS),
        )
        with cgutils.for_range(builder, cgutils.intp_t(WIDTH)) as loop:
            place = builder.load(
                builder.gep(builder.bitcast(asked, INDEX.as_pointer()), [loop.index])
            )
            entry = builder.gep(array.data, [builder.zext(place, cgutils.intp_t)])
            number = context.unpack_value(builder, store.dtype, entry)
            lane = builder.gep(builder.bitcast(found, SHORT.as_pointer()), [loop.index])
            builder.store(context.cast(builder, number, store.dtype, types.int16), lane)
        return builder.load(found)

    return LANES(store, index), build


def _spread_index(builder: Any, number: Any) -> Any:
    return spread(builder, builder.trunc(number, INDEX))


@overload(operator.getitem, jit_options=INLINED, strict=False, target="cpu")
def _read_array(store: Any, index: Any) -> Any:
    kinds = tuple(index) if isinstance(index, types.BaseTuple) else (index,)
    if not (isinstance(store, types.Array) and store.layout == "C" and LANES in kinds):
        return None
    if isinstance(index, types.BaseTuple):
        return lambda store, index: _look_up(store, index)
    return lambda store, index: _look_up(store, (index,))


@lower_builtin(lane_scratch, types.Integer)
def _scratch_rows(context: Any, builder: Any, _: Any, values: Any) -> Any:
    size = values[0]
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", size, size.type(SCRATCH_SIZE))):
        message = f"lane_scratch holds at most {SCRATCH_SIZE} entries"
        context.call_conv.return_user_exc(builder, ValueError, (message,))
    with builder.goto_entry_block():
        rows = builder.alloca(SHORTS, SCRATCH_SIZE)
    with cgutils.for_range(builder, size) as loop:
        builder.store(ir.Constant(SHORTS, None), builder.gep(rows, [loop.index]))
    return rows


@intrinsic
def align_stack(typing: Any) -> Any:
    """Lanes that find no register wait on the caller's stack. Left as it is, that may put them
    across two cache lines or two pages, which slows a kernel by up to a third."""

    def build(context: Any, builder: Any, *_: Any) -> Any:
        # The setting would be lost if the function were put inside its wrapper for Python.
        builder.function.attributes.add("noinline")
        builder.function.attributes.alignstack = 64
        return context.get_dummy_value()

    return types.none(), build


@intrinsic
def rows_of(typing: Any, shorts: Any) -> Any:
    """A view of an array's memory, as numbered rows."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(context.make_array(shorts)(context, builder, values[0]).data, _ROWS)

    return ROWS(shorts), build


@intrinsic
def as_sheet(typing: Any, rows: Any, sheets: Any) -> Any:
    """A view of some rows, as a sheet whose counters are named as in the record `sheets`."""
    return SheetType(sheets.dtype)(rows, sheets), lambda context, builder, _, values: values[0]


@templates.infer_getattr
class _Counters(templates.AttributeTemplate):  # type: ignore[misc]
    key = SheetType

    def generic_resolve(self, sheet: SheetType, name: str) -> Any:
        if name not in sheet.record.fields:
            return None
        return ROWS if isinstance(sheet.record.typeof(name), types.Array) else LANES


def _row_of(builder: Any, sheet: SheetType, rows: Any, name: str) -> Any:
    return builder.gep(rows, [cgutils.intp_t(sheet.record.offset(name) // 8)])


@lower_getattr_generic(SheetType)
def _read_counter(context: Any, builder: Any, sheet: SheetType, rows: Any, name: str) -> Any:
    row = _row_of(builder, sheet, rows, name)
    by_seat = isinstance(sheet.record.typeof(name), types.Array)
    return row if by_seat else builder.load(row, align=_ALIGNED)


@lower_setattr_generic(SheetType)
def _write_counter(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    lanes = context.cast(builder, values[1], signature.args[1], LANES)
    builder.store(lanes, _row_of(builder, signature.args[0], values[0], name), align=_ALIGNED)
