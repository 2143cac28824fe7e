"""Looking ahead in a game whose states lie in a long thin line, such as a count to 10,000.

Each batch would then hold a state or two, and cost as much as one of thousands. A scout goes ahead
in plain Python and only names the states that it finds, so that they can be expanded together.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.exact.budget import TooLarge
from oddslab.gamefiles.program.steps import NEXT, Program, Throw
from oddslab.gamefiles.program.walk import Walk
from oddslab.gamefiles.solving.branches import Branches
from oddslab.rolling.dice import EndlessRound

THIN = 8
"""With no more states than this waiting, a scout is quicker than batches."""

_OPERATIONS_A_TRIP = 200_000
_SECONDS_AN_OPERATION = 1.5e-6

State = tuple[int, tuple[int, ...]]
"""A step, and the values of its live variables."""


class Scout:
    def __init__(self, program: Program, branches: Branches) -> None:
        self._program, self._branches = program, branches
        self._walk = Walk(program, program.starts[0])
        self._seen: set[State] = set()

    @property
    def seconds(self) -> float:
        return self._walk.operations * _SECONDS_AN_OPERATION

    def beyond(self, states: Iterable[State]) -> dict[int, list[tuple[int, ...]]]:
        """By step, some states that can follow these. It leaves any mistake for the listing."""
        waiting, found = deque(states), defaultdict(list)
        until = self._walk.operations + _OPERATIONS_A_TRIP
        with suppress(InputError, TooLarge, EndlessRound):
            while 0 < len(waiting) <= 2 * THIN and self._walk.operations < until:
                for state in self._following(*waiting.popleft()):
                    if state not in self._seen:
                        self._seen.add(state)
                        waiting.append(state)
                        found[state[0]].append(state[1])
        return found

    def _following(self, number: int, row: tuple[int, ...]) -> Iterable[State]:
        walk, step = self._walk, self._program.steps[number]
        if not isinstance(step.event, Throw):
            return
        given = dict(zip(step.live, row, strict=True))
        inputs = [given.get(register, walk.values[register]) for register in step.event.inputs]
        readings = self._branches.fall(step.event, inputs).readings
        for reading in readings.tolist() if len(readings) <= 2 * THIN else ():
            for register, value in (*given.items(), (NEXT, number)):
                walk.values[register] = value
            walk.meet(reading)
            if walk.step.event:
                yield walk.step.number, tuple(walk.values[r] for r in walk.step.live)
