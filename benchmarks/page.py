"""The figures as tables and a plot, under the method that docs/speed.md begins with."""

import platform
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from llvmlite.binding import get_host_cpu_features, get_host_cpu_name
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from benchmarks.every_game import Speed
from benchmarks.rivals import CEILING, OURS
from benchmarks.timing import Ratio
from oddslab.render import style
from oddslab.render.markup import as_markdown
from oddslab.render.view import Block, Chart, Heading, Table, Text
from oddslab.simulate.chunks import usable_cores

PAGE = Path(__file__).parents[1] / "docs" / "speed.md"
MARKER = "<!-- The rest is made by `make bench`. -->\n"

Peers = dict[str, dict[str, float]]
"""Rounds a second, by game and then by way of simulating."""


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def _millions(rate: float | None) -> str:
    return _figure(rate / 1e6) if rate else ""


def _machine() -> str:
    features = get_host_cpu_features()
    widest = next((name for name in ("avx512f", "avx2", "neon") if features.get(name)), "")
    vectors = f", {widest.upper().removesuffix('F')}" if widest else ""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy"))
    return (
        f"Measured on {usable_cores()} cores of {platform.machine()} ({get_host_cpu_name()}"
        f"{vectors}), with {platform.system()}, Python {platform.python_version()}, {libraries}."
    )


def sections(
    ratios: Sequence[Ratio], peers: Peers, speeds: Sequence[Speed]
) -> Iterator[list[Block]]:
    rows = [
        (
            ratio.what.replace("`", ""),
            f"{_figure(ratio.measured)}x",
            f"{'at most' if ratio.at_most else 'at least'} {ratio.target:g}x",
            "yes" if ratio.met else "NO",
        )
        for ratio in ratios
    ]
    yield [Heading("Targets"), Text(_machine()), Table(("What", "Ratio", "Target", "Met"), rows)]
    if peers:
        ways = dict.fromkeys(way for rates in peers.values() for way in rates)
        order = sorted(ways, key=lambda way: (way == CEILING, way == OURS, way != "OpenSpiel"))
        rates = [(way, *(_millions(peers[game].get(way)) for game in peers)) for way in order]
        yield [Heading("Peers"), Table(("Million rounds a second", *peers), rates)]
    if speeds:
        headers = "Game", "Path", "oddslab", "Baseline", "Ratio", "Scalar path", "Ten against four"
        games = [
            (
                speed.game,
                speed.path,
                _millions(speed.ours),
                _millions(speed.baseline),
                f"{_figure(speed.ratio)}x",
                _millions(speed.scalar),
                f"{speed.ten_against_four:.2f}x" if speed.ten_against_four else "",
            )
            for speed in speeds
        ]
        note = (
            "Rates are in millions of rounds a second. The last column is the cost of a throw "
            "with ten players against that with four."
        )
        yield [Heading("Every game"), Text(note), Table(headers, games, text_columns=2)]


def _chart(speeds: Sequence[Speed]) -> Chart:
    ranked = sorted(speeds, key=lambda speed: speed.ratio)

    def draw(axes: Axes) -> None:
        pen = style.pen_for(axes)
        for row, speed in enumerate(ranked):
            axes.plot([speed.baseline, speed.ours], [row, row], color=pen.faint, linewidth=3)
            axes.annotate(
                f"{speed.ratio:.0f}x",
                (speed.ours, row),
                (7, 0),
                textcoords="offset points",
                va="center",
            )
        rows = range(len(ranked))
        slow, fast = [speed.baseline for speed in ranked], [speed.ours for speed in ranked]
        axes.plot(slow, rows, "s", color=pen.grey, label="Straightforward numba")
        axes.plot(fast, rows, "o", color=pen.main, label=OURS)
        axes.set_xscale("log")
        axes.set_xlim(min(slow) / 2, max(fast) * 6)
        axes.set_ylim(-0.8, len(ranked) - 0.2)
        axes.set_yticks(rows, [speed.game for speed in ranked])
        axes.xaxis.set_major_formatter(style.count_ticks())
        axes.xaxis.set_minor_locator(NullLocator())
        pen.grid("x")
        axes.set_xlabel("Rounds a second on one core (log scale)")
        axes.set_title("Every game against straightforward numba")
        style.legend_below(axes)

    return Chart(draw, "Each game's rounds a second, in oddslab and in the baseline", (6.4, 6.4))


def write(ratios: Sequence[Ratio], peers: Peers, speeds: Sequence[Speed]) -> None:
    others = [ratio for ratio in ratios if not ratio.headline]
    parts = list(sections([ratio for ratio in ratios if ratio.headline], peers, speeds))
    met = sum(ratio.met for ratio in others)
    parts[0].append(Text(f"The benchmark prints {len(others)} more targets, and met {met}."))
    chart, picture = _chart(speeds), PAGE.with_suffix(".png")
    picture.write_bytes(style.as_png(chart))
    method = PAGE.read_text("utf-8").partition(MARKER)[0]
    tables = "\n".join(map(as_markdown, parts))
    PAGE.write_text(f"{method}{MARKER}\n{tables}\n![{chart.alt}]({picture.name})\n", "utf-8")
