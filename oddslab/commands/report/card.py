"""A game's table card: one printable page, from which the game can be run with nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from oddslab.base.words import listing
from oddslab.commands.report.writing import fill
from oddslab.commands.rules.pay_rows import listed_bets
from oddslab.commands.rules.view import pay_table, step_table
from oddslab.model.best_play import OPTIMAL
from oddslab.model.game import Setup
from oddslab.model.setup import obstacle_to_best_play
from oddslab.render.view import Block, Bullets, Heading, Text


def card_page(setup: Setup, crib: Sequence[Block] | None = None) -> str:
    """A whole HTML page that needs no other file and no script.

    Without `crib`, best play is worked out here. An empty one leaves it off the card.
    """
    blocks: list[Block] = [*map(Text, setup.how_to_play), *step_table(setup, False)]
    if listed_bets(setup):
        blocks += [Heading("Payouts"), pay_table(setup)]
    if crib := _crib(setup) if crib is None else crib:
        blocks += [Heading("How to play it well"), *crib]
    return fill("table_card.html", game=setup.game, blocks=blocks)


def _crib(setup: Setup) -> list[Block]:
    best_play, seated = setup.game.best_play, replace(setup, plans=(OPTIMAL.usual,) * setup.seats)
    if not best_play or obstacle_to_best_play(seated):
        return []
    alike: dict[tuple[str, ...], list[str]] = {}
    for place, name in enumerate(best_play.bets or range(1, setup.seats + 1)):
        alike.setdefault(tuple(best_play.policy(seated, place).crib), []).append(str(name))
    whose = "Bet" if best_play.bets else "Seat"
    return [
        block
        for crib, names in alike.items()
        for block in (Heading(f"{whose} {listing(names)}", 3), Bullets(crib))
    ]
