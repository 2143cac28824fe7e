"""One look for every plot. matplotlib's global settings are left as they were found."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, cast

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter
from PIL import Image
from rich.cells import cell_len, set_cell_size

from oddslab.base.words import one_line
from oddslab.render.fonts import drawable, supply_fonts
from oddslab.render.view import Chart

# Okabe and Ito's palette, which every common kind of colour blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = PALETTE = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
INK, GREY, FAINT = "#222222", "#6B6B6B", "#E4E4E4"
SEQUENTIAL, DIVERGING = "cividis", "RdBu"
DOTS_AN_INCH = 150

_LOOK: Any = {
    "font.size": 10,
    "text.color": INK,
    "text.usetex": False,
    "text.parse_math": True,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 12,
    "axes.titlepad": 10,
    # Left to find its own height, a title has every tick measured again.
    "axes.titley": 1.0,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.5,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
}
_lock = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    with _lock, matplotlib.rc_context(_LOOK):
        yield


def literal(text: str, width: int = 80) -> str:
    """Any name or title, safe to draw: matplotlib would read `$x$` as mathematics.

    A Chinese or Japanese letter takes two places of the `width`.
    """
    line = drawable(one_line(text))
    if cell_len(line) > width:
        words = set_cell_size(line, width + 1).rpartition(" ")[0].rstrip()
        line = (words or set_cell_size(line, width).rstrip()) + "…"
    return line.replace("$", r"\$")


class _PercentTicks(PercentFormatter):
    """10%, 20% and 30%, where matplotlib would write 10.0%."""

    def format_ticks(self, values: list[float]) -> list[str]:
        percents = [100 * value for value in values]
        self.decimals = next(
            (d for d in range(10) if all(abs(p - round(p, d)) < 1e-11 for p in percents)), None
        )
        return super().format_ticks(values)


def percent_ticks() -> PercentFormatter:
    return _PercentTicks(1)


def count_ticks() -> FuncFormatter:
    """1k, 10M, 1B: short, and free of the mathematics that costs a plot a second to set up."""

    def short(value: float, _: object) -> str:
        for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
            if abs(value) >= size:
                return f"{value / size:g}{letter}"
        return f"{value:g}"

    return FuncFormatter(short)


def legend_below(axes: Axes, columns: int = 4) -> None:
    """Under the axis's label, where it can cover no data."""
    from matplotlib.transforms import offset_copy

    drop = 34 + 12 * axes.get_xlabel().count("\n")
    below = offset_copy(axes.transAxes, axes.get_figure(), y=-drop, units="points")  # type: ignore[arg-type]
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=columns)


def draw_on(chart: Chart, axes: Axes | None = None) -> Axes:
    """Without `axes`, on a new pyplot figure that then belongs to the caller."""
    if axes is None:
        from matplotlib import pyplot

        # The first figure picks the back end, a setting that leaving `styled` would undo.
        figure = pyplot.figure(figsize=chart.inches, layout="constrained")
        with styled():
            axes = figure.add_subplot()
    with styled():
        axes.set_axisbelow(True)
        chart.draw(axes)
        supply_fonts(axes.figure)
    return axes


def as_png(chart: Chart) -> bytes:
    """Drawn without pyplot, so it needs no display and leaves no figure open."""
    with styled():
        figure = Figure(figsize=chart.inches, dpi=DOTS_AN_INCH, layout="constrained")
        chart.draw(figure.add_subplot())
        if supply_fonts(figure):
            figure.supxlabel(
                "Each [#…] stands for letters that no installed font has.", size=8, color=GREY
            )
        # savefig would draw everything twice.
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    picture = BytesIO()
    reduced = _with_palette(pixels, shaded=len(figure.axes) > 1)
    reduced.save(picture, "png", dpi=(DOTS_AN_INCH, DOTS_AN_INCH))
    return picture.getvalue()


def _with_palette(pixels: Image.Image, shaded: bool) -> Image.Image:
    """A palette makes the file a third of the size. A colour bar needs the slower, finer method."""
    if shaded:
        return pixels.convert("RGB").quantize()
    reduced: Any = pixels.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # The quick method averages like colours, which would leave the background off-white.
    palette, background = reduced.getpalette(), 3 * reduced.getpixel((0, 0))
    palette[background : background + 3] = 255, 255, 255
    reduced.putpalette(palette)
    return cast(Image.Image, reduced)
