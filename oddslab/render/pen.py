"""The colours, and the share of the room, that one answer's plot has on an Axes.

All of it is read from the Axes and kept on the Axes. So a plot follows the style that the Axes was
made in, and threads that draw different figures share nothing.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from colorsys import hsv_to_rgb
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, TypeVar

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb, to_rgba, to_rgba_array
from matplotlib.container import Container
from numpy.typing import ArrayLike

from oddslab.render.legends import Traits
from oddslab.render.narrow import LEAST_POINTS, LETTER, PLOT_POINTS
from oddslab.render.view import Chart

T = TypeVar("T")

# Okabe and Ito's palette, which every common kind of colour blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = PALETTE = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
INK, WHITE = "#222222", "#FFFFFF"
_MARKERS = "osD^vP"
_DASHES = ("-", "--", ":", "-.")
_HATCHES = ("", "////", "....", "xxxx", "----", "oo")
_LEAST_CONTRAST = 0.25
_GOLDEN_TURN = 0.381966


def ink_on(colour: Any) -> str:
    """For words that stand on this colour."""
    return INK if _lightness(colour) > 0.55 else WHITE


def _lightness(colour: Any) -> float:
    red, green, blue = to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _mixed(colour: str, ground: str, share_of_ground: float) -> str:
    start, end = np.array(to_rgb(colour)), np.array(to_rgb(ground))
    return to_hex(tuple(start + share_of_ground * (end - start)))


def greys(ink: str, ground: str) -> tuple[str, str]:
    """One for lines and words of less weight, and a faint one for what lies behind."""
    return _mixed(ink, ground, 0.33), _mixed(ink, ground, 0.878)


@dataclass(eq=False)
class Surface:
    """An Axes, and the answers that are drawn on it."""

    axes: Axes
    own: bool
    """Whether oddslab made the figure, and so chooses its look."""
    is_narrow: bool = False
    pens: list[Pen] = field(default_factory=list)
    current: Pen | None = None
    _colours: list[str] = field(default_factory=list)
    _theirs: set[str] = field(default_factory=set)
    """The colours of what is there already. Bars and points go through a cycle of their own."""

    @staticmethod
    def of(axes: Axes, own: bool = False) -> Surface:
        surface: Surface = vars(axes).setdefault("_oddslab", Surface(axes, own))
        present = set(axes.get_children())
        remaining = [pen for pen in surface.pens if present.intersection(pen.artists)]
        if surface.pens and not remaining:
            # The Axes was cleared, which also gave it the user's style.
            surface = vars(axes)["_oddslab"] = Surface(axes, False)
        surface.pens = remaining
        marks: list[Any] = [*axes.patches, *axes.collections]
        fills = [to_rgba_array(mark.get_facecolor()) for mark in marks]
        surface._theirs = {to_hex(tuple(fill[0])).upper() for fill in fills if len(fill)}
        return surface

    def colour(self, place: int) -> str:
        """They are taken from the Axes' own cycle, so the user's next line gets another."""
        while len(self._colours) <= place:
            taken = {*self._colours, *self._theirs}
            # A cycle may be short, or may vary only the dashes.
            offered = chain((self._next_in_cycle() for _ in range(len(taken) + 1)), PALETTE)
            spare = to_hex(hsv_to_rgb(_GOLDEN_TURN * len(self._colours) % 1, 0.7, 0.7))
            self._colours.append(next((c for c in offered if c not in taken), spare))
        return self._colours[place]

    def _next_in_cycle(self) -> str:
        (probe,) = self.axes.plot([], [])
        probe.remove()
        return to_hex(probe.get_color()).upper()


class Pen:
    """Alone, an answer has several colours. Beside others it has one, and shapes tell its parts."""

    def __init__(self, surface: Surface, chart: Chart, traits: Traits) -> None:
        self.surface, self.chart, self.traits = surface, chart, traits
        self.artists: list[Artist] = []
        self.containers: list[Container] = []
        self.note = ""
        """Small print, to go under the title."""
        self.legend_columns = 0
        """0 until `style.legend_below` asks for a legend."""
        self.legend_corner = ""
        """Where the legend goes instead, for a plot that leaves a corner free while alone."""
        self.fills_axes = False
        self._pooled: dict[str, Any] = {}

        axes = surface.axes
        ink = axes.xaxis.label.get_color()
        behind = axes.get_facecolor(), axes.figure.get_facecolor(), ink_on(ink)
        self.ground = next(to_hex(colour) for colour in behind if to_rgba(colour)[3])
        legible = abs(_lightness(ink) - _lightness(self.ground)) > _LEAST_CONTRAST
        self.ink = to_hex(ink) if legible else ink_on(self.ground)
        self.grey, self.faint = greys(self.ink, self.ground)

    @property
    def place(self) -> int:
        return self.surface.pens.index(self)

    @property
    def count(self) -> int:
        """How many answers are on the Axes."""
        return len(self.surface.pens)

    def colour(self, series: int) -> str:
        return self.surface.colour(series if self.count == 1 else self.place)

    @property
    def main(self) -> str:
        return self.colour(0)

    @property
    def accent(self) -> str:
        """For what is set against the main series, such as exact values."""
        return self.colour(1)

    @property
    def light(self) -> Any:
        """A paler `main`, for bars and bands that have marks on top of them."""
        alone_in_blue = self.count == 1 and self.main == BLUE and self.ground == WHITE.lower()
        return SKY if alone_in_blue else to_rgba(self.main, 0.6)

    @property
    def rule(self) -> str:
        """For a level to compare with, which is this answer's own."""
        return self.ink if self.count == 1 else self.main

    def band(self, strength: float) -> dict[str, Any]:
        """Keywords for `fill_between`. Bands that may overlap are thinner, so that all show."""
        return {"color": self.light, "alpha": strength / min(self.count, 2), "lw": 0}

    def series(self, labels: Iterable[str]) -> list[int]:
        """A number for each, for `line` and `bars`. A label has the same one in every answer."""
        return self.categories(labels, "series")[0]

    def line(self, series: int) -> dict[str, Any]:
        """Keywords for one of several lines. Where they share a colour, their dashes differ."""
        dashes = _DASHES[series % len(_DASHES) if self.count > 1 else 0]
        marker = _MARKERS[series % len(_MARKERS)]
        return {"color": self.colour(series), "marker": marker, "ls": dashes}

    def bars(self, series: int) -> dict[str, Any]:
        """Likewise for bars, whose hatching differs."""
        hatch = _HATCHES[series % len(_HATCHES)] if self.count > 1 else ""
        pattern = {"hatch": hatch, "edgecolor": self.ground, "lw": 0} if hatch else {}
        return {"color": self.colour(series), **pattern}

    def words(self, size: float = 10, colour: str | None = None) -> dict[str, Any]:
        """Keywords for any text. `size` is in points where the usual type has ten."""
        scale = 1 if self.surface.own else rcParams["font.size"] / 10
        least = LEAST_POINTS * self.surface.is_narrow
        return {"size": max(size * scale, least), "color": colour or self.ink}

    def has_room(self, letters: int, size: float) -> bool:
        """For so many letters in a row across the plot. Only a narrow figure is held to it."""
        points = letters * LETTER * self.words(size)["size"]
        return not self.surface.is_narrow or points < PLOT_POINTS

    def grid(self, axis: Literal["x", "y"]) -> None:
        """On a user's Axes, their style decides."""
        if self.surface.own:
            self.surface.axes.grid(True, axis=axis)

    def fill_axes(self) -> None:
        """For a plot, such as a heat map, that leaves no room for a grid or another answer."""
        self.fills_axes = True
        self.surface.axes.grid(False)

    def beside(self, spots: ArrayLike, room: ArrayLike) -> tuple[Any, Any]:
        """This answer's part of the `room` around each spot: its middle and its width."""
        width = np.asarray(room) / self.count
        return np.asarray(spots) + (self.place - (self.count - 1) / 2) * width, width

    def pooled(self, name: str, mine: T) -> list[T]:
        """What each answer on the Axes gave under this name, so that they can share a scale."""
        self._pooled[name] = mine
        return [pen._pooled[name] for pen in self.surface.pens if name in pen._pooled]

    def categories(
        self, labels: Iterable[Hashable], name: str = "axis"
    ) -> tuple[list[int], list[Any]]:
        """The places of these labels among those of all the answers, and all those labels."""
        mine, seen = [], dict[Hashable, int]()
        for label in labels:
            # A label may come twice in one answer, and then needs two places.
            seen[label] = seen.get(label, 0) + 1
            mine.append((label, seen[label]))
        everyone = dict.fromkeys(key for keys in self.pooled(name, mine) for key in keys)
        places = {key: place for place, key in enumerate(everyone)}
        return [places[key] for key in mine], [label for label, _ in everyone]

    def rows(self, labels: Iterable[str]) -> list[int]:
        """Labels the rows of a plot from the top down, and gives the places of these."""
        places, shown = self.categories(labels)
        axes = self.surface.axes
        axes.set_yticks(range(len(shown)), shown)
        axes.set_ylim(len(shown) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        return places


def pen_for(axes: Axes) -> Pen:
    """The pen of the chart that is being drawn on `axes`."""
    pen: Pen = vars(axes)["_oddslab"].current
    return pen
