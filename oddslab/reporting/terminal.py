"""Blocks on a terminal."""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import IO

from rich import box, table, text
from rich.console import Console, RenderableType

from oddslab.base.words import one_line
from oddslab.reporting.view import Block, Bullets, Heading, Table, Text, Tone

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
                yield self._table(block)

    def _table(self, block: Table) -> table.Table:
        narrow = self._console.width < _NARROW
        rules = _ASCII_HEAD if self._console.options.ascii_only else box.SIMPLE_HEAD
        grid = table.Table(box=rules, show_edge=False, pad_edge=False, collapse_padding=narrow)
        for column, header in enumerate(block.headers):
            grid.add_column(
                self._text(header),
                justify="left" if column < block.text_columns else "right",
                overflow="fold",
            )
        for row in block.rows:
            grid.add_row(*map(self._text, row))
        return grid


def _belong_together(earlier: Block, later: Block) -> bool:
    if isinstance(earlier, Heading):
        return earlier.level > 1 or (isinstance(later, Text) and later.tone is Tone.SMALL)
    both_text = isinstance(earlier, Text) and isinstance(later, Text)
    tones = {getattr(block, "tone", None) for block in (earlier, later)}
    return both_text and tones in ({Tone.LEAD}, {Tone.SMALL}, {Tone.NOTE})
