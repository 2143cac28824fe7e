"""From a game file's TOML to its `Design`, or to one message about the first thing wrong."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import quoted
from oddslab.gamefiles import fields
from oddslab.gamefiles.design import (
    BET,
    CONTEST,
    CONTEST_NAMES,
    FORMAT,
    PLAYERS,
    REPLAY,
    REPLAY_LEFT,
    SEAT,
    SIDE_BET,
    SPLIT,
    STAGE,
    TURNS,
    Cards,
    Deck,
    Design,
    Entry,
    Pot,
    Stage,
)
from oddslab.gamefiles.expressions import read_expression
from oddslab.gamefiles.fields import TOP_KEYS, Fields
from oddslab.gamefiles.names import check_names, check_new_names
from oddslab.gamefiles.reading_lines import LINES, named, read_entry, read_line
from oddslab.model.best_play import OPTIMAL, SOLVED
from oddslab.rolling.dice import MAX_SEATS
from oddslab.rolling.notation import read_roll
from oddslab.rolling.rolls import Formula, Pool, Roll, formulas_in, pools_in

MAX_BETS = 500
MAX_STAGES = 500
MAX_LINES = 5000
MAX_SETTINGS = 500
MAX_STRATEGIES = 50
MAX_NAMED_ROLLS = 20
MAX_DECKS = 10
MAX_SUITS = 10
MAX_PACKS = 100
MAX_RETHROWS = 20
MAX_RETHROWN_DICE = 10

_FILE_KEYS = (*TOP_KEYS, "settings", "bets", CONTEST, TURNS, "stages", "decks", "strategies")
_POT_KEYS = {
    CONTEST: ("lines", PLAYERS, "wins", "ties", "rake"),
    TURNS: ("lines", PLAYERS, "wins", "rake", "each", "shared", "until", "score"),
}
_FROM_DECK = re.compile(r"(.*?)\s*(?:cards?\s+)?\bfrom\s+(.+)", re.I | re.S)


def read_design(file: TomlFile) -> Design:
    design = _Reader(file).design()
    check_names(design)
    return design


def strategy_name(given: str) -> str:
    """As --strategy reads it."""
    return given.strip().lower().replace("_", "-")


class _Reader(Fields):
    def __init__(self, file: TomlFile) -> None:
        super().__init__(file)
        self._kind = next((kind for kind in (CONTEST, TURNS) if kind in file.data), BET)
        self._lines_read = 0
        self._decks: dict[str, Deck] = {}

    def design(self) -> Design:
        data = self.file.data
        self.file.check_format(FORMAT)
        if "characters" in data and "tables" in data:
            message = "This is a party file, not a game. Play it with 'oddslab party'."
            raise self.error(("characters",), message)
        self.table(data, (), "", _FILE_KEYS)
        name = self.get(data, (), "name", fields.words) or ""
        about = self.get(data, (), "about", fields.text) or ""
        settings = self._settings()
        self._decks = self._read_decks()
        bets, stages = self._section("bets", MAX_BETS), self._section("stages", MAX_STAGES)
        self._check_sections(bool(bets))
        for bet in bets if self._kind != BET else ():
            if bet.isdecimal() or bet == "table":
                message = f"A side bet named {quoted(bet)} would be taken for a seat or the table."
                raise self.error(("bets", bet), f"{message} Give it a name such as on_{bet}.")
        bet_kind = BET if self._kind == BET else SIDE_BET
        openings = [self._stage(bet_kind, bet, ("bets", bet), bets[bet]) for bet in bets]
        pot, side_bets = None, []
        if self._kind != BET:
            pot, side_bets = self._pot(settings), openings
            openings = [self._stage(self._kind, "", (self._kind,), data[self._kind].get("lines"))]
        later = {name: self._later_stage(name, given) for name, given in stages.items()}
        strategies = self._strategies()
        design = Design(
            self.file,
            name,
            about,
            settings,
            tuple(openings),
            later,
            pot,
            tuple(side_bets),
            self._decks,
            strategies,
            self._default(strategies),
        )
        return self._with_rolls(design)

    def _check_sections(self, has_bets: bool) -> None:
        if self._kind == CONTEST and (has_bets or TURNS in self.file.data):
            other = "[bets]" if has_bets else "[turns]"
            raise self.error((CONTEST,), f"The file has both {other} and [contest]. Keep one.")
        if self._kind == BET and not has_bets:
            raise self.error(
                ("bets",),
                f"The file has no bets. Add [bets], and under it each bet's lines, as in "
                f"seven = {LINES}.",
            )

    def _section(self, key: str, most: int) -> dict[str, Any]:
        self.part = ""
        section = self.table(self.file.data.get(key, {}), (key,), f"a section, [{key}]")
        if len(section) > most:
            raise self.error((key,), f"The limit is {most:,} {key}. Split the file up.")
        for name, value in section.items():
            if key != "settings" and name in TOP_KEYS and not isinstance(value, list | dict):
                raise self.error((key, name), fields.stray(name, ()))
            if not name.strip():
                raise self.error((key, name), "A name is blank. Fill it in.")
        return section

    def _settings(self) -> dict[str, Fraction | tuple[Fraction, ...]]:
        given = self._section("settings", MAX_SETTINGS)
        check_new_names(self.file, ("settings",), given)
        for name, value in given.items():
            # A setting may have such a name, so only text that is no number has strayed here.
            if name in TOP_KEYS and isinstance(value, str) and not _is_number(value):
                raise self.error(("settings", name), fields.stray(name, ()))
        return {name: self.get(given, ("settings",), name, self._setting) for name in given}

    def _setting(self, given: object) -> Fraction | tuple[Fraction, ...]:
        if not isinstance(given, list):
            return fields.setting(given)
        if self._kind == BET:
            raise InputError(
                "Only in [contest] and [turns] can a setting differ by seat. Give one."
            )
        if not 2 <= len(given) <= MAX_SEATS:
            raise InputError(f"Give one value for all, or one for each of 2 to {MAX_SEATS} seats.")
        return tuple(map(fields.setting, given))

    def _read_decks(self) -> dict[str, Deck]:
        given, decks = self._section("decks", MAX_DECKS), {}
        check_new_names(self.file, ("decks",), given)
        for name in given:
            self.part, path = f"deck '{name}'", ("decks", name)
            example = '{ faces = "2..14", suits = 4 }'
            table = self.table(given[name], path, example, ("faces", "suits", "packs"))
            decks[name.lower()] = Deck(
                self.get({"faces": []} | table, path, "faces", fields.card_faces),
                self.get(table, path, "suits", fields.whole("suits", 1, MAX_SUITS)) or 1,
                self.get(table, path, "packs", fields.whole("packs", 1, MAX_PACKS)) or 1,
            )
        return decks

    def _pot(self, settings: Mapping[str, object]) -> Pot:
        kind = self._kind
        self.part, path = f"the {kind}", (kind,)
        table = self.table(self.file.data[kind], path, f"a section, [{kind}]", _POT_KEYS[kind])
        players = self.get(table, path, PLAYERS, fields.whole(PLAYERS, 2, MAX_SEATS))
        for name, value in settings.items():
            if isinstance(value, tuple) and len(value) != (players := players or len(value)):
                raise self.error(
                    ("settings", name),
                    f"{name} has {len(value)} values for {players} players. "
                    "Give one value for all, or one for each seat.",
                )
        if ("until" in table) != ("score" in table):
            raise self.error(
                (kind, "until" if "until" in table else "score"),
                "until says when the game is over, and score who has won. Give both, as in "
                'until = "turns == 10" and score = "points".',
            )
        ties = fields.one_of("rule for ties", SPLIT, REPLAY, REPLAY_LEFT)
        pot = Pot(
            players or 4,
            self.get(table, path, "wins", fields.one_of("winner", "highest", "lowest")) == "lowest",
            self.get(table, path, "rake", fields.rake) or Fraction(0),
            self.get(table, path, "ties", ties) or SPLIT,
            named(self, table, path, "each", "each = { chips = 3 }", fields.start),
            named(self, table, path, "shared", "shared = { kitty = 2 }", fields.expression),
            self.get(table, path, "until", fields.condition),
            self.get(table, path, "score", fields.expression),
        )
        if both := pot.each.keys() & pot.shared.keys():
            raise self.error(path, f"{quoted(min(both))} is in both each and shared. Remove one.")
        return pot

    def _later_stage(self, name: str, given: object) -> Stage:
        self.part, path = f"stage '{name}'", ("stages", name)
        example = f"[stages.{name}], then lines = [...]"
        table = self.table(given, path, example, ("roll", "rethrows", "lines"))
        return self._stage(STAGE, name, path, table.get("lines"))

    def _stage(self, kind: str, name: str, path: KeyPath, given: object) -> Stage:
        self.part = Stage(kind, name, path).title
        is_bet = kind in (BET, SIDE_BET)
        holder = path if is_bet else (*path, "lines")
        rules = SIDE_BET if kind == SIDE_BET else self._kind
        listed = self._listed(
            given, holder, f"lines, as in {name if is_bet else 'lines'} = {LINES}"
        )
        lines = (read_line(self, rules, line, (*holder, n)) for n, line in enumerate(listed))
        return Stage(kind, name, path, lines=tuple(lines))

    def _listed(self, given: object, path: KeyPath, wanted: str) -> Sequence[object]:
        if not isinstance(given, list) or not given:
            raise self.error(path, f"It needs a list of {wanted}.")
        self._lines_read += len(given)
        if self._lines_read > MAX_LINES:
            raise self.error(path, f"The limit is {MAX_LINES:,} lines in all. Split the file up.")
        return given

    def _strategies(self) -> dict[str, tuple[Entry, ...]]:
        strategies: dict[str, tuple[Entry, ...]] = {}
        for written, given in self._section("strategies", MAX_STRATEGIES).items():
            self.part, path = f"strategy '{written}'", ("strategies", written)
            name = strategy_name(written)
            if not re.fullmatch(r"[\w-]+", name):
                raise self.error(path, "Name a strategy with letters, digits and - alone.")
            if name in (*strategies, *(solved.name for solved in SOLVED)):
                raise self.error(path, "That name already has a meaning. Choose another.")
            listed = self._listed(given, path, f'entries, as in {written} = [{{ take = "hit" }}]')
            strategies[name] = tuple(
                read_entry(self, entry, (*path, place)) for place, entry in enumerate(listed)
            )
        self.part = ""
        return strategies

    def _default(self, strategies: Mapping[str, object]) -> str:
        def read(given: object) -> str:
            if (name := strategy_name(fields.text(given))) not in (*strategies, OPTIMAL.name):
                raise unknown("strategy", given, (*strategies, OPTIMAL.name), "in this file")
            return name

        return self.get(self.file.data, (), "strategy", read) or ""

    def _with_rolls(self, design: Design) -> Design:
        """Rolls are read last, because they can use any name that the rest of the file defines."""
        values = {*(name.lower() for name in design.settings), *design.kept}
        own = frozenset(values | {name for line in design.every_line() for name in line.pick})
        values |= {CONTEST: {*CONTEST_NAMES}, TURNS: {SEAT, PLAYERS, TURNS}}.get(self._kind, set())
        opening = self._throw(self.file.data, (), values)
        later = {}
        for name, stage in design.stages.items():
            self.part = stage.title
            throw = self._throw(self.file.data["stages"][name], stage.path, values)
            later[name] = replace(stage, own_names=own, **throw)
        return replace(
            design,
            openings=tuple(replace(stage, own_names=own, **opening) for stage in design.openings),
            stages=later,
        )

    def _throw(self, table: Mapping[str, Any], path: KeyPath, names: set[str]) -> dict[str, Any]:
        """The fields of a `Stage` that say what it throws."""

        def read(given: object) -> Roll | Cards:
            return self._roll(given, names)

        rolls = {}
        if isinstance(table.get("roll"), dict):
            if len(table["roll"]) > MAX_NAMED_ROLLS:
                message = f"The limit is {MAX_NAMED_ROLLS} named rolls. Use fewer."
                raise self.error((*path, "roll"), message)
            rolls = named(self, table, path, "roll", "", read)
        elif "roll" in table:
            rolls = {"": self.get(table, path, "roll", read)}
        with self.at(*path, "roll"):
            formulas = {
                formula: read_expression(formula.text)
                for roll in rolls.values()
                for formula in formulas_in(roll.count if isinstance(roll, Cards) else roll)
            }
        rethrows = self.get(table, path, "rethrows", fields.whole("rethrows", 0, MAX_RETHROWS))
        if rethrows and not (len(rolls) == 1 and _can_be_rethrown(*rolls.values())):
            raise self.error(
                (*path, "rethrows"),
                f"rethrows needs a roll of up to {MAX_RETHROWN_DICE} like dice and nothing else, "
                'as in roll = "5d6". Put any bonus in the lines, and other dice in another stage.',
            )
        return {"rolls": rolls, "rethrows": rethrows or 0, "formulas": formulas}

    def _roll(self, given: object, names: set[str]) -> Roll | Cards:
        if isinstance(given, list):
            raise InputError(
                'Add the dice up, as in "d6+d8", or name each: { a = "d6", b = "d8" }.'
            )
        if drawn := _FROM_DECK.fullmatch(fields.text(given).strip()):
            return self._cards(drawn[1], drawn[2].lower())
        if (deck := str(given).strip().lower()) in self._decks and deck.isalpha():
            return self._cards("", deck)
        if not pools_in(roll := read_roll(given, names)):
            raise InputError(f'{quoted(given)} has no dice in it. Write dice as in "2d6".')
        return roll

    def _cards(self, count: str, deck: str) -> Cards:
        if deck not in self._decks:
            if re.split(r"\s*[-+*/]", deck)[0] in self._decks:
                raise InputError(
                    'A draw takes no arithmetic. Put that in the lines, as in "total + 2".'
                )
            if self._decks:
                raise unknown("deck", deck, self._decks)
            raise InputError(
                f"There is no deck {quoted(deck)}. Add [decks], and under it each deck, as in "
                'shoe = { faces = "2..14", suits = 4 }.'
            )
        if not count:
            raise InputError(f'Say how many cards are drawn, as in "1 from {deck}".')
        if not count.isdecimal():
            return Cards(Formula(count.lower()), deck)
        return Cards(fields.whole("The number of cards", 1, self._decks[deck].size)(count), deck)


def _is_number(text: str) -> bool:
    try:
        fields.setting(text)
    except InputError:
        return False
    return True


def _can_be_rethrown(roll: Roll | Cards) -> bool:
    if not isinstance(roll, Pool) or not isinstance(roll.count, int):
        return False
    return roll.count <= MAX_RETHROWN_DICE and not roll.drops and roll.successes is None
