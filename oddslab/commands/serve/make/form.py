"""A one-throw game's file as a form, and the filled-in form as the file again.

A control's name is its place: `bets.0.lines.1.pays`. Only what differs from the file is written.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.toml import KeyPath, TomlFile, parse_toml
from oddslab.base.toml_reshaping import rewritten
from oddslab.base.words import listing, quoted
from oddslab.commands.serve.make.conditions import Clause, Condition, chosen, read_when
from oddslab.gamefiles.design import LOSE, PUSH

MAX_LINES = 150
PAYS = "pays"
OUTCOMES = {PAYS: "it pays", PUSH: "the stake comes back", LOSE: "it loses"}

_BEYOND = {
    "stages": "more than one throw",
    "contest": "a pot",
    "turns": "turns",
    "decks": "cards",
    "rethrows": "rethrows",
    "strategies": "choices",
}
_SHOWN = ("when", PAYS, "result", "label")
_NEW_LINE = {"when": "total == 7", PAYS: "1 to 1"}

Fields = Mapping[str, str]
Table = dict[str, Any]


class BeyondTheForm(InputError):
    """The file can be changed only as text."""


@dataclass(frozen=True)
class Line:
    condition: Condition
    outcome: str
    pays: str
    label: str | None
    others: tuple[str, ...]
    """Its keys that the form leaves as they are."""


class Setting(NamedTuple):
    name: str
    value: str
    about: str


class Form:
    def __init__(self, text: str) -> None:
        self._text, self._file = text, _shown(text)
        data = self._file.data
        self.name, self.about = data.get("name", ""), data.get("about", "")
        roll = data.get("roll", "")
        self.rolls: dict[str, str] = roll if isinstance(roll, dict) else {"": roll}
        self.settings = [
            Setting(name, str(value), self._file.comment_on(("settings", name)))
            for name, value in data.get("settings", {}).items()
        ]
        self.bets = {
            name: [*map(self._line, lines)] for name, lines in data.get("bets", {}).items()
        }

    def _line(self, table: Table) -> Line:
        names = [setting.name for setting in self.settings]
        return Line(
            read_when(str(table["when"]), self.rolls, names) if "when" in table else Condition(),
            table["result"].lower() if "result" in table else PAYS,
            str(table.get(PAYS, _NEW_LINE[PAYS])),
            table.get("label"),
            tuple(key for key in table if key not in _SHOWN),
        )

    def part_at(self, number: int) -> str:
        """The place in the form of what stands on that line of the text, or else ""."""
        paths: dict[str, KeyPath] = {"rolls": ("roll",)}
        paths |= {f"settings.{n}": ("settings", one.name) for n, one in enumerate(self.settings)}
        for place, (name, lines) in enumerate(self.bets.items()):
            paths[f"bets.{place}"] = ("bets", name)
            paths |= {f"bets.{place}.lines.{n}": ("bets", name, n) for n in range(len(lines))}
        found = [
            part
            for part, path in paths.items()
            for key, line in self._file.layout.lines.items()
            if line == number and key[: len(path)] == path
        ]
        return found[-1] if found else ""

    def filled(self, fields: Fields) -> str:
        """The text, with what the controls now hold."""
        data = parse_toml(self._text, "").data
        for key, old in (("name", self.name), ("about", self.about)):
            if (new := _given(fields, key, old)) != old:
                data[key] = new
        rolls = {
            name: _given(fields, f"rolls.{n}", old)
            for n, (name, old) in enumerate(self.rolls.items())
        }
        if rolls != self.rolls:
            data["roll"] = rolls.get("", rolls)
        for place, (name, old, _) in enumerate(self.settings):
            if (new := _given(fields, f"settings.{place}", old)) != old:
                data["settings"][name] = number_or_text(new)
        bets: Table = {}
        for place, (old, lines) in enumerate(self.bets.items()):
            own = within(fields, f"bets.{place}")
            name = old if _given(own, "name", old) == old else own["name"].strip()
            if name in bets:
                raise InputError(f"Two bets are called {quoted(name)}. Rename one.")
            bets[name] = [
                _filled_line(data["bets"][old][n], line, within(own, f"lines.{n}"))
                for n, line in enumerate(lines)
            ]
        return rewritten(self._text, data | ({"bets": bets} if bets else {}))

    def after(self, button: str) -> tuple[str, str]:
        """The text once a button such as `bets.0.lines.1.up` is pressed, and the place that
        should then have the focus."""
        data = parse_toml(self._text, "").data
        bets, names = data.setdefault("bets", {}), list(self.bets)
        match [int(word) if word.isdecimal() else word for word in button.split(".")]:
            case ["bets", "add"]:
                name = next(new for n in count(len(names) + 1) if (new := f"bet {n}") not in bets)
                bets[name], focus = [self._new_line()], f"bets.{len(names)}.name"
            case ["bets", int(bet), "remove"] if bet < len(names):
                del bets[names[bet]]
                focus = "bets.add"
            case ["bets", int(bet), "lines", *rest] if bet < len(names):
                lines = bets[names[bet]], self.bets[names[bet]]
                focus = f"bets.{bet}.lines.{self._press(*lines, rest)}"
            case _:
                raise out_of_date()
        return rewritten(self._text, data), focus

    def _press(self, tables: list[Table], lines: list[Line], button: list[int | str]) -> str:
        match button:
            case ["add"]:
                # Below a line that always holds, a new one could never apply.
                place = len(lines) - bool(lines and not lines[-1].condition.clauses)
                tables.insert(place, self._new_line())
                return f"{place}.clauses.0.subject"
            case [int(n), "remove"] if n < len(lines):
                del tables[n]
                return "add"
            case [int(n), "up"] if 0 < n < len(lines):
                tables.insert(n - 1, tables.pop(n))
                return f"{n - 1}.up" if n > 1 else "0.outcome"
            case [int(n), "describe"] if n < len(lines):
                tables[n]["label"] = ""
                return f"{n}.label"
            case [int(n), "clauses", *rest] if n < len(lines):
                clauses = list(lines[n].condition.clauses)
                match rest:
                    case ["add"]:
                        clauses.append(self._new_clause(bool(clauses)))
                        focus = f"{len(clauses) - 1}.subject"
                    case [int(place), "remove"] if place < len(clauses):
                        del clauses[place]
                        focus = "add"
                    case _:
                        raise out_of_date()
                tables[n] = _with_when(tables[n], replace(lines[n].condition, clauses=(*clauses,)))
                return f"{n}.clauses.{focus}"
        raise out_of_date()

    def _new_line(self) -> Table:
        return _NEW_LINE | {"when": self._new_clause(False).text}

    def _new_clause(self, is_further: bool) -> Clause:
        roll = next(iter(self.rolls), "")
        return Clause("doubles", roll=roll) if is_further else Clause(roll=roll, value="7")


def _shown(text: str) -> TomlFile:
    """The file, if the form can show it."""
    try:
        file = parse_toml(text, "")
    except InputError:
        raise BeyondTheForm("The form cannot read the file until its mistake is mended.") from None
    data = file.data
    if beyond := [words for key, words in _BEYOND.items() if key in data]:
        raise BeyondTheForm(f"The form is for games of one throw, and this has {listing(beyond)}.")
    roll, bets, settings = data.get("roll", ""), data.get("bets", {}), data.get("settings", {})
    rolls = roll.values() if isinstance(roll, dict) else [roll]
    if not (
        all(
            isinstance(words, str)
            for words in (data.get("name", ""), data.get("about", ""), *rolls)
        )
        and isinstance(settings, dict)
        and isinstance(bets, dict)
        and all(isinstance(lines, list) and all(map(_is_plain, lines)) for lines in bets.values())
    ):
        raise BeyondTheForm("The file has a part for which the form has no place.")
    if sum(map(len, bets.values())) + len(settings) > MAX_LINES:
        raise BeyondTheForm(f"The form shows up to {MAX_LINES} lines, and this game has more.")
    return file


def _is_plain(line: object) -> bool:
    return (
        isinstance(line, dict)
        and not line.keys() & {"next", "option", "pick", "score"}
        and (PAYS in line) != (str(line.get("result")).lower() in (PUSH, LOSE))
        and not {PAYS, "result"} <= line.keys()
        and isinstance(line.get("label", ""), str)
    )


def within(fields: Fields, place: str) -> Fields:
    start = f"{place}."
    return {name[len(start) :]: text for name, text in fields.items() if name.startswith(start)}


def _given(fields: Fields, name: str, old: str) -> str:
    """A one-line control drops line breaks, which is no change by the user."""
    new = fields.get(name, old)
    return old if new == old.replace("\n", "").replace("\r", "") else new


def _filled_line(table: Table, line: Line, fields: Fields) -> Table:
    if not fields:
        return table
    given = (within(fields, f"clauses.{n}") for n in range(len(fields)))
    joiner = "or" if fields.get("joiner") == "or" else "and"
    condition = Condition(tuple(chosen(clause) for clause in given if clause), joiner)
    if condition.text != line.condition.text:
        table = _with_when(table, condition)
    outcome, pays = fields.get("outcome", line.outcome), _given(fields, PAYS, line.pays)
    if outcome != line.outcome or (outcome == PAYS and pays != line.pays):
        ending = (PAYS, pays) if outcome == PAYS else ("result", outcome)
        table = dict(ending if key in (PAYS, "result") else (key, table[key]) for key in table)
    if (label := _given(fields, "label", line.label or "")) != (line.label or ""):
        table = table | {"label": label}
    return table


def _with_when(table: Table, condition: Condition) -> Table:
    if not condition.clauses:
        return {key: value for key, value in table.items() if key != "when"}
    return {"when": ""} | table | {"when": condition.text}


def number_or_text(typed: str) -> object:
    """A setting such as 1/3 or 5% is written in quotes."""
    try:
        (value,) = parse_toml(f"n = {typed}", "").data.values()
    except ValueError:
        return typed
    return value if type(value) in (int, float) and abs(value) < 1e18 else typed


def out_of_date() -> InputError:
    return InputError("The form is out of date. Reload the page.")
