"""How the form's controls and buttons change the text of a game file.

A control's name is its place: `bets.0.lines.1.pays`. Only what differs from the file is written.
"""

from dataclasses import replace
from itertools import count

from oddslab.base.errors import InputError
from oddslab.base.toml import parse_toml
from oddslab.base.toml_reshaping import rewritten
from oddslab.base.words import quoted
from oddslab.commands.serve.make.conditions import Clause, Condition, chosen
from oddslab.commands.serve.make.filling import (
    Fields,
    Table,
    number_or_text,
    out_of_date,
    typed_in,
    within,
)
from oddslab.commands.serve.make.one_throw import EVENS, PAYS, Line, OneThrow

PLAYER, HOUSE = "player", "house"
"""The names of the rolls, once the house has dice of its own."""


class Form(OneThrow):
    @property
    def has_house(self) -> bool:
        return list(self.rolls) == [PLAYER, HOUSE]

    def filled(self, fields: Fields) -> str:
        """The text, with what the controls now hold."""
        data = parse_toml(self._text, "").data
        for key, old in (("name", self.name), ("about", self.about)):
            if (new := typed_in(fields, key, old)) != old:
                data[key] = new
        rolls = {
            name: typed_in(fields, f"rolls.{n}", old)
            for n, (name, old) in enumerate(self.rolls.items())
        }
        if rolls != self.rolls:
            data["roll"] = rolls.get("", rolls)
        for place, (name, old, _) in enumerate(self.settings):
            if (new := typed_in(fields, f"settings.{place}", old)) != old:
                data["settings"][name] = number_or_text(new)
        bets: Table = {}
        for place, (old, lines) in enumerate(self.bets.items()):
            own = within(fields, f"bets.{place}")
            name = old if typed_in(own, "name", old) == old else own["name"].strip()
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
            case ["rolls", "add"] if "" in self.rolls:
                data["roll"], focus = dict.fromkeys((PLAYER, HOUSE), self.rolls[""]), "rolls.1"
                self._rename_roll(bets, "", PLAYER)
            case ["rolls", "remove"] if self.has_house:
                data["roll"], focus = self.rolls[PLAYER], "rolls.add"
                self._rename_roll(bets, PLAYER, "")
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

    def _rename_roll(self, bets: Table, old: str, new: str) -> None:
        for name, lines in self.bets.items():
            for n, line in enumerate(lines):
                when = line.condition.with_roll(old, new)
                if when.text != line.condition.text:
                    bets[name][n] = _with_when(bets[name][n], when)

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
        return {"when": self._new_clause(False).text, PAYS: EVENS}

    def _new_clause(self, is_further: bool) -> Clause:
        roll = next(iter(self.rolls), "")
        if is_further:
            return Clause("doubles", roll=roll)
        return (
            Clause(test="over", roll=roll, value=HOUSE)
            if self.has_house
            else Clause(roll=roll, value="7")
        )


def _filled_line(table: Table, line: Line, fields: Fields) -> Table:
    if not fields:
        return table
    given = (within(fields, f"clauses.{n}") for n in range(len(fields)))
    joiner = "or" if fields.get("joiner") == "or" else "and"
    condition = Condition(tuple(chosen(clause) for clause in given if clause), joiner)
    if condition.text != line.condition.text:
        table = _with_when(table, condition)
    outcome, pays = fields.get("outcome", line.outcome), typed_in(fields, PAYS, line.pays)
    if outcome != line.outcome or (outcome == PAYS and pays != line.pays):
        ending = (PAYS, pays) if outcome == PAYS else ("result", outcome)
        table = dict(ending if key in (PAYS, "result") else (key, table[key]) for key in table)
    if (label := typed_in(fields, "label", line.label or "")) != (line.label or ""):
        table = table | {"label": label}
    return table


def _with_when(table: Table, condition: Condition) -> Table:
    if not condition.clauses:
        return {key: value for key, value in table.items() if key != "when"}
    return {"when": ""} | table | {"when": condition.text}
