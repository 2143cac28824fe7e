"""The claims, as a page of their own and as a section of each game's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from oddslab.commands.claims.checking import Verdicts
from oddslab.commands.claims.claim import Checked
from oddslab.commands.claims.view import (
    changes,
    claim_alarms,
    claim_blocks,
    claim_rows,
    claim_small_print,
    spoken,
    verdict_sentence,
)
from oddslab.commands.list.view import FAMILY_TITLES
from oddslab.commands.report.measured_game import GameSummary
from oddslab.commands.report.page import Page, Section, Widget
from oddslab.model.game import Game
from oddslab.render.view import Block, Bullets, Text, Tone

CLAIMS_PATH = "claims"

_MEANINGS = (
    "Confirmed: the dice bear it out.",
    "Refuted: they do not.",
    "Depends: it holds in some cases or under one reading, and fails in others.",
    "Undecided: the rounds played cannot tell.",
    "An exact figure is worked out by counting every way that the dice can fall. A replay puts "
    "the example's own dice through the game's rules. All are for fair dice.",
)


@dataclass(frozen=True)
class _Card:
    checked: Checked
    reason: str
    found: str
    game: Game | None
    link: str


def claim_cards(
    checked: Sequence[Checked], games: Mapping[str, GameSummary] | None = None
) -> Widget:
    """With `games`, each card leads to its game's page."""
    cards = []
    for each in checked:
        measured = games[each.claim.game] if games else None
        game, page = (measured.setup.game, measured.page) if measured else (None, "")
        words = spoken(each.finding.reason), spoken(each.finding.found)
        cards.append(_Card(each, *words, game, page))
    plain = [block for each in checked for block in claim_blocks(each, 3)]
    return Widget("claims.html", cards, plain)


def claims_page(verdicts: Verdicts, games: Mapping[str, GameSummary]) -> Page:
    sections = []
    for family, title in FAMILY_TITLES.items():
        if checked := [
            each for each in verdicts.checked if games[each.claim.game].setup.game.family == family
        ]:
            sections.append(Section(family, title, widget=claim_cards(checked, games)))
    csv_files = {CLAIMS_PATH: claim_rows(verdicts)}
    sections.append(
        Section("verdicts", "What the verdicts mean", [Bullets(_MEANINGS)], {}, csv_files)
    )
    notes: list[Block] = [Text(note, Tone.NOTE) for note in changes(verdicts)]
    return Page(
        CLAIMS_PATH,
        "Are the rulebooks right?",
        "Claims",
        verdict_sentence(verdicts),
        sections,
        notices=[*claim_alarms(verdicts), *notes],
        small_print=claim_small_print(verdicts),
    )
