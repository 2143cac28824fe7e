"""The `oddslab` program, put together from the options that each command declares."""

import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from oddslab import commands
from oddslab.cli import process
from oddslab.cli.calling import add_command
from oddslab.cli.help import Program
from oddslab.cli.output import COULD_NOT_FINISH
from oddslab.commands.shared.options import Command
from oddslab.version import VERSION

# Plain help: rich's would take longer to import than all the rest.
app = typer.Typer(
    cls=Program,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"oddslab {VERSION}", flush=True)
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Odds for tavern dice, betting and drinking games.

    Start with 'oddslab serve' for the browser, or 'oddslab run under-over'.
    """


def _declared_commands() -> dict[str, Command]:
    names = [found.name for found in iter_modules(commands.__path__) if found.name != "shared"]
    found = {name: import_module(f"oddslab.commands.{name}.options").COMMAND for name in names}
    return dict(sorted(found.items(), key=lambda entry: entry[1].order))


for _name, _command in _declared_commands().items():
    add_command(app, _name, _command)


def main() -> None:
    process.take_charge()
    try:
        app(prog_name="oddslab")
    except OSError as error:
        # Help and the version are printed before any command is there to catch this.
        process.abandon(sys.stdout)
        process.tell(f"Error: Could not finish: {error.strerror or error}.")
        sys.exit(COULD_NOT_FINISH)
