"""Blocks on a terminal."""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import IO

from rich import box, table, text
from rich.console import Console, RenderableType

from oddslab.base.words import one_line
from oddslab.render.fitting import Band, bands
from oddslab.render.view import Block, Bullets, Heading, Table, Text, Tone

_MAX_WIDTH = 100
_NARROW = 70
_STYLES = {
    Tone.PLAIN: "",
    Tone.LEAD: "bold",
    Tone.SMALL: "dim",
    Tone.NOTE: "yellow",
    Tone.ALARM: "bold white on red",
}
_IN_ASCII = str.maketrans(
    {"±": "+-", "•": "*", "×": "x", "–": "-", "≈": "~", "·": "-", "█": "#", "≥": ">=", "≤": "<="}
    | {"−": "-", "—": "-", "…": "...", "’": "'", "‘": "'", "“": '"', "”": '"', "→": "->"}
    | dict.fromkeys("▏▎▍▌▋▊▉", "")
)
# In place of SIMPLE_HEAD, rich would use a box with a rule between each pair of columns.
_ASCII_HEAD = box.Box(str(box.SIMPLE_HEAD).replace("─", "-"), ascii=True)


def show(blocks: Sequence[Block], file: IO[str] | None = None) -> None:
    _Screen(_Console(file=file, force_jupyter=False)).print(blocks)


def as_text(blocks: Sequence[Block]) -> str:
    page = StringIO()
    _Screen(Console(file=page, width=_MAX_WIDTH, color_system=None, force_jupyter=False)).print(
        blocks
    )
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would end the program here, before its files were written."""
        raise BrokenPipeError


class _Screen:
    def __init__(self, console: Console) -> None:
        self._console = console

    def print(self, blocks: Sequence[Block]) -> None:
        for place, block in enumerate(blocks):
            if place and not _belong_together(blocks[place - 1], block):
                self._console.print()
            for part in self._parts(block):
                self._console.print(part, width=min(self._console.width, _MAX_WIDTH))

    def _text(self, words: str, style: str = "") -> text.Text:
        words = one_line(words)
        if not self._console.encoding.startswith("utf"):
            encoding = self._console.encoding
            words = words.translate(_IN_ASCII).encode(encoding, "replace").decode(encoding)
        return text.Text(words, style, overflow="fold")

    def _parts(self, block: Block) -> Iterator[RenderableType]:
        match block:
            case Heading():
                yield self._text(block.text, "bold cyan" if block.level == 1 else "bold underline")
            case Text():
                yield self._text(block.text, _STYLES[block.tone])
            case Bullets():
                grid = table.Table.grid(padding=(0, 1))
                for item in block.items:
                    grid.add_row(self._text("•"), self._text(item, _STYLES[block.tone]))
                yield grid
            case Table():
                if block.caption:
                    yield self._text(block.caption, "cyan")
                yield from self._tables(block)

    def _tables(self, block: Table) -> Iterator[RenderableType]:
        room = min(self._console.width, _MAX_WIDTH)
        lines = [[self._text(cell) for cell in row] for row in (block.headers, *block.rows)]
        columns = [[cell.plain for cell in column] for column in zip(*lines, strict=True)]
        narrow = room < _NARROW
        for place, band in enumerate(bands(columns, block.text_columns, room, 2 if narrow else 3)):
            if place:
                yield ""
            yield self._table(lines, band, block.text_columns, narrow)

    def _table(
        self, lines: Sequence[Sequence[text.Text]], band: Band, text_columns: int, narrow: bool
    ) -> table.Table:
        rules = _ASCII_HEAD if self._console.options.ascii_only else box.SIMPLE_HEAD
        grid = table.Table(box=rules, show_edge=False, pad_edge=False, collapse_padding=narrow)
        for column, width in band.items():
            grid.add_column(
                lines[0][column],
                justify="left" if column < text_columns else "right",
                overflow="fold",
                width=width,
            )
        for row in lines[1:]:
            grid.add_row(*(row[column] for column in band))
        return grid


def _belong_together(earlier: Block, later: Block) -> bool:
    if isinstance(earlier, Heading):
        return earlier.level > 1 or (isinstance(later, Text) and later.tone is Tone.SMALL)
    both_text = isinstance(earlier, Text) and isinstance(later, Text)
    tones = {getattr(block, "tone", None) for block in (earlier, later)}
    return both_text and tones in ({Tone.LEAD}, {Tone.SMALL}, {Tone.NOTE})
