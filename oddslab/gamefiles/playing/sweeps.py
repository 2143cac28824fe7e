"""A program laid out as one sweep, which the interpreter repeats until the rounds are done.

A sweep has every step in turn, each masked to the rounds that are at it. The steps are put in the
order of play, so a round usually passes through several in one sweep. In a short sweep, a step
hands its mask straight on to the later steps, and only going back is noted in a variable.

Bets that are played side by side each get a copy of the steps, with variables of their own. In
each sweep the dice of the first open bet are thrown, for every bet that is waiting for those dice.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import NamedTuple

import numpy as np

from oddslab.gamefiles.playing.throwing import throw
from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.builder import Builder, Register, Value
from oddslab.gamefiles.program.operations import Lookup, Operation
from oddslab.gamefiles.program.steps import ACTIVE, END, NEXT, Draw, Program, Step, Throw
from oddslab.rolling.loading import Loading
from oddslab.rolling.rolls import Formula, pools_in

RESTING = -2
"""The step of a lane that has no more rounds to play."""

_MOST_SMALL_SIDES = 2**15 - 1
_WORTH_SKIPPING = 24
_SHORT_SWEEP = 250
"""In a sweep of fewer operations, nearly every step has some round at it, so none is skipped."""
_FAIR = -1


class Sweep(NamedTuple):
    operations: list[Operation]
    initial: list[int]
    constants: frozenset[int]
    lasting: frozenset[int]
    """The registers that hold constants or variables. The others are free once they are read."""
    fresh: list[int]
    """The variables that a new round sets back."""
    steps: list[int]
    """The variable that holds each bet's step."""
    outputs: list[int]
    aliases: list[int]
    """For each side of each loaded die: a share of 2^63, and the side that shows beyond it."""


class SweepWriter(Builder):
    def __init__(self, loading: Loading) -> None:
        super().__init__()
        self._loading = loading
        self._aliases: list[int] = []
        self._alias_starts: dict[tuple[Fraction, ...], int] = {}
        self.fresh: list[Register] = []
        self.throws: Register | None = None
        """If it is set, the rolls and cards of each round are counted in it."""

    def lasting(self, initial: int = 0) -> Register:
        self.fresh.append(self.variable(initial=initial))
        return self.fresh[-1]

    @contextmanager
    def skippable(self, mask: Value) -> Iterator[None]:
        """Operations that concern only `mask`. If they are many, they are skipped when it is 0."""
        place = len(self.operations)
        with self.when(mask):
            yield
        self.forget()
        if (length := len(self.operations) - place) > _WORTH_SKIPPING:
            self.operations.insert(place, Operation(op.SKIP, -1, (self.number(mask),), length))

    def die(self, sides: Value, aliases: Value = _FAIR) -> Value:
        is_small = isinstance(sides, int) and sides <= _MOST_SMALL_SIDES and aliases == _FAIR
        self.emit(op.SMALL_DIE if is_small else op.ANY_DIE, side := self.register(), sides, aliases)
        return side

    def throw(self, event: Throw, inputs: Sequence[Value], seats: int) -> list[Value]:
        self.place, given = event.place, dict(zip(event.formulas, inputs, strict=False))

        rolls = ((t, self.thrower(t.name, inputs[-1], seats)) for t in event.rolls)
        return [fact for thrown, side in rolls for fact in throw(self, thrown, given, side)]

    def thrower(self, roll: str, seat: Value, seats: int) -> Callable[[Value], Value]:
        """What throws a die of so many sides for that roll, loaded or not."""
        by_seat = [self._loading.weights(own, roll) for own in range(seats)]

        def side(sides: Value) -> Value:
            if isinstance(sides, int) and any(sides in weights for weights in by_seat):
                dice = tuple(tuple(weights.get(sides, [1] * sides)) for weights in by_seat)
                if (common := lcm(*map(sum, dice))) <= _MOST_SMALL_SIDES:
                    dice, whose = (dice, [seat]) if len(set(dice)) > 1 else (dice[:1], [])
                    return self.look_up(_repeated(dice, common), self.die(common), *whose)
            return self.die(sides, self._loaded(sides, roll, seat, seats))

        return side

    def _loaded(self, sides: Value, name: str, seat: Value, seats: int) -> Value:
        """Where the aliases of the die in hand begin, or _FAIR."""
        start: Value = _FAIR
        for size in sorted({len(die.weights) for die in self._loading.dice}):
            if not isinstance(sides, int) or sides == size:
                starts = [self._start(self._loading.chances(s, size, name)) for s in range(seats)]
                start = self.select(self.equal(sides, size), self.entry(starts, seat, 1), start)
        return start

    def _start(self, chances: tuple[Fraction, ...] | None) -> int:
        if chances is None:
            return _FAIR
        if chances not in self._alias_starts:
            self._alias_starts[chances] = len(self._aliases) // 2
            self._aliases += _aliases(chances)
        return self._alias_starts[chances]

    def finish(
        self, steps: Sequence[Register], over: Value, outputs: Callable[[], Sequence[Value]]
    ) -> Sweep:
        with self.when(over):
            columns = [self.number(value) for value in outputs()]
        self.emit(op.FINISH, None, over, *(Register(self, column) for column in columns))
        lasting = {*self.constants.values(), *(v.number for v in self.variables.values())}
        return Sweep(
            self.operations,
            self.initial,
            frozenset(self.constants.values()),
            frozenset(lasting),
            [variable.number for variable in self.fresh],
            [step.number for step in steps],
            columns,
            self._aliases,
        )


class SeededWriter(SweepWriter):
    """For rounds that each have a seed. A die takes one word, and only in the rounds that throw
    it, so a round's dice depend neither on the other lanes nor on how the steps are laid out."""

    def die(self, sides: Value, aliases: Value = _FAIR) -> Value:
        self.emit(op.ANY_DIE, side := self.register(), sides, aliases, self.mask)
        return side


@lru_cache(maxsize=16)
def _repeated(dice: tuple[tuple[int, ...], ...], common: int) -> Lookup:
    """A fair die of `common` sides stands for each of these weights, by repeating their sides.

    The keys are the fair die's side and, if there are several dice, the seat.
    """
    shown = [np.repeat(np.arange(len(die)) + 1, np.array(die) * common // sum(die)) for die in dice]
    seats, sides = np.indices((len(dice), common)).reshape(2, -1) + 1
    keys = [sides, seats] if len(dice) > 1 else [sides]
    return Lookup(np.stack(keys, axis=1), np.concatenate(shown))


def _aliases(chances: Sequence[Fraction]) -> list[int]:
    """Walker's method: a fair die picks a side, which gives part of its share to one other."""
    shares = [chance * len(chances) for chance in chances]
    others = list(range(len(chances)))
    short = [side for side, share in enumerate(shares) if share < 1]
    over = [side for side, share in enumerate(shares) if share > 1]
    while short:
        side = short.pop()
        others[side] = over[-1]
        shares[over[-1]] -= 1 - shares[side]
        if shares[over[-1]] <= 1 and shares[spent := over.pop()] < 1:
            short.append(spent)
    limits = (min(round(share * 2**63), 2**63 - 1) for share in shares)
    return [number for pair in zip(limits, others, strict=True) for number in pair]


class Copy:
    """One bet's own copy of a program, or the only one of a game for a pot."""

    def __init__(self, code: SweepWriter, program: Program, start: int) -> None:
        self._code, self._program = code, program
        self.steps = _in_order_of_play(program, start)
        self.at = code.lasting(start)
        self._values: dict[int, Value] = {NEXT: self.at}
        self._values |= {register: program.initial[register] for register in program.constants}
        for register in (*program.steps[start].live, *program.counters.values()):
            self._values[register] = code.lasting(program.initial[register])
        self._variables = set(program.variables.values())
        self._arriving: dict[int, Value] = {}
        """By step still to come in a short sweep: the rounds that earlier steps have sent to it."""
        self._resumes: set[int] = set()
        """The steps at which a round can be when a short sweep begins."""

    def __getitem__(self, register: int) -> Value:
        if register not in self._values:
            initial = self._program.initial[register]
            is_variable = register in self._variables
            code = self._code
            self._values[register] = (
                code.variable(initial=initial) if is_variable else code.register()
            )
        return self._values[register]

    def carry_out(self, step: Step, mask: Value, results: Sequence[Value] = ()) -> None:
        code = self._code
        own: dict[int, Value] = {ACTIVE: mask}
        own |= zip(step.event.results if step.event else (), results, strict=True)
        needed = {r for target in step.exits for r in self._program.steps[target].live}
        for register in own.keys() & needed:
            code.emit(op.STORE, self._variable(register), own[register], mask)
        for kind, to, inputs, detail in step.operations:
            values = [own[r] if r in own else self[r] for r in inputs]
            if to == NEXT and (target := self._program.initial[inputs[0]]) in self._arriving:
                self._arriving[target] |= values[1]
                continue
            if to == NEXT and len(self._resumes) == 1:
                continue
            code.emit(kind, self._variable(to) if to >= 0 else None, *values, detail=detail)
        code.forget()

    def write_short_sweep(self, seats: int) -> Value:
        """Returns the mask of the rounds that end in it."""
        code, places = self._code, {step.number: n for n, step in enumerate(self.steps)}
        back = (
            t for s in self.steps for t in s.exits if t != END and places[t] <= places[s.number]
        )
        self._resumes = {self.steps[0].number, *back}
        self._arriving = dict.fromkeys((*places, END), 0)
        for step in self.steps:
            waited = code.equal(self.at, step.number) if step.number in self._resumes else 0
            with code.when(here := self._arriving.pop(step.number) | waited):
                thrown = _thrown(code, step, self.given(step), seats) if step.event else ()
                self.meet(step, here, thrown)
        return self._arriving.pop(END)

    def _variable(self, register: int) -> Register:
        variable = self[register]
        assert isinstance(variable, Register)
        return variable

    def given(self, step: Step) -> list[Value]:
        """What decides the step's dice: the formulas and the seat, or how many cards are left."""
        assert isinstance(step.event, Throw | Draw)
        inputs = [self[register] for register in step.event.inputs]
        return inputs if isinstance(step.event, Throw) else [sum(inputs)]

    def meet(self, step: Step, mask: Value, thrown: Sequence[Value]) -> None:
        if isinstance(step.event, Draw):
            # The cards that are left lie in a row, kind by kind, and the die has picked one.
            ends = accumulate(self[register] for register in step.event.inputs[:-1])
            thrown = [sum(thrown[0] > end for end in ends)]
        self.carry_out(step, mask, thrown)


def _in_order_of_play(program: Program, start: int) -> list[Step]:
    """Each step before those that it leads to, as far as circles allow."""
    finished, seen, path = [], {END, start}, [(start, iter(program.steps[start].exits))]
    while path:
        if (target := next((t for t in path[-1][1] if t not in seen), None)) is None:
            finished.append(program.steps[path.pop()[0]])
        else:
            seen.add(target)
            path.append((target, iter(program.steps[target].exits)))
    return finished[::-1]


def _rolls_made(code: SweepWriter, event: Throw, given: Sequence[Value]) -> Value:
    """A roll whose number of dice comes to none is no throw."""
    values = dict(zip(event.formulas, given, strict=False))
    made: Value = 0
    for thrown in event.rolls:
        counts = (pool.count for pool in pools_in(thrown.roll))
        made += code.any_of(values[n] > 0 if isinstance(n, Formula) else 1 for n in counts)
    return made


def _thrown(code: SweepWriter, step: Step, given: Sequence[Value], seats: int) -> list[Value]:
    if code.throws is not None:
        rolls = _rolls_made(code, step.event, given) if isinstance(step.event, Throw) else 1
        code.store((code.throws, code.throws + rolls))
    if isinstance(step.event, Throw):
        return code.throw(step.event, given, seats)
    return [code.die(given[0])]


def write_steps(code: SweepWriter, copies: Sequence[Copy], seats: int) -> Value:
    """Returns the mask of the rounds that are then over."""
    alone = len(copies) == 1
    if alone and sum(len(step.operations) for step in copies[0].steps) < _SHORT_SWEEP:
        return copies[0].write_short_sweep(seats)
    for copy in copies:
        for step in copy.steps:
            if alone or not step.event:
                with code.skippable(here := code.equal(copy.at, step.number)):
                    thrown = _thrown(code, step, copy.given(step), seats) if step.event else ()
                    copy.meet(step, here, thrown)
    if not alone:
        _write_shared_throws(code, copies)
    return code.no(code.any_of(code.truth(copy.at) for copy in copies))


def _write_shared_throws(code: SweepWriter, copies: Sequence[Copy]) -> None:
    waiting: dict[Hashable, list[tuple[Copy, Step, Value]]] = {}
    earlier: Value = 0
    for copy in copies:
        for step in copy.steps:
            if step.event:
                is_first = code.unless(code.equal(copy.at, step.number), earlier)
                key = step.event.deck if isinstance(step.event, Draw) else step.event
                waiting.setdefault(key, []).append((copy, step, is_first))
        earlier = earlier | code.no(code.equal(copy.at, END))
    for bets in waiting.values():
        with code.skippable(wanted := code.any_of(is_first for _, _, is_first in bets)):
            given = bets[0][0].given(bets[0][1])
            for copy, step, is_first in bets[1:]:
                pairs = zip(copy.given(step), given, strict=True)
                given = [code.select(is_first, *pair) for pair in pairs]
            # Who shares the throw is settled before any bet moves on it.
            masks = []
            for copy, step, _ in bets:
                masks.append(wanted & code.equal(copy.at, step.number))
                for pair in zip(copy.given(step), given, strict=True):
                    masks[-1] = masks[-1] & (pair[0] is pair[1] or code.equal(*pair))
            thrown = _thrown(code, bets[0][1], given, 1)
            thrown = [code.steady(value) for value in thrown]
            for (copy, step, _), mask in zip(bets, masks, strict=True):
                with code.skippable(mask):
                    copy.meet(step, mask, thrown)
