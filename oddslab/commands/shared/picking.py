"""Finding the one row of an answer that a user means."""

from collections.abc import Mapping
from keyword import iskeyword

from oddslab.base.errors import InputError, unknown
from oddslab.base.words import listing, quoted
from oddslab.model.metrics import name_among
from oddslab.render.csv import columns_of
from oddslab.render.view import Rows

_TELLING = ("subject", "game", "bet", "plays", "strategy", "opponent")
"""The columns that say what a row is about. So do a sweep's own, which follow `version`."""
_NOT_TELLING = ("fair_estimate", "fair_se", "fair_exact", "gain", "gain_se", "kept", "kept_se")


def place_of_figure(rows: Rows, wanted: Mapping[str, object]) -> int:
    """`wanted` gives the cell in some of the columns, starting with `metric`."""
    columns = list(columns_of(rows))
    if "metric" not in columns:
        raise InputError("This answer's rows are not figures by metric. Use to_frame() for them.")
    places, where = list(range(len(rows))), "in this answer"
    for column, given in wanted.items():
        if column == "subject" and column not in columns:
            advice = _advice(rows, places, {"metric": wanted["metric"]})
            raise InputError(f"This answer has no subjects. {advice}")
        if column not in columns:
            raise unknown("column", column, columns, "in this answer")
        cells = {place: _text(rows[place].get(column)) for place in places}
        names = dict.fromkeys(cells.values())
        if (name := name_among(_text(given), names)) is None:
            raise unknown(column, given, names, where)
        places = [place for place in places if cells[place] == name]
        where = f"for {wanted['metric']}"
    if len(places) > 1:
        advice = _advice(rows, places, wanted)
        raise InputError(f"There are {len(places):,} rows for {quoted(wanted['metric'])}. {advice}")
    return places[0]


def _text(cell: object) -> str:
    """So that 20, 20.0 and '20' are alike, and so are True and 'true'."""
    text = "" if cell is None else str(cell)
    if isinstance(cell, str):
        return text
    return text.lower().removesuffix(".0")


def _advice(rows: Rows, places: list[int], wanted: Mapping[str, object]) -> str:
    """Names the columns that tell these rows apart, and gives the call for the first of them."""
    columns = list(columns_of(rows))
    own = columns[columns.index("version") + 1 :] if "version" in columns else []
    telling: list[str] = []
    first = rows[places[0]]

    def kinds(by: list[str]) -> int:
        return len({tuple(rows[place].get(column) for column in by) for place in places})

    # A sweep of a strategy's value changes `strategy` too, but its own column is easier to type.
    for column in (*_TELLING[:2], *own, *_TELLING[2:], "settings", "loaded"):
        if column not in _NOT_TELLING and kinds([*telling, column]) > kinds(telling):
            telling.append(column)
    if not telling:
        return "Use to_frame() to see its rows."
    chosen = {**wanted, **{column: first.get(column) for column in telling}}
    words = [repr(chosen.pop(name)) for name in ("metric", "subject") if name in chosen]
    words += [
        f"{name}={cell!r}" if name.isidentifier() and not iskeyword(name) else f"**{ {name: cell} }"
        for name, cell in chosen.items()
    ]
    return f"Say which {listing(telling)}, as in figure({', '.join(words)})."
