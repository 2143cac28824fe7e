"""The formats that `Dice.say` adds to Python's own."""

import re
from collections.abc import Callable
from string import Formatter
from typing import Any

from oddslab.base.words import counted
from oddslab.rolling.dice import faces_of


def show_faces(faces: tuple[int, ...]) -> str:
    return "-".join(map(str, faces))


class _Narrator(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("seat", "Seat"):
            return f"{format_spec} {value + 1}"
        if format_spec.startswith("#"):
            return counted(int(value), *format_spec[1:].split("/"))
        if dice := re.fullmatch(r"(\d+)d(\d+)", format_spec):
            return show_faces(faces_of(value, int(dice[1]), int(dice[2])))
        return format(value, format_spec)


def narrate(line: str | Callable[..., str], *values: object) -> str:
    return line(*values) if callable(line) else _Narrator().format(line, *values)
