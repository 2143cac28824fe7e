"""A program while it is being written: its steps, its variables and its counters."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import lcm

from oddslab.gamefiles.design import Design, Stage
from oddslab.gamefiles.program import operations as op
from oddslab.gamefiles.program.builder import Register, Value, never
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.ratios import Ratio, Ratios
from oddslab.gamefiles.program.steps import END, Ending, Event, Program, Settled, Step
from oddslab.rolling.facts import Fact

_MOST_PARTS = 10**11


@dataclass
class Needs:
    """What is found out too late to use. The program is written again until this is settled."""

    fractions: set[str] = field(default_factory=set)
    """The variables that can hold a fraction."""
    parts: dict[str, int] = field(default_factory=dict)
    facts: dict[tuple[int, int], set[Fact]] = field(default_factory=dict)
    """By throw and by the roll's place in it."""


class Writer(Ratios):
    def __init__(self, design: Design, needs: Needs) -> None:
        super().__init__()
        self.design, self.needs = design, needs
        self._active = self.register(is_mask=True)
        self._next = self.variable("#next")
        self.steps = [Step(END)]
        self.labels: dict[str, str] = {}
        self.counters: dict[tuple[str, str], int] = {}
        self.endings: dict[Ending, int] = {}
        self._by_key: dict[Hashable, int] = {}
        self._unwritten: deque[tuple[Step, Callable[[], None]]] = deque()
        self._step = self.steps[END]
        self._exits: dict[int, list[tuple[int, set[int]]]] = {END: []}

    def step(self, key: Hashable, stage: Stage | None, write: Callable[[], None]) -> int:
        """The number of the step with this key. A new one is written by `write`, in its turn."""
        if key not in self._by_key:
            self._by_key[key] = len(self.steps)
            self.steps.append(Step(len(self.steps), stage))
            self._unwritten.append((self.steps[-1], write))
        return self._by_key[key]

    def meet(self, event: Event) -> None:
        """Called first of all, in a step that begins with an event."""
        self._step.event = event
        self.note_read(event.inputs)
        self.stored.update(event.results)

    def go_to(self, step: int) -> None:
        if not never(self.mask):
            self.store((self._next, step))
            if step >= END:
                self._exits[self._step.number].append((step, set(self.stored)))

    def go_on(self, key: Hashable, stage: Stage | None, write: Callable[[], None]) -> None:
        if not never(self.mask):
            self.go_to(self.step(key, stage, write))

    def kept(self, name: str) -> Ratio:
        """A variable that can hold a fraction has its bottom in a second one."""
        has_bottom = name.partition("@")[0] in self.needs.fractions
        return Ratio(self.variable(name), self.variable(f"{name}/", 1) if has_bottom else 1)

    def start_at(self, name: str, value: Ratio) -> None:
        for variable, number in self._changes(name, value):
            assert isinstance(number, int)
            self.initial[variable.number] = number

    def keep(self, values: Mapping[str, Ratio], checked: bool = False) -> None:
        """All the values are read before any is stored."""
        changes = [pair for name, value in values.items() for pair in self._changes(name, value)]
        if checked:
            self.limit(value for _, value in changes)
        self.store(*changes)

    def _changes(self, name: str, value: Ratio) -> list[tuple[Register, Value]]:
        # Equal values must be stored alike, or the solver would take them for different states.
        value = self.lowest_terms(value)
        if not value.is_whole:
            self.needs.fractions.add(name.partition("@")[0])
        pairs = zip(self.kept(name), value, strict=True)
        return [(variable, part) for variable, part in pairs if isinstance(variable, Register)]

    def limit(self, values: Iterable[Value]) -> None:
        for value in values:
            if not never(self.mask) and (isinstance(value, Register) or abs(value) > 10**18):
                self.emit(op.LIMIT, None, self.mask, value, detail=self.place)

    def held(self, name: str, value: Value) -> Value:
        """The value, in a form that the next step can read too."""
        if isinstance(value, int):
            return int(value)
        self.store((variable := self.variable(name, is_mask=value.is_mask), value))
        return variable

    def count(self, metric: str, subjects: Sequence[str], amount: Ratio, who: Value = 1) -> None:
        """Adds to the counter of subject number `who`, from 1."""
        if never(self.mask) or never(amount.top):
            return
        parts = self.needs.parts.get(metric, 1)
        if isinstance(amount.bottom, int) and lcm(parts, amount.bottom) <= _MOST_PARTS:
            parts = self.needs.parts[metric] = lcm(parts, amount.bottom)
            whole = amount.top * (parts // amount.bottom)
        else:
            amount = self.lowest_terms(amount)
            each = parts // amount.bottom
            cause = f"The metric '{metric}' comes in fractions too fine to count"
            failure = Failure(self.place, cause, "Round them with //.", metric)
            self.fail(each * amount.bottom < parts, failure, amount.bottom)
            whole = amount.top * each
        self.limit([whole])
        who = self.select(self.mask, who, 0)
        for number, subject in enumerate(subjects, 1):
            if (metric, subject) not in self.counters:
                self.counters[metric, subject] = self.register().number
            counter = Register(self, self.counters[metric, subject])
            self.emit(op.COUNT, counter, whole, who, number, detail=self.place)

    def note(self, about: object, values: Mapping[str, Ratio]) -> None:
        if not never(self.mask):
            parts = (part for value in values.values() for part in value)
            self.emit(op.NOTE, None, self.mask, *parts, detail=(about, tuple(values)))

    def program(
        self,
        starts: Sequence[int],
        settled: Sequence[Settled] = (),
        shares: Sequence[int] = (),
        at_end: Callable[[], Iterable[Value]] = tuple,
    ) -> Program:
        """Writes every step that can be reached. `at_end` gives any further variables to keep."""
        live = {END: {*shares, *(register for bet in settled for register in bet)}}
        while self._unwritten:
            self._step, write = self._unwritten.popleft()
            number = self._step.number
            self._step.operations, self._exits[number] = self.begin(self._active), []
            write()
            live[number] = self.read
        live[END] |= {value.number for value in at_end() if isinstance(value, Register)}
        self._spread(live)
        for step in self.steps:
            step.live = sorted(live[step.number])
            step.exits = list(dict.fromkeys(target for target, _ in self._exits[step.number]))
        return Program(
            self.design,
            self.steps,
            starts,
            self.initial,
            frozenset(self.constants.values()),
            {name: variable.number for name, variable in self.variables.items()},
            self.labels,
            self.counters,
            dict(self.needs.parts),
            list(self.endings),
            settled,
            shares,
        )

    def _spread(self, live: dict[int, set[int]]) -> None:
        """What a later step needs is needed here too, unless it is stored on the way."""
        growing = True
        while growing:
            growing = False
            for number, exits in reversed(self._exits.items()):
                for target, stored in exits:
                    if missing := live[target] - stored - live[number]:
                        live[number] |= missing
                        growing = True


def finer(parts: int, bottom: int) -> int | None:
    """Parts in which a fraction with this bottom is whole too, unless they would be too fine."""
    return lcm(parts, bottom) if lcm(parts, bottom) <= _MOST_PARTS else None
