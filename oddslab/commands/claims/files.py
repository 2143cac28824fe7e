"""A user's own claims, from TOML. The whole file is checked before any claim is."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.files import PathLike
from oddslab.base.toml import KeyPath, TomlFile, read_toml
from oddslab.base.words import listing, one_line, quoted
from oddslab.catalog import find_game
from oddslab.commands.claims.checker import Checker
from oddslab.commands.claims.claim import Claim
from oddslab.commands.claims.finding import Finding
from oddslab.commands.claims.judging import judge
from oddslab.commands.claims.statements import (
    ABOVE_ZERO,
    BELOW_ZERO,
    ZERO,
    Statement,
    read_statement,
)
from oddslab.model.game import Game, Setup
from oddslab.model.metrics import TABLE, Gauge
from oddslab.model.setup import read_assignments, set_up
from oddslab.simulate.odds import select

FORMAT = 1
MAX_CLAIMS = 500

_COMPARISONS = {"above": ABOVE_ZERO, "below": BELOW_ZERO, "equals": ZERO}
_TESTS = ("stated", *_COMPARISONS)
_SETUP_KEYS = ("settings", "strategy", "loaded")
_FIGURE_KEYS = ("game", *_SETUP_KEYS, "metric", "subject")
_CLAIM_KEYS = ("id", "source", "says", *_FIGURE_KEYS, *_TESTS)

Entry = Mapping[str, Any]


@dataclass(frozen=True)
class _Target:
    """The figures that a claim speaks of."""

    setup: Setup
    gauges: list[Gauge]

    @property
    def metric(self) -> str:
        return self.gauges[0].metric.name

    def __str__(self) -> str:
        first, *others = self.gauges
        if first.subject == TABLE:
            return self.metric
        whose = "seat" if first.metric.per_seat else "bet"
        return f"{self.metric} of {f'every {whose}' if others else f'{whose} {first.subject}'}"


def read_claims(path: PathLike) -> list[Claim]:
    return claims_in(read_toml(path), Path(path).parent)


def claims_in(file: TomlFile, folder: Path) -> list[Claim]:
    """Game files are looked for in `folder`."""
    return _Reader(file, folder).claims()


class _Reader:
    def __init__(self, file: TomlFile, folder: Path) -> None:
        self._file, self._folder = file, folder
        self._games: dict[str, Game] = {}

    def claims(self) -> list[Claim]:
        self._file.check_format(FORMAT)
        self._check_keys((), self._file.data, ("format", "claim"))
        entries = self._file.data.get("claim")
        with self._at(("claim",)):
            if not (isinstance(entries, list) and {type(e) for e in entries} == {dict}):
                raise InputError("It holds no claims. Begin each with a line that says [[claim]].")
            if len(entries) > MAX_CLAIMS:
                raise InputError(f"It is over the limit of {MAX_CLAIMS} claims. Split it up.")
        claims: dict[str, Claim] = {}
        for place, entry in enumerate(entries):
            claim = self._claim(("claim", place), entry, f"claim-{place + 1}")
            with self._at(("claim", place, "id")):
                if claims.setdefault(claim.id, claim) is not claim:
                    raise InputError(f"The id {quoted(claim.id)} is used twice. Rename one.")
        return list(claims.values())

    @contextmanager
    def _at(self, path: KeyPath) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._file.error(path, error) from None

    def _check_keys(self, path: KeyPath, entry: Entry, allowed: tuple[str, ...]) -> None:
        for key in entry:
            if key not in allowed:
                where = "in a claim" if path else "at the top of a claims file"
                raise self._file.error((*path, key), unknown("key", key, allowed, where))

    def _text(self, path: KeyPath, entry: Entry, key: str, default: str | None = None) -> str:
        if key not in entry and default is None:
            raise self._file.error(path, f'The claim has no {key}. Add {key} = "...".')
        value = entry.get(key, default)
        if type(value) not in (str, int):
            raise self._file.error((*path, key), f"{key} must be text, in quotes.")
        return one_line(value).strip()

    def _claim(self, path: KeyPath, entry: Entry, usual_id: str) -> Claim:
        self._check_keys(path, entry, _CLAIM_KEYS)
        target, rival = self._target(path, entry), None
        tests = [key for key in _TESTS if key in entry]
        if len(tests) != 1:
            raise self._file.error(path, f"Give the claim just one of {listing(_TESTS, 'or')}.")
        test = tests[0]
        if test == "stated":
            with self._at((*path, test)):
                statement, stated = read_statement(entry[test]), one_line(entry[test]).strip()
                _check_scale(stated, statement, target)
        else:
            rival, statement = self._rival((*path, test), entry, entry[test]), _COMPARISONS[test]
            stated = f"{test.replace('equals', 'equal to')} {_contrast(rival, target)}"

        def check(checker: Checker) -> Finding:
            found = checker.figures(target.setup, target.metric, witnessed=True)
            names = {g.subject: f"seat {g.subject}" for g in target.gauges if g.metric.per_seat}
            chosen = {names.get(g.subject, g.subject): found[g.subject] for g in target.gauges}
            if rival is None:
                return judge(statement, stated, chosen)
            others = checker.figures(rival.setup, rival.metric, witnessed=True)
            return judge(statement, stated, chosen, others[rival.gauges[0].subject])

        return Claim(
            self._text(path, entry, "id", "") or usual_id,
            target.setup.game.id,
            self._text(path, entry, "source", ""),
            self._text(path, entry, "says", "") or f"The {target} is {stated}.",
            stated,
            check,
            target.setup,
        )

    def _rival(self, path: KeyPath, entry: Entry, changes: object) -> _Target:
        """What is compared with is the claim's own figure, but for the keys given."""
        if not isinstance(changes, dict) or not changes:
            example = f"{path[-1]} = {{ subject = 2 }}"
            raise self._file.error(path, f"Say what differs in the other figure, as in {example}.")
        self._check_keys(path, changes, _FIGURE_KEYS)
        dropped = _SETUP_KEYS if changes.get("game", entry["game"]) != entry["game"] else ()
        merged = {key: value for key, value in entry.items() if key not in dropped} | changes
        if not dropped and "settings" in changes:
            with self._at((*path, "settings")):
                merged["settings"] = _settings(entry) | _settings(changes)
        rival = self._target(path, merged)
        if len(rival.gauges) > 1:
            raise self._file.error(path, "The other figure must be just one. Give its subject.")
        return rival

    def _target(self, path: KeyPath, entry: Entry) -> _Target:
        name, metric = self._text(path, entry, "game"), self._text(path, entry, "metric").lower()
        subject = self._text(path, entry, "subject", "")
        with self._at((*path, "game")):
            game = self._game(name)
        with self._at((*path, "settings")):
            settings = _settings(entry)
        with self._at(path):
            setup = set_up(game, settings, _words(entry, "strategy"), _words(entry, "loaded"))
        listed = [gauge for gauge in setup.gauges if gauge.listed]
        with self._at((*path, "metric")):
            named = select(listed, metric)
        with self._at((*path, "subject")):
            return _Target(setup, select(named, metric, subject or None))

    def _game(self, name: str) -> Game:
        if name not in self._games:
            is_file = name.lower().endswith(".toml")
            self._games[name] = find_game(self._folder / name if is_file else name)
        return self._games[name]


def _check_scale(stated: str, statement: Statement, target: _Target) -> None:
    """16.7 for a chance is far likelier a slip than a claim."""
    is_percentage = target.gauges[0].metric.is_percentage
    if is_percentage and min(map(abs, statement.ends)) > 1 and not re.search("%|cent", stated):
        raise InputError(
            f"{quoted(stated)} is over 1, but {target.metric} is a share of the whole. "
            'If it is a percentage, write it with the sign, like "16.7%".'
        )


def _settings(entry: Entry) -> dict[str, object]:
    given = entry.get("settings", {})
    if isinstance(given, str):
        return dict(read_assignments(given.split()))
    if not isinstance(given, dict):
        raise InputError("Write the settings in braces, as in settings = { players = 3 }.")
    return given


def _words(entry: Entry, key: str) -> list[str] | None:
    given = entry.get(key, [])
    words = given if isinstance(given, list) else [given]
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{key} must be text in quotes, or a list of such texts.")
    return words or None


def _contrast(rival: _Target, target: _Target) -> str:
    """The other figure, by what sets it apart."""
    mine, theirs = (
        [*setup.settings_text.split(), setup.strategy_text, f"loaded {setup.loading}"]
        if setup.loading
        else [*setup.settings_text.split(), setup.strategy_text, "fair dice"]
        for setup in (target.setup, rival.setup)
    )
    if rival.setup.game is not target.setup.game:
        return f"the {rival} in {rival.setup.game.id}"
    differences = listing(part for part in theirs if part not in mine)
    return f"the {rival} with {differences}" if differences else f"the {rival}"
