"""How is a game played?"""

from oddslab.catalog import GameInput
from oddslab.commands.rules.view import rules_view
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.arguments import SettingsInput, read_setup


def rules(game: GameInput, *, settings: SettingsInput = None, **named_settings: object) -> Answer:
    """A game's rules, rulings, settings, strategies and metrics."""
    setup = read_setup(game, settings, named_settings)
    return Answer(rules_view(setup))
