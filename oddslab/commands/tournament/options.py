"""The command line of `tournament`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Command

COMMAND = Command(
    order=150,
    help=[
        "Which strategy beats which?",
        "Each plays against a table of each other, from every seat. --rounds is for each line-up.",
    ],
    example="oddslab tournament pig --strategy hold-at:15,hold-at:20,hold-at:25",
    argument=shared.GAME,
    options=[
        shared.SET,
        shared.PLAYERS,
        shared.STRATEGY.saying("A strategy to enter; repeatable. Default: the game's own."),
        shared.LOADED,
        shared.ROUNDS,
        *shared.EFFORT,
        *shared.OUTPUT,
    ],
)
