"""Columns of numbers as CSV or JSON, a piece at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from oddslab.render.csv import as_csv
from oddslab.simulate.columns import Column

Chunks = Iterable[Sequence[Column]]

_CELLS_A_PIECE = 2**17


def csv_pieces(names: Sequence[str], chunks: Chunks) -> Iterator[str]:
    yield as_csv([dict.fromkeys(names)]).removesuffix("," * (len(names) - 1) + "\n")
    for rows in _rows(chunks, [""] * len(names)):
        yield "\n".join(map(",".join, rows)) + "\n"


def json_pieces(names: Sequence[str], chunks: Chunks) -> Iterator[str]:
    """A list of objects, one to a line."""
    opening = "[\n {"
    for rows in _rows(chunks, [f"{json.dumps(name)}: " for name in names]):
        yield opening + "},\n {".join(map(", ".join, rows)) + "}"
        opening = ",\n {"
    yield "\n]\n"


def _rows(chunks: Chunks, labels: Sequence[str]) -> Iterator[Iterator[tuple[str, ...]]]:
    step = max(1, _CELLS_A_PIECE // len(labels))
    for columns in chunks:
        for start in range(0, len(columns[0]), step):
            parts = (column[start : start + step] for column in columns)
            yield zip(*map(_written, parts, labels), strict=True)


def _written(column: Column, label: str) -> list[str]:
    """Most columns have only a few different numbers, so each is put into words just once."""
    seen, places = np.unique(column, return_inverse=True)
    words = [f"{label}{number!r}".removesuffix(".0") for number in seen.tolist()]
    texts: list[str] = np.array(words, object)[places].tolist()
    return texts
