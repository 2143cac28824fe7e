"""Reading the TOML that people write, and saying on which line something stands.

The parser is tomli, because the copy of it in Python 3.11 does not read TOML 1.1, in which a { }
may run over several lines and end with a comma.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import tomli

from oddslab.base.errors import InputError
from oddslab.base.files import PathLike, read_text
from oddslab.base.words import one_line, quoted

MAX_TOML_NESTING = 20

KeyPath = tuple[str | int, ...]
"""The keys, and places in lists (from 0), that lead to a value: ("bets", "field", 2, "when")."""

CURLY_QUOTES = "“”„‘’«»"
CURLY_ADVICE = (
    'Curly quotes, which word processors put in, do not work here. Retype them as straight " '
    "in a plain text editor."
)

# Text that is never closed is one token too, or each quote within it would start another search.
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"""|'{3}.*?'{3,5}|'[^'\n]*'|\#[^\n]*|[^\s\[\]{}=,.\#"']+|[^ \t]""",
    re.S,
)
_CLOSED = ('""', "''")
_ENDS_KEY = re.compile(r"[^\S\n]*[=.\]]")
_ADVICE = {
    "Invalid value": 'Put text in straight quotes, as in name = "Lucky Seven".',
    "Expected newline": 'Give each key its own line, and put text in quotes: roll = "2d6".',
    "Expected '='": "Write key = value. A key that has spaces goes in quotes.",
    "Invalid statement": "Write key = value, or start a comment with #.",
    "Unclosed array": "Put a comma after each entry of a list, and ] after the last.",
    "Unclosed inline": "Put a comma between the parts of a { }, text in quotes, and } at the end.",
    "Invalid initial": "Write key = value here, and check that the { } before it is closed.",
    "Illegal character": "Close the quotes on the line where they open.",
    "Unterminated": "Close the quotes on the line where they open.",
    "Unescaped": "Write each backslash twice.",
    "Cannot": "A name is used twice. Rename or remove one.",
    "Duplicate": "A name is used twice. Rename or remove one.",
}


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class TomlFile:
    name: str
    """What messages call the file."""
    text: str
    data: dict[str, Any]

    def line_of(self, path: KeyPath) -> int | None:
        """Where the value starts; or, if it is missing, the nearest thing that would hold it."""
        while path and path not in self.layout.lines:
            path = path[:-1]
        return self.layout.lines.get(path)

    def comment_on(self, path: KeyPath) -> str:
        """The comment at the end of the line on which the value starts."""
        line = self.text.split("\n")[(self.line_of(path) or 1) - 1]
        return "".join(t[1:].strip() for t in _TOKEN.findall(line) if t[0] == "#")

    def place(self, path: KeyPath, part: str = "") -> str:
        """'craps.toml, line 12, bet field', for a `part` of 'bet field'."""
        line = self.line_of(path)
        return ", ".join(filter(None, (self.name, f"line {line}" if line else "", part)))

    def error(self, path: KeyPath, message: object, part: str = "") -> InputError:
        return InputError(f"{self.place(path, part)}: {message}")

    @contextmanager
    def blaming(self, path: KeyPath, part: str = "") -> Iterator[None]:
        """An InputError raised meanwhile is given this place."""
        try:
            yield
        except InputError as error:
            raise self.error(path, error, part) from None

    def check_format(self, known: int) -> None:
        """Accepts every format from 1 to `known`, and a file that names none."""
        given = self.data.get("format", known)
        if type(given) is int and given > known:
            raise self.error(
                ("format",),
                f"The file is in format {quoted(given).strip(chr(39))}, and this oddslab reads "
                f"{'up to ' * (known > 1)}format {known}. Upgrade oddslab to use it.",
            )
        if type(given) is not int or given < 1:
            message = f"There is no format {quoted(given)}. Write format = {known}."
            raise self.error(("format",), message)

    @cached_property
    def layout(self) -> "Layout":
        return Layout(self.text)


def read_toml(path: PathLike) -> TomlFile:
    return parse_toml(read_text(path), one_line(path))


def parse_toml(text: str, name: str) -> TomlFile:
    if text.startswith("{\\rtf"):
        raise InputError(f"{name} was saved as rich text. Save it again as plain text.")
    _check_nesting(text, name)
    if not text.isascii():
        text = _TOKEN.sub(_as_toml_wants, text)
    try:
        return TomlFile(name, text, tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        raise _explained(str(error), text, name) from None
    except ValueError:
        raise InputError(f"{name}: A number has too many digits. Shorten it.") from None


def _as_toml_wants(token: re.Match[str]) -> str:
    """Puts quotes round a key such as café, and plain spaces in place of their look-alikes."""
    word = token[0]
    if word.isspace() and not word.isascii():
        return " "
    is_key = not word.isascii() and _ENDS_KEY.match(token.string, token.end())
    return f'"{word}"' if is_key and re.fullmatch(r"[\w-]+", word) else word


def _check_nesting(text: str, name: str) -> None:
    depth = dots = 0
    for token, line, _ in _tokens(text):
        depth += (token in "[{") - (token in "]}")
        dots = 0 if token in "\n,=" else dots + (token == ".")
        if max(depth, dots) > MAX_TOML_NESTING:
            raise InputError(
                f"{name}, line {line}: Brackets or keys nest past the limit of "
                f"{MAX_TOML_NESTING} deep. Check that each [ and {{ is closed."
            )


def _explained(complaint: str, text: str, name: str) -> InputError:
    cause, _, where = complaint.rpartition(" (at ")
    lines = text.split("\n")
    found = re.match(r"line (\d+)", where)
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    # Quotes that close properly may hold curly ones, as in an apostrophe.
    bare = "".join(t for t, *_ in _tokens(lines[number - 1]) if t[0] + t[-1] not in _CLOSED)
    if any(quote in bare for quote in CURLY_QUOTES):
        return InputError(f"{name}, line {number}: {CURLY_ADVICE}")
    if lines[number - 1].lstrip().startswith("```"):
        return InputError(f"{name}, line {number}: ``` is no part of the file. Delete that line.")
    advice = next((fix for start, fix in _ADVICE.items() if cause.startswith(start)), None)
    cause = one_line(cause[:1].lower() + cause[1:100])
    return InputError(
        f"{name}, line {number}: This is not valid TOML ({cause}). "
        f"{advice or 'Check its quotes, commas and brackets.'}"
    )


class _Token(NamedTuple):
    text: str
    line: int
    start: int


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for token in _TOKEN.finditer(text):
        if token[0][0] not in "#\r":
            yield _Token(token[0], line, token.start())
        line += token[0].count("\n")


class Layout:
    """Where everything stands in valid TOML, which the parser does not keep."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.values: dict[KeyPath, Span] = {}
        """All but the tables and lists that headers or dotted keys make."""
        self.keys: dict[KeyPath, tuple[Span, KeyPath]] = {}
        """For each key = value: the whole key, and the section or { } in which it is written."""
        self.headers: dict[KeyPath, Span] = {}
        self._ahead = [*_tokens(text), _Token("\n", 0, len(text))][::-1]
        self._end = 0
        self._entries: dict[KeyPath, int] = {}
        table: KeyPath = ()
        while self._ahead:
            if self._ahead[-1].text == "[":
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def _next(self) -> _Token:
        token = self._ahead.pop()
        self._end = token.start + len(token.text)
        return token

    def _take(self, *wanted: str) -> bool:
        return self._ahead[-1].text in wanted and bool(self._next())

    def _header(self) -> KeyPath:
        first = self._next()
        is_list = self._take("[")
        path = self._key((), "]")
        self._take("]")
        if is_list:
            self._take("]")
            self._entries[path] = self._entries.get(path, -1) + 1
            path += (self._entries[path],)
            self.lines[path] = first.line
        self.headers[path] = Span(first.start, self._end)
        return path

    def _key(self, path: KeyPath, end: str) -> KeyPath:
        while self._ahead[-1].text != end:
            token, line, _ = self._next()
            if token != ".":
                if path in self._entries:
                    path += (self._entries[path],)
                path += (tomli.loads(f"key = {token}")["key"] if token[0] in "\"'" else token,)
                self.lines.setdefault(path, line)
        return path

    def _pair(self, table: KeyPath) -> None:
        start = self._ahead[-1].start
        path = self._key(table, "=")
        self.keys[path] = Span(start, self._end), table
        self._take("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        first = self._ahead[-1]
        self.lines.setdefault(path, first.line)
        if self._take("["):
            place = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._value((*path, place))
                    place += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._pair(path)
        else:
            while self._ahead[-1].text not in ",]}\n":
                self._next()
        self.values[path] = Span(first.start, self._end)
