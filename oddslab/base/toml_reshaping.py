"""Changing a TOML text until it holds other data. Comments stay with what they describe."""

import json
import re
from collections.abc import Mapping
from typing import Any

from oddslab.base.errors import InputError
from oddslab.base.file_style import in_style_of
from oddslab.base.files import as_bytes
from oddslab.base.toml import KeyPath, Span, parse_toml
from oddslab.base.toml_editing import INDENT, Editor, dotted, header_of, written, written_pairs

_MOST_STEPS = 200
_REST_OF_LINE = re.compile(r"([ \t]*,?)([ \t]*(?:#.*)?)(?:\n|\Z)")
_COMMA = re.compile(r"(?:\s|#.*)*+(,[ \t]*)")


def rewritten(text: str, data: Mapping[str, Any]) -> str:
    """The text with keys and entries added, removed, renamed, moved or changed, to hold `data`.

    It mends one difference at a time and reads the result again, so what it returns is checked.
    """
    file = first = parse_toml(text, "The file")
    for _ in range(_MOST_STEPS):
        if _same(file.data, data):
            # Reading puts quotes round some keys, which the lines that did not change are spared.
            return in_style_of(as_bytes(text), first.text, file.text).decode()
        reshaper = _Reshaper(file)
        reshaper.mend((), file.data, data)
        try:
            file = parse_toml(reshaper.text(), file.name)
        except InputError:
            break
    raise InputError("That change cannot be made to the file as it is laid out. Type it as text.")


def _same(one: Any, other: Any) -> bool:
    """Unlike ==, it tells 1 from true, and finds nan the same as itself."""
    return len({json.dumps(value, sort_keys=True, default=str) for value in (one, other)}) == 1


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


class _Reshaper(Editor):
    def mend(self, path: KeyPath, old: Any, new: Any) -> None:
        """Mends the first difference."""
        if isinstance(old, dict) and isinstance(new, Mapping):
            self._mend_table(path, old, new)
        elif isinstance(old, list) and isinstance(new, list):
            self._mend_list(path, old, new)
        elif path in self._layout.values:
            self._changes.append((self._layout.values[path], written(new)))
        else:
            self._remove(path)

    def _mend_table(self, path: KeyPath, old: dict[str, Any], new: Mapping[str, Any]) -> None:
        keys = list(new)
        for was, now in zip(old, keys, strict=True) if len(old) == len(new) else ():
            if now not in old and (was not in new or _same(old[was], new[now])):
                self.rename((*path, was), now)
                return
        if gone := [key for key in old if key not in new]:
            self._remove((*path, gone[0]))
        elif fresh := [place for place, key in enumerate(keys) if key not in old]:
            self._add_after((*path, keys[fresh[0]]), new[keys[fresh[0]]], keys[: fresh[0]])
        else:
            key = next(key for key in old if not _same(old[key], new[key]))
            self.mend((*path, key), old[key], new[key])

    def _mend_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        shared = min(len(old), len(new))
        place = next((n for n in range(shared) if not _same(old[n], new[n])), shared)
        if len(old) > len(new):
            self._remove((*path, place))
        elif place == len(old):
            self._append(path, place, new[place])
        elif len(old) < len(new):
            self.insert_before((*path, place), [new[place]])
        elif _same(old[place : place + 2], new[place : place + 2][::-1]):
            self._swap((*path, place), (*path, place + 1))
        else:
            self.mend((*path, place), old[place], new[place])

    def _add_after(self, path: KeyPath, value: Any, earlier: list[str]) -> None:
        table, layout = path[:-1], self._layout
        siblings = [
            (key, span, holder)
            for key, (span, holder) in layout.keys.items()
            if len(holder) <= len(table) < len(key) and key[: len(table)] == table
        ]
        last = [sibling for sibling in siblings if sibling[0][len(table)] in earlier][-1:]
        previous = (*table, *earlier[-1:])
        follows_section = earlier and any(h[: len(previous)] == previous for h in layout.headers)
        if (follows_section or not table) and (isinstance(value, dict) or _are_tables(value)):
            own, first = (path, value) if isinstance(value, dict) else ((*path, 0), value[0])
            self._add_section(own, first, self._spans(previous)[-1].end if table else None)
        elif last:
            ((key, span, holder),) = last
            end, pair = layout.values[key].end, f"{dotted(path[len(holder) :])} = {written(value)}"
            if holder in layout.values:
                self._insert(end, f", {pair}")
            else:
                self._insert(self._line_end(end), f"\n{self._indent(span.start)}{pair}")
        elif siblings:
            _, span, holder = siblings[0]
            gap = ", " if holder in layout.values else f"\n{self._indent(span.start)}"
            self._insert(span.start, f"{dotted(path[len(holder) :])} = {written(value)}{gap}")
        elif table in layout.values:
            self._insert(layout.values[table].start + 1, f" {written({path[-1]: value})[2:-1]}")
        elif header := layout.headers.get(table):
            self._insert(self._line_end(header.end), f"\n{dotted(path[-1:])} = {written(value)}")
        elif table:
            self._add_section(table, {str(path[-1]): value}, self._spans(table)[-1].end)
        else:
            self._insert(0, written_pairs({str(path[-1]): value}))

    def _add_section(self, path: KeyPath, table: Mapping[str, Any], after: int | None) -> None:
        pairs = "".join(f"\n{dotted([key])} = {written(value)}" for key, value in table.items())
        if after is None:
            self._sections.append(f"{header_of(path)}{pairs}\n")
        else:
            self._insert(self._line_end(after), f"\n\n{header_of(path)}{pairs}")

    def _append(self, path: KeyPath, place: int, value: Any) -> None:
        values = self._layout.values
        if path not in values:
            self._add_section((*path, place), value, self._spans(path)[-1].end)
        elif not place:
            self._insert(values[path].start + 1, written(value))
        elif rest := self._rest_of_line(last := values[(*path, place - 1)]):
            self._insert(last.end, "" if _COMMA.match(self.file.text, last.end) else ",")
            self._insert(rest.end(2), f"\n{self._indent(last.start)}{written(value)},")
        elif isinstance(value, dict) and "\n" not in self.file.text[slice(*values[path])]:
            indent = self._indent(last.start) + INDENT
            self._insert(last.end, f",\n{indent}{written(value)}")
            self._spread_out(path, indent)
        else:
            self._insert(last.end, f", {written(value)}")

    def _remove(self, path: KeyPath) -> None:
        """A comment at the end of its line goes too, but those above may be about more."""
        text, span = self.file.text, self._spans(path)[-1]
        start, end = span
        if rest := self._rest_of_line(span):
            start, end = start - len(self._before(start)), rest.end()
            end += text[start - 2 : start] == "\n\n" and text[end : end + 1] == "\n"
        elif comma := _COMMA.match(text, end):
            self._changes.append((Span(*comma.span(1)), ""))
        elif text[:start].rstrip(" \t").endswith(","):
            start = text.rindex(",", 0, start)
        self._changes.append((Span(start, end), ""))

    def _swap(self, *paths: KeyPath) -> None:
        first, second = (self._with_comments(path) for path in paths)
        if len(first) != len(second):
            first, second = first[:1], second[:1]
        for here, there in zip(first + second, second + first, strict=True):
            self._changes.append((here, self.file.text[slice(*there)]))

    def _with_comments(self, path: KeyPath) -> list[Span]:
        """The entry; and if it has its lines to itself, the comments after and above it."""
        spans = self._spans(path)
        whole = Span(spans[0].start, spans[-1].end)
        if not (rest := self._rest_of_line(whole)):
            return [whole]
        top = start = whole.start - len(self._before(whole.start))
        while top and (above := self._before(top - 1)).lstrip().startswith("#"):
            top -= len(above) + 1
        return [whole, Span(*rest.span(2)), Span(top, start)]

    def _spans(self, path: KeyPath) -> list[Span]:
        """All that is written of it, in order: a list's entry, or its pairs and sections."""
        layout, depth = self._layout, len(path)
        if isinstance(path[-1], int) and path in layout.values:
            return [layout.values[path]]
        sections = {own: span for own, span in layout.headers.items() if own[:depth] == path}
        pairs = []
        for key, (span, holder) in layout.keys.items():
            if holder in sections:
                sections[holder] = Span(sections[holder].start, layout.values[key].end)
            elif key[:depth] == path and len(holder) < depth:
                pairs.append(Span(span.start, layout.values[key].end))
        return sorted([*pairs, *sections.values()])

    def _rest_of_line(self, span: Span) -> re.Match[str] | None:
        """Its comma and its comment, if nothing else shares its lines."""
        alone = not self._before(span.start).strip()
        return _REST_OF_LINE.match(self.file.text, span.end) if alone else None

    def _line_end(self, place: int) -> int:
        return (self.file.text + "\n").index("\n", place)
