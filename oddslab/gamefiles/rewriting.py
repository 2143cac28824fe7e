"""Writing new payouts into a game file, with its comments and layout kept."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from oddslab.base.errors import InputError
from oddslab.base.numbers import write_number
from oddslab.base.toml import KeyPath
from oddslab.base.words import quoted
from oddslab.gamefiles.design import PLAYERS, Design, Line, Stage
from oddslab.gamefiles.expressions import Exact, Node
from oddslab.gamefiles.fields import MAX_SETTING
from oddslab.gamefiles.game import design_of, machine_of
from oddslab.gamefiles.program.formulas import constant
from oddslab.gamefiles.wording import only_asks_for
from oddslab.model.game import Setup

Changes = dict[Line, dict[Fraction, Fraction]]
"""For each line that changes: every profit that it pays now, and what that is to become."""

_LONGEST_STAKE = 10**15


def with_payouts(setup: Setup, profits: Mapping[str, Sequence[Fraction]]) -> str:
    """The file's text, with the setup's settings and a profit for each of a bet's `PayLine`s.

    Bets that are left out keep their odds: a stage that they share with a changed bet is copied.
    """
    design = design_of(setup)
    document: Any = tomlkit.parse(design.file.text)
    for name, value in setup.values.items():
        if name == PLAYERS:
            if design.pot and value != design.pot.players:
                document[design.kind][PLAYERS] = value
            continue
        values = value if design.pot and len(set(value)) > 1 else value[0] if design.pot else value
        if values != design.settings[name]:
            is_list = isinstance(values, tuple)
            document["settings"][name] = [*map(_setting, values)] if is_list else _setting(values)
    changes = _changes(setup, profits)
    copies = _copies(design, changes)
    edits: dict[KeyPath, tuple[Line, dict[Fraction, Fraction]]] = {}
    for opening in design.bets:
        renamed = copies[opening]
        for stage in design.onward(opening):
            path = stage.path
            if stage.kind == "stage" and stage.name in renamed:
                path = ("stages", renamed[stage.name])
                if renamed[stage.name] not in document["stages"]:
                    _add_stage(document, renamed[stage.name], _at(design.file.data, stage.path))
            for line in stage.lines:
                place = (*path, *line.path[len(stage.path) :])
                if line.next in renamed:
                    _at(document, place)["next"] = renamed[line.next]
                if line in changes[opening]:
                    edits[place] = line, changes[opening][line]
    # From the last line up, since splitting a line moves those below it.
    for place in sorted(edits, key=lambda place: place[-1], reverse=True):
        _repay(design, document, place, *edits[place])
    return tomlkit.dumps(document)


def _at(document: Any, path: KeyPath) -> Any:
    return reduce(getitem, path, document)


def _setting(value: Exact) -> int | float | str:
    text = write_number(value)
    return text if "/" in text else float(text) if "." in text else int(text)


def _changes(setup: Setup, profits: Mapping[str, Sequence[Fraction]]) -> dict[Stage, Changes]:
    tables = machine_of(setup).pay_tables
    by_bet = {}
    for opening, ways in zip(design_of(setup).bets, tables.ways, strict=True):
        changes: Changes = {}
        if opening.name in profits:
            for (line, old), new in zip(ways, profits[opening.name], strict=True):
                if line:
                    changes.setdefault(line, {})[Fraction(old or 0)] = _writable(new)
                elif new != old:
                    raise InputError(
                        f"No line of {quoted(opening.name)} covers its other throws, so they "
                        "cannot pay. Add a last line without a when."
                    )
        by_bet[opening] = {
            line: paid for line, paid in changes.items() if any(o != n for o, n in paid.items())
        }
    return by_bet


def _writable(profit: Fraction) -> Fraction:
    """Within the digits that a file may hold."""
    profit = Fraction(profit)
    return profit.limit_denominator(max(1, _LONGEST_STAKE // (1 + int(abs(profit)))))


def _copies(design: Design, changes: Mapping[Stage, Changes]) -> dict[Stage, dict[str, str]]:
    """For each bet, the stages it needs under another name, since its payouts there differ."""
    copies: dict[Stage, dict[str, str]] = {opening: {} for opening in design.bets}
    reached = {opening: set(design.onward(opening)) for opening in design.bets}
    taken = set(design.stages)
    for name, stage in design.stages.items():
        lines = [line for later in design.onward(stage) for line in later.lines]
        versions: dict[str, list[Stage]] = {}
        for opening in design.bets:
            if stage in reached[opening]:
                paid = [changes[opening].get(line) for line in lines]
                versions.setdefault(repr(paid) if any(paid) else "", []).append(opening)
        # The unchanged version, or else the first, keeps the name.
        for version in sorted(versions, key=bool)[1:]:
            copy = f"{name}_{versions[version][0].name}"
            while copy in taken:
                copy += "_"
            taken.add(copy)
            for opening in versions[version]:
                copies[opening][name] = copy
    return copies


def _inline(fields: Mapping[str, Any]) -> Any:
    def written(value: Any) -> str:
        if not isinstance(value, Mapping):
            return str(tomlkit.item(value).as_string())
        pairs = (f"{tomlkit.key(key).as_string()} = {written(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}"

    return tomlkit.value(written(fields))


def _add_stage(document: Any, name: str, original: Mapping[str, Any]) -> None:
    inline = isinstance(document["stages"], tomlkit.items.InlineTable)
    stage: Any = tomlkit.inline_table() if inline else tomlkit.table()
    if roll := original.get("roll"):
        stage["roll"] = _inline(roll) if isinstance(roll, dict) else roll
    stage["lines"] = tomlkit.array().multiline(True)
    stage["lines"].extend(map(_inline, original["lines"]))
    document["stages"][name] = stage


def _repay(
    design: Design, document: Any, place: KeyPath, line: Line, paid: Mapping[Fraction, Fraction]
) -> None:
    """A line with several profits becomes one line for each."""
    entry, lines = _at(document, place), _at(document, place[:-1])
    *earlier, (_, last) = paid.items()
    if not line.pays:
        fields = {key: v for key, v in _at(design.file.data, line.path).items() if key != "result"}
        lines[place[-1]] = _like(lines, fields | {"pays": _payout(last, False)})
        return
    if not earlier and (setting := _setting_that_pays(design, line, last)):
        document["settings"][setting[0]] = _setting(setting[1])
        return
    if earlier and isinstance(lines, tomlkit.items.Array) and "\n" not in lines.as_string():
        lines.multiline(True)
    top, bottom = line.pays.sides
    value = top if line.pays.top.kind in ("name", "call") else f"({top})"
    to_one = line.pays.bottom == Node("number", 1)
    value += "" if to_one else f" / ({bottom})"
    for old, new in reversed(earlier):
        fields = dict(_at(design.file.data, line.path))
        when, case = fields.pop("when", ""), f"{value} == {old + line.pays.includes_stake}"
        if line.when and not (to_one and only_asks_for(line, line.pays.top)):
            case = f"({when}) and {case}" if line.when.kind == "or" else f"{when} and {case}"
        fields["pays"] = _payout(new, line.pays.includes_stake)
        fields.pop("label", None)
        lines.insert(place[-1], _like(lines, {"when": case} | fields))
    entry["pays"] = _payout(last, line.pays.includes_stake)


def _like(lines: Any, fields: Mapping[str, Any]) -> Any:
    """A new line, in the style of its list."""
    return _inline(fields) if isinstance(lines, tomlkit.items.Array) else tomlkit.item(dict(fields))


def _setting_that_pays(design: Design, line: Line, profit: Fraction) -> tuple[str, Exact] | None:
    """A setting that serves only this payout of one bet, and its value that gives this profit."""
    assert line.pays
    stage = next(stage for stage in design.every_stage if line in stage.lines)
    names = [name for name in design.settings if Node("name", name.lower()) in line.pays.nodes]
    if len(names) != 1 or sum(stage in design.onward(bet) for bet in design.bets) > 1:
        return None
    name = Node("name", names[0].lower())
    if sum(other.nodes.count(name) for other in design.every_line()) > 1:
        return None
    ratio = Node("product", ("/",), (line.pays.top, line.pays.bottom))
    wanted = profit + line.pays.includes_stake

    def paid(value: Exact) -> Exact | None:
        return constant(ratio, stage, {name.value: value})

    # Most such payouts are a straight line in the setting. The last test finds those that are not.
    first, second = paid(1), paid(2)
    if first is None or second is None or first == second:
        return None
    value = 1 + (wanted - first) / (second - first)
    return (names[0], value) if abs(value) <= MAX_SETTING and paid(value) == wanted else None


def _payout(profit: Fraction, includes_stake: bool) -> str:
    paid = profit + includes_stake
    return f"{paid.numerator} {'for' if includes_stake else 'to'} {paid.denominator}"
