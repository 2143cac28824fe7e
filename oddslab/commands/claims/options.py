"""The command line of `claims`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command, Option

COMMAND = Command(
    order=60,
    help=["Is the rulebook right?"],
    example="oddslab claims --set seven=5",
    argument=Argument("[FILE]", "Claims of your own. Default: the rulebooks'."),
    options=[
        shared.SET,
        shared.PLAYERS,
        shared.ROUNDS,
        shared.PRECISION,
        shared.METHOD,
        shared.SEED.saying("Repeats a run. Default: 1."),
        shared.THREADS,
        Option("--strict", "", "Exit with 1 if any claim is refuted."),
        *shared.OUTPUT,
    ],
    fails_strict=lambda row: row["verdict"] == "refuted",
)
