"""The public interface, read from the product: for the test that pins it, and for the manual."""

import inspect
from collections import Counter

import typer

import oddslab
from oddslab.cli.app import app
from oddslab.cli.help import EXAMPLE, paragraphs
from tests.support import ROOT

COMMANDS = typer.main.get_command(app).commands
MARKER = "<!-- The rest is made by `make docs`. -->\n"


def options_of(command):
    """Each option as it is typed, and its help."""
    return [
        (f"{option.opts[0]} {option.metavar or ''}".strip(), option.help)
        for option in command.params
        if option.param_type_name == "option"
    ]


def signature_of(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare))


def _table(title, rows):
    lines = [f"| `{name}` | {text} |" for name, text in _escaped(rows)]
    return "\n".join([f"| {title} | Meaning |", "|---|---|", *lines])


def _escaped(rows):
    return [[cell.replace("|", r"\|") for cell in row] for row in rows]


def _commands():
    uses = Counter(option for command in COMMANDS.values() for option in options_of(command))
    shared = [option for option, count in uses.items() if count > 2]
    yield "## Shared options"
    yield _table("Option", shared)
    for name, command in COMMANDS.items():
        yield f"## {name}"
        for text in paragraphs(command):
            yield f"```sh\n{text.removeprefix(EXAMPLE)}\n```" if text.startswith(EXAMPLE) else text
        options = options_of(command)
        own = [*command.arguments, *(option for option in options if option not in shared)]
        if own:
            yield _table("Argument or option", own)
        if also := [f"`{option[0].split()[0]}`" for option in options if option in shared]:
            yield f"Shared options: {', '.join(also)}."


def _functions():
    for name in COMMANDS:
        function = getattr(oddslab, name)
        yield f"### {name}"
        yield f"`oddslab.{name}{signature_of(function)}`"
        for text in inspect.getdoc(function).split("\n\n"):
            code = text.replace(">>> ", "oddslab.")
            yield f"```python\n{code}\n```" if text.startswith(">>> ") else text


def reference_pages():
    """Each page that ends in generated text, and what the whole should say."""
    for name, parts in (("commands", _commands()), ("python", _functions())):
        path = ROOT / "docs" / "reference" / f"{name}.md"
        written = path.read_text("utf-8").partition(MARKER)[0]
        yield path, f"{written}{MARKER}\n" + "\n\n".join(parts) + "\n"
