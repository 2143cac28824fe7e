from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.output import COULD_NOT_FINISH, answer_with

ORDER = 60

File = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE]", help="Claims of your own. Default: the rulebooks'.", show_default=False
    ),
]
Seed = Annotated[str | None, options.option("--seed", "N", "Repeats a run. Default: 1.")]
Strict = Annotated[bool, typer.Option("--strict", help="Exit with 1 if any claim is refuted.")]


def command(
    file: File = None,
    assignments: options.Set = None,
    players: options.Players = None,
    rounds: options.Rounds = None,
    precision: options.Precision = None,
    method: options.Method = "both",
    seed: Seed = None,
    threads: options.Threads = None,
    strict: Strict = False,
    form: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Is the rulebook right?

    Example: oddslab claims --set seven=5
    """
    answer = answer_with(
        lambda: oddslab.claims(
            file,
            settings=options.settings_from(assignments, players),
            rounds=rounds,
            precision=precision,
            method=method,
            seed=seed,
            threads=threads,
        ),
        form,
        out,
    )
    if strict and any(row["verdict"] == "refuted" for row in answer._view.rows):
        raise typer.Exit(COULD_NOT_FINISH)
