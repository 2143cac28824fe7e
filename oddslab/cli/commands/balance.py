from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 90

Edge = Annotated[
    str, options.option("--edge", "E", "The house's share of each stake, as 5% or 0.05.")
]
Bets = Annotated[
    list[str] | None, options.option("--bet", "BET", "Only this bet; repeatable. Default: all.")
]
Locks = Annotated[
    list[str] | None,
    options.option(
        "--lock",
        "PAYOUT",
        "Leave a payout alone: its place in the bet (1, 2...), its setting, or '5 to 1'; "
        "repeatable.",
    ),
]
Write = Annotated[
    str | None,
    options.option(
        "--write", "FILE", "Save the best payouts in a new game file, or in the game's own."
    ),
]


def command(
    game: options.Game,
    edge: Edge,
    bet: Bets = None,
    lock: Locks = None,
    write: Write = None,
    assignments: options.Set = None,
    loaded: options.Loaded = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """What should it pay?

    Example: oddslab balance anchors-three --edge 5% --lock single
    """
    answer_with(
        lambda: oddslab.balance(
            game,
            edge=edge,
            bet=bet,
            lock=lock,
            write=write,
            settings=options.settings_from(assignments),
            loaded=loaded,
        ),
        form,
        out,
    )
