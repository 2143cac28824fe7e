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
from numba.extending import intrinsic, lower_builtin, models, register_model

from oddslab.jit.vectors import LANES, SHORT, SHORTS, LanesType, declare
from oddslab.rolling.stack import SCRATCH_SIZE
from oddslab.rolling.vector import WIDTH, lane_scratch

_ROWS = SHORTS.as_pointer()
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
    if store == ROWS and isinstance(index, types.Integer):
        return LANES, ROWS, types.intp
    flat = isinstance(store, types.Array) and (store.ndim, store.layout) == (1, "C")
    return (LANES, store, LANES) if flat and index == LANES else None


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


@lower_builtin(operator.getitem, types.Array, LanesType)
def _look_up(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    room = cgutils.alloca_once_value(builder, values[1])
    lanes = builder.bitcast(room, SHORT.as_pointer())
    with cgutils.for_range(builder, cgutils.intp_t(WIDTH)) as loop:
        lane = builder.gep(lanes, [loop.index])
        place = builder.gep(array.data, [builder.zext(builder.load(lane), cgutils.intp_t)])
        found = context.unpack_value(builder, kind.dtype, place)
        builder.store(context.cast(builder, found, kind.dtype, types.int16), lane)
    return builder.load(room)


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
def open_sheet(typing: Any, sheets: Any, shorts: Any) -> Any:
    """Two views of the 16-bit array `shorts`: a sheet for the rules, whose counters are named as
    in the record `sheets`, and numbered rows for the code that tallies them."""
    kind = types.Tuple((SheetType(sheets.dtype), ROWS))

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        rows = builder.bitcast(context.make_array(shorts)(context, builder, values[1]).data, _ROWS)
        return context.make_tuple(builder, kind, [rows, rows])

    return kind(sheets, shorts), build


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
