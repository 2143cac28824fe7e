"""Rows as CSV and JSON."""

import csv
import json
import re
from io import StringIO

from oddslab.render.view import Rows

_FORMULA = re.compile(r"\s*[=+\-@]|\t")
_JUST_NUMBERS = re.compile(r"[+-]?[\d.][\d./e% +-]*")


def columns_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def as_csv(rows: Rows) -> str:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    columns = columns_of(rows)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running someone's text as a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # The csv module would leave a carriage return unquoted, where it starts a new row.
    text = re.sub(r"\r\n?", "\n", value)
    return f"'{text}" if _FORMULA.match(text) and not _JUST_NUMBERS.fullmatch(text) else text


def as_json(rows: Rows) -> str:
    columns = columns_of(rows)
    full = [{c: None if row.get(c) == "" else row.get(c) for c in columns} for row in rows]
    return json.dumps(full, indent=1) + "\n"
