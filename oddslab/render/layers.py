"""Drawing an answer on an Axes, which may hold others already.

Each plot is written as if it were alone, but for what it asks of its `Pen`. When another joins it,
all are rubbed out and drawn again, so that they share the room, the limits and the legend.
"""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from textwrap import fill
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter, ScalarFormatter
from matplotlib.transforms import offset_copy

from oddslab.base.errors import Remark
from oddslab.render import narrow
from oddslab.render.fonts import literal
from oddslab.render.legends import merged, names_for
from oddslab.render.pen import INK, Pen, Surface

_OWN_TITLE: Any = {"loc": "left", "weight": "bold", "size": 12, "color": INK, "y": 1.0}
"""Left to find its own height, a title has every tick measured again."""
_OWN_LEGEND: Any = {
    "frameon": False,
    "fontsize": 9,
    "columnspacing": 1.2,
    "handlelength": 1.4,
    "handletextpad": 0.5,
}
_LETTERS_ACROSS = 66
_NO_ROOM = (
    "A heat map or a card fills its Axes, so this plot replaces the answer that was there. "
    "To see both, give each an Axes of its own."
)

_Entry = tuple[Any, str]
"""A mark in a legend, and its label."""


class _Drawn(NamedTuple):
    """What one plot set on the Axes, and the next would overwrite."""

    title: str
    labels: list[str]
    limits: list[tuple[float, float]]
    percent: list[bool]


def add_layer(pen: Pen) -> None:
    surface, axes = pen.surface, pen.surface.axes
    earlier = list(surface.pens)
    surface.pens.append(pen)
    automatic = axes.get_autoscalex_on(), axes.get_autoscaley_on()
    _rub_out(axes, earlier)
    # Limits that hold the user's own lines, or a plot that shares this axis, must go on doing so.
    held = [
        [tuple(axis.get_view_interval())] if any(map(Axes.has_data, sharing)) else []
        for axis, sharing in (
            (axes.xaxis, axes.get_shared_x_axes().get_siblings(axes)),
            (axes.yaxis, axes.get_shared_y_axes().get_siblings(axes)),
        )
    ]
    drawn = [_draw(pen, automatic)]
    if earlier:
        # That first drawing told the others what they must make room for.
        _rub_out(axes, [pen])
        if any(other.fills_axes for other in surface.pens):
            warnings.warn(_NO_ROOM, Remark, stacklevel=4)
            surface.pens = [pen]
            axes.set(xscale="linear", yscale="linear", xlabel="", ylabel="")
            axes.yaxis.set_inverted(False)
        drawn = [_draw(each, automatic) for each in surface.pens]
    for side, axis in enumerate((axes.xaxis, axes.yaxis)):
        limits = [one.limits[side] for one in drawn] + held[side] * (not pen.fills_axes)
        ends = [end for pair in limits for end in pair]
        if len(limits) > 1:
            span = sorted((min(ends), max(ends)), reverse=bool(axis.get_inverted()))
            (axes.set_xlim, axes.set_ylim)[side](*span)
        label = merged([one.labels[side] for one in drawn])
        if label != drawn[-1].labels[side]:
            axis.set_label_text(fill(label, _LETTERS_ACROSS // (1 + side)))
        if len({one.percent[side] for one in drawn}) > 1:
            axis.set_major_formatter(ScalarFormatter())
    axes.set(autoscalex_on=automatic[0], autoscaley_on=automatic[1])
    _add_title(pen, [one.title for one in drawn])
    _add_legend(pen)
    _keep_plain(surface)


def _draw(pen: Pen, automatic: tuple[bool, bool]) -> _Drawn:
    axes = pen.surface.axes
    both = axes.xaxis, axes.yaxis
    axes.set(autoscalex_on=automatic[0], autoscaley_on=automatic[1])
    for axis in both:
        if pen.count > 1 and isinstance(axis.get_major_formatter(), PercentFormatter):
            axis.set_major_formatter(ScalarFormatter())
    before, containers = set(axes.get_children()), len(axes.containers)
    pen.surface.current = pen
    pen.chart.draw(axes)
    pen.artists = [artist for artist in axes.get_children() if artist not in before]
    pen.containers = axes.containers[containers:]
    title = axes.get_title(rcParams["axes.titlelocation"])
    axes.set_title("")
    return _Drawn(
        title,
        [axis.get_label_text() for axis in both],
        [axes.get_xlim(), axes.get_ylim()],
        [isinstance(axis.get_major_formatter(), PercentFormatter) for axis in both],
    )


def _rub_out(axes: Axes, pens: Sequence[Pen]) -> None:
    if not pens:
        return
    gone = {artist for pen in pens for artist in pen.artists}.intersection(axes.get_children())
    for artist in gone:
        if bar := getattr(artist, "colorbar", None):
            bar.remove()
        artist.remove()
    containers = {id(container) for pen in pens for container in pen.containers}
    axes.containers[:] = [kept for kept in axes.containers if id(kept) not in containers]
    # `relim` overlooks collections, such as the points of the user's scatter plot.
    axes.relim()
    for collection in axes.collections:
        axes.update_datalim(collection.get_datalim(axes.transData).get_points())
    axes.autoscale_view()


def _add_title(pen: Pen, titles: Sequence[str]) -> None:
    axes, title = pen.surface.axes, merged(titles)
    if title not in titles:
        title = fill(title, 52)
    look = {"pad": 10, **_OWN_TITLE} if pen.surface.own else {}
    if note := merged([each.note for each in pen.surface.pens]):
        words = pen.words(9, pen.grey)
        look["pad"] = 11 + words["size"]
        pen.artists.append(
            axes.annotate(note, (0, 1), (0, 5), "axes fraction", "offset points", **words)
        )
    if not pen.surface.own and rcParams["axes.titlecolor"] == "auto":
        # The Axes may have been made in a style that is no longer in force.
        look["color"] = axes.title.get_color()
    if pen.surface.is_narrow:
        narrow.fit_words(axes, title, {"weight": "bold", **pen.words(11)})
    else:
        axes.set_title(title, **look).set(usetex=False, parse_math=True)


def _shared_entries(surface: Surface, entries: list[_Entry]) -> tuple[list[_Entry], list[int]]:
    """A swatch for each answer, then each mark once; and the places of those that several have."""
    names = [literal(name, 60) for name in names_for([pen.traits for pen in surface.pens])]
    swatches = [
        (Patch(color=pen.main), name) for pen, name in zip(surface.pens, names, strict=True)
    ]
    owners = {id(part): pen for pen in surface.pens for part in (*pen.artists, *pen.containers)}
    alike: dict[tuple[type, str], list[_Entry]] = defaultdict(list)
    for handle, label in entries:
        if owner := owners.get(id(handle)):
            alike[type(handle), label].append((handle, label))
            # The user may make a legend of their own from these.
            handle.set_label(f"{names[owner.place]}: {label}")
    theirs = [entry for entry in entries if id(entry[0]) not in owners]
    common = [place for place, group in enumerate(alike.values(), len(names)) if len(group) > 1]
    return [*swatches, *(group[0] for group in alike.values()), *theirs], common


def _add_legend(pen: Pen) -> None:
    surface, axes = pen.surface, pen.surface.axes
    entries = list(zip(*axes.get_legend_handles_labels(), strict=True))
    columns, common = pen.legend_columns, list[int]()
    if pen.count > 1:
        entries, common = _shared_entries(surface, entries)
        columns = max(1, min(3, _LETTERS_ACROSS // (4 + max(len(label) for _, label in entries))))
    if not entries or not (columns or pen.legend_corner or axes.get_legend()):
        if legend := axes.get_legend():
            legend.remove()
        return
    look: Any = _OWN_LEGEND if surface.own else {}
    if surface.is_narrow:
        # A figure's legend has its whole width, and the layout engine makes room below.
        columns = narrow.legend_columns([label for _, label in entries], columns or 1)
        look = look | {"loc": "outside lower center", "fontsize": pen.words(9)["size"]}
        legend = axes.figure.legend(*zip(*entries, strict=True), ncols=columns, **look)
        for text in legend.get_texts():
            text.set(color=pen.ink, usetex=False, parse_math=True)
        return
    if columns and axes.figure.figure.get_layout_engine():
        # Under the axis's label it can cover no data, but only a layout engine leaves room there.
        slanted = [len(tick.get_text()) for tick in axes.get_xticklabels() if tick.get_rotation()]
        lines = 3.4 + 1.2 * axes.get_xlabel().count("\n") + 0.33 * max(slanted, default=0)
        drop = lines * pen.words()["size"]
        below = offset_copy(axes.transAxes, axes.figure.figure, y=-drop, units="points")
        look = look | {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        look["ncols"] = columns
    elif pen.legend_corner and pen.count == 1:
        look = look | {"loc": pen.legend_corner}
    elif columns:
        # Inside, it may have to lie over the data.
        look = look | {"frameon": True, "fontsize": pen.words(8)["size"]}
    legend = axes.legend(
        *zip(*entries, strict=True), labelcolor=pen.ink, facecolor=pen.ground, **look
    )
    _grey_out(legend, common, pen.grey)


def _grey_out(legend: Legend, places: Sequence[int], grey: str) -> None:
    """These marks stand for several answers, and so take the colour of none."""
    boxes = legend.findobj(DrawingArea)
    for mark in (mark for place in places for mark in boxes[place].get_children()):
        if isinstance(mark, Line2D):
            hollow = not to_rgba(mark.get_markerfacecolor())[3]
            mark.set(color=grey, mec=grey, mfc="none" if hollow else grey)
        elif isinstance(mark, Patch):
            mark.set_facecolor(to_rgba(grey, to_rgba(mark.get_facecolor())[3]))
        elif isinstance(mark, Collection):
            mark.set_color(grey)


def _keep_plain(surface: Surface) -> None:
    """Our words are not written for TeX, and a colour bar is lettered like its Axes."""
    axes = surface.axes
    ours = [artist for pen in surface.pens for artist in pen.artists]
    bars = [bar.ax for artist in ours if (bar := getattr(artist, "colorbar", None))]
    for bar in bars:
        label, tick = axes.yaxis.label, axes.yaxis.get_major_ticks(1)[0]
        bar.yaxis.label.set(color=label.get_color(), size=label.get_fontsize())
        bar.spines[:].set_color(axes.spines["left"].get_edgecolor())
        bar.tick_params(
            color=tick.tick1line.get_color(),
            labelcolor=tick.label1.get_color(),
            labelsize=tick.label1.get_fontsize(),
        )
    for part in filter(None, (*ours, *bars, axes.xaxis, axes.yaxis, axes.get_legend())):
        for text in part.findobj(Text):
            text.set_usetex(False)
            text.set_parse_math(True)
    for axis in (axes.xaxis, axes.yaxis, *(bar.yaxis for bar in bars)):
        if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
            formatter.set_usetex(False)
            formatter.set_useOffset(False)
