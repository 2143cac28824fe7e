import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from oddslab.render.outlines import OutlineCanvas


def inked(canvas_type, words, **look):
    figure = Figure((3, 3), 180)
    text = figure.text(0.2, 0.2, words, **look)
    canvas = canvas_type(figure)
    canvas.draw()
    down, across = np.nonzero(np.asarray(canvas.buffer_rgba())[..., 0] < 128)
    return [across.min(), across.max(), down.min(), down.max(), *text.get_window_extent().extents]


@pytest.mark.parametrize("words", ["Seat 4: 33.6%", "two\nlines", r"\$5 and $10^3$"])
@pytest.mark.parametrize("look", [{}, {"size": 14, "weight": "bold"}, {"rotation": 90}])
def test_outlines_stand_where_matplotlibs_own_letters_do(words, look):
    usual = inked(FigureCanvasAgg, words, **look)
    assert inked(OutlineCanvas, words, **look) == pytest.approx(usual, abs=5)
