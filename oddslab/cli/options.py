"""Options that mean the same in every command. Values stay text, for the functions to check."""

from typing import Annotated

import typer


def option(name: str, metavar: str, text: str) -> typer.models.OptionInfo:
    info: typer.models.OptionInfo = typer.Option(
        name, metavar=metavar, help=text, show_default=False
    )
    return info


Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="An id from 'oddslab list', or a game file.", show_default=False
    ),
]
Set = Annotated[
    list[str] | None,
    option("--set", "NAME=VALUE", "A setting; repeatable. By seat: dex=0,2,4."),
]
Players = Annotated[str | None, option("--players", "N", "Short for --set players=N.")]
Strategy = Annotated[
    list[str] | None, option("--strategy", "S", "Once for all seats, or once for each in order.")
]
Loaded = Annotated[
    list[str] | None,
    option("--loaded", "SEAT=W1,W2,...", "Weights for a seat's dice; table= loads everyone's."),
]
Rounds = Annotated[
    str | None, option("--rounds", "N", "How many rounds, as 1e7 or 10M. Default: 1,000,000.")
]
Precision = Annotated[
    str | None,
    option("--precision", "E", "In place of --rounds: play until chances and edges are within E."),
]
Method = Annotated[
    str,
    option("--method", "both|simulate|exact", "Default: both, solving only where that is quick."),
]
Seed = Annotated[str | None, option("--seed", "N", "Repeats a run. Default: a fresh one, shown.")]
Threads = Annotated[str | None, option("--threads", "N", "Default: every core.")]
Scheduler = Annotated[
    str | None, option("--scheduler", "ADDRESS", "Play the rounds on this Dask cluster.")
]
Format = Annotated[
    str, option("--format", "table|csv|json", "What goes to standard output. Default: table.")
]
Out = Annotated[str | None, option("--out", "DIR", "Also write the CSV files and plots there.")]


def settings_from(assignments: list[str] | None, players: str | None = None) -> dict[str, str]:
    from oddslab.engine.setup import read_assignments

    short = [] if players is None else [f"players={players}"]
    return read_assignments([*(assignments or []), *short])
