"""Warnings of what a game file allows, but its writer probably did not mean."""

from collections.abc import Iterator
from contextlib import suppress

from oddslab.base.errors import InputError
from oddslab.base.words import listing, quoted
from oddslab.exact.budget import QUICK, NoExactAnswer
from oddslab.exact.pools import count_readings
from oddslab.gamefiles.design import STAGE, Cards, Design, Line, Stage
from oddslab.gamefiles.exact import line_chances
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.machine import Machine
from oddslab.gamefiles.program.facts import Askable, fact_value
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.program.ratios import Ratios, ratio_of
from oddslab.gamefiles.wording import Wording
from oddslab.rolling.facts import COUNT, Fact
from oddslab.rolling.notation import remarks_on
from oddslab.rolling.rolls import formulas_in

_ROUNDING = 1e-12


def generous_bets(machine: Machine) -> Iterator[str]:
    design = machine.design
    if not design.bets:
        return
    with suppress(NoExactAnswer):
        chances = line_chances(machine, QUICK)
        for stage, bet in zip(design.bets, machine.pay_tables.bets, strict=True):
            lines = zip(chances[bet.name], bet.lines, strict=True)
            gain = sum(float(chance) * float(line.profit) for chance, line in lines)
            if gain > _ROUNDING * max(1, *(abs(float(line.profit)) for line in bet.lines)):
                percent = f"{gain * 100:,.{1 if gain >= 0.01 else 4}f}%"
                yield (
                    f"{design.file.place(stage.path, stage.title)}: This bet favours the "
                    f"players, who gain {percent} of each stake. "
                    "'oddslab balance' finds payouts that mend it."
                )


def doubtful_parts(machine: Machine) -> list[str]:
    """Lines, stages, values and settings that have no effect, and so may hide a mistake."""
    dead, design = _dead_lines(machine), machine.design
    return [
        *dead.values(),
        *_absent_values(machine, dead),
        *_idle_settings(design),
        *_readings(design),
    ]


def _dead_lines(machine: Machine) -> dict[Line | Stage, str]:
    design, explored = machine.design, machine.explored
    dead: dict[Line | Stage, str] = {}
    # With one strategy's choices, or a part of the states, a line may just not have been met.
    is_whole = explored is not None and not any(explored.terms.plays)
    here = " with these settings" * bool(machine.settings or design.pot)
    reached = set(design.onward(design.openings[0])).union(*map(design.onward, design.bets))
    if explored and is_whole:
        reached = {*design.side_bets, *(s for s in reached if s in explored.listing.stages)}
    for stage in design.every_stage:
        if stage not in reached:
            dead[stage] = (
                f"{design.file.place(stage.path, stage.title)}: This stage is never reached{here}. "
                "Lead to it with next, or remove it."
            )
        elif explored and is_whole:
            for line in stage.lines:
                if line not in explored.listing.applied:
                    dead[line] = (
                        f"{design.file.place(line.path, stage.title)}: This line can never "
                        f"apply{here}. Its condition cannot hold, or an earlier line holds first."
                    )
    return dead


def _absent_values(machine: Machine, dead: dict[Line | Stage, str]) -> Iterator[str]:
    """A condition that looks for a value which the roll never gives, such as 00 on a d100."""
    design, settings = machine.design, machine.terms.common
    possible: dict[tuple[object, Fact], set[int] | None] = {}

    def can_be(stage: Stage, node: Node, value: object) -> bool:
        if not (asked := _fact_asked(machine, stage, node)):
            return True
        if asked not in possible:
            possible[asked] = _values_of(design, *asked)
        return (values := possible[asked]) is None or value in values

    for stage in design.every_stage:
        for line in stage.lines if stage not in dead else ():
            absent = []
            for fact, other in _comparisons(line) if line not in dead else ():
                value = constant(other, stage, settings)
                if value is not None and not can_be(stage, fact, value):
                    absent.append(f"{Wording(stage, settings).amount(fact)} is never {value}")
            for node in line.when.walk() if line.when and line not in dead else ():
                # count(0) on dice without a 0 is the same slip.
                asked = _fact_asked(machine, stage, node)
                counts_a_face = asked and asked[1].kind == COUNT and asked[1].of == asked[1].up_to
                if asked and counts_a_face and not can_be(stage, node, 1):
                    absent.append(f"no die ever shows {asked[1].of}")
            if absent:
                hint = " A d100 shows 100, not 00." * any(a.endswith(" 0") for a in absent)
                yield (
                    f"{design.file.place(line.path, stage.title)}: In this condition, "
                    f"{listing(dict.fromkeys(absent))}. Check the number.{hint * _has_d100(stage)}"
                )


def _has_d100(stage: Stage) -> bool:
    return any(getattr(roll, "faces", None) == range(1, 101) for roll in stage.rolls.values())


def _comparisons(line: Line) -> Iterator[tuple[Node, Node]]:
    """Each pair that the condition tests for being equal, both ways round."""
    for node in line.when.walk() if line.when else ():
        if node.kind == "in":
            yield from ((node.parts[0], listed) for listed in node.parts[1:])
        if node.kind == "compare":
            for sign, left, right in zip(node.value, node.parts, node.parts[1:], strict=False):
                yield from ((left, right), (right, left)) if sign in ("==", "!=") else ()


def _fact_asked(machine: Machine, stage: Stage, node: Node) -> tuple[object, Fact] | None:
    """The roll and its fact, if the node is just that."""
    if not (asked := stage.asks(node)):
        return None
    roll, of, sign = list(stage.rolls.values())[asked[0]], None, "=="
    if node.parts:
        inside = node.parts[0]
        inside, sign = (inside.parts[0], inside.value) if inside.kind == "test" else (inside, sign)
        if (number := constant(inside, stage, machine.terms.common)) is None or sign == "!=":
            return None
        of = ratio_of(number)
    facts: list[Fact] = []
    askable = Askable(machine.design, roll)
    fact_value(Ratios(), askable, lambda fact: facts.append(fact) or 0, asked[1], sign, of)  # type: ignore[func-returns-value]
    return (roll, facts[0]) if len(facts) == 1 else None


def _values_of(design: Design, roll: object, fact: Fact) -> set[int] | None:
    if isinstance(roll, Cards):
        faces = set(design.decks[roll.deck].faces)
        if fact.kind == COUNT:
            return None if any(fact.of <= face <= fact.up_to for face in faces) else {0}
        return faces if roll.count == 1 and fact == Fact(0) else None
    with suppress(InputError):
        if not formulas_in(roll):  # type: ignore[arg-type]
            return {value for (value,) in count_readings(roll, [fact]).ways}  # type: ignore[arg-type]
    return None


def _idle_settings(design: Design) -> Iterator[str]:
    used = {node.value for node in design.nodes}
    for name in design.settings:
        if name.lower() not in used:
            yield (
                f"{design.file.place(('settings', name))}: No line uses the setting "
                f"{quoted(name)}, so changing it does nothing."
            )


def _readings(design: Design) -> Iterator[str]:
    """Of dice that other tools read differently."""
    for stage in (design.openings[0], *design.stages.values()):
        table = design.file.data["stages"][stage.name] if stage.kind == STAGE else design.file.data
        given = table.get("roll", {})
        texts = given.values() if isinstance(given, dict) else [given]
        for text, roll in zip(texts, stage.rolls.values(), strict=True):
            names = {*stage.own_names, "seat", "players", "best", "turns"}
            for remark in () if isinstance(roll, Cards) else remarks_on(text, names):
                yield f"{design.file.place(stage.roll_path)}: {remark}"
