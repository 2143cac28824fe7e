"""The command line of `rules`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command

COMMAND = Command(
    order=20,
    help=["How is it played?", "Shows the rules, rulings, settings, strategies and metrics."],
    example="oddslab rules torret",
    argument=shared.GAME,
    options=[shared.SET, shared.PLAYERS, shared.FORMAT],
)
