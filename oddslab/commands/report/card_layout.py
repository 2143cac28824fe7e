"""The size of type at which a card fills its sheet. A card has no script to measure itself with,
so its height is reckoned from its words. If that falls short, it runs on to another page."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from oddslab.commands.rules.pay_rows import PayRow
from oddslab.render.view import Block, Bullets, Heading, Text

SIZES = range(16, 8, -1)
"""In points."""
_SMALLEST_SHARED = 11
"""A crib gets a sheet of its own, rather than make the rules any smaller than this."""
_WIDTH, _HEIGHT = 450, 635
"""Inside the frame, in points."""
_LETTER, _LINE = 0.48, 1.3
"""As shares of the size of type. The letter is that of the widest face that a card may get."""
_SHORT_ROW = 44


@dataclass(frozen=True)
class Front:
    title: str
    words: Sequence[Block]
    tables: Sequence[tuple[str, Sequence[PayRow]]]
    """Each with its caption."""

    @property
    def columns(self) -> int:
        rows = [row for _, rows in self.tables for row in rows]
        if len(self.tables) < 4 or len(rows) > 8 * len(self.tables):
            return 1
        return 3 if len(rows) > 36 and all(len(r.label + r.pays) < _SHORT_ROW for r in rows) else 2

    def height(self, size: int) -> float:
        columns = self.columns
        width = _WIDTH / columns - size * (columns > 1)
        tables = [
            _wrapped(caption, size, width)
            + sum(_wrapped(f"{r.label}    {r.pays}", size, width) + 0.3 * size for r in rows)
            + 0.5 * size
            for caption, rows in self.tables
        ]
        rows = sum(max(tables[n : n + columns]) for n in range(0, len(tables), columns))
        return 2 * size + _wrapped(self.title, 2.3 * size) + _height(self.words, size) + rows


def sizes_for(front: Front, crib: Sequence[Block]) -> list[int]:
    """One for each sheet: there are two if the crib has its own."""
    back = [Heading("Crib"), *crib] if crib else []
    shared = [size for size in SIZES if front.height(size) + _height(back, size) <= _HEIGHT]
    if not crib or (shared and shared[0] >= _SMALLEST_SHARED):
        return shared[:1] or [SIZES[-1]]
    fitting = [size for size in SIZES if size + _height(back, size) <= _HEIGHT]
    return [*sizes_for(front, []), max(fitting, default=SIZES[-1])]


def _height(blocks: Sequence[Block], size: int) -> float:
    height = 0.0
    for block in blocks:
        if isinstance(block, Heading):
            height += (3.6 if block.level == 2 else 2.1) * size
        elif isinstance(block, Text):
            height += _wrapped(block.text, size) + 0.5 * size
        elif isinstance(block, Bullets):
            height += sum(_wrapped(item, size, _WIDTH - size) + 0.2 * size for item in block.items)
    return height


def _wrapped(text: str, size: float, width: float = _WIDTH) -> float:
    return ceil(len(text) * _LETTER * size / width) * _LINE * size
