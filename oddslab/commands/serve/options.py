"""The command line of `serve`."""

from oddslab.commands.shared.options import Argument, Command, Option

USUAL_PORT = 8206

COMMAND = Command(
    order=5,
    help=[
        "Let me do all this in a browser.",
        "Opens the workbench, which only this computer can reach. Ctrl-C stops it.",
    ],
    example="oddslab serve",
    argument=Argument("[FOLDER]", "Holds your game and party files. Default: the current one."),
    options=[
        Option("--port", "N", f"0 takes any that is free. Default: {USUAL_PORT}."),
        Option("--no-browser", "", "Only print the address."),
    ],
)
