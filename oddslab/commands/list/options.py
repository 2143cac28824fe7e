"""The command line of `list`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command

COMMAND = Command(
    order=10,
    help=["Which games are there?"],
    example="oddslab list --format csv",
    options=[shared.FORMAT],
)
