"""Help that shows no Python types, and examples that can be copied."""

from inspect import cleandoc
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

EXAMPLE = "Example: "


def paragraphs(command: Any) -> list[str]:
    return [" ".join(part.split()) for part in cleandoc(command.help).split("\n\n")]


class Program(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        rows = [(name, paragraphs(command)[0]) for name, command in self.commands.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


class Command(TyperCommand):
    @property
    def arguments(self) -> list[tuple[str, str]]:
        return [
            (param.metavar or "", param.help or "")
            for param in self.params
            if isinstance(param, TyperArgument)
        ]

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
