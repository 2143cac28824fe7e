"""An answer, ready to be shown anywhere.

Blocks hold plain text and no markup. Each renderer escapes it, so a user's words stay words.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = dict[str, str | int | float | bool | None]
Rows = list[Row]


class Tone(Enum):
    PLAIN = "plain"
    LEAD = "lead"
    """The answer itself, which comes first."""
    SMALL = "small"
    """Small print."""
    NOTE = "note"
    """A remark that a script's user must see too, so it goes to standard error beside CSV."""
    ALARM = "alarm"
    """Likewise, and the figures are not to be trusted."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Text:
    text: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """How many columns at the left hold words. The rest hold figures, and align to the right."""
    caption: str = ""
    links: Sequence[str] = ()
    """In a report, the page that each row's first cell leads to, without .html or .md."""


Block = Heading | Text | Bullets | Table


@dataclass(frozen=True)
class Chart:
    draw: Callable[[Axes], None]
    alt: str
    """What it shows, for a reader who cannot see it."""
    inches: tuple[float, float] = (6.0, 3.6)


@dataclass(frozen=True)
class View:
    name: str
    """The stem of its files: NAME.csv, NAME-TABLE.csv and NAME-CHART.png."""
    blocks: Sequence[Block]
    rows: Rows
    tables: Mapping[str, Callable[[], Rows]] = field(default_factory=dict)
    """Further CSV files, made only when saved."""
    charts: Mapping[str, Chart] = field(default_factory=dict)
    """The first is the one that a notebook shows."""

    def texts(self, *tones: Tone) -> list[Text]:
        return [block for block in self.blocks if isinstance(block, Text) and block.tone in tones]
