"""The command line of `sweep`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=160,
    help=[
        "How do the odds move with the rules?",
        "--rounds is for each point. With --out, a sweep that was cut off resumes "
        "where it stopped.",
    ],
    example="oddslab sweep pig --vary players=2..6 --vary goal=50,100",
    argument=shared.GAME,
    options=[
        Option(
            "--vary",
            "NAME=POINTS",
            "A setting or a strategy, and its values; repeatable. "
            "As goal=50,100, hold-at=15..30:5 or strategy=optimal,keep-pace; by seat, dex=0/2/4.",
            repeats=True,
        ),
        *shared.SETUP,
        Option("--metric", "NAME", "The figure to show. Default: the first."),
        Option("--subject", "SEAT|BET", "Show it for this seat or bet alone."),
        shared.ROUNDS,
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
    writes_out=True,
    resumes=True,
)
