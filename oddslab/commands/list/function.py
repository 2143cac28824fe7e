"""Which games are there?"""

from oddslab.catalog import all_games, copied_games, gallery_games
from oddslab.commands.list.view import list_view
from oddslab.commands.shared.answer import Answer


def list() -> Answer:
    """The games that come with oddslab: those built in, and the gallery of game files."""
    return Answer(list_view(all_games(), gallery_games(), copied_games()))
