"""Working out the facts of a hand in a program, as its dice or cards arrive one by one."""

from collections.abc import Sequence

from oddslab.gamefiles.program.builder import Builder, Value
from oddslab.rolling.facts import ALIKE, COUNT, DIE, DISTINCT, HIGHEST, LOWEST, STRAIGHT, Fact
from oddslab.rolling.rolls import ENDLESS

MAX_HAND = 24
"""The most dice that can be kept from a larger pool, or compared with one another."""
SIZE = Fact(COUNT, -ENDLESS, ENDLESS)


def inserted(code: Builder, ranked: Sequence[Value], size: Value, die: Value) -> list[Value]:
    """`ranked` has the highest of `size` dice in falling order, then zeros. This adds one more."""
    result = []
    for place, held in enumerate(ranked):
        is_held = size > place
        arriving = code.select(code.equal(size, place), die, 0)
        result.append(code.select(is_held, code.most(held, die), arriving))
        die = code.least(held, die)
    return result


def within(code: Builder, value: Value, low: int, high: int) -> Value:
    if low == high:
        return code.equal(value, low)
    return (low <= -ENDLESS or value >= low) & (high >= ENDLESS or value <= high)


def compares(facts: Sequence[Fact]) -> bool:
    """Whether these facts need the whole hand."""
    return any(fact.kind in (ALIKE, DISTINCT, STRAIGHT) for fact in facts)


class Hand:
    """What must be remembered of the dice so far, to know `facts` of at most `capacity` dice.

    That memory is a list of values, all 0 at first: how many dice there are, a running figure for
    each COUNT and DIE, the highest dice in order, and the lowest dice in order, negated.
    """

    def __init__(self, code: Builder, facts: Sequence[Fact], capacity: int) -> None:
        self._code = code
        self._running = [fact for fact in facts if fact.kind in (COUNT, DIE) and fact != SIZE]
        self._highest, self._lowest = (
            min(capacity, max((fact.of for fact in facts if fact.kind == kind), default=0))
            for kind in (HIGHEST, LOWEST)
        )
        if compares(facts):
            self._highest = capacity
        self.ranks_many = max(self._highest, self._lowest) >= MAX_HAND
        self.empty: list[Value] = [0] * (1 + len(self._running) + self._highest + self._lowest)

    def _parts(self, memory: Sequence[Value]) -> tuple[Sequence[Value], ...]:
        first = 1 + len(self._running)
        last = first + self._highest
        return memory[1:first], memory[first:last], memory[last:]

    def added(self, memory: Sequence[Value], die: Value, present: Value = 1) -> list[Value]:
        code, size = self._code, memory[0]
        running, highest, lowest = self._parts(memory)
        after = [size + 1]
        for fact, figure in zip(self._running, running, strict=True):
            if fact.kind == COUNT:
                after.append(figure + within(code, die, fact.of, fact.up_to))
            else:
                after.append(code.select(code.equal(size, fact.of - 1), die, figure))
        after += inserted(code, highest, size, die)
        after += inserted(code, lowest, size, -die) if lowest else []
        return [code.select(present, new, old) for new, old in zip(after, memory, strict=True)]

    def fact(self, memory: Sequence[Value], fact: Fact) -> Value:
        """Any but the total."""
        code, size = self._code, memory[0]
        running, highest, lowest = self._parts(memory)
        if fact == SIZE:
            return size
        if fact.kind in (COUNT, DIE):
            return running[self._running.index(fact)]
        if fact.kind in (HIGHEST, LOWEST):
            return sum(highest[: fact.of]) if fact.kind == HIGHEST else -sum(lowest[: fact.of])
        # Going down the dice in order, `run` is the group or the straight that has been reached.
        run: Value = 1
        longest: Value = code.least(size, 1)
        for place in range(1, len(highest)):
            gap = highest[place - 1] - highest[place]
            same = code.equal(gap, 0)
            if fact.kind == ALIKE:
                run = code.select(same, run + 1, 1)
            elif fact.kind == DISTINCT:
                run = run + code.no(same)
            else:
                run = code.select(gap <= 1, run + gap, 1)
            longest = code.select(size > place, code.most(longest, run), longest)
        return longest
