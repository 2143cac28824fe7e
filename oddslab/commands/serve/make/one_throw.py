"""What the form shows of a one-throw game's file, which may be unfinished or have mistakes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from oddslab.base.errors import InputError
from oddslab.base.toml import KeyPath, TomlFile, parse_toml
from oddslab.base.words import listing
from oddslab.commands.serve.make.conditions import Condition, read_when
from oddslab.commands.serve.make.filling import BeyondTheForm, Table
from oddslab.gamefiles.design import LOSE, PUSH

MAX_LINES = 150
PAYS = "pays"
EVENS = "1 to 1"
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


class OneThrow:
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
            str(table.get(PAYS, EVENS)),
            table.get("label"),
            tuple(key for key in table if key not in _SHOWN),
        )

    def gap_in(self, part: str) -> str:
        """What to say of that part if it is a line with an empty box, or else ""."""
        lines = {
            f"bets.{place}.lines.{n}": line
            for place, own in enumerate(self.bets.values())
            for n, line in enumerate(own)
        }
        if not (line := lines.get(part)):
            return ""
        if any(clause.is_unfinished for clause in line.condition.clauses):
            return "This condition is unfinished. Fill in its empty box."
        if line.outcome == PAYS and re.fullmatch(r"(\d+ (to|for))?", line.pays.strip()):
            return "This payout is unfinished. Write it as 3 to 1, or 3 to 2."
        return ""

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
