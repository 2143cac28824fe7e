from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.output import answer_with

ORDER = 150

Entrants = Annotated[
    list[str] | None,
    options.option("--strategy", "S", "A strategy to enter; repeatable. Default: the game's own."),
]


def command(
    game: options.Game,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: Entrants = None,
    loaded: options.Loaded = None,
    rounds: options.Rounds = None,
    precision: options.Precision = None,
    method: options.Method = "both",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Which strategy beats which?

    Each plays against a table of each other, from every seat. --rounds is for each line-up.

    Example: oddslab tournament pig --strategy hold-at:15,hold-at:20,hold-at:25
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.tournament(
                game,
                settings=options.settings_from(assignments, players),
                strategy=strategy,
                loaded=loaded,
                rounds=rounds,
                precision=precision,
                method=method,
                seed=seed,
                threads=threads,
                executor=executor,
            ),
        ),
        form,
        out,
    )
