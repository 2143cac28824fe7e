"""From a command's declared options to a typer command that calls its public function."""

from __future__ import annotations

from importlib import import_module
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any

import typer

import oddslab
from oddslab.cli.cluster import on_cluster
from oddslab.cli.help import EXAMPLE, PlainCommand
from oddslab.cli.output import COULD_NOT_FINISH, answer_with
from oddslab.commands.shared.options import Argument, Command, Option, Typed

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from oddslab.commands.shared.answer import Answer


def add_command(app: typer.Typer, name: str, command: Command) -> None:
    declared = {"argument": command.argument, "second_argument": command.second_argument}
    arguments = {key: argument for key, argument in declared.items() if argument}

    def callback(context: typer.Context, **given: Any) -> None:
        typed = (_positional(context, argument, given[key]) for key, argument in arguments.items())
        _carry_out(name, command, [value for values in typed for value in values], given)

    # typer reads a command's options from its function's signature, so it is given one.
    parameters = [
        Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context),
        *(_argument(key, argument) for key, argument in arguments.items()),
        *map(_option, command.options),
    ]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    negatives = bool(command.argument and command.argument.may_be_negative)
    app.command(
        name,
        cls=PlainCommand,
        help="\n\n".join([*command.help, EXAMPLE + command.example]),
        context_settings={"ignore_unknown_options": negatives},
    )(callback)


def _argument(key: str, argument: Argument) -> Parameter:
    several = argument.metavar.endswith("...") or argument.joined_by
    declared = typer.Argument(
        None if argument.metavar.startswith("[") else ...,
        metavar=argument.metavar,
        help=argument.help,
        show_default=False,
    )
    kind = list[str] if several else str
    return Parameter(key, Parameter.KEYWORD_ONLY, default=declared, annotation=kind)


def _option(option: Option) -> Parameter:
    declared = typer.Option(
        ... if option.required else None,
        option.flag,
        metavar=option.metavar or None,
        help=option.help,
        show_default=False,
    )
    kind = list[str] if option.repeats else str if option.metavar else bool
    return Parameter(option.keyword, Parameter.KEYWORD_ONLY, default=declared, annotation=kind)


def _positional(context: typer.Context, argument: Argument, typed: Any) -> list[Any]:
    if typed is None:
        return []
    for word in typed if argument.may_be_negative else ():
        if word.startswith("--") and not (argument.joined_by and word[2:3].isdecimal()):
            context.fail(f"No such option: {word!r}")
    return [argument.joined_by.join(typed) if argument.joined_by else typed]


def _carry_out(name: str, command: Command, positional: list[Any], given: dict[str, Any]) -> None:
    """An option that was not typed is not passed, so that the function's own default applies."""
    keywords = {
        option.keyword: option.joined_by.join(value) if option.joined_by else value
        for option in command.options
        if (value := given[option.keyword]) not in (None, False, [], ())
    }
    for option in command.options:
        if option.gives_way and option.keyword in keywords:
            keywords[option.keyword] = Typed(keywords[option.keyword])
    form, strict = keywords.pop("format", "table"), keywords.pop("strict", False)
    scheduler = keywords.pop("scheduler", None)
    out = keywords.get("out") if command.writes_out else keywords.pop("out", None)
    assignments = [*keywords.pop("set", ())]
    if "players" in keywords:
        assignments.append(f"players={keywords.pop('players')}")

    def ask(executor: Executor | None) -> Answer:
        function = getattr(oddslab, name)
        if command.streams:
            function = import_module(function.__module__).streamed
        if assignments:
            from oddslab.model.setup import read_assignments

            keywords["settings"] = read_assignments(assignments)
        if executor:
            keywords["executor"] = executor
        answer: Answer = function(*positional, **keywords)
        return answer

    # A report names its own files in its answer, so there is nothing more to save or to say.
    saved_in = None if command.writes_out and not command.resumes else out
    answer = answer_with(on_cluster(scheduler, ask), form, saved_in, command.resumes)
    if strict and command.fails_strict and any(map(command.fails_strict, answer._view.rows)):
        raise typer.Exit(COULD_NOT_FINISH)
