"""What the forms for games and for parties share."""

from collections.abc import Mapping
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.toml import parse_toml

Fields = Mapping[str, str]
Table = dict[str, Any]


class BeyondTheForm(InputError):
    """The file can be changed only as text."""


def within(fields: Fields, place: str) -> Fields:
    start = f"{place}."
    return {name[len(start) :]: text for name, text in fields.items() if name.startswith(start)}


def typed_in(fields: Fields, name: str, old: str) -> str:
    """A one-line control drops line breaks, which is no change by the user."""
    new = fields.get(name, old)
    return old if new == old.replace("\n", "").replace("\r", "") else new


def number_or_text(typed: str) -> object:
    """A setting such as 1/3 or 5% is written in quotes."""
    try:
        (value,) = parse_toml(f"n = {typed}", "").data.values()
    except ValueError:
        return typed
    return value if type(value) in (int, float) and abs(value) < 1e18 else typed


def out_of_date() -> InputError:
    return InputError("The form is out of date. Reload the page.")
