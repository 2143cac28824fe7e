"""What `balance` offers, what `night` says of each offer, and the game that taking it leaves."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast

from oddslab.base.errors import CannotFinish, InputError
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
    if fault := fault_in(found, new, file.name):
        raise CannotFinish(f"An offer cannot be taken, because {fault}. Type its payouts in.")
    return Taken(new.decode(), {})


@dataclass
class Offered:
    """One bet's offers. Their evenings are added one by one."""

    found: Balance
    balanced: BalancedBet
    night: Call
    """The evening under the present payouts."""
    takes: dict[str, Taken] = field(default_factory=dict)
    evenings: dict[str, Rows] = field(default_factory=dict)
    remarks: dict[Text, None] = field(default_factory=dict)

    def play(self, text: str) -> None:
        for label, offer in offers_of(self.balanced).items():
            # An offer also holds the best payouts of earlier bets, which the GM has not asked for.
            changes = {
                dial: new for dial, new in offer.items() if dial in self.balanced.solved.dials
            }
            try:
                self._play(label, changes, text)
            except (InputError, CannotFinish) as error:
                self.remarks[Text(str(error), Tone.NOTE)] = None

    def _play(self, label: str, changes: Changes, text: str) -> None:
        game, night, solved = self.found.setup.game, self.night, self.balanced.solved
        if solved.profits(changes) != solved.profits({}) or not solved.bet.priced:
            take = self.takes[label] = taken(self.found, changes, text)
            if isinstance(game, FileGame):
                game = game_from_text(take.text, game.design.file.name)
            else:
                night = _with_settings(night, take.settings)
        view = night.make(game)._view
        self.evenings[label] = view.rows
        self.remarks |= dict.fromkeys(view.texts(Tone.ALARM, Tone.NOTE))

    @property
    def view(self) -> View:
        table = offers_table(self.balanced)
        rows = [(*row, *_cells(self.evenings.get(row[0], []))) for row in table.rows]
        table = Table((*table.headers, *_EVENING.values()), rows, 2, table.caption)
        blocks: list[Block] = [table, *self.remarks]
        evenings = [{"offer": label} | row for label, own in self.evenings.items() for row in own]
        return View(f"{self.found.setup.game.id}-offers-{self.balanced.names[0]}", blocks, evenings)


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
