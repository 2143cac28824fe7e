"""A call of a public function, and the command that repeats it. Both come from the same text."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from oddslab.base.background import load
from oddslab.commands.shared.answer import Answer
from oddslab.commands.shared.options import Option, Typed
from oddslab.model.setup import read_assignments


@dataclass(frozen=True)
class Call:
    name: str
    typed: Sequence[str]
    """The arguments as they would be typed: games' ids, and files' names."""
    options: Mapping[str, str | bool | Sequence[str]] = field(default_factory=dict)
    """By keyword. A list repeats its option, True is a switch, and what is empty is left out."""

    def make(self, *arguments: object) -> Answer:
        """The `arguments` are what the typed ones name, as the folder found them."""
        keywords: dict[str, Any] = {
            option.keyword: Typed(value) if option.gives_way else value
            for option, value in self._given()
        }
        if "set" in keywords:
            keywords["settings"] = read_assignments(keywords.pop("set"))
        function = getattr(load(f"oddslab.commands.{self.name}.function"), self.name)
        answer: Answer = function(*arguments, **keywords)
        return answer

    @property
    def command(self) -> str:
        # A file's name must not be taken for an option, or for someone's home.
        words = ["./" * word.startswith(("-", "~")) + word for word in self.typed]
        for option, value in self._given():
            if isinstance(value, bool):
                words.append(option.flag)
            else:
                for each in [value] if isinstance(value, str) else value:
                    words += option.flag, each
        return shlex.join(["oddslab", self.name, *words])

    def _given(self) -> list[tuple[Option, str | bool | Sequence[str]]]:
        declared = options_of(self.name)
        return [(declared[keyword], value) for keyword, value in self.options.items() if value]


def options_of(command: str) -> dict[str, Option]:
    declared = import_module(f"oddslab.commands.{command}.options").COMMAND.options
    return {option.keyword: option for option in declared}
