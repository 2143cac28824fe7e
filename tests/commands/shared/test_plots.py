"""Every plot of every kind of answer, on the user's Axes and beside another answer."""

import pickle
from itertools import product

import matplotlib
import pytest
from cycler import cycler
from matplotlib import pyplot
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text

import oddslab
from oddslab.base.errors import Remark
from oddslab.render.legends import merged
from oddslab.render.pen import greys

CYCLE = ["#ff8080", "#80ff80", "#8080ff", "#ffff80", "#ff80ff", "#80ffff"]
INK, GROUND = "#eeeedd", "#101020"
NEUTRAL = {INK, GROUND, *greys(INK, GROUND)}
DARK = {
    "axes.prop_cycle": cycler(color=CYCLE),
    "font.size": 17,
    **dict.fromkeys(("axes.facecolor", "figure.facecolor"), GROUND),
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), INK),
}


@pytest.fixture
def plots(answers):
    return [(f"{name} {kind}", a, kind) for name, a in answers.items() for kind in a.plots]


def dark_axes():
    with matplotlib.rc_context(DARK):
        return Figure().add_subplot()


def colours_of(artists):
    found = []
    for artist in artists:
        if isinstance(artist, Line2D | Text):
            found.append(artist.get_color())
        else:
            found += [c for c in to_rgba_array(artist.get_facecolor()) if c[3]]
            found += [] if isinstance(artist, Rectangle) else list(to_rgba_array(artist.get_ec()))
    return {to_hex(colour) for colour in found}


def marks_of(axes):
    return [*axes.lines, *axes.patches, *axes.collections]


def legend_of(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


def together(*drawn, kind=None):
    axes = Figure().add_subplot()
    for answer in drawn:
        answer.plot(axes, kind)
    return axes


def assert_bars_apart(axes, name=""):
    """The first half of them belong to one answer, and the rest to the other."""
    bars = [bar for group in axes.containers for bar in group if isinstance(bar, Rectangle)]
    boxes, half = [bar.get_bbox() for bar in bars], len(bars) // 2
    for one, other in product(boxes[:half], boxes[half:]):
        shared = one.intersection(one, other)
        assert shared is None or shared.width * shared.height < 1e-9, name


def test_every_plot_takes_the_colours_of_the_axes(plots):
    for name, answer, kind in plots:
        axes = answer.plot(dark_axes(), kind)
        # The words on a heat map stand on its cells, and not on the ground.
        words = [axes.title, *([] if axes.images else axes.texts)]
        if legend := axes.get_legend():
            words += legend.get_texts()
            assert to_hex(legend.get_frame().get_facecolor()) == GROUND
        words += [bar.yaxis.label for bar in axes.figure.axes]
        assert colours_of([*marks_of(axes), *words]) <= {*CYCLE, *NEUTRAL}, name


def test_our_own_figures_ignore_the_style_and_never_set_it(plots, monkeypatch):
    pyplot.close(pyplot.figure())
    with matplotlib.rc_context(DARK), monkeypatch.context() as patched:
        patched.setattr(matplotlib.RcParams, "_set", lambda _, key, value: pytest.fail(key))
        for name, answer, kind in plots:
            axes = answer.plot(kind=kind)
            pyplot.close(axes.figure)
            words = [text for text in axes.figure.findobj(Text) if text.get_text()]
            seen = colours_of([*marks_of(axes), *words, axes.patch, axes.figure.patch])
            assert not seen & {*CYCLE, *NEUTRAL}, name
            assert max(text.get_fontsize() for text in words) == 12, name


def test_every_plot_makes_room_for_another(plots):
    for name, answer, kind in plots:
        axes = answer.plot(dark_axes(), kind)
        marks = len(marks_of(axes))
        if axes.images or kind.startswith("d100"):
            figure_axes = len(axes.figure.axes)
            with pytest.warns(Remark, match="replaces the answer"):
                answer.plot(axes, kind)
            assert (len(marks_of(axes)), len(axes.figure.axes)) == (marks, figure_axes), name
            continue
        answer.plot(axes, kind)
        assert len(marks_of(axes)) == 2 * marks, name
        assert colours_of(marks_of(axes)) - NEUTRAL == set(CYCLE[:2]), name
        assert legend_of(axes)[:2] == ["answer 1", "answer 2"], name
        assert_bars_apart(axes, name)


def test_a_card_keeps_no_label_of_the_plot_that_it_replaces(answers):
    axes = answers["dice"].plot(Figure().add_subplot())
    with pytest.warns(Remark, match="replaces the answer"):
        answers["night"].plot(axes, "d100")
    assert "Total" not in axes.get_xlabel() and not axes.get_ylabel()


def pig(**options):
    return oddslab.run("pig", **{"goal": 10, "rounds": 300, "seed": 1} | options)


def test_the_legend_says_what_differs_and_no_more():
    def names(*drawn):
        return legend_of(together(*drawn))[: len(drawn)]

    assert names(pig(), pig(goal=20, seed=2)) == ["goal=10", "goal=20"]
    assert names(pig(), pig(strategy="hold-at:5")) == ["hold-at:20", "hold-at:5"]
    assert names(pig(), pig(seed=2)) == ["seed 1", "seed 2"]
    assert names(pig(), pig(loaded="1=1,1,1,1,1,2")) == ["fair dice", "loaded 1=1,1,1,1,1,2"]
    assert names(*map(oddslab.dice, ("d6", "2d6", "3d6"))) == ["d6", "2d6", "3d6"]
    changes = [oddslab.compare("under-over", change={"seven": n}, method="exact") for n in (5, 6)]
    assert names(*changes) == ["changed to seven=5", "changed to seven=6"]
    nights = [oddslab.night("under-over", method="exact", **k) for k in ({}, {"knack": 1})]
    assert legend_of(together(*nights, kind="purse"))[:2] == ["without", "knack=1"]


@pytest.mark.parametrize("order", [1, -1])
def test_limits_hold_both(order):
    nights = [
        oddslab.night("under-over", purse=purse, plays=plays, rounds=100, seed=1)
        for purse, plays in ((20, 5), (500, 30))
    ]
    axes = together(*nights[::order], kind="fan")
    assert axes.get_xlim() == (0, 30)
    assert axes.get_ylim()[1] > 500
    axes = together(*[pig(), pig(players=4)][::order], kind="estimates")
    assert axes.get_ylim() == (3.6, -0.6)


def test_a_bar_stands_over_its_own_value():
    runs = [oddslab.run("under-over", seven=pays, method="exact") for pays in (4, 50)]
    axes = together(*runs, kind="net")
    ticks = [label.get_text() for label in axes.get_xticklabels()]
    rare = [bar for bar in axes.patches if bar.get_height() == 1 / 6]
    assert [ticks[round(bar.get_center()[0])] for bar in rare] == ["4", "50"]
    assert_bars_apart(axes)


def test_the_user_s_own_marks_stay():
    axes = Figure().add_subplot()
    mine = axes.scatter([40], [0.5], label="Mine")
    for roll in ("2d6", "3d6"):
        oddslab.dice(roll).plot(axes)
    assert mine in axes.collections
    assert "Mine" in legend_of(axes)
    assert axes.get_xlim()[1] > 40
    assert to_hex(mine.get_facecolor()) not in colours_of(axes.patches)


def test_an_axes_can_be_cleared_or_pickled():
    axes = together(oddslab.dice("2d6"))
    copy = pickle.loads(pickle.dumps(axes))
    assert legend_of(oddslab.dice("d6").plot(copy))[:2] == ["2d6", "d6"]
    axes.clear()
    assert len(oddslab.dice("d6").plot(axes).patches) == 6


def test_titles_are_merged():
    assert merged(["Pig: who wins", "Pig Slop: who wins"]) == "Pig / Pig Slop: who wins"
    assert merged(["Plays (from 10 evenings)", "Plays (from 20 evenings)", ""]) == (
        "Plays (from 10 / 20 evenings)"
    )
