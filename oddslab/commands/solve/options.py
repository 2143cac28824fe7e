"""The command line of `solve`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=140,
    help=[
        "How should I play?",
        "Shows the optimal play, or with --strategy or --loaded the best reply to that table. "
        "--out saves the whole policy as CSV and as a chart.",
    ],
    example="oddslab solve pig --seat 2 --out results",
    argument=shared.GAME,
    options=[
        Option("--seat", "N", "Whose play to work out. Default: 1."),
        *shared.SETUP,
        shared.ROUNDS,
        shared.SEED,
        shared.THREADS,
        *shared.OUTPUT,
    ],
)
