"""An answer, ready to be shown anywhere.

Blocks hold plain text and no markup. Each renderer escapes it, so a user's words stay words.

A view can be pickled. So whatever it leaves for later is a `Drawing`, a `Deferred`, or a `partial`
of a module's function, and the arguments of these are plain data: never a game or a setup.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")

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


class Drawing:
    """A plotting function, named by its module, and the data to call it with after the axes.

    The module is imported only to draw: matplotlib takes most of a second, and few runs need it.
    """

    def __init__(self, module: str, function: str, *data: object) -> None:
        self.module, self.function, self.data = module, function, data

    def __call__(self, axes: Axes) -> None:
        getattr(import_module(self.module), self.function)(axes, *self.data)


class Deferred(Generic[T]):
    """Plain data that is costly, seldom wanted, and can be made only with the game at hand.

    It is made when first called for, or when pickled: only the data is stored, and never `make`.
    """

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: list[T] = []

    def __call__(self) -> T:
        if not self._made:
            self._made.append(self._make())
        return self._made[0]

    def __getstate__(self) -> dict[str, Any]:
        return {"_made": [self()]}


@dataclass(frozen=True)
class Chart:
    draw: Callable[[Axes], None]
    alt: str
    """What it shows, for a reader who cannot see it."""
    inches: tuple[float, float] = (6.0, 3.6)


@dataclass(frozen=True)
class View:
    name: str
    """The stem of its files: NAME.csv, NAME-EXTRA.csv and NAME-CHART.png."""
    blocks: Sequence[Block]
    rows: Rows
    extra_csv: Mapping[str, Callable[[], Rows]] = field(default_factory=dict)
    """Further CSV files, made only when saved."""
    charts: Mapping[str, Chart] = field(default_factory=dict)
    """The first is the one that a notebook shows."""
    full_name: str = ""
    """Where `name` was cut short, the whole of it, which tells it from others in one folder."""

    def noting(self, remarks: Sequence[str]) -> View:
        """With remarks on how the input was read. They go just below the heading."""
        notes = [Text(remark, Tone.NOTE) for remark in remarks]
        return replace(self, blocks=[*self.blocks[:1], *notes, *self.blocks[1:]])

    def texts(self, *tones: Tone) -> list[Text]:
        return [block for block in self.blocks if isinstance(block, Text) and block.tone in tones]
