"""Checking that each name in a game file means exactly one thing."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from oddslab.base.errors import InputError, unknown
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import listing, quoted
from oddslab.gamefiles.design import (
    BET,
    CONTEST,
    CONTEST_NAMES,
    LEFT,
    PLAYERS,
    RETHROW_NAMES,
    RIGHT,
    ROLL_CALLS,
    ROLL_NAMES,
    SEAT,
    SIDE_BET,
    STAGE,
    SUITED,
    TURNS,
    WINNERS,
    Cards,
    Design,
    Entry,
    Line,
    Stage,
)
from oddslab.gamefiles.expressions import KEYWORDS, NAME, OVER_PLAYERS, Node

MAX_KEPT_NAMES = 50
MAX_OWN_METRICS = 50

_GIVEN = {
    BET: (),
    CONTEST: CONTEST_NAMES,
    TURNS: (SEAT, PLAYERS, TURNS),
    SIDE_BET: (PLAYERS, TURNS, WINNERS),
}
"""The names that each kind of game gives to its expressions."""
_BUILT_IN_METRICS = {
    "bets": ("house_edge", "chance", "push", "net", "drinks"),
    CONTEST: ("win", "bust", "net", "drinks"),
    TURNS: ("win", "net", "turns", "drinks"),
}


def check_new_names(file: TomlFile, path: KeyPath, names: Iterable[str], part: str = "") -> None:
    """For the settings, rolls, decks, picks or kept values that one table names."""
    taken = {*KEYWORDS, *ROLL_NAMES, *(CONTEST_NAMES if CONTEST in file.data else ())}
    if path == ("settings",):
        taken.add(PLAYERS)
    for name in names:
        if not NAME.fullmatch(name) or not NAME.fullmatch(name.lower()):
            advice = "cannot be a name. Use letters, digits and _, starting with a letter."
        elif name.lower() in taken:
            advice = "already has a meaning, whatever its letter case. Choose another name."
        else:
            taken.add(name.lower())
            continue
        raise file.error((*path, name), f"{quoted(name)} {advice}", part)


def check_metric_name(file: TomlFile, name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(
            f"{quoted(name)} cannot be a name. Use letters, digits and _, starting with a letter."
        )
    if any(name in names and key in file.data for key, names in _BUILT_IN_METRICS.items()):
        raise InputError(f"The game already has a metric {quoted(name)}. Choose another name.")


def check_names(design: Design) -> None:
    names = _Names(design)
    for stage in design.every_stage:
        with design.file.blaming(stage.roll_path, stage.title * (stage.kind == STAGE)):
            for formula in stage.formulas.values():
                names.check(replace(stage, kind=STAGE, rolls={}), formula.walk())
        for line in stage.lines:
            with design.file.blaming(line.path, stage.title):
                names.check_line(stage, line)
    names.check_pot()
    _check_metrics(design)
    for name, entries in design.strategies.items():
        for entry in entries:
            with design.file.blaming(entry.path, f"strategy '{name}'"):
                _check_entry(names, entry)
    if design.strategy and not design.has_choices:
        raise design.file.error(("strategy",), "Players make no choices here. Remove this line.")


@lru_cache(maxsize=8)
def entries_by_stage(design: Design) -> dict[Stage, set[Entry]]:
    """An entry applies in each stage that has its option, and any dice that it reads."""
    names = _Names(design)
    entries = [entry for strategy in design.strategies.values() for entry in strategy]
    return {
        stage: {e for e in entries if _is_for(stage, e) and not names.fault_in(stage, e)}
        for stage in design.every_stage
    }


def _is_for(stage: Stage, entry: Entry) -> bool:
    if entry.rethrow:
        return bool(stage.rethrows)
    return any(line.option.lower() == entry.take.lower() for line in stage.options)


def _picks_for(stage: Stage, entry: Entry) -> set[str]:
    lines = (line for line in stage.options if line.option.lower() == entry.take.lower())
    return {name for line in lines for name in line.pick}


def _check_entry(names: "_Names", entry: Entry) -> None:
    stages = names.design.every_stage
    homes = [stage for stage in stages if _is_for(stage, entry)]
    # The stage that has the entry's picks is the one that was meant, so its fault is the one told.
    homes.sort(key=lambda stage: len(entry.pick.keys() - _picks_for(stage, entry)))
    faults = [names.fault_in(stage, entry) for stage in homes]
    if not faults and entry.rethrow:
        raise InputError("No roll has rethrows. Add rethrows = 2 beside one, or remove this entry.")
    if not faults:
        options = dict.fromkeys(line.option for stage in stages for line in stage.options)
        advice = "" if options else " Name the player's choices in the lines, with option."
        raise InputError(f"{unknown('option', entry.take, options)}{advice}")
    if all(faults):
        raise InputError(faults[0])


def _check_metrics(design: Design) -> None:
    uses: dict[str, tuple[bool, bool]] = {}
    for stage in design.every_stage:
        for line in stage.lines:
            marks = [(line.mark, True)] if line.mark else []
            for name, is_mark in (*marks, *((name, False) for name in line.tally)):
                use = is_mark, stage.kind == SIDE_BET
                if (first := uses.setdefault(name, use)) != use:
                    both = "a mark and a tally" if first[0] != is_mark else "a seat's and a bet's"
                    message = f"The metric {quoted(name)} is both {both}. Rename one of them."
                    raise design.error(stage, message, line)
            if len(uses) > MAX_OWN_METRICS:
                message = f"The limit is {MAX_OWN_METRICS} marks and tallies. Use fewer."
                raise design.error(stage, message, line)


class _Names:
    def __init__(self, design: Design) -> None:
        self.design = design
        self._settings = {name.lower() for name in design.settings}
        self._kept = set(design.kept)
        self._each = set(design.pot.each if design.pot else ())

    def check_line(self, stage: Stage, line: Line) -> None:
        design = self.design
        if clash := self._settings & {*line.stored, *stage.rolls}:
            raise InputError(
                f"{quoted(min(clash))} is a setting, and also a roll or a kept value. "
                "Rename one of them."
            )
        if clash := line.pick.keys() & {*self._settings, *self._kept, *stage.rolls}:
            raise InputError(
                f"{quoted(min(clash))} is a pick, and also a setting, a roll or a kept value. "
                "Rename one of them."
            )
        if line.stored and len(self._kept) > MAX_KEPT_NAMES:
            raise InputError(f"The limit is {MAX_KEPT_NAMES} kept names. Keep fewer.")
        if line.next is not None and line.next not in design.stages:
            error = unknown("stage", line.next, design.stages)
            raise InputError(f"{error}{' Add it under [stages].' * (not design.stages)}")
        for name in (*line.keep, *line.add):
            if "." in name:
                self._check_neighbours(name)
        for ends in line.pick.values():
            self.check(stage, (node for end in ends for node in end.walk()))
        self.check(stage, line.nodes, line.pick)

    def check_pot(self) -> None:
        pot, part = self.design.pot, self.design.openings[0].title
        if pot is None:
            return
        for key, table, given in (("each", pot.each, [SEAT]), ("shared", pot.shared, [])):
            for name, start in table.items():
                with self.design.file.blaming((TURNS, key, name), part):
                    if name in self._settings:
                        raise InputError(f"{quoted(name)} is a setting too. Rename one of them.")
                    if len(self._kept) > MAX_KEPT_NAMES:
                        raise InputError(f"The limit is {MAX_KEPT_NAMES} kept names. Keep fewer.")
                    self._check_start(start, {*self._settings, PLAYERS, *given} - self._kept)
        for key, root in (("until", pot.until), ("score", pot.score)):
            with self.design.file.blaming((TURNS, key), part):
                self.check(Stage(STAGE, key, ()), root.walk() if root else ())

    def _check_start(self, start: Node, allowed: Collection[str]) -> None:
        for node in start.walk():
            is_plain_call = node.kind == "call" and node.value in ("min", "max", "abs")
            if node.kind in ("name", "call") and not is_plain_call and node.value not in allowed:
                raise InputError(
                    f"{quoted(node.value)} is not known when the game begins. Use numbers and "
                    f"{listing(sorted(allowed))}."
                )

    def fault_in(self, stage: Stage, entry: Entry) -> str:
        """Why the entry cannot be used in this stage, or ""."""
        picks = _picks_for(stage, entry)
        try:
            if stray := entry.pick.keys() - picks:
                raise unknown("pick", min(stray), picks, f"in the option {quoted(entry.take)}")
            if entry.rethrow:
                self.check(stage, entry.rethrow.walk(), RETHROW_NAMES)
            if entry.when:
                self.check(stage, entry.when.walk(), RETHROW_NAMES[2:] if entry.rethrow else ())
            self.check(stage, (node for root in entry.pick.values() for node in root.walk()))
        except InputError as error:
            return str(error)
        return ""

    def check(self, stage: Stage, nodes: Iterable[Node], local: Collection[str] = ()) -> None:
        for node in nodes:
            if asked := stage.asks(node):
                self._check_fact(stage, node, *asked)
            elif node.kind == "call":
                self._check_call(stage, node)
            elif node.kind == "name" and node.value not in local:
                self._check_name(stage, node)

    def _check_fact(self, stage: Stage, node: Node, roll: int, kind: int) -> None:
        if stage.kind == STAGE and node.value in stage.rolls and node.value in self._kept:
            raise InputError(
                f"{quoted(node.value)} is both a roll of this stage and a kept value. "
                "Rename one of them."
            )
        if kind == SUITED and not isinstance(list(stage.rolls.values())[roll], Cards):
            raise InputError("Only cards have suits. For matching dice, write alike.")

    def _check_call(self, stage: Stage, node: Node) -> None:
        if node.value == "won" and stage.kind != SIDE_BET:
            raise InputError("won works only in the [bets] beside [turns]. Remove it.")
        if node.value in OVER_PLAYERS:
            if self.design.kind != TURNS or stage.kind == SIDE_BET:
                raise InputError(
                    f"{node.value}(...) goes over the players, so it works only in [turns]. "
                    "Store what you need in a kept value."
                )
            if any(n.kind == "call" and n.value in OVER_PLAYERS for n in [*node.walk()][1:]):
                raise InputError(
                    f"{listing(OVER_PLAYERS)} cannot go inside one another. "
                    "Store the inner one in a kept value first."
                )
        if node.value.rpartition(".")[2] in ROLL_CALLS:
            raise self._no_such(stage, node)

    def _check_name(self, stage: Stage, node: Node) -> None:
        name, kind = node.value, SIDE_BET if stage.kind == SIDE_BET else self.design.kind
        side = name.partition(".")[0]
        if kind == SIDE_BET and name in self._each:
            raise InputError(
                f"Each player has their own {quoted(name)}, so a side bet cannot read it. "
                "Store it in a value that is not in each."
            )
        if kind == TURNS and "." in name and side in (LEFT, RIGHT) and side not in stage.rolls:
            self._check_neighbours(name)
        elif name not in (*self._settings, *self._kept, *_GIVEN[kind]):
            raise self._no_such(stage, node)

    def _check_neighbours(self, name: str) -> None:
        if (own := name.partition(".")[2]) not in self._each:
            raise InputError(
                f"{quoted(name)} needs every player to have a {quoted(own)} of their own. "
                f"Add it to [turns], as in each = {{ {own} = 0 }}."
            )

    def _no_such(self, stage: Stage, node: Node) -> InputError:
        name: str = node.value
        roll, _, word = name.rpartition(".")
        is_call = node.kind == "call"
        named = [name for name in stage.rolls if name]
        if not roll and (is_call or word in (*ROLL_NAMES, "straight", "suited")):
            return InputError(_needs_dice(stage, word, named))
        if (roll or word) not in stage.rolls and any(
            (roll or word) in other.rolls for other in self.design.every_stage
        ):
            return InputError(
                f"The roll {quoted(roll or word)} is not thrown here. Store it on the way here, "
                f'as in keep = {{ earlier = "{name}{"(1)" * is_call}" }}.'
            )
        if name in (*CONTEST_NAMES, TURNS, WINNERS):
            homes = {"best": "a [contest]", TURNS: "[turns]", WINNERS: "a side bet"}
            home = homes.get(name, "a [contest] or in the lines of [turns]")
            return InputError(f"{quoted(name)} works only in {home}. Use another name.")
        if word in ROLL_CALLS and roll in stage.rolls:
            return InputError(f"{quoted(name)} needs a number. Write {name}(1), for example.")
        if re.fullmatch(r"d[0-9]+", name):
            return InputError(
                f'Dice go in a roll. Name each: roll = {{ mine = "2d6", yours = "{name}" }}.'
            )
        if (numbered := re.fullmatch(r"(die|count)_?([0-9]+)", word)) and roll in stage.rolls:
            return InputError(f"{quoted(word)} needs brackets. Write {numbered[1]}({numbered[2]}).")
        facts = dict.fromkeys((*ROLL_NAMES, *ROLL_CALLS, "straight"))
        hanging = [f"{r}.{w}".lstrip(".") for r in stage.rolls for w in facts]
        choices = [*named, *hanging, *sorted({*self._settings, *self._kept})]
        choices += _GIVEN[SIDE_BET if stage.kind == SIDE_BET else self.design.kind]
        advice = " Add it to [settings]." * (not choices)
        return InputError(f"{unknown('name', name, choices)}{advice}")


def _needs_dice(stage: Stage, word: str, named: Collection[str]) -> str:
    if named:
        options = listing((r if word == "total" else f"{r}.{word}" for r in named), "or")
        return f"Say which roll {quoted(word)} is about. Write {options}."
    if stage.kind not in (STAGE, SIDE_BET):
        return f'{quoted(word)} needs dice. Add a roll at the top: roll = "2d6".'
    store = 'store the earlier value on the way here, as in keep = { first = "total" }.'
    if stage.kind == STAGE and stage.path and not stage.formulas:
        return f"{quoted(word)} needs dice, and this stage throws none. Give it a roll, or {store}"
    return f"{quoted(word)} needs dice, and none are showing here. Instead, {store}"
