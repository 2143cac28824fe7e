"""The `oddslab` program, put together from the modules in `commands`."""

import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from oddslab.cli import commands, process
from oddslab.cli.help import Command, Program
from oddslab.cli.output import COULD_NOT_FINISH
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

    Start with: oddslab run under-over
    """


_modules = {
    found.name: import_module(f"{commands.__name__}.{found.name}")
    for found in iter_modules(commands.__path__)
}
for _name, _module in sorted(_modules.items(), key=lambda entry: entry[1].ORDER):
    _context = getattr(_module, "CONTEXT", None)
    app.command(_name, cls=Command, context_settings=_context)(_module.command)


def main() -> None:
    process.take_charge()
    try:
        app(prog_name="oddslab")
    except OSError as error:
        # Help and the version are printed before any command is there to catch this.
        process.abandon(sys.stdout)
        process.tell(f"Error: Could not finish: {error.strerror or error}.")
        sys.exit(COULD_NOT_FINISH)
