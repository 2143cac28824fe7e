"""The games that come with oddslab, by family."""

from collections.abc import Sequence
from itertools import groupby

from oddslab.base.words import listing
from oddslab.model.game import BETTING, DRINKING, POT, Game
from oddslab.render.view import Block, Rows, Table, Text, Tone, View

FAMILY_TITLES = {BETTING: "Betting games", POT: "Games for a pot", DRINKING: "Drinking games"}


def list_view(games: Sequence[Game], gallery: Sequence[Game], copied: Sequence[Game]) -> View:
    blocks: list[Block] = []
    for family, members in groupby(games, lambda game: game.family):
        rows = [(game.id, game.summary) for game in members]
        title = FAMILY_TITLES.get(family, family.capitalize())
        blocks.append(Table((title, "What it is"), rows, text_columns=2))
    rows = [(game.id, game.summary) for game in gallery]
    uncopied = [game.id for game in games if game not in copied]
    but = f" but {listing(uncopied)}" if uncopied else ""
    blocks += [
        Table(("Gallery of game files", "What it is"), rows, text_columns=2),
        Text("Next: oddslab rules GAME, or oddslab run GAME.", Tone.SMALL),
        Text(f"For house rules, copy any game{but}: oddslab new FILE --like GAME.", Tone.SMALL),
    ]
    listed: Rows = [
        {
            "game": game.id,
            "name": game.title,
            "family": game.family,
            "summary": game.summary,
            "source": source,
        }
        for source, members in (("built-in", games), ("gallery", gallery))
        for game in members
    ]
    return View("games", blocks, listed)
