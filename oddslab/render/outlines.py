"""A canvas for pictures that a browser will scale. Fitting their letters to the pixels would gain
nothing, so it draws plain outlines, which it can remember from one plot to the next."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D


class OutlineCanvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        return self._outlines

    @cached_property
    def _outlines(self) -> RendererAgg:
        return _Outlines(*self.get_width_height(), self.figure.dpi)  # type: ignore[no-untyped-call]


class _Words(NamedTuple):
    text: str
    look: FontProperties
    is_maths: Any
    file: str
    """The user may change which font a family stands for."""


class _Outlines(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        in_points = _size_of(_Words(s, prop.copy(), ismath, findfont(prop)))
        return tuple(map(self.points_to_pixels, in_points))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        scale = prop.get_size_in_points() / text_to_path.FONT_SCALE * self.dpi / 72
        place = Affine2D().scale(scale).rotate_deg(angle).translate(x, self.height - y)
        gc.set_linewidth(0)
        gc.set_snap(False)
        outline = _outline_of(_Words(s, prop.copy(), ismath, findfont(prop)))
        self.draw_path(gc, outline, place, gc.get_rgb())  # type: ignore[no-untyped-call]


@lru_cache(4096)
def _size_of(words: _Words) -> tuple[float, ...]:
    return text_to_path.get_text_width_height_descent(words.text, words.look, words.is_maths)


@lru_cache(1024)
def _outline_of(words: _Words) -> Path:
    points, codes = text_to_path.get_text_path(words.look, words.text, words.is_maths)
    return Path(points, codes)
