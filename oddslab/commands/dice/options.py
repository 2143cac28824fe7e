"""The command line of `dice`."""

from oddslab.commands.shared import options as shared
from oddslab.commands.shared.options import Argument, Command

COMMAND = Command(
    order=80,
    help=["What does a roll give?", "The exact chance of each total, and of at least that."],
    example="oddslab dice 4d6kh3",
    argument=Argument(
        "NOTATION",
        "As in d20, 2d6+1, 4d6kh3, 2d20kl1, 2d6ro1, 4dF, d%, 'd6!' or 'd{0,0,1,2}'.",
        joined_by=" ",
        may_be_negative=True,
    ),
    options=shared.OUTPUT,
)
