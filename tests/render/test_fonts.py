"""Names in letters that the plots' own font lacks, whichever fonts this machine has."""

import warnings

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import oddslab
from oddslab.base.errors import Remark
from oddslab.render import fonts, style
from tests.support import cli

GAME = """roll = "2d6"
[bets]
"大" = [{ when = "total > 7", pays = "1 to 1" }]
"小" = [{ when = "total < 7", pays = "1 to 1" }]
"""


@pytest.fixture
def installed(monkeypatch):
    """The paths of the fonts that the machine seems to have, besides matplotlib's own."""
    paths, manager = [], font_manager.fontManager
    own = [font for font in manager.ttflist if font.fname.startswith(get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    fonts._installed.cache_clear()
    fonts._family_with.cache_clear()
    yield paths
    fonts._installed.cache_clear()
    fonts._family_with.cache_clear()


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "game.toml").write_text(GAME, "utf-8")
    return path


def make_font(path, letters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "wedge"], pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "wedge"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedges", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def labels_of(game):
    figure = Figure()
    axes = oddslab.run(game, method="exact").plot(figure.add_subplot())
    with warnings.catch_warnings(action="error"):
        # matplotlib warns of any letter that it has to draw as a box.
        FigureCanvasAgg(figure).draw()
    return [label.get_text() for label in axes.get_yticklabels()]


def test_a_font_that_has_the_letters_is_used(installed, game, tmp_path, caplog):
    installed.append(make_font(tmp_path / "wedges.ttf", "大小"))
    assert labels_of(game) == ["大", "小"]
    done = cli("balance", game, "--edge", "5%", "--out", tmp_path)
    assert done.stderr.startswith("Wrote") and done.stderr.count("\n") == 1
    assert not caplog.records


def test_without_one_the_labels_differ_and_are_explained(installed, game, tmp_path):
    with pytest.warns(Remark):
        big, small = labels_of(game)
    assert big != small
    told = cli("balance", game, "--edge", "5%", "--out", tmp_path).stderr
    assert told.count("No installed font") == 1
    assert f"show 大 as {big}." in told and f"show 小 as {small}." in told


def test_wide_letters_count_twice_in_a_label(installed, tmp_path):
    installed.append(make_font(tmp_path / "wedges.ttf", "大"))
    assert style.literal("大" * 9, 10) == "大" * 5 + "…"
    assert style.literal("one two three", 10) == "one two…"
