"""How to play a solved game: what best play is worth, and a crib for every seat."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import isnan

from oddslab.base.file_names import file_stem
from oddslab.base.words import listing
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.page import Section, beneath
from oddslab.commands.solve.plots import draw_policy
from oddslab.commands.solve.view import solve_view
from oddslab.model.best_play import Grid, Policy
from oddslab.render.view import Block, Bullets, Chart, Heading, Rows, Text, Tone

_FEWEST_CELLS_DRAWN = 5
"""A smaller policy is said in full by its crib."""


def best_play_section(measured: MeasuredGame) -> Section | None:
    if not (solution := measured.solution):
        return None
    view, policies = solve_view(solution), measured.policies
    blocks = [b for b in beneath(view.blocks) if not (isinstance(b, Text) and b.tone is Tone.SMALL)]
    if len({tuple(policy.crib) for policy in policies}) > 1:
        # The first seat's crib gives way to those of all the seats.
        crib = blocks.index(Bullets(policies[0].crib))
        blocks = [*blocks[: crib - 1], *blocks[crib + 1 :], *_cribs(policies)]
    if policies:
        command = f"oddslab solve {measured.setup.game.id} --seat N --out DIR"
        blocks.append(Text(f"A seat's full table is written by '{command}'.", Tone.SMALL))
    csv_files, charts = {"strategies": view.rows}, {}
    if grids := {seat: policy.grid for seat, policy in enumerate(policies, 1) if policy.grid}:
        # A later seat has more to go on, and so the fuller chart.
        seat = max(grids, key=lambda seat: grids[seat].values.size)
        if (grid := grids[seat]).values.size >= _FEWEST_CELLS_DRAWN:
            title = f"{measured.setup.game.title}: best play for seat {seat}"
            draw = partial(draw_policy, grid=grid, title=title)
            charts["policy"] = Chart(draw, title, (6.0, 4.6))
            csv_files["policy"] = _grid_rows(grid, seat)
    return Section("strategy", "How to play it", blocks, charts, csv_files)


def _cribs(policies: Sequence[Policy]) -> Iterator[Block]:
    shared = [line for line in policies[0].crib if all(line in p.crib for p in policies)]
    alike: dict[tuple[str, ...], list[str]] = {}
    for seat, policy in enumerate(policies, 1):
        if own := tuple(line for line in policy.crib if line not in shared):
            alike.setdefault(own, []).append(str(seat))
    for crib, seats in alike.items():
        yield Heading(f"Optimal play in seat{'s' * (len(seats) > 1)} {listing(seats)}", 3)
        yield Bullets(crib)
    if shared:
        yield from (Heading("In every seat", 3), Bullets(shared))


def _grid_rows(grid: Grid, seat: int) -> Rows:
    """One cell of the chart a row."""

    def cell(value: float) -> str | None:
        if isnan(value):
            return None
        return (grid.names or {}).get(int(value), f"{value:g}")

    names = [file_stem(each.label).replace("-", "_") for each in (grid.down, grid.across)]
    return [
        {"seat": seat, names[0]: down, names[1]: across, "threshold": cell(value)}
        for down, row in zip(grid.down.ticks, grid.values, strict=True)
        for across, value in zip(grid.across.ticks, row, strict=True)
    ]
