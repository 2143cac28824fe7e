from typing import Annotated

import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.options import option
from oddslab.cli.output import answer_with

ORDER = 120

Caught = Annotated[
    str | None, option("--caught", "CHANCE", "Of being caught on each use. Default: 2%.")
]
Fine = Annotated[
    str | None, option("--fine", "MONEY", "Paid when caught, besides the stake. Default: none.")
]
Bet = Annotated[str | None, option("--bet", "BET", "Default: the best for these dice.")]
Stake = Annotated[
    str | None, option("--stake", "MONEY", "As 5gp or '1gp 5sp'. Default: 5gp, or the ante.")
]
Plays = Annotated[str | None, option("--plays", "N", "The most in an evening. Default: 40.")]


def command(
    game: options.Game,
    loaded: options.Loaded = None,
    caught: Caught = None,
    fine: Fine = None,
    bet: Bet = None,
    stake: Stake = None,
    plays: Plays = None,
    assignments: options.Set = None,
    players: options.Players = None,
    strategy: options.Strategy = None,
    rounds: options.Rounds = None,
    precision: options.Precision = None,
    method: options.Method = "both",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """What are loaded dice worth, and how soon are they caught?

    Example: oddslab cheat under-over --loaded 1=1,1,1,1,1,2 --caught 2% --fine 50gp
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.cheat(
                game,
                loaded=loaded,
                caught=caught,
                fine=fine,
                bet=bet,
                stake=stake,
                plays=plays,
                settings=options.settings_from(assignments, players),
                strategy=strategy,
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
