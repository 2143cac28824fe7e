"""Warnings of what a game file allows, but its writer probably did not mean."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from oddslab.base.words import Aside, listing, quoted
from oddslab.exact.budget import QUICK, NoExactAnswer
from oddslab.gamefiles.absent import absent_values
from oddslab.gamefiles.design import STAGE, Cards, Design, Line, Stage
from oddslab.gamefiles.exact import line_chances
from oddslab.gamefiles.machine import Machine
from oddslab.rolling.notation import remarks_on

_ROUNDING = 1e-12


def generous_bets(machine: Machine, beside_loaded: bool) -> Iterator[str]:
    """The machine's dice are fair, which must be said beside figures for loaded ones."""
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
                proviso = " with fair dice" * beside_loaded
                yield (
                    f"{design.file.place(stage.path, stage.title)}: This bet favours the "
                    f"players, who gain {percent} of each stake{proviso}. "
                    "'oddslab balance' finds payouts that mend it."
                )


@lru_cache(maxsize=8)
def doubtful_parts(machine: Machine) -> list[str]:
    """Lines, stages, values and settings that have no effect, and so may hide a mistake."""
    dead, design = _dead_lines(machine), machine.design
    return [
        *dead.values(),
        *absent_values(machine.terms, dead.keys()),
        *_idle_settings(machine),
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


def _idle_settings(machine: Machine) -> Iterator[str]:
    design = machine.design
    uses = Counter(node.value for node in design.nodes)
    for name, default in design.settings.items():
        place, key = design.file.place(("settings", name)), name.lower()
        unplayed = Counter(
            strategy
            for strategy, entries in design.strategies.items()
            if strategy not in machine.strategies
            for entry in entries
            for node in entry.nodes
            if node.value == key
        )
        given = machine.terms.by_seat[key]
        is_changed = given != default and set(given) != {default}
        if not uses[key]:
            yield f"{place}: No line uses the setting {quoted(name)}, so changing it does nothing."
        elif is_changed and uses[key] == unplayed.total():
            yield (
                f"{place}: Changing {quoted(name)} does nothing here, since nobody plays a "
                f"strategy that uses it. Give the strategy {listing(unplayed, 'or')}."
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
                yield Aside(f"{design.file.place(stage.roll_path)}: {remark}")
