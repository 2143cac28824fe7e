from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 100
# So that -400 is a line, and not an option.
CONTEXT = {"ignore_unknown_options": True}

Lines = Annotated[
    list[str],
    typer.Argument(
        metavar="LINE...",
        help="One for each outcome: American (+200, -400), decimal (2.5) or fractional (3/2).",
        show_default=False,
    ),
]
FairBy = Annotated[
    str,
    options.option(
        "--fair-by", "METHOD", "proportional (the default), additive, power, odds-ratio or shin."
    ),
]
Stake = Annotated[
    str, options.option("--stake", "MONEY", "The stake to show payouts for. Default: 100gp.")
]


def command(
    context: typer.Context,
    lines: Lines,
    fair_by: FairBy = "proportional",
    stake: Stake = "100",
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """What do these betting lines mean?

    It converts them, and finds what the bookmaker keeps.

    Example: oddslab line +200 -400 --fair-by shin
    """
    for line in lines:
        if line.startswith("--"):
            context.fail(f"No such option: {line!r}")
    answer_with(lambda: oddslab.line(lines, fair_by=fair_by, stake=stake), form, out)
