"""What a report is made of. A page is a list of sections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from oddslab.base.file_names import distinct_stems
from oddslab.model.game import Game
from oddslab.render.view import Block, Chart, Heading, Rows, Text, Tone


@dataclass(frozen=True)
class Widget:
    """A part that has a template of its own in HTML."""

    template: str
    data: object
    plain: Sequence[Block]
    """What stands for it in Markdown."""


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block] = ()
    """Texts in the lead tone come first; the rest stand beside the charts."""
    charts: Mapping[str, Chart] = field(default_factory=dict)
    csv_files: Mapping[str, Rows] = field(default_factory=dict)
    """The CSV files behind it. These and the charts go by file stem, in the page's folder."""
    widget: Widget | None = None
    label: str = ""
    """A shorter title for the page's menu."""
    links: Mapping[str, str] = field(default_factory=dict)
    """The addresses of other pages that go with it, by their labels."""

    @property
    def leads(self) -> list[Block]:
        return [b for b in self.blocks if isinstance(b, Text) and b.tone is Tone.LEAD]

    @property
    def body(self) -> list[Block]:
        return [block for block in self.blocks if block not in self.leads]


@dataclass(frozen=True)
class Tile:
    """One of the answers at the top of the overview."""

    section: str
    question: str
    figure: str
    answer: str


@dataclass(frozen=True)
class Page:
    path: str
    """From the report's folder, without .html or .md."""
    title: str
    kicker: str
    """A few words above the title."""
    summary: str
    sections: Sequence[Section]
    findings: Sequence[str] = ()
    basis: str = ""
    """The settings for which the findings hold."""
    tiles: Sequence[Tile] = ()
    notices: Sequence[Block] = ()
    """Alarms and notes, which stand above everything else."""
    small_print: Sequence[Block] = ()
    opening_sections: int = 0
    """How many of the sections stand before the findings."""

    @property
    def folder(self) -> str:
        return self.path[: self.path.rfind("/") + 1]

    @property
    def root(self) -> str:
        """The way back to the report's folder."""
        return "../" * self.path.count("/")


def beneath(blocks: Sequence[Block]) -> list[Block]:
    """Blocks that stood alone, as part of a section: no title, and lesser headings."""
    return [
        replace(block, level=3) if isinstance(block, Heading) else block
        for block in blocks
        if not (isinstance(block, Heading) and block.level == 1)
    ]


def game_paths(games: Sequence[Game]) -> dict[str, str]:
    """Each game's page, by its id."""
    stems = distinct_stems(game.id for game in games)
    return {game_id: f"games/{stem}/index" for game_id, stem in stems.items()}
