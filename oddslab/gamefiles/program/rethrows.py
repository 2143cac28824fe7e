"""Throwing some dice again.

The dice on the table are held in falling order. The choice is one number, in which bit n is set if
die n + 1 is thrown again, so 0 is to stand.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from oddslab.gamefiles.design import FACE, REPEAT, RETHROWS, Entry
from oddslab.gamefiles.names import entries_by_stage
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.choices import Offer, Picks, Wish, choose
from oddslab.gamefiles.program.hands import Hand, inserted
from oddslab.gamefiles.program.lines import Scope
from oddslab.gamefiles.program.operations import Place
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.gamefiles.program.steps import Shown, Throw, Thrown
from oddslab.rolling.facts import HIGHEST, TOTAL, Fact
from oddslab.rolling.rolls import Formula, Pool

RETHROW = "rethrow"
"""The name of the option, and what its note is about."""
_COUNT = Formula("#dice")


class Rethrows:
    def __init__(
        self,
        scope: Scope,
        number: int,
        whole: Throw,
        facts: Mapping[Fact, Register],
        go_on: Callable[[], None],
    ) -> None:
        """`whole` is the throw of all the dice. Once they stand, `facts` are stored."""
        self._scope, self._facts, self._go_on = scope, facts, go_on
        self._code = code = scope.game.code
        name, pool, _ = whole.rolls[0]
        assert isinstance(pool, Pool) and isinstance(pool.count, int)
        self._size = pool.count
        places = range(1, pool.count + 1)
        self._dice = [code.variable(f"#held {number} {place}") for place in places]
        self._tops = [code.variable(f"#top {number} {place}") for place in places]
        self._loose, self._left = code.variable(f"#loose {number}"), code.variable("#rethrows")
        code.labels |= {f"#held {number} {place}": f"die({place})" for place in places}
        code.labels["#rethrows"] = RETHROWS
        ranked = tuple(Fact(HIGHEST, place) for place in places)
        self._throw = replace(
            whole,
            rolls=(Thrown(name, replace(pool, count=_COUNT), ranked),),
            formulas=(*whole.formulas, _COUNT),
            inputs=(*whole.inputs[:-1], self._loose.number, whole.inputs[-1]),
            results=tuple(top.number for top in self._tops),
        )
        self._throw = scope.game.shared_throws.setdefault(number, self._throw)

    def begin(self) -> None:
        self._code.store((self._left, self._scope.stage.rethrows))
        self._throw_again([0] * self._size, self._size)

    def _throw_again(self, held: Sequence[Value], loose: Value) -> None:
        self._code.store(*zip(self._dice, held, strict=True), (self._loose, loose))
        self._code.go_on((self._scope.stage, RETHROW), self._scope.stage, self._thrown)

    def _thrown(self) -> None:
        code, stage = self._code, self._scope.stage
        code.meet(self._throw)
        code.place = self._throw.place
        code.note(Shown(tuple(stage.rolls)), {"seat": Ratio(self._scope.game.seat)})
        dice: list[Value] = [*self._dice]
        for place, top in enumerate(self._tops):
            die = top - self._tops[place - 1] if place else top
            dice = self._added(dice, self._size - self._loose + place, die, self._loose > place)
        code.store(*zip(self._dice, dice, strict=True))
        with code.case(code.equal(self._left, 0)):
            self._stand()
        offer = Offer(
            RETHROW, 1, {"dice": (0, 2**self._size - 1)}, [0], self._is_plainest, self._act
        )
        choose(self._scope.game, f"{RETHROW} {stage.path}", stage, [offer], self._wishes)

    def _added(self, dice: Sequence[Value], size: Value, die: Value, present: Value) -> list[Value]:
        after = inserted(self._code, dice, size, die)
        return [self._code.select(present, *pair) for pair in zip(after, dice, strict=True)]

    def _chosen(self, picks: Picks) -> list[Value]:
        return [self._code.truth(picks[0] & 1 << place) for place in range(self._size)]

    def _is_plainest(self, picks: Picks) -> Value:
        """Of dice that show the same, only the first are ever thrown, since it cannot matter."""
        code, chosen = self._code, self._chosen(picks)
        return code.no(
            code.any_of(
                code.equal(self._dice[n], self._dice[n + 1]) & code.unless(chosen[n + 1], chosen[n])
                for n in range(self._size - 1)
            )
        )

    def _act(self, picks: Picks) -> None:
        code = self._code
        told = {"seat": self._scope.game.seat, "which": picks[0]} | dict(enumerate(self._dice))
        code.note(RETHROW, {str(key): Ratio(value) for key, value in told.items()})
        with code.case(code.equal(picks[0], 0)):
            self._stand()
        held: list[Value] = [0] * self._size
        size: Value = 0
        for die, thrown in zip(self._dice, self._chosen(picks), strict=True):
            held, size = self._added(held, size, die, code.no(thrown)), size + code.no(thrown)
        code.store((self._left, self._left - 1))
        self._throw_again(held, self._size - size)

    def _fact(self, roll: int, fact: Fact) -> Value:
        if fact.kind == TOTAL:
            return sum(self._dice)
        hand = Hand(self._code, [fact], self._size)
        memory = hand.empty
        for die in self._dice:
            memory = hand.added(memory, die)
        return hand.fact(memory, fact)

    def _stand(self) -> None:
        self._code.store(*((variable, self._fact(0, f)) for f, variable in self._facts.items()))
        self._go_on()

    def _wishes(self, strategy: str) -> Iterator[Wish]:
        design = self._code.design
        for entry in design.strategies[strategy]:
            if entry.rethrow and entry in entries_by_stage(design)[self._scope.stage]:
                yield 0, partial(self._wish, entry, f"strategy '{strategy}'")

    def _wish(self, entry: Entry, part: str) -> tuple[Value, Picks]:
        code = self._code
        code.place = Place(entry.path, part)

        def seen(values: Mapping[str, Value]) -> Scope:
            own = self._scope.stage.own_names
            local = {name: Ratio(value) for name, value in values.items() if name not in own}
            return replace(self._scope, fact=self._fact).knowing(local)

        wanted = seen({RETHROWS: self._left}).seen().holds(entry.when)
        which: Value = 0
        with code.when(wanted):
            for place, die in enumerate(self._dice):
                repeat = code.equal(die, self._dice[place - 1]) if place else 0
                scope = seen({RETHROWS: self._left, FACE: die, REPEAT: repeat})
                which = which + scope.seen().holds(entry.rethrow) * (1 << place)
        return wanted, [which]
