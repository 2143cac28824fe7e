"""The command line of `report`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command

COMMAND = Command(
    order=50,
    help=[
        "Everything, as web pages, Markdown, CSV and plots.",
        "A setting, strategy or loaded die goes to the games that can take it.",
    ],
    example="oddslab report under-over pig --out reports",
    argument=Argument(
        "[GAME]...", "Ids from 'oddslab list', or game files. Default: every built-in game."
    ),
    options=[
        shared.OUT.saying("Where it goes. Default: reports."),
        *shared.SETUP,
        shared.ROUNDS.saying("How many for each game, as 1e7 or 10M. Default: 2,000,000."),
        shared.PRECISION,
        shared.SEED.saying("Repeats a report. Default: 1."),
        shared.THREADS,
        shared.FORMAT,
    ],
    writes_out=True,
)
