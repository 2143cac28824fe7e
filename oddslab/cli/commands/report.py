from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 50

Games = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[GAME]...",
        help="Ids from 'oddslab list', or game files. Default: every built-in game.",
        show_default=False,
    ),
]
Out = Annotated[str, options.option("--out", "DIR", "Where it goes. Default: reports.")]
Rounds = Annotated[
    str | None,
    options.option("--rounds", "N", "How many for each game, as 1e7 or 10M. Default: 2,000,000."),
]
Seed = Annotated[str | None, options.option("--seed", "N", "Repeats a report. Default: 1.")]


def command(
    games: Games = None,
    out: Out = "reports",
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    loaded: options.Loaded = None,
    rounds: Rounds = None,
    precision: options.Precision = None,
    seed: Seed = None,
    threads: options.Threads = None,
    form: options.Format = "table",
) -> None:
    """Everything, as web pages, Markdown, CSV and plots.

    A setting, strategy or loaded die goes to the games that can take it.

    Example: oddslab report under-over pig --out reports
    """
    answer_with(
        lambda: oddslab.report(
            games or [],
            out=out,
            settings=options.settings_from(assignments, players),
            strategy=strategy,
            loaded=loaded,
            rounds=rounds,
            precision=precision,
            seed=seed,
            threads=threads,
        ),
        form,
    )
