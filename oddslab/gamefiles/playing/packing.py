"""A sweep as the arrays that the interpreter reads.

Operations whose results nothing uses are left out, and a register is used again once its last
reader is past, so that all of them stay in the processor's nearest cache.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from oddslab.gamefiles.playing.sweeps import RESTING, Sweep
from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.operations import Failure, Lookup, Operation
from oddslab.gamefiles.program.steps import too_long
from oddslab.rolling.stack import Ints

_ALWAYS_NEEDED = (op.FAIL, op.REPEAT, op.SKIP, op.FINISH, op.SMALL_DIE, op.ANY_DIE)


class Packed(NamedTuple):
    code: Any
    """A row for each operation: its code, where it writes, three inputs, and a detail."""
    lists: Ints
    """What does not fit in a row. A lookup's detail is the place of its own list."""
    tables: Ints
    initial: Any
    fresh: Ints
    """Rows of a variable, its value as a round begins, and its value once a lane rests."""
    outputs: Ints
    step: int
    """The register of the first bet's step."""
    failures: dict[int, Failure]
    """By operation."""


def pack(sweep: Sweep, kind: type[np.signedinteger[Any]]) -> Packed | None:
    """None if some constant does not fit in whole numbers of that kind."""
    is_narrow = kind is np.int16
    operations = _needed(
        [_narrowed(o, sweep) for o in sweep.operations] if is_narrow else sweep.operations
    )
    places, size = _places(operations, sweep.lasting)
    initial = [0] * size
    for register in sweep.lasting & places.keys():
        initial[places[register]] = sweep.initial[register]
    lookups = list(dict.fromkeys(o.detail for o in operations if o.code == op.LOOK_UP))
    answers = [int(abs(lookup.answers).max()) for lookup in lookups]
    if max(map(abs, (*initial, *answers))) > np.iinfo(kind).max:
        return None
    tables = [np.array(sweep.aliases, np.int64), *(part for one in lookups for part in one.table)]
    starts = dict(
        zip(lookups, np.cumsum([len(table) for table in tables])[::2].tolist(), strict=False)
    )
    code, failures = np.zeros((len(operations), 6), np.uint32), {}
    lists: list[int] = []
    for number, (what, to, inputs, detail) in enumerate(operations):
        registers = [places[register] for register in inputs]
        extra = detail if what in (op.REPEAT, op.SKIP) else len(lists)
        if what == op.LOOK_UP:
            lists += _described(detail, starts[detail], registers[:-1])
            registers = registers[-1:]
        elif what == op.FAIL or what in (*op.ARITHMETIC, op.COUNT):
            failures[number] = detail if what == op.FAIL else too_long(detail)
        code[number] = what, places.get(to, 0), *(*registers, 0, 0)[:3], extra
    fresh = [
        (places[r], sweep.initial[r], RESTING if r in sweep.steps else sweep.initial[r])
        for r in sweep.fresh
        if r in places
    ]
    return Packed(
        code,
        np.array(lists, np.int64),
        np.concatenate(tables),
        np.array(initial, kind),
        np.array(fresh, np.int64),
        np.array([places[register] for register in sweep.outputs], np.int64),
        places[sweep.steps[0]],
        failures,
    )


def _described(lookup: Lookup, start: int, registers: Sequence[int]) -> list[int]:
    sums, answers = lookup.table
    keys = zip(registers, lookup.factors.view(np.int64).tolist(), strict=True)
    head = [lookup.is_dense, start, start + len(sums), len(answers), len(registers)]
    return [*head, *(number for key in keys for number in key)]


def _narrowed(operation: Operation, sweep: Sweep) -> Operation:
    """For 16 bits, where too large a result in any lane at all means starting again in 64."""
    code, _, inputs, _ = operation
    if code in op.ARITHMETIC:
        return operation._replace(inputs=inputs[:2])
    numbers = [sweep.initial[r] * (r in sweep.constants) for r in inputs]
    if code in (op.BELOW, op.AT_MOST) and max(map(abs, numbers)) > 2**15:
        # A limit that 16 bits cannot reach is always met, or never.
        other = inputs[numbers.index(0)]
        return operation._replace(
            code=op.EQUAL if numbers[0] < numbers[1] else op.UNEQUAL, inputs=(other, other)
        )
    return operation


def _needed(operations: Sequence[Operation]) -> list[Operation]:
    writers = defaultdict(list)
    for number, operation in enumerate(operations):
        writers[operation.to].append(number)
    waiting = [n for n, operation in enumerate(operations) if operation.code in _ALWAYS_NEEDED]
    needed = set(waiting)
    while waiting:
        for register in operations[waiting.pop()].inputs:
            fresh = writers.pop(register, [])
            needed.update(fresh)
            waiting += fresh
    before = np.cumsum([0, *(number in needed for number in range(len(operations)))]).tolist()
    kept = []
    for number in sorted(needed):
        operation = operations[number]
        if operation.code == op.REPEAT:
            operation = operation._replace(
                detail=before[number] - before[number - operation.detail]
            )
        elif operation.code == op.SKIP:
            passed = before[number + 1 + operation.detail] - before[number + 1]
            operation = operation._replace(detail=passed)
        kept.append(operation)
    return kept


def _places(operations: Sequence[Operation], lasting: frozenset[int]) -> tuple[dict[int, int], int]:
    """Where each register goes, and how many places there are. No result replaces its input."""
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for number, operation in enumerate(operations):
        for register in (*operation.inputs, *[operation.to] * (operation.to >= 0)):
            first.setdefault(register, number)
            last[register] = number
        if operation.code == op.REPEAT:
            # What was worked out before a loop and is read in it must last to its end.
            top = number - operation.detail
            inside = (r for earlier in operations[top:number] for r in earlier.inputs)
            last |= {register: number for register in inside if first[register] < top}
    places = {register: n for n, register in enumerate(sorted(lasting & last.keys()))}
    ending = defaultdict(list)
    for register in last.keys() - lasting:
        ending[last[register]].append(register)
    size = len(places)
    free: list[int] = []
    for number, operation in enumerate(operations):
        if operation.to >= 0 and operation.to not in places:
            places[operation.to], size = (free.pop(), size) if free else (size, size + 1)
        free += [places[register] for register in ending[number]]
    return places, size
