"""The command line of `cheat`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command, Option

COMMAND = Command(
    order=120,
    help=["What are loaded dice worth, and how soon are they caught?"],
    example="oddslab cheat under-over --loaded 1=1,1,1,1,1,2 --caught 2% --fine 50gp",
    argument=shared.GAME,
    options=[
        shared.LOADED,
        Option("--caught", "CHANCE", "Of being caught on each use. Default: 2%."),
        Option(
            "--caught-step",
            "STEP",
            "What each use adds to that chance, as 1%; or with a check, to the DC or the watcher, "
            "as 1. Says when to stop.",
            gives_way=True,
        ),
        Option(
            "--cheat-bonus",
            "N",
            "In place of --caught, a check: the cheat throws d20 + N on each use. Default: 0.",
            gives_way=True,
        ),
        Option("--cheat-dc", "N", "The check must reach this.", gives_way=True),
        Option("--watcher-bonus", "N", "Or it must reach a watcher's d20 + N.", gives_way=True),
        Option("--fine", "MONEY", "Paid when caught, besides the stake. Default: none."),
        Option("--bet", "BET", "Default: the best for these dice."),
        Option("--stake", "MONEY", "As 5gp or '1gp 5sp'. Default: 5gp, or the ante."),
        Option("--plays", "N", "The most in an evening. Default: 40."),
        shared.SET,
        shared.PLAYERS,
        shared.STRATEGY,
        shared.ROUNDS,
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
)
