"""A game's table card: a printable page, from which the game can be run with nothing else."""

import re
from collections.abc import Sequence

from oddslab.base.progress import SILENT, Progress
from oddslab.commands.report.card_crib import crib_for, crib_of
from oddslab.commands.report.card_layout import SIZES, Front, sizes_for
from oddslab.commands.report.measured_game import LineChances, MeasuredGame, chances_of_lines
from oddslab.commands.report.offers import SUGGESTION, edition_of, not_offered, offers_of
from oddslab.commands.report.writing import fill
from oddslab.commands.rules.pay_rows import lacks_a_price, shown_rows
from oddslab.commands.shared.variants import solve_or_play
from oddslab.gamefiles import FileGame
from oddslab.model.game import Setup
from oddslab.render.view import Block, Bullets, Heading, Text
from oddslab.simulate.effort import Effort

CARD = "card.html"

_EFFORT = Effort(seed=1, rounds=100_000)
"""For what a card that stands alone has to simulate."""
_KEYS = {
    r" to \d": "Odds give what is won, and then the stake that wins it.",
    r" for \d": "But a payout with “for” already counts the stake.",
    r"^[+-]\d": "A line with a plus is what a stake of 100 wins, and one with a minus is the stake "
    "that wins 100.",
    "suggested": SUGGESTION,
}
"""What is explained under the payouts, if any of them matches the pattern."""


def card_page(
    setup: Setup, crib: Sequence[Block] | None = None, progress: Progress = SILENT
) -> str:
    """A whole HTML page that needs no other file and no script.

    Without `crib`, one is worked out here. An empty one leaves it off the card.
    """
    chances = None
    if any(map(lacks_a_price, setup.bets)):
        chances = chances_of_lines(solve_or_play(setup, _EFFORT, progress))
    return _card(setup, chances, crib_for(setup, _EFFORT, progress) if crib is None else crib, None)


def report_card(measured: MeasuredGame, root: str) -> str:
    """The same card in a report, where it takes up the changes made in the payout editor."""
    return _card(measured.setup, measured.lines, crib_of(measured), root)


def _card(
    setup: Setup, chances: LineChances | None, crib: Sequence[Block], root: str | None
) -> str:
    game, offers, rules = setup.game, offers_of(setup, chances), _rules(setup)
    tables = [(offer, shown_rows(setup, offer.bet)) for offer in offers]
    shown = [row.pays for _, rows in tables for row in rows]
    shown += ["suggested" for offer in offers if offer.is_suggested]
    keys = [(key, text, any(re.search(key, each) for each in shown)) for key, text in _KEYS.items()]
    unpriced = not_offered(setup, offers)
    below = " ".join([unpriced, *(text for _, text, is_shown in keys if is_shown)])
    around_tables: list[Block] = [Heading("Payouts"), Text(below)] if tables else []
    front = Front(
        game.title,
        [Text(game.summary), *rules, *around_tables],
        [(offer.names + " (suggested)" * offer.is_suggested, rows) for offer, rows in tables],
    )
    return fill(
        CARD,
        game=game,
        players=setup.values.get("players"),
        rules=rules,
        tables=tables,
        keys=keys,
        unpriced=unpriced,
        crib=crib,
        columns=front.columns,
        sizes=sizes_for(front, crib),
        all_sizes=SIZES,
        edition=edition_of(setup, offers),
        is_editable=any(offer.bet.priced for offer in offers),
        has_own_words=bool(game.design.about if isinstance(game, FileGame) else not game.trusted),
        root=root,
    )


def _rules(setup: Setup) -> list[Block]:
    """Fixed paragraphs cannot follow the settings, so a user's own game has those listed too."""
    game = setup.game
    blocks: list[Block] = [*map(Text, setup.how_to_play)]
    if not blocks:
        blocks.append(Text("The rules of this game are not written down: it has no how_to_play."))
    paying = {line.setting for bet in setup.bets for line in bet.lines}
    settings = [
        f"{setting.help or setting.name}: {setting.write(setup[setting.name])}."
        for setting in game.settings
        if setting.name not in {"players", *paying} and setup[setting.name] is not None
    ]
    if settings and not callable(game.how_to_play):
        blocks += [Heading("At this table", 3), Bullets(settings)]
    return blocks
