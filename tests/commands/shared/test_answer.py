"""An answer in a notebook, and on the caller's own axes."""

import base64
import re

from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

import oddslab


def test_a_result_shows_itself_in_jupyter():
    result = oddslab.run("under-over", rounds=1000, seed=1)
    shown, _ = DisplayFormatter().format(result)
    assert "1 gp in 6" in shown["text/plain"]
    assert "<table>" in shown["text/html"]
    picture = re.search(r'base64,([^"]+)" alt="[^"]+"', shown["text/html"])[1]
    assert base64.b64decode(picture).startswith(b"\x89PNG")


def test_a_plot_takes_and_returns_its_axes():
    result = oddslab.run("pig", rounds=1000, method="simulate", seed=1)
    for kind in result.plots:
        axes = Figure().add_subplot()
        assert result.plot(axes, kind) is axes
        assert axes.has_data()
