"""Carrying out a program's steps for one round, in plain Python and exact whole numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from oddslab.gamefiles.expressions import MAX_VALUE
from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.builder import MEANINGS
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.steps import (
    ACTIVE,
    END,
    NEXT,
    Draw,
    Program,
    Step,
    too_long,
)
from oddslab.rolling.dice import EndlessRound
from oddslab.rolling.scripted import MAX_NARRATED_THROWS

Note = Callable[[object, dict[str, Fraction]], None]


class Walk:
    """One bet, or the game for a pot, on its way through the steps."""

    def __init__(self, program: Program, start: int, note: Note | None = None) -> None:
        self._program, self._note = program, note
        self.operations = 0
        self.values = list(program.initial)
        self.values[ACTIVE], self.values[NEXT] = 1, start

    @property
    def step(self) -> Step:
        return self._program.steps[self.values[NEXT]]

    @property
    def waits_for(self) -> tuple[object, list[int]] | None:
        """The same for bets that can share their next throw or card."""
        if (event := self.step.event) is None:
            return None
        given = [self.values[register] for register in event.inputs]
        return event.deck if isinstance(event, Draw) else event, given

    def meet(self, results: Sequence[int] = ()) -> None:
        """Goes on from these results of its event, until it meets the next or ends."""
        if event := self.step.event:
            for register, result in zip(event.results, results, strict=True):
                self.values[register] = result
            self._carry_out(self.step)
        for _ in range(MAX_NARRATED_THROWS):
            if self.step.event or self.step.number == END:
                return
            self._carry_out(self.step)
        raise EndlessRound

    def _carry_out(self, step: Step) -> None:
        values, at = self.values, 0
        self.operations += len(step.operations)
        before = {register: values[register] for register in step.live}
        while at < len(step.operations):
            code, to, inputs, detail = step.operations[at]
            given, at = [values[register] for register in inputs], at + 1
            failure: Failure | None = None
            if code in MEANINGS:
                values[to] = int(MEANINGS[code](*given))
            elif code == op.STORE:
                values[to] = given[0] if given[1] else values[to]
            elif code == op.COUNT:
                values[to] += given[0] * (given[1] == given[2])
            elif code == op.LOOK_UP:
                values[to] = int(detail(*given[:-1])[0]) if given[-1] else 0
            elif not given[0]:
                continue
            elif code == op.REPEAT:
                at -= detail + 1
            elif code == op.NOTE:
                if self._note:
                    numbers = map(Fraction, given[1::2], given[2::2])
                    self._note(detail[0], dict(zip(detail[1], numbers, strict=True)))
            elif code == op.FAIL or abs(given[1]) > MAX_VALUE:
                failure = detail if code == op.FAIL else too_long(detail)
                raise self._program.error(failure, before)
