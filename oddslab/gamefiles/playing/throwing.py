"""Throwing a roll in operations, die by die. `rolling.landing` does the same in plain Python."""

from collections.abc import Callable, Mapping, Sequence

from oddslab.gamefiles.program.builder import Builder, Value
from oddslab.gamefiles.program.hands import MAX_HAND, Hand, compares, inserted, within
from oddslab.gamefiles.program.operations import Failure
from oddslab.gamefiles.program.steps import Thrown
from oddslab.rolling.facts import TOTAL
from oddslab.rolling.rolls import MAX_DICE, Formula, Group, Pool, Product, Roll, Sum, most_dice

Memory = Sequence[Value]


def throw(
    code: Builder, thrown: Thrown, given: Mapping[Formula, Value], side: Callable[[Value], Value]
) -> list[Value]:
    """The value of each of the roll's facts. `side` throws a die of so many sides."""
    most = most_dice(thrown.roll)
    hand = Hand(code, thrown.facts, min(most or MAX_HAND, MAX_HAND))
    total, memory = _Thrower(code, hand, given, side).roll(thrown.roll, hand.empty)
    if most is None and compares(thrown.facts):
        code.fail(memory[0] > MAX_HAND, _too_many(code, MAX_HAND, "kept or compared"))
    return [total if fact.kind == TOTAL else hand.fact(memory, fact) for fact in thrown.facts]


def _too_many(code: Builder, most: int, what: str) -> Failure:
    return Failure(code.place, f"Over {most:,} dice are {what} here", "Cap their number with min.")


class _Thrower:
    def __init__(
        self,
        code: Builder,
        hand: Hand,
        given: Mapping[Formula, Value],
        side: Callable[[Value], Value],
    ) -> None:
        self._code, self._hand, self._given, self._side = code, hand, given, side

    def roll(self, roll: Roll, memory: Memory) -> tuple[Value, Memory]:
        """Its total, and the hand's memory with its kept dice added."""
        code = self._code
        if isinstance(roll, int | Formula):
            return roll if isinstance(roll, int) else self._given[roll], memory
        if isinstance(roll, Pool):
            return self._pool(roll, memory)
        total: Value = 0
        if isinstance(roll, Sum):
            for sign, part in roll.parts:
                value, memory = self.roll(part, memory)
                total = total + value if sign > 0 else total - value
            return total, memory
        if isinstance(roll, Product):
            left, memory = self.roll(roll.left, memory)
            right, memory = self.roll(roll.right, memory)
            if not roll.divides:
                return left * right, memory
            is_zero = code.equal(right, 0)
            code.fail(
                is_zero, Failure(code.place, "The roll divides by zero", "Change the divisor.")
            )
            return left // (right + is_zero), memory
        assert isinstance(roll, Group)
        sign = -1 if roll.lowest_first else 1
        ranked: Sequence[Value] = [0] * roll.kept
        for size, part in enumerate(roll.parts):
            ranked = inserted(code, ranked, size, self._total(part) * sign)
        for merit in ranked:
            total, memory = total + merit * sign, self._hand.added(memory, merit * sign)
        return total, memory

    def _total(self, roll: Roll) -> Value:
        """Of a roll whose own dice are no part of the hand."""
        unseen = Hand(self._code, (), 0)
        return _Thrower(self._code, unseen, self._given, self._side).roll(roll, unseen.empty)[0]

    def _pool(self, pool: Pool, memory: Memory) -> tuple[Value, Memory]:
        code, count = self._code, self._total(pool.count)
        code.fail(count > MAX_DICE, _too_many(code, MAX_DICE, "thrown"))

        def kept(now: Memory, die: Value, present: Value = 1) -> list[Value]:
            worth = die if pool.successes is None else within(code, die, *pool.successes)
            return [
                now[0] + code.select(present, worth, 0),
                *self._hand.added(now[1:], die, present),
            ]

        if not pool.drops:
            total, *memory = code.times(count, [0, *memory], lambda now: kept(now, self._die(pool)))
            return total, memory
        # Only as many dice are held in order as could be kept.
        if pool.stop is not None and pool.stop >= 0:
            room, end = pool.stop, code.least(count, pool.stop)
        else:
            end = count + (pool.stop or 0)
            room = end if isinstance(end, int) else MAX_HAND
            code.fail(end > room, _too_many(code, MAX_HAND, "kept or compared"))
        sign = -1 if pool.lowest_first else 1
        _, *ranked = code.times(
            count,
            [0] * (1 + room),
            lambda now: [now[0] + 1, *inserted(code, now[1:], now[0], self._die(pool) * sign)],
        )
        now: Memory = [0, *memory]
        for place in range(pool.start, room):
            now = kept(now, ranked[place] * sign, end > place)
        return now[0], now[1:]

    def _die(self, pool: Pool) -> Value:
        code, value = self._code, self._throw(pool)
        if pool.explodes:
            top = self._given[pool.faces] if isinstance(pool.faces, Formula) else max(pool.faces)

            def explode(now: Memory) -> list[Value]:
                face = self._throw(pool)
                return [face, now[1] + face]

            value = code.loop([value, value], lambda now: code.equal(now[0], top), explode)[1]
        return value if pool.least is None else code.most(value, pool.least)

    def _throw(self, pool: Pool) -> Value:
        """One throw of one die, with any rerolls."""
        code, first = self._code, self._face(pool)

        def is_rerolled(faces: Memory) -> Value:
            return code.any_of(within(code, faces[0], *span) for span in pool.rerolled)

        if pool.rerolls_always:
            return code.loop([first], is_rerolled, lambda _: [self._face(pool)])[0]
        return (
            code.select(is_rerolled([first]), self._face(pool), first) if pool.rerolled else first
        )

    def _face(self, pool: Pool) -> Value:
        if isinstance(pool.faces, Formula):
            return self._side(self._given[pool.faces])
        side = self._side(len(pool.faces))
        return side if isinstance(pool.faces, range) else self._code.entry(pool.faces, side, 1)
