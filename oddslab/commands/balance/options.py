"""The command line of `balance`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=90,
    help=["What should it pay?"],
    example="oddslab balance anchors-three --edge 5% --lock single",
    argument=shared.GAME,
    options=[
        Option("--edge", "E", "The house's share of each stake, as 5% or 0.05.", required=True),
        Option("--bet", "BET", "Only this bet; repeatable. Default: all.", repeats=True),
        Option(
            "--lock",
            "PAYOUT",
            "Leave a payout alone: its place in the bet (1, 2...), its setting, or '5 to 1'; "
            "repeatable.",
            repeats=True,
        ),
        Option("--whole", "", "Offer only whole numbers, as in 3 to 1.", gives_way=True),
        Option(
            "--write", "FILE", "Save the best payouts in a new game file, or in the game's own."
        ),
        shared.SET,
        Option(
            "--strategy",
            "S",
            "How the players choose, in a game with choices. Default: as in run.",
            repeats=True,
        ),
        shared.LOADED,
        *shared.OUTPUT,
    ],
)
