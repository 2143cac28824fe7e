from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.options import option
from oddslab.cli.output import answer_with

ORDER = 130

Plays = Annotated[str | None, option("--plays", "N", "Rounds of the game in a bout. Default: 1.")]
Measure = Annotated[
    list[str] | None,
    option("--measure", "NAME=DRINKS", "What it counts for. Default: gulp=0.1, and others 1."),
]
Con = Annotated[list[str] | None, option("--con", "2,0,-1", "Constitution modifiers, by seat.")]
Dc = Annotated[str | None, option("--dc", "N", "The saving throw's DC when sober. Default: 8.")]
DcStep = Annotated[str | None, option("--dc-step", "N", "Its rise with each drink. Default: 1.")]
Failures = Annotated[str | None, option("--failures", "N", "Failed saves to pass out. Default: 3.")]
Rounds = Annotated[str | None, option("--rounds", "N", "How many bouts. Default: 100,000.")]


def command(
    game: options.Game,
    plays: Plays = None,
    measure: Measure = None,
    con: Con = None,
    dc: Dc = None,
    dc_step: DcStep = None,
    failures: Failures = None,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    loaded: options.Loaded = None,
    rounds: Rounds = None,
    precision: options.Precision = None,
    method: options.Method = "both",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Who ends up under the table?

    Example: oddslab drinks sixes --con 2,0,-1,3
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.drinks(
                game,
                plays=plays,
                measure=measure,
                con=",".join(con) if con else None,
                dc=dc,
                dc_step=dc_step,
                failures=failures,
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
