"""The steps of a stage: throw its dice, draw its cards, and then try its lines."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.words import quoted
from oddslab.gamefiles.design import STAGE, Cards, Stage
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.cards import write_draw
from oddslab.gamefiles.program.facts import fact_in_words
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.game import GameWriter
from oddslab.gamefiles.program.hands import MAX_HAND, compares
from oddslab.gamefiles.program.lines import Scope
from oddslab.gamefiles.program.operations import Failure, Place
from oddslab.gamefiles.program.options import write_lines
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.gamefiles.program.rethrows import Rethrows
from oddslab.gamefiles.program.steps import Shown, Throw, Thrown
from oddslab.rolling.facts import HIGHEST, LOWEST, Fact
from oddslab.rolling.notation import write_roll
from oddslab.rolling.rolls import (
    MAX_DICE,
    MAX_SIDES,
    Formula,
    Pool,
    Roll,
    formulas_in,
    most_dice,
    pools_in,
    with_values,
)


class _Part(NamedTuple):
    """Rolls that are made together: some dice, or one draw of cards."""

    number: int
    """The same in every stage that throws these dice."""
    places: list[int]
    """Among the stage's rolls."""
    rolls: list[tuple[str, Roll | Cards]]


class Stages:
    def __init__(self, game: GameWriter) -> None:
        self._game, self._code = game, game.code
        self._numbers: dict[object, int] = {}
        self._parts = {stage: self._parts_of(stage) for stage in game.design.every_stage}
        self._throws: dict[int, Throw] = {}

    def enter(self, stage: Stage) -> int:
        return self._code.step((stage, 0), stage, lambda: self._write(stage, 0))

    def _error(self, stage: Stage, message: object) -> InputError:
        place = _place(stage)
        return self._game.design.file.error(place.path, message, place.part)

    def _parts_of(self, stage: Stage) -> list[_Part]:
        terms = self._game.terms
        values = {f: constant(node, stage, terms.common) for f, node in stage.formulas.items()}
        known = {f: int(v) for f, v in values.items() if v is not None and v.denominator == 1}
        rolls: list[tuple[str, Roll | Cards]] = []
        for name, roll in stage.rolls.items():
            if isinstance(roll, Cards):
                fixed = known.get(roll.count) if isinstance(roll.count, Formula) else None
                rolls.append((name, roll if fixed is None else replace(roll, count=max(fixed, 0))))
                continue
            try:
                rolls.append((name * (name in terms.loaded_rolls), with_values(roll, known)))
            except InputError as error:
                raise self._error(stage, error) from None
        parts = []
        for is_draw, group in groupby(
            range(len(rolls)), lambda place: place + 1 if isinstance(rolls[place][1], Cards) else 0
        ):
            places = list(group)
            made = [rolls[place] for place in places]
            key = (stage.roll_path if is_draw or stage.rethrows else (), places[0], *made)
            parts.append(_Part(self._numbers.setdefault(key, len(self._numbers)), places, made))
        return parts

    def _facts(self, part: _Part, roll: int) -> dict[Fact, Register]:
        """Those that any stage asks of this roll, and the variable of each."""
        asked = sorted(self._code.needs.facts.get((part.number, roll), ()))
        return {fact: self._code.variable(_fact_name(part, roll, fact)) for fact in asked}

    def _scope(self, stage: Stage) -> Scope:
        def fact_of(place: int, fact: Fact) -> Value:
            part = next(part for part in self._parts[stage] if place in part.places)
            roll = part.places.index(place)
            self._code.needs.facts.setdefault((part.number, roll), set()).add(fact)
            name = _fact_name(part, roll, fact)
            self._code.labels[name] = fact_in_words(list(stage.rolls)[place], fact)
            return self._code.variable(name)

        return Scope(self._game, stage, fact_of)

    def _write(self, stage: Stage, done: int) -> None:
        """A new step, in which `done` parts of the stage's roll have been made."""
        code, parts = self._code, self._parts[stage]
        if done == len(parts):
            write_lines(self._scope(stage))
            return
        part, code.place = parts[done], _place(stage)
        names = tuple(list(stage.rolls)[place] for place in part.places)
        first = part.rolls[0][1]

        def go_on() -> None:
            code.go_on((stage, done + 1), stage, lambda: self._write(stage, done + 1))

        if isinstance(first, Cards):
            count = first.count if isinstance(first.count, int) else self._value(stage, first.count)
            facts = self._facts(part, 0)
            write_draw(code, stage, names[0], first.deck, count, facts, self._game.seat, go_on)
            return
        throw = self._throw(stage, part)
        given = [self._value(stage, formula) for formula in throw.formulas]
        self._check_sizes(throw, dict(zip(throw.formulas, given, strict=True)))
        code.store(*zip((Register(code, n) for n in throw.inputs), given, strict=False))

        def thrown() -> None:
            code.meet(throw)
            code.note(Shown(names), {"seat": Ratio(self._game.seat)})
            if done + 1 == len(parts):
                write_lines(self._scope(stage))
            else:
                go_on()

        if stage.rethrows:
            rethrows = Rethrows(self._scope(stage), part.number, throw, self._facts(part, 0), go_on)
            rethrows.begin()
        elif given:
            code.go_on((stage, done, "thrown"), stage, thrown)
        else:
            thrown()

    def _value(self, stage: Stage, formula: Formula) -> Value:
        value = Scope(self._game, replace(stage, rolls={})).seen().value(stage.formulas[formula])
        return self._code.whole(value, f"In the roll, {quoted(formula.text)}")

    def _check_sizes(self, throw: Throw, given: dict[Formula, Value]) -> None:
        code = self._code
        for pool in (pool for thrown in throw.rolls for pool in pools_in(thrown.roll)):
            if isinstance(pool.count, Formula):
                cause = f"The roll has over {MAX_DICE:,} dice"
                failure = Failure(code.place, cause, "Cap their number with min.")
                code.fail(given[pool.count] > MAX_DICE, failure)
            if isinstance(pool.faces, Formula):
                cause = f"A die must have from 1 to {MAX_SIDES:,} sides, and this one does not"
                failure = Failure(code.place, cause, "Bound them with min and max.")
                code.fail((given[pool.faces] < 1) | (given[pool.faces] > MAX_SIDES), failure)

    def _throw(self, stage: Stage, part: _Part) -> Throw:
        if part.number not in self._throws:
            rolls, results = [], []
            for place, (name, roll) in enumerate(part.rolls):
                assert not isinstance(roll, Cards)
                facts = self._facts(part, place)
                rolls.append(Thrown(name, roll, tuple(facts)))
                results += [variable.number for variable in facts.values()]
                if _held_at_once(rolls[-1]) > MAX_HAND:
                    raise self._error(
                        stage,
                        f"{quoted(write_roll(roll))} passes the limit of {MAX_HAND} dice that can "
                        "be kept from a larger pool, or compared with one another. Use fewer.",
                    )
            formulas = tuple(dict.fromkeys(f for t in rolls for f in formulas_in(t.roll)))
            given = [self._code.variable(f"#given {part.number} {f.text}") for f in formulas]
            seat = self._game.seat if self._game.terms.loaded_seats else 1
            inputs = tuple(map(self._code.number, (*given, seat)))
            throw = Throw(tuple(rolls), formulas, inputs, tuple(results), _place(stage))
            self._throws[part.number] = throw
        return self._throws[part.number]


def _place(stage: Stage) -> Place:
    return Place(stage.roll_path, stage.title if stage.kind == STAGE else "")


def _fact_name(part: _Part, roll: int, fact: Fact) -> str:
    return f"#fact {part.number} {roll} {tuple(fact)}"


def _held_at_once(thrown: Thrown) -> int:
    """How many dice must be put in order, as far as that is known before the throw."""
    ranked = [fact.of for fact in thrown.facts if fact.kind in (HIGHEST, LOWEST)]
    compared = (most_dice(thrown.roll) or 0) * compares(thrown.facts)
    return max(compared, *ranked, *map(_kept_of_more, pools_in(thrown.roll)))


def _kept_of_more(pool: Pool) -> int:
    if not pool.drops:
        return 0
    return pool.stop if pool.stop is not None and pool.stop >= 0 else most_dice(pool) or 0
