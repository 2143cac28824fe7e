"""A game's settings: each declared once, with its type, range and help."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from oddslab.base.errors import InputError, unknown
from oddslab.base.numbers import read_number, read_whole, write_number
from oddslab.base.words import counted, listing, quoted


@dataclass(frozen=True)
class Setting(ABC):
    """`default` is written as a user would give it. None means that the setting may be unset."""

    name: str
    default: Any
    help: str
    per_seat: bool = field(default=False, kw_only=True)
    """The value is then a tuple with an entry for each seat."""

    @abstractmethod
    def read_one(self, given: object) -> Any:
        """One checked value, from text or from a Python value."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """The range, in words."""

    def write_one(self, value: Any) -> str:
        return str(value)

    def seats_in(self, given: object) -> int | None:
        """For a setting whose list of values says how many play, unless `players` is given."""
        return None

    def read(self, given: object, seats: int = 1) -> Any:
        if given is None and self.default is None:
            return None
        if not self.per_seat:
            return self.read_one(given)
        if isinstance(given, str):
            given = given.replace("/", ",").split(",")
        parts = list(given) if isinstance(given, Iterable) else [given]
        if len(parts) not in (1, seats):
            raise InputError(
                f"{self.name} has {counted(len(parts), 'value')} for {seats} players. "
                "Give one value for all, or one for each seat."
            )
        return tuple(self.read_one(part) for part in parts) * (seats // len(parts))

    def write(self, value: Any) -> str:
        """Text that `read` turns back into the value."""
        if not self.per_seat:
            return self.write_one(value)
        return ",".join(map(self.write_one, value if len(set(value)) > 1 else value[:1]))


@dataclass(frozen=True)
class Whole(Setting):
    """A whole number from `low` to `high`."""

    low: int
    high: int

    def read_one(self, given: object) -> int:
        return read_whole(given, self.name, self.low, self.high)

    @property
    def allowed(self) -> str:
        return f"{self.low:,} to {self.high:,}"


@dataclass(frozen=True)
class Amount(Setting):
    """Any number from `low` to `high`, held exactly as a `Fraction`."""

    low: float
    high: float

    def read_one(self, given: object) -> Any:
        number = read_number(given, self.name)
        if not read_number(self.low, self.name) <= number <= read_number(self.high, self.name):
            raise InputError(f"{self.name} must be from {self.allowed}, not {quoted(given)}.")
        return number

    def write_one(self, value: Any) -> str:
        return write_number(value)

    @property
    def allowed(self) -> str:
        return f"{self.low:,} to {self.high:,}"


@dataclass(frozen=True)
class Flag(Setting):
    """True or false."""

    def read_one(self, given: object) -> bool:
        text = str(given).strip().lower()
        if text not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise InputError(f"{self.name} must be true or false, not {quoted(given)}.")
        return text in ("true", "yes", "on", "1")

    def write_one(self, value: Any) -> str:
        return "true" if value else "false"

    @property
    def allowed(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Choice(Setting):
    """One of a few words."""

    choices: tuple[str, ...]

    def read_one(self, given: object) -> str:
        for choice in sorted(self.choices, key=lambda choice: choice != given):
            if _plainly(choice) == _plainly(given):
                return choice
        raise unknown("choice", given, map(str, self.choices), f"for {self.name}")

    @property
    def allowed(self) -> str:
        return listing(self.choices, "or")


def _plainly(word: object) -> str:
    return str(word).strip().lower().replace("_", "-")
