"""A game file's settings. In a game for a pot, any of them can differ by seat."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from oddslab.base.errors import InputError
from oddslab.gamefiles.design import PLAYERS, Design
from oddslab.gamefiles.fields import MAX_SETTING
from oddslab.model.settings import Amount, Setting, Whole
from oddslab.rolling.dice import MAX_SEATS


@dataclass(frozen=True)
class SeatAmount(Amount):
    """Text that could be one number, as 3/2 or 1,500 could, is one, unless the file has a list."""

    @property
    def is_listed(self) -> bool:
        """Whether the file gives it seat by seat."""
        return isinstance(self.default, tuple)

    def _values(self, given: object) -> list[object]:
        if not isinstance(given, str):
            return list(given) if isinstance(given, Iterable) else [given]
        if not self.is_listed or re.search(r",0\d", given):
            with suppress(InputError):
                return [self.read_one(given)]
        between = "," if "," in given else "/"
        return list(given.rstrip(", ").split(between))

    def seats_in(self, given: object) -> int | None:
        return len(values) if len(values := self._values(given)) > 1 else None

    def read(self, given: object, seats: int = 1) -> Any:
        if given is self.default and self.is_listed and len(self._values(given)) not in (1, seats):
            raise InputError(
                f"The file gives {self.name} for {self.seats_in(given)} seats, but {seats} play. "
                f"Set {self.name} too, with one value for all or one for each seat."
            )
        return super().read(self._values(given), seats)

    def write(self, value: Any) -> str:
        """A comma at the end marks text that would otherwise be read in the other way."""
        text = super().write(value)
        wanted = len(value) if len(set(value)) > 1 else 1
        return text if len(self._values(text)) == wanted else f"{text},"


def settings_of(design: Design) -> list[Setting]:
    settings: list[Setting] = []
    if design.pot:
        settings.append(Whole(PLAYERS, design.pot.players, "How many play", 2, MAX_SEATS))
    for name, default in design.settings.items():
        meaning = design.file.comment_on(("settings", name)).rstrip(".") or "Named in the file"
        kind = SeatAmount if design.pot else Amount
        settings.append(
            kind(name, default, meaning, -MAX_SETTING, MAX_SETTING, per_seat=bool(design.pot))
        )
    return settings
