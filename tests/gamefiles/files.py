"""Small game files, written in the tests that use them."""

from oddslab.exact.budget import THOROUGH
from oddslab.gamefiles import game_from_text
from oddslab.model.exact_values import exact_means
from oddslab.model.setup import set_up
from tests.support import DATA

FIXTURES = DATA / "format-1"


def game(text):
    return game_from_text(text, "game.toml")


def bet(lines, roll="2d6", more=""):
    """A game with the one bet `b`, whose lines are on line 3."""
    return f'roll = "{roll}"\n[bets]\nb = [{lines}]\n{more}'


def exact(given, settings=None, loaded=None):
    return exact_means(set_up(given, settings, loaded=loaded), THOROUGH)
