"""From a game file's TOML to its `Design`, or to one message about the first thing wrong."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.toml import KeyPath, TomlFile
from oddslab.base.words import listing, one_line, quoted
from oddslab.gamefiles.design import BUST, FORMAT, LOSE, PUSH, Contest, Design, Line, Stage
from oddslab.gamefiles.expressions import Node, read_condition, read_expression, read_payout
from oddslab.gamefiles.names import check_names, check_new_names
from oddslab.rolling.dice import MAX_SEATS
from oddslab.rolling.notation import Roll, read_roll

MAX_BETS = 500
MAX_STAGES = 500
MAX_LINES = 5000
MAX_SETTINGS = 500
MAX_NAMED_ROLLS = 20
MAX_SETTING = 10**9

_FILE_KEYS = ("format", "name", "about", "roll", "settings", "bets", "contest", "stages")
_CONTEST_KEYS = ("lines", "players", "wins", "ties", "rake")
_ACTIONS = ("pays", "result", "score", "next")
_LINE_KEYS = ("when", *_ACTIONS, "keep", "drinks", "label")
_LINES = 'as in [{ when = "total == 7", pays = "4 to 1" }]'


def read_design(file: TomlFile) -> Design:
    design = _Reader(file).design()
    check_names(design)
    return design


class _Reader:
    def __init__(self, file: TomlFile) -> None:
        self._file = file
        self._in_contest = "contest" in file.data
        self._part = ""
        self._lines_read = 0

    def _error(self, path: KeyPath, message: object) -> InputError:
        return self._file.error(path, message, self._part)

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._error(path, error) from None

    def _get(
        self, table: Mapping[str, Any], path: KeyPath, key: str, read: Callable[[Any], Any]
    ) -> Any:
        """None if the key is left out."""
        with self._at(*path, key):
            return read(table[key]) if key in table else None

    def _table(
        self, given: object, path: KeyPath, example: str, keys: Collection[str] = ()
    ) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise self._error(path, f"{quoted(given)} is the wrong shape. Write it as {example}.")
        for key in given:
            if keys and key not in keys:
                raise self._error((*path, key), _stray(key, keys))
        return given

    def _section(self, key: str, most: int) -> dict[str, Any]:
        section = self._table(self._file.data.get(key, {}), (key,), f"a section, [{key}]")
        if len(section) > most:
            raise self._error((key,), f"The limit is {most:,} {key}. Split the file up.")
        for name in section:
            if (
                key != "settings"
                and name in _FILE_KEYS
                and not isinstance(section[name], list | dict)
            ):
                raise self._error((key, name), _stray(name, ()))
            if not name.strip():
                raise self._error((key, name), "A name is blank. Fill it in.")
        return section

    def design(self) -> Design:
        data = self._file.data
        self._file.check_format(FORMAT)
        self._table(data, (), "", _FILE_KEYS)
        name, about = (self._get(data, (), key, _text) or "" for key in ("name", "about"))
        settings = self._settings()
        rolls = self._rolls(data, ())
        bets, stages = self._section("bets", MAX_BETS), self._section("stages", MAX_STAGES)
        if bool(bets) == self._in_contest:
            cause = "both [bets] and [contest]. Keep one" if bets else "no bets. Add [bets]"
            fix = "" if bets else f", and under it each bet's lines, as in seven = {_LINES[6:]}"
            raise self._error(("contest" if bets else "bets",), f"The file has {cause}{fix}.")
        openings = [self._stage("bet", bet, ("bets", bet), rolls, bets[bet]) for bet in bets]
        contest = None
        if self._in_contest:
            contest = self._contest(data["contest"])
            lines = data["contest"].get("lines")
            openings = [self._stage("contest", "", ("contest",), rolls, lines)]
        later = {name: self._later_stage(name, given) for name, given in stages.items()}
        name = one_line(name).strip()
        return Design(self._file, name, about, settings, tuple(openings), later, contest)

    def _settings(self) -> dict[str, Fraction]:
        given = self._section("settings", MAX_SETTINGS)
        check_new_names(self._file, ("settings",), given)
        for name in given:
            if name in _FILE_KEYS and isinstance(given[name], str):
                raise self._error(("settings", name), _stray(name, ()))
        return {name: self._get(given, ("settings",), name, _setting) for name in given}

    def _rolls(self, table: Mapping[str, Any], path: KeyPath) -> dict[str, Roll]:
        if "roll" not in table:
            return {}
        if not isinstance(named := table["roll"], dict):
            return {"": self._get(table, path, "roll", _roll)}
        path = (*path, "roll")
        if len(named) > MAX_NAMED_ROLLS:
            raise self._error(path, f"The limit is {MAX_NAMED_ROLLS} named rolls. Use fewer.")
        check_new_names(self._file, path, named, self._part)
        return {name.lower(): self._get(named, path, name, _roll) for name in named}

    def _contest(self, given: object) -> Contest:
        self._part, path = "the contest", ("contest",)
        table = self._table(given, path, "a section, [contest]", _CONTEST_KEYS)
        players = self._get(
            table, path, "players", lambda n: read_whole(n, "players", 2, MAX_SEATS)
        )
        wins = self._get(table, path, "wins", _one_of("winner", "highest", "lowest"))
        ties = self._get(table, path, "ties", _one_of("rule for ties", "split", "replay"))
        rake = self._get(table, path, "rake", _rake)
        return Contest(players or 4, wins == "lowest", ties == "replay", rake or Fraction(0))

    def _later_stage(self, name: str, given: object) -> Stage:
        self._part, path = f"stage '{name}'", ("stages", name)
        table = self._table(given, path, f"[stages.{name}], then lines = [...]", ("roll", "lines"))
        return self._stage("stage", name, path, self._rolls(table, path), table.get("lines"))

    def _stage(
        self, kind: str, name: str, path: KeyPath, rolls: Mapping[str, Roll], given: object
    ) -> Stage:
        self._part = Stage(kind, name, path, rolls, ()).title
        holder = path if kind == "bet" else (*path, "lines")
        if not isinstance(given, list) or not given:
            key = name if kind == "bet" else "lines"
            raise self._error(holder, f"It needs a list of lines, as in {key} = {_LINES[6:]}.")
        self._lines_read += len(given)
        if self._lines_read > MAX_LINES:
            raise self._error(
                holder, f"The limit is {MAX_LINES:,} lines in all. Split the file up."
            )
        lines = tuple(self._line(line, (*holder, place)) for place, line in enumerate(given))
        return Stage(kind, name, path, rolls, lines)

    def _line(self, given: object, path: KeyPath) -> Line:
        table = self._table(given, path, _LINES[7:-1], _LINE_KEYS)
        with self._at(*path):
            _check_action(table, self._in_contest)
        keep = self._table(table.get("keep", {}), (*path, "keep"), 'keep = { point = "total" }')
        check_new_names(self._file, (*path, "keep"), keep, self._part)
        results = (BUST,) if self._in_contest else (LOSE, PUSH)
        return Line(
            path,
            one_line(self._get(table, path, "label", _text) or "").strip(),
            self._get(table, path, "when", lambda given: read_condition(_source(given))),
            self._get(table, path, "pays", lambda given: read_payout(_source(given))),
            self._get(table, path, "result", _one_of("result", *results)) or "",
            self._get(table, path, "score", _expression),
            self._get(table, path, "next", _text),
            {name.lower(): self._get(keep, (*path, "keep"), name, _expression) for name in keep},
            self._get(table, path, "drinks", _expression),
        )


def _stray(key: str, keys: Collection[str]) -> object:
    if key in _FILE_KEYS[:4]:
        return f"{quoted(key)} cannot go here. Move it to the top, above the first [section]."
    return unknown("key", key, keys, "here")


def _check_action(line: Mapping[str, Any], in_contest: bool) -> None:
    foreign, home = ("pays", "[bets]") if in_contest else ("score", "a [contest]")
    allowed = [action for action in _ACTIONS if action != foreign]
    if foreign in line:
        raise InputError(f"'{foreign}' works only in {home}. Use {listing(allowed, 'or')}.")
    if len(found := [action for action in allowed if action in line]) != 1:
        cause = f"has {listing(found)}" if found else "does not say what happens"
        raise InputError(f"This line {cause}. Give it exactly one of {listing(allowed, 'or')}.")
    if "keep" in line and "next" not in line:
        raise InputError("'keep' stores values for a later stage. Remove it, or use it with next.")


def _text(given: object) -> str:
    if not isinstance(given, str):
        raise InputError(f"{quoted(given)} must be text. Put it in straight quotes.")
    return given


def _source(given: object) -> str:
    """An expression's text. A plain number needs no quotes."""
    if isinstance(given, bool):
        return str(given)
    if isinstance(given, int | float):
        number = read_number(given, "It")
        return write_number(number) if abs(number) < 10**100 else "9" * 100
    return _text(given)


def _expression(given: object) -> Node:
    return read_expression(_source(given))


def _roll(given: object) -> Roll:
    if isinstance(given, list):
        raise InputError('Add the dice up, as in "d6+d8", or name each: { a = "d6", b = "d8" }.')
    if not (roll := read_roll(_text(given))).pools:
        raise InputError(f'{quoted(given)} has no dice in it. Write dice as in "2d6".')
    return roll


def _setting(given: object) -> Fraction:
    number = read_number(int(given) if isinstance(given, bool) else given, "A setting")
    if abs(number) > MAX_SETTING:
        raise InputError(f"The limit on a setting is {MAX_SETTING:,}. Use a smaller number.")
    return number


def _rake(given: object) -> Fraction:
    if not 0 <= (rake := read_number(given, "rake")) <= 1:
        raise InputError(
            'rake is a share of the pot, from 0 to 1. For a tenth, write 0.1 or "10%".'
        )
    return rake


def _one_of(kind: str, *choices: str) -> Callable[[object], str]:
    def read(given: object) -> str:
        if (word := _text(given).strip().lower()) not in choices:
            winning = ' For a win, write pays = "1 to 1".' * (word == "win" and LOSE in choices)
            raise InputError(
                f"There is no {kind} {quoted(given)} here. "
                f"Write {listing(map(quoted, choices), 'or')}.{winning}"
            )
        return word

    return read
