"""Checking that each name in a game file means exactly one thing."""

import re
from collections.abc import Collection, Iterable

from oddslab.base.errors import InputError, unknown
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import listing, quoted
from oddslab.gamefiles.design import (
    CONTEST_NAMES,
    PLAYERS,
    ROLL_CALLS,
    ROLL_NAMES,
    Design,
    Stage,
)
from oddslab.gamefiles.expressions import KEYWORDS, NAME, Node

MAX_KEPT_NAMES = 50


def check_new_names(file: TomlFile, path: KeyPath, names: Iterable[str], part: str = "") -> None:
    """For the settings, rolls or kept values that one table names."""
    taken = {*KEYWORDS, *ROLL_NAMES, *(CONTEST_NAMES if "contest" in file.data else ())}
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


def check_names(design: Design) -> None:
    settings = {name.lower() for name in design.settings}
    kept = {name for line in design.every_line() for name in line.keep}
    known = {*settings, *kept, *(CONTEST_NAMES if design.contest else ())}
    for stage in design.every_stage:
        for line in stage.lines:
            try:
                if clash := settings & {*line.keep, *stage.rolls}:
                    raise InputError(
                        f"{quoted(min(clash))} is a setting, and also a roll or a kept value. "
                        "Rename one of them."
                    )
                if line.keep and len(kept) > MAX_KEPT_NAMES:
                    raise InputError(f"The limit is {MAX_KEPT_NAMES} kept names. Keep fewer.")
                if line.next is not None and line.next not in design.stages:
                    error = unknown("stage", line.next, design.stages)
                    raise InputError(f"{error}{' Add it under [stages].' * (not design.stages)}")
                for node in line.nodes:
                    if node.kind in ("name", "call"):
                        _check_use(design, stage, node, known, kept)
            except InputError as error:
                raise design.error(stage, error, line) from None


def _check_use(
    design: Design, stage: Stage, node: Node, known: Collection[str], kept: Collection[str]
) -> None:
    name: str = node.value
    roll, _, word = name.rpartition(".")
    if stage.asks(node):
        if stage.kind == "stage" and name in stage.rolls and name in kept:
            raise InputError(
                f"{quoted(name)} is both a roll of this stage and a kept value. Rename one of them."
            )
        return
    is_call = node.kind == "call"
    if (word not in ROLL_CALLS) if is_call else (name in known):
        return
    named = [name for name in stage.rolls if name]
    if not roll and (is_call or word in ROLL_NAMES):
        if named:
            options = listing((r if word == "total" else f"{r}.{word}" for r in named), "or")
            raise InputError(f"Say which roll {quoted(word)} is about. Write {options}.")
        if stage.kind != "stage":
            raise InputError(f'{quoted(word)} needs dice. Add a roll at the top: roll = "2d6".')
        raise InputError(
            f"{quoted(word)} needs dice, and this stage throws none. Give it a roll, or store "
            'the earlier value on the way here, as in keep = { first = "total" }.'
        )
    if (roll or word) not in stage.rolls and any(
        (roll or word) in s.rolls for s in design.every_stage
    ):
        raise InputError(
            f"The roll {quoted(roll or word)} is not thrown here. Store it on the way here, "
            f'as in keep = {{ earlier = "{name}{"(1)" * is_call}" }}.'
        )
    if name in CONTEST_NAMES:
        raise InputError(f"{quoted(name)} works only in a [contest]. Use another name.")
    if word in ROLL_CALLS and (roll in stage.rolls):
        raise InputError(f"{quoted(name)} needs a number. Write {name}(1), for example.")
    if re.fullmatch(r"d[0-9]+", name):
        raise InputError(
            f'Dice go in a roll. Name each: roll = {{ mine = "2d6", yours = "{name}" }}.'
        )
    if (numbered := re.fullmatch(r"(die|count)_?([0-9]+)", word)) and roll in stage.rolls:
        raise InputError(f"{quoted(word)} needs brackets. Write {numbered[1]}({numbered[2]}).")
    hanging = [f"{r}.{w}".lstrip(".") for r in stage.rolls for w in (*ROLL_NAMES, *ROLL_CALLS)]
    choices = [*named, *hanging, *sorted(known)]
    raise InputError(f"{unknown('name', name, choices)}{' Add it to [settings].' * (not choices)}")
