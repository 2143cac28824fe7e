"""Changing a few values in a TOML text, and leaving every other character as it is."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from oddslab.base.toml import KeyPath, Span, TomlFile

INDENT = "  "


def value_at(data: Any, path: KeyPath) -> Any:
    return reduce(getitem, path, data)


class Editor:
    """Gathers changes. Every path is one of the file as it was read, whatever is inserted."""

    def __init__(self, file: TomlFile) -> None:
        self.file = file
        self._layout = file.layout
        self._changes: list[tuple[Span, str]] = []
        self._sections: list[str] = []
        self._spread: set[KeyPath] = set()

    def text(self) -> str:
        old, parts, done = self.file.text, list[str](), 0
        for (start, end), new in sorted(self._changes, key=lambda change: change[0]):
            parts += old[done:start], new
            done = end
        text = "".join(parts) + old[done:]
        if self._sections and not text.endswith("\n"):
            text += "\n"
        return "\n".join((text, *self._sections))

    def put(self, path: KeyPath, value: Any) -> None:
        """Replaces a value that is no table, or adds a key to a table that has some."""
        if path not in self._layout.values:
            self._add(path, value)
        elif isinstance(value, list) and (*path, 0) in self._layout.values:
            self._put_each(path, value)
        else:
            self._changes.append((self._layout.values[path], written(value)))

    def rename(self, path: KeyPath, key: str) -> None:
        depth = len(path)
        for old, (span, holder) in self._layout.keys.items():
            if old[:depth] == path and len(holder) < depth:
                self._changes.append((span, dotted((*path[len(holder) : -1], key, *old[depth:]))))
        for old, span in self._layout.headers.items():
            if old[:depth] == path:
                self._changes.append((span, header_of((*path[:-1], key, *old[depth:]))))

    def insert_before(self, path: KeyPath, tables: Sequence[Mapping[str, Any]]) -> None:
        """New entries for a list of tables, in the style of the one at `path`."""
        if header := self._layout.headers.get(path):
            title, indent = self.file.text[slice(*header)], self._indent(header.start)
            sections = (f"{title}\n{written_pairs(table, indent)}\n{indent}" for table in tables)
            self._insert(header.start, "".join(sections))
            return
        start = self._layout.values[path].start
        indent = self._indent(start)
        if not self._before(start).isspace() and self._before(start):
            indent += INDENT
            self._spread_out(path[:-1], indent)
        self._insert(start, "".join(f"{written(table)},\n{indent}" for table in tables))

    def _put_each(self, path: KeyPath, values: list[Any]) -> None:
        """Entry by entry, so that comments between them stay, if the list keeps its length."""
        if len(values) != len(value_at(self.file.data, path)):
            self._changes.append((self._layout.values[path], written(values)))
            return
        for place, value in enumerate(values):
            self.put((*path, place), value)

    def _add(self, path: KeyPath, value: Any) -> None:
        table, layout = path[:-1], self._layout
        if isinstance(value, Mapping) and table not in layout.values:
            self._sections.append(f"{header_of(path)}\n{written_pairs(value)}")
            return
        # A table that dotted keys or a { } made can grow only beside one of its own keys.
        for other, (key, holder) in layout.keys.items():
            if len(holder) <= len(table) < len(other) and other[: len(table)] == table:
                gap = ", " if holder in layout.values else f"\n{self._indent(key.start)}"
                self._insert(key.start, f"{dotted(path[len(holder) :])} = {written(value)}{gap}")
                return
        pair = written_pairs({str(path[-1]): value})
        if header := layout.headers.get(table):
            self._insert(self.file.text.index("\n", header.end) + 1, pair)
        else:
            self._sections.append(f"{header_of(table)}\n{pair}")

    def _spread_out(self, path: KeyPath, indent: str) -> None:
        """Gives each entry a line of its own, if the list is all on one."""
        start, end = self._layout.values[path]
        if path in self._spread or "\n" in self.file.text[start:end]:
            return
        self._spread.add(path)
        done, comma = start + 1, ""
        for place in range(len(value_at(self.file.data, path))):
            entry = self._layout.values[(*path, place)]
            self._changes.append((Span(done, entry.start), f"{comma}\n{indent}"))
            done, comma = entry.end, ","
        self._changes.append((Span(done, end - 1), f",\n{indent.removesuffix(INDENT)}"))

    def _insert(self, place: int, text: str) -> None:
        self._changes.append((Span(place, place), text))

    def _before(self, place: int) -> str:
        """The line up to there."""
        return self.file.text[self.file.text.rfind("\n", 0, place) + 1 : place]

    def _indent(self, place: int) -> str:
        line = self._before(place)
        return line[: len(line) - len(line.lstrip(" \t"))]


def written_pairs(table: Mapping[str, Any], indent: str = "") -> str:
    def spread(value: Any) -> str:
        if not isinstance(value, list):
            return written(value)
        return "[\n" + "".join(f"{INDENT}{written(entry)},\n" for entry in value) + "]"

    return "".join(f"{indent}{dotted([key])} = {spread(value)}\n" for key, value in table.items())


def header_of(path: KeyPath) -> str:
    title = dotted([key for key in path if isinstance(key, str)])
    return f"[[{title}]]" if isinstance(path[-1], int) else f"[{title}]"


def dotted(keys: Sequence[str | int]) -> str:
    names = map(str, keys)
    return ".".join(key if re.fullmatch(r"[\w-]+", key, re.A) else written(key) for key in names)


def written(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{dotted([key])} = {written(own)}" for key, own in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(written(line)[1:-1] for line in value.split("\n")) + '"""'
    # JSON writes text, numbers and truth as TOML does, but leaves one control character bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
