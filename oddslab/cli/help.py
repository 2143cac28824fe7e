"""Help that shows no Python types, examples that can be copied, and advice on a mistyped line."""

from inspect import cleandoc
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from oddslab.base.words import quoted

EXAMPLE = "Example: "
_SETTINGS = "A game's own settings are given as --set NAME=VALUE."
_SPACES = "Write a value without spaces (2,0,-1 or goal=50 or 5gp), or put it in quotes."


def paragraphs(command: Any) -> list[str]:
    return [" ".join(part.split()) for part in cleandoc(command.help).split("\n\n")]


class Program(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [*args[1:2], "--help"] if args[:1] == ["help"] else args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        rows = [(name, paragraphs(command)[0]) for name, command in self.commands.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


class PlainCommand(TyperCommand):
    @property
    def arguments(self) -> list[tuple[str, str]]:
        return [
            (param.metavar or "", param.help or "")
            for param in self.params
            if isinstance(param, TyperArgument)
        ]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, args)
        except Exception as error:
            # Where typer keeps its class for an unknown option depends on the version.
            mistake: Any = error
            if hasattr(mistake, "possibilities"):
                if mistake.option_name[1:].isdecimal():
                    ctx.fail(f"{mistake.format_message()}\n{_SPACES}")
                if any("--set" in param.opts for param in self.params):
                    ctx.fail(f"{mistake.format_message()}\n{_SETTINGS}")
            raise
        if extra and not ctx.resilient_parsing:
            ctx.fail(f"There is no place for {quoted(' '.join(extra))}.\n{_SPACES}")
        return extra

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(name for name, _ in self.arguments), "[OPTIONS]"]

    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        for paragraph in paragraphs(self):
            formatter.write_paragraph()
            if paragraph.startswith(EXAMPLE):
                formatter.write(f"  {paragraph}\n")
            else:
                with formatter.indentation():
                    formatter.write_text(paragraph)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [
            record
            for param in self.get_params(ctx)
            if not isinstance(param, TyperArgument) and (record := param.get_help_record(ctx))
        ]
        for title, rows in (("Arguments", self.arguments), ("Options", options)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=24)
