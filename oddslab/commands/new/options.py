"""The command line of `new`."""

from oddslab.commands.shared.options import Argument, Command, Option

COMMAND = Command(
    order=70,
    help=[
        "Start me a game file.",
        "It writes a commented example to change, and never overwrites.",
    ],
    example="oddslab new tavern.toml",
    argument=Argument("FILE", "The file to create."),
    options=[
        Option(
            "--like",
            "GAME",
            "Copy a gallery game, or a built-in one. 'oddslab list' says which have no copy. "
            "Or 'party', for a party file.",
        ),
    ],
)
