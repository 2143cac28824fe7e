import io

import pytest

from oddslab.render.terminal import show
from oddslab.render.view import Table


@pytest.mark.parametrize("width", [40, 50, 80])
@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_a_narrow_screen_breaks_no_word_and_no_figure(width, encoding, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    headers = ["Bet of the night", *(f"Proportional {n}" for n in range(6))]
    figures = [f"1{n}.123% to 2{n}.456%" for n in range(6)]
    screen = io.TextIOWrapper(io.BytesIO(), encoding)
    show([Table(headers, [["spanker and hull", *figures]])], screen)
    screen.seek(0)
    shown = screen.read()
    assert max(map(len, shown.splitlines())) <= width
    assert shown.count("Proportional") == 6
    assert all(figure in shown for figure in figures)
    assert shown.count("spanker") == shown.count("night") > 1
