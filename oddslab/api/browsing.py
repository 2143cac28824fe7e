"""Which games are there, and how are they played?"""

from oddslab.api.answer import Answer
from oddslab.api.arguments import SettingsInput, read_setup
from oddslab.catalog import GameInput, all_games, gallery_games
from oddslab.reporting.rules_view import list_view, rules_view


def list() -> Answer:
    """The games that come with oddslab: those built in, and the gallery of game files."""
    return Answer(lambda: list_view(all_games(), gallery_games()))


def rules(game: GameInput, *, settings: SettingsInput = None, **named_settings: object) -> Answer:
    """A game's rules, rulings, settings, strategies and metrics."""
    setup = read_setup(game, settings, named_settings)
    return Answer(lambda: rules_view(setup))
