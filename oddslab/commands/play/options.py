"""The command line of `play`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=40,
    help=["Show me one round, narrated."],
    example="oddslab play anchors-three --dice 2,2,6",
    argument=shared.GAME,
    options=[
        Option(
            "--dice",
            "FACES",
            "The faces to play on, in the order thrown.",
            repeats=True,
            joined_by=",",
        ),
        *shared.SETUP,
        shared.SEED,
        shared.FORMAT,
    ],
)
