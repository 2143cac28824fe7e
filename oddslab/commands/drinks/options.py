"""The command line of `drinks`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=130,
    help=["Who ends up under the table?"],
    example="oddslab drinks sixes --con 2,0,-1,3",
    argument=shared.GAME,
    options=[
        Option("--plays", "N", "Rounds of the game in a bout. Default: 1."),
        Option(
            "--measure",
            "NAME=DRINKS",
            "What it counts for. Default: gulp=0.1, and others 1.",
            repeats=True,
        ),
        Option(
            "--strength",
            "DRINK",
            "small-beer, ale, wine, spirits or a number. Default: ale.",
            gives_way=True,
        ),
        Option("--con", "2,0,-1", "Constitution modifiers, by seat.", repeats=True, joined_by=","),
        Option("--dc", "N", "The saving throw's DC when sober. Default: 8."),
        Option("--dc-step", "N", "Its rise with each drink. Default: 1."),
        Option("--failures", "N", "Failed saves to pass out. Default: 3."),
        *shared.SETUP,
        shared.ROUNDS.saying("How many bouts. Default: 100,000."),
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
)
