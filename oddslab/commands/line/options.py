"""The command line of `line`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command, Option

COMMAND = Command(
    order=100,
    help=[
        "What do these betting lines mean?",
        "It converts them, and finds what the bookmaker keeps.",
    ],
    example="oddslab line +200 -400 --fair-by shin",
    argument=Argument(
        "LINE...",
        "One for each outcome: American (+200, -400), decimal (2.5), fractional (3/2) "
        "or a chance (35%).",
        may_be_negative=True,
    ),
    options=[
        Option(
            "--fair-by",
            "METHOD",
            "proportional (the default), additive, power, odds-ratio or shin.",
        ),
        Option("--stake", "MONEY", "The stake to show payouts for. Default: 100gp."),
        *shared.OUTPUT,
    ],
)
