"""How facts and values reach a user's compiled strategy.

Every seat's values lie in one array of 64-bit words, whose type is the same whatever they are. So
one kernel serves any values, in any seats. Word `seat` says where that seat's values begin. A
number takes one word, and a tuple is its parts in turn. An array is its shape, its strides, the
number of words that its contents take, and then those.
"""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from oddslab.rolling.stack import Ints

Source = Any
"""Of one argument: its place among the facts, or else the numba type of the next value. A fact
that is an array has its place N written as ~N, which is negative."""
_ROW = types.Array(types.int64, 1, "C", readonly=True)


def kind_of(value: Any) -> Any:
    """Arrays are read-only, so that a strategy can keep nothing from one call to the next."""
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([kind_of(part) for part in value], type(value))
    if isinstance(value, np.ndarray):
        return types.Array(numba.from_dtype(value.dtype), value.ndim, "C", readonly=True)
    return numba.typeof(value)


def argument_kinds(sources: Sequence[Source]) -> tuple[Any, ...]:
    return tuple((_ROW if s < 0 else types.int64) if isinstance(s, int) else s for s in sources)


def as_words(by_seat: Sequence[tuple[Any, ...]]) -> Ints:
    """Seats with the same values share them, as an array may be large."""
    written = [_written(values) for values in by_seat]
    starts, end = {}, len(by_seat)
    for words in dict.fromkeys(written):
        starts[words], end = end, end + len(words) // 8
    contents = np.frombuffer(b"".join(starts), np.int64)
    return np.concatenate([[starts[words] for words in written], contents], dtype=np.int64)


def _written(value: Any) -> bytes:
    if isinstance(value, tuple):
        return b"".join(map(_written, value))
    contents = np.asarray(value, np.int64 if type(value) is int else None).tobytes()
    contents += bytes(-len(contents) % 8)
    if isinstance(value, np.ndarray):
        return _written((*value.shape, *value.strides, len(contents) // 8)) + contents
    return contents


def taking(sources: Sequence[Source]) -> Any:
    """A compiled `take(facts, words, seat)`, which gives these arguments as a tuple."""

    @intrinsic
    def take(typing: Any, facts: Any, words: Any, seat: Any) -> Any:
        taken = types.Tuple(argument_kinds(sources))

        def build(context: Any, builder: Any, _: Any, given: Any) -> Any:
            first = context.make_array(words)(context, builder, given[1]).data
            start = builder.load(builder.gep(first, [given[2]]))
            reader = _Reader(context, builder, builder.gep(first, [start]))

            def fact(place: int, kind: Any) -> Any:
                value = builder.extract_value(given[0], place)
                return context.cast(builder, value, facts[place], kind)

            parts = [
                fact(max(s, ~s), kind) if isinstance(s, int) else reader.read(s)
                for s, kind in zip(sources, taken, strict=True)
            ]
            return context.make_tuple(builder, taken, parts)

        return taken(facts, words, types.int64), build

    return take


class _Reader:
    """Writes the instructions that read back what `_written` wrote."""

    def __init__(self, context: Any, builder: Any, place: Any) -> None:
        self._context, self._builder, self._place = context, builder, place

    def read(self, kind: Any) -> Any:
        context, builder = self._context, self._builder
        if kind == types.none:
            return context.get_dummy_value()
        if isinstance(kind, types.BaseTuple):
            return context.make_tuple(builder, kind, [self.read(part) for part in kind])
        if not isinstance(kind, types.Array):
            one = context.get_constant(types.int64, 1)
            return context.unpack_value(builder, kind, self._step(kind, one))
        shape, strides = ([self.read(types.int64) for _ in range(kind.ndim)] for _ in range(2))
        contents = self._step(kind.dtype, self.read(types.int64))
        size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        array = context.make_array(kind)(context, builder)
        return populate_array(array, contents, shape, strides, size, meminfo=None)._getvalue()

    def _step(self, kind: Any, words: Any) -> Any:
        """A pointer to numbers of this kind, which take up the next so many words."""
        here, self._place = self._place, self._builder.gep(self._place, [words])
        return self._builder.bitcast(here, self._context.get_data_type(kind).as_pointer())
