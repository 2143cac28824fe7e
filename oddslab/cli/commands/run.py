import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.output import answer_with

ORDER = 30


def command(
    game: options.Game,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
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
    """What are the odds?

    Example: oddslab run pig --players 3 --strategy hold-at:25 --rounds 10M
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.run(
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
