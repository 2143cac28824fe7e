from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.output import answer_with

ORDER = 160

Vary = Annotated[
    list[str] | None,
    options.option(
        "--vary",
        "NAME=POINTS",
        "A setting or a strategy, and its values; repeatable. "
        "As goal=50,100 or hold-at=15..30:5, or by seat as dex=0/2/4,2/2/2.",
    ),
]
Metric = Annotated[
    str | None, options.option("--metric", "NAME", "The figure to show. Default: the first.")
]
Subject = Annotated[
    str | None, options.option("--subject", "SEAT|BET", "Show it for this seat or bet alone.")
]


def command(
    game: options.Game,
    vary: Vary = None,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    loaded: options.Loaded = None,
    metric: Metric = None,
    subject: Subject = None,
    rounds: options.Rounds = None,
    precision: options.Precision = None,
    method: options.Method = "both",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """How do the odds move with the rules?

    --rounds is for each point. With --out, a sweep that was cut off resumes where it stopped.

    Example: oddslab sweep pig --vary players=2..6 --vary goal=50,100
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.sweep(
                game,
                vary=vary,
                settings=options.settings_from(assignments, players),
                strategy=strategy,
                loaded=loaded,
                metric=metric,
                subject=subject,
                rounds=rounds,
                precision=precision,
                method=method,
                seed=seed,
                threads=threads,
                executor=executor,
                out=out,
            ),
        ),
        form,
        out,
        resumes=True,
    )
