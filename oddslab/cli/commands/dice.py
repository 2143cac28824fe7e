from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 80
# The -1 of "2d6 -1" is no option.
CONTEXT = {"ignore_unknown_options": True}

Notation = Annotated[
    list[str],
    typer.Argument(
        metavar="NOTATION",
        help="As in d20, 2d6+1, 4d6kh3, 2d20kl1, 2d6ro1, 4dF, d%, 'd6!' or 'd{0,0,1,2}'.",
        show_default=False,
    ),
]


def command(notation: Notation, form: options.Format = "table", out: options.Out = None) -> None:
    """What does a roll give?

    The exact chance of each total, and of at least that.

    Example: oddslab dice 4d6kh3
    """
    answer_with(lambda: oddslab.dice(" ".join(notation)), form, out)
