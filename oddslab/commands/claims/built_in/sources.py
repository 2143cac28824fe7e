"""The rulebooks, by the short names that claims give them."""

from oddslab.games.shared import credits

REID, HANDBOOK = "Reid", "The Handbook"
IN_FULL = {REID: credits.REID, HANDBOOK: credits.HANDBOOK}
