"""A view as the workbench shows it: the answer in words, then plots, tables and the command."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from markupsafe import Markup

from oddslab.base.file_names import file_stem
from oddslab.base.words import numbered
from oddslab.commands.report.page import beneath
from oddslab.commands.serve.calls import Call
from oddslab.commands.serve.page_words import for_the_page
from oddslab.commands.serve.pages import fill
from oddslab.render.view import Block, Chart, Heading, Rows, Table, Text, Tone, View

_NARROW = 60
"""A table of up to so many letters across fits in one of the page's two columns."""


@dataclass(frozen=True)
class Shown:
    view: View
    call: Call
    caveat: str
    most_charts: int

    @property
    def charts(self) -> list[Chart]:
        return list(self.view.charts.values())[: self.most_charts]

    @cached_property
    def csv_files(self) -> list[tuple[str, Callable[[], Rows]]]:
        """Each table as it is shown, and then the files that the command's --out would write."""
        view, stem = self.view, file_stem(self.view.name)
        tables = [block for block in map(for_the_page, view.blocks) if isinstance(block, Table)]
        return [
            *((f"{stem}-table-{n}.csv", partial(_rows_of, t)) for n, t in enumerate(tables, 1)),
            (f"{stem}.csv", lambda: view.rows),
            *((f"{stem}-{file_stem(name)}.csv", make) for name, make in view.extra_csv.items()),
        ]

    def html(self, address: str = "") -> Markup:
        """`address` is where its plots and CSV files are. An early answer has none."""
        blocks = beneath(self.view.blocks)
        first = [b for b in blocks if isinstance(b, Text) and b.tone in (Tone.ALARM, Tone.LEAD)]
        if blocks and isinstance(blocks[0], Heading):
            # An answer in several parts keeps each part's findings under its heading.
            first = []
        return fill(
            "answer.html",
            shown=self,
            address=address,
            first=first,
            body=[(block, _width(block)) for block in blocks if block not in first],
            narrow=_NARROW,
        )


Shelf = dict[str, Shown]
"""The answers that are on show, by a key that cannot be guessed."""


def _width(block: Block) -> int:
    """A table's, in letters. Anything else has 0."""
    columns = zip(block.headers, *block.rows, strict=False) if isinstance(block, Table) else ()
    return sum(max(map(len, column)) + 2 for column in columns)


def _rows_of(table: Table) -> Rows:
    return [dict(zip(numbered(table.headers), row, strict=False)) for row in table.rows]
