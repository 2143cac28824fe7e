"""What `balance` offers, what `night` says of each offer, and the game that taking it leaves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, cast

from oddslab.base.errors import CannotFinish
from oddslab.base.file_style import in_style_of
from oddslab.base.files import as_bytes
from oddslab.commands.balance.dials import Changes
from oddslab.commands.balance.offers import Balance, BalancedBet
from oddslab.commands.balance.saving import fault_in
from oddslab.commands.balance.view import offers_of, offers_table
from oddslab.commands.night.metrics import PLAYER
from oddslab.commands.serve.calls import Call
from oddslab.gamefiles import FileGame, game_from_text
from oddslab.gamefiles.rewriting import with_payouts
from oddslab.render.numbers import decimals_for, number
from oddslab.render.view import Block, Row, Rows, Table, Text, Tone, View

_EVENING = {"ahead": "Ends ahead", "broke": "Goes broke", "net": "Mean profit, gp"}


class Taken(NamedTuple):
    """A game file gets a new text, and a built-in game new settings."""

    text: str
    settings: dict[str, str]


def taken(found: Balance, changes: Changes, text: str) -> Taken:
    """`text` is the game's own, if it is a file."""
    found, game = replace(found, changes=changes), found.setup.game
    if not isinstance(game, FileGame):
        settings = (solved.settings(changes) for solved in found.solved_bets)
        return Taken("", {name: value for own in settings for name, value in own.items()})
    file = game.design.file
    new = in_style_of(as_bytes(text), file.text, with_payouts(found.setup, found.profits))
    if fault := fault_in(found, new, file.name, [*map(str, found.setup.loading.dice)]):
        raise CannotFinish(f"An offer cannot be taken, because {fault}. Type its payouts in.")
    return Taken(new.decode(), {})


class Offered:
    """One bet's offers. `night` is the evening under its present payouts."""

    def __init__(self, found: Balance, balanced: BalancedBet, night: Call, text: str) -> None:
        self.game, self.balanced, self.night = found.setup.game, balanced, night
        self.takes: dict[str, Taken] = {}
        self._evenings: dict[str, View] = {}
        self._notes: list[Text] = []
        self._unchanged: list[str] = []
        solved = balanced.solved
        for label, offer in offers_of(balanced).items():
            # An offer also holds the best payouts of earlier bets, which the GM has not asked for.
            changes = {dial: new for dial, new in offer.items() if dial in solved.dials}
            if solved.bet.priced and solved.profits(changes) == solved.profits({}):
                self._unchanged.append(label)
                continue
            with self._noting():
                self.takes[label] = taken(found, changes, text)

    def play(self) -> None:
        with self._noting():
            if self._unchanged:
                self._evenings |= dict.fromkeys(self._unchanged, self.night.make(self.game)._view)
            for label, take in self.takes.items():
                game = self.game
                if isinstance(game, FileGame):
                    game = game_from_text(take.text, game.design.file.name)
                self._evenings[label] = _with_settings(self.night, take.settings).make(game)._view

    @contextmanager
    def _noting(self) -> Iterator[None]:
        """The offers are still worth seeing if one cannot be taken, or has no evening."""
        try:
            yield
        except CannotFinish as error:
            self._notes.append(Text(str(error), Tone.NOTE))

    @property
    def view(self) -> View:
        """The table comes first."""
        table, evenings = offers_table(self.balanced), self._evenings.items()
        figures = {label: view.rows for label, view in evenings}
        rows = [(*row, *_cells(figures.get(row[0], []))) for row in table.rows]
        # One evening is put in words, which give the stake, the purse and the plays of them all.
        terms = [
            Text(f"{label}: {v.texts(Tone.LEAD)[0].text}", Tone.SMALL) for label, v in evenings
        ]
        # A file's own warnings begin with its name, and are the business of `balance`.
        own = self.game.design.file.name if isinstance(self.game, FileGame) else ()
        remarks = (text for _, view in evenings for text in view.texts(Tone.ALARM, Tone.NOTE))
        blocks: list[Block] = [
            Table((*table.headers, *_EVENING.values()), rows, 2, table.caption),
            *terms[:1],
            *dict.fromkeys([*self._notes, *(r for r in remarks if not r.text.startswith(own))]),
        ]
        data = [{"offer": label} | row for label in figures for row in figures[label]]
        return View(f"{self.game.id}-offers-{self.balanced.names[0]}", blocks, data)


def _with_settings(call: Call, settings: dict[str, str]) -> Call:
    given = cast(list[str], call.options["set"])
    kept = [setting for setting in given if setting.partition("=")[0] not in settings]
    return replace(call, options={**call.options, "set": [*kept, *map("=".join, settings.items())]})


def _cells(rows: Rows) -> Iterator[str]:
    own = {row["metric"]: row for row in rows if row["subject"] == PLAYER}
    for metric in _EVENING:
        yield _figure(own[metric], metric != "net") if metric in own else "–"


def _figure(row: Row, is_percentage: bool) -> str:
    cells: dict[str, Any] = row
    if cells["exact"] is not None:
        return number(cells["exact"], is_percentage)
    mean = cells["estimate"]
    margin = max(cells["high"] - mean, mean - cells["low"])
    decimals = decimals_for(margin, is_percentage)
    return " ± ".join(number(value, is_percentage, decimals) for value in (mean, margin))
