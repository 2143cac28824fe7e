from typing import Annotated

import typer

import oddslab
from oddslab.cli import options
from oddslab.cli.output import answer_with

ORDER = 70

File = Annotated[
    str, typer.Argument(metavar="FILE", help="The file to create.", show_default=False)
]
Like = Annotated[
    str | None, options.option("--like", "GAME", "Copy this game from the gallery instead.")
]


def command(file: File, like: Like = None) -> None:
    """Start me a game file.

    It writes a commented example to change, and never overwrites.

    Example: oddslab new tavern.toml
    """
    answer_with(lambda: oddslab.new(file, like=like))
