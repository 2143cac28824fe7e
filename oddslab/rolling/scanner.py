"""A place in the text of a roll. Spaces matter only where they end a name."""

import re

from oddslab.base.words import quoted

NAME = re.compile(r"(?:(?:left|right)\.)?[^\W\d]\w*")

_TYPESET = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MULTIPLICATION X}\N{MIDDLE DOT}", "*")
    | {"÷": "/", "≤": "<=", "≥": ">="}
)


class Scanner:
    def __init__(self, given: str) -> None:
        self.spaced = " ".join(given.lower().translate(_TYPESET).split())
        self.text = self.spaced.replace(" ", "")
        """Patterns are matched against this, and places are places in it."""
        self.place = 0
        self.remarks: list[str] = []
        self._spots = [spot for spot, letter in enumerate(self.spaced + ".") if letter != " "]

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def skip(self, letters: str) -> bool:
        found = self.text.startswith(letters, self.place)
        self.place += len(letters) * found
        return found

    def word(self, place: int) -> str:
        """The name that starts there, if any."""
        found = NAME.match(self.spaced, self._spots[place])
        return found[0] if found else ""

    def follows_space(self, place: int) -> bool:
        return self.spaced[: self._spots[place]].endswith(" ")

    def between(self, start: int, end: int | None = None) -> str:
        """With its spaces."""
        return self.spaced[self._spots[start] : self._spots[-1 if end is None else end]].strip()

    def rewritten(self, start: int, end: int, text: str) -> str:
        """The whole roll in quotes, with `text` in place of that part of it."""
        after = self._spots[end - 1] + 1 if end > start else self._spots[start]
        return quoted((self.spaced[: self._spots[start]] + text + self.spaced[after:]).strip())
