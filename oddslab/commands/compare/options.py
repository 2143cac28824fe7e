"""The command line of `compare`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command, Option

COMMAND = Command(
    order=180,
    help=[
        "What does this change do?",
        "The shared options describe the first case, and the second is the first with the "
        "changes. Both are played on the same dice. Each figure is the second less the first.",
    ],
    example="oddslab compare pig --change goal=101",
    argument=shared.GAME,
    second_argument=Argument("[OTHER]", "The second case's game, such as a revised file."),
    options=[
        Option("--change", "NAME=VALUE", "A setting of the second case; repeatable.", repeats=True),
        Option("--change-strategy", "S", "The second case's --strategy.", repeats=True),
        Option(
            "--change-loaded",
            "SEAT=W1,W2,...",
            "The second case's --loaded, or the word fair.",
            repeats=True,
        ),
        *shared.SETUP,
        shared.ROUNDS,
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
)
