from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.cluster import on_cluster
from oddslab.cli.options import option
from oddslab.cli.output import answer_with

ORDER = 110

Bet = Annotated[
    list[str] | None,
    option("--bet", "BET", "Once for all players, or once for each. Default: the first."),
]
Stake = Annotated[
    str | None,
    option(
        "--stake", "MONEY", "As 5gp or '1gp 5sp', or 10% of the purse. Default: 5gp, or the ante."
    ),
]
Purse = Annotated[str | None, option("--purse", "MONEY", "Each player's. Default: ten stakes.")]
Plays = Annotated[str | None, option("--plays", "N", "The most in an evening. Default: 40.")]
Martingale = Annotated[
    bool, typer.Option("--martingale", help="Double the stake after a loss, until a win.")
]
Limit = Annotated[str | None, option("--limit", "MONEY", "The largest stake that the table takes.")]
StopLoss = Annotated[str | None, option("--stop-loss", "MONEY", "Leave when this far down.")]
StopWin = Annotated[str | None, option("--stop-win", "MONEY", "Leave when this far up.")]
Knack = Annotated[str | None, option("--knack", "N", "Seat 1 may reroll N lost throws a night.")]
Rotate = Annotated[
    bool,
    typer.Option("--rotate", help="Pass the bank, or a pot's first seat, left after each play."),
]
Players = Annotated[str | None, option("--players", "N", "How many sit at the table.")]
Rounds = Annotated[str | None, option("--rounds", "N", "How many evenings. Default: 100,000.")]


def command(
    game: options.Game,
    bet: Bet = None,
    stake: Stake = None,
    purse: Purse = None,
    plays: Plays = None,
    martingale: Martingale = False,
    limit: Limit = None,
    stop_loss: StopLoss = None,
    stop_win: StopWin = None,
    knack: Knack = None,
    rotate: Rotate = False,
    assignments: options.Set = None,
    players: Players = None,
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
    """How does an evening end?

    Example: oddslab night under-over --bet seven --stake 5gp --purse 50gp --plays 40
    """
    answer_with(
        on_cluster(
            scheduler,
            lambda executor: oddslab.night(
                game,
                bet=bet,
                stake=stake,
                purse=purse,
                plays=plays,
                martingale=martingale,
                limit=limit,
                stop_loss=stop_loss,
                stop_win=stop_win,
                knack=knack,
                rotate=rotate,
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
