from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 140


def command(
    game: options.Game,
    seat: Annotated[
        str, options.option("--seat", "N", "Whose play to work out. Default: 1.")
    ] = "1",
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    loaded: options.Loaded = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """How should I play?

    Shows the optimal play, or with --strategy or --loaded the best reply to that table.
    --out saves the whole policy as CSV and as a chart.

    Example: oddslab solve pig --seat 2 --out results
    """
    answer_with(
        lambda: oddslab.solve(
            game,
            seat=seat,
            settings=options.settings_from(assignments, players),
            strategy=strategy,
            loaded=loaded,
            rounds=rounds,
            seed=seed,
            threads=threads,
        ),
        form,
        out,
    )
