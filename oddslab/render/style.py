"""What plots are drawn with, and the look of the figures that oddslab makes itself.

matplotlib's settings belong to the user and to every thread, so they are never changed, even for a
moment. A plot takes its colours from `pen_for(axes)`.
"""

from io import BytesIO
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, PercentFormatter
from PIL import Image

from oddslab.render import narrow
from oddslab.render.fonts import literal as literal
from oddslab.render.fonts import supply_fonts
from oddslab.render.layers import add_layer
from oddslab.render.legends import Traits
from oddslab.render.outlines import OutlineCanvas
from oddslab.render.pen import INK, PALETTE, WHITE, Pen, Surface, greys
from oddslab.render.pen import pen_for as pen_for
from oddslab.render.view import Chart

SEQUENTIAL, DIVERGING = "cividis", "RdBu"
DOTS_AN_INCH = 150
_GREY, _FAINT = greys(INK, WHITE)


class _PercentTicks(PercentFormatter):
    """10%, 20% and 30%, where matplotlib would write 10.0%."""

    def format_ticks(self, values: list[float]) -> list[str]:
        percents = [100 * value for value in values]
        self.decimals = next(
            (d for d in range(10) if all(abs(p - round(p, d)) < 1e-11 for p in percents)), None
        )
        return super().format_ticks(values)


def percent_ticks() -> PercentFormatter:
    # Calling it LaTeX stops matplotlib from escaping the sign where the user has TeX turned on.
    return _PercentTicks(1, is_latex=True)


def count_ticks() -> FuncFormatter:
    """1k, 10M, 1B: short, and free of the mathematics that costs a plot a second to set up."""

    def short(value: float, _: object) -> str:
        for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
            if abs(value) >= size:
                return f"{value / size:g}{letter}"
        return f"{value:g}"

    return FuncFormatter(short)


def legend_below(axes: Axes, columns: int = 4) -> None:
    """It is made once every answer on the Axes has been drawn."""
    pen_for(axes).legend_columns = columns


def _own_axes(figure: Figure) -> Axes:
    figure.set(facecolor=WHITE, layout_engine=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.08))
    axes = figure.add_subplot(facecolor=WHITE, axisbelow=True)
    axes.set_prop_cycle(color=PALETTE)
    axes.spines[:].set_color(_GREY)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(which="both", color=_GREY, labelcolor=INK, labelsize=10, grid_color=_FAINT)
    axes.grid(False)
    for axis in axes.xaxis, axes.yaxis:
        axis.label.set(color=INK, size=10)
        axis.offsetText.set(color=INK, size=10)
    Surface.of(axes, own=True)
    return axes


def draw_on(chart: Chart, axes: Axes | None = None, traits: Traits = ()) -> Axes:
    """Without `axes`, on a new pyplot figure that then belongs to the caller."""
    if axes is None:
        from matplotlib import pyplot

        axes = _own_axes(pyplot.figure(figsize=chart.inches))
    add_layer(Pen(Surface.of(axes), chart, traits))
    supply_fonts(axes.figure)
    return axes


def as_png(chart: Chart, is_narrow: bool = False) -> bytes:
    """Drawn without pyplot, so it needs no display and leaves no figure open."""
    dots = narrow.DOTS_AN_INCH if is_narrow else DOTS_AN_INCH
    figure = Figure((narrow.INCHES if is_narrow else chart.inches[0], chart.inches[1]), dots)
    surface = Surface.of(_own_axes(figure))
    surface.is_narrow = is_narrow
    add_layer(pen := Pen(surface, chart, ()))
    if supply_fonts(figure):
        words = "Each [#…] stands for letters that no installed font has."
        figure.supxlabel(words, wrap=True, usetex=False, **pen.words(8, _GREY))
    # savefig would draw everything twice.
    canvas: Any = OutlineCanvas(figure) if is_narrow else FigureCanvasAgg(figure)
    canvas.draw()
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    picture = BytesIO()
    reduced = _with_palette(pixels, shaded=len(figure.axes) > 1)
    reduced.save(picture, "png", dpi=(dots, dots))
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
