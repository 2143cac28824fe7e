"""How to play a game well: what best play is worth, and a crib for every seat."""

from collections.abc import Iterator, Sequence
from math import isnan

from oddslab.base.file_names import file_stem
from oddslab.base.words import capitalised, listing
from oddslab.commands.report.measured_game import MeasuredGame
from oddslab.commands.report.page import Section
from oddslab.commands.solve.view import (
    bet_stems,
    comparison_blocks,
    policy_chart,
    policy_title,
    solve_view,
    worth_blocks,
)
from oddslab.gamefiles.game import FileGame
from oddslab.model.best_play import Grid, Policy
from oddslab.render.view import Block, Bullets, Heading, Rows, Text, Tone

_TITLE = "How to play it well"
_FEWEST_CELLS_DRAWN = 5
"""A smaller policy is said in full by its crib."""


def best_play_section(measured: MeasuredGame) -> Section | None:
    if not (solutions := measured.solutions):
        return _named_play(measured) if measured.setup.has_choices else None
    game, policies, blocks = measured.setup.game, measured.policies, list[Block]()
    for solution in solutions:
        bet = solution.aim.bet
        blocks += [*worth_blocks(solution), *comparison_blocks(solution, with_codes=False)]
        if len({tuple(policy.crib) for policy in policies}) > 1:
            blocks += _cribs(policies)
        elif solution.policy:
            title = policy_title(solution) + f" on the bet {bet}" * (len(solutions) > 1)
            blocks += [Heading(title, 3), Bullets(solution.policy.crib)]
    if policies:
        name = "FILE" if isinstance(game, FileGame) else game.id
        whose, seat = ("The", "") if solutions[0].aim.bet else ("A seat's", " --seat N")
        command = f"oddslab solve {name}{seat} --out DIR"
        if game.step:
            command = "oddslab.solve(game, seat=N, out=DIR)"
        blocks.append(Text(f"{whose} full table is written by '{command}'.", Tone.SMALL))
    csv_files, charts = {"strategies": solve_view(solutions).rows}, {}
    for stem, (kind, who), policy in _charted(measured):
        for name, grid in policy.grids.items():
            if grid.values.size >= _FEWEST_CELLS_DRAWN:
                whose = f"the bet {who}" if kind == "bet" else f"seat {who}"
                title = f"{game.title}: best play for {whose} {grid.where}".strip()
                charts[name + stem] = policy_chart(grid, title)
                csv_files[name + stem] = [{kind: who} | row for row in _grid_rows(grid)]
    return Section("strategy", _TITLE, blocks, charts, csv_files, label="Advice")


def _named_play(measured: MeasuredGame) -> Section:
    """For a game that has no solver: the strategies behind the page's figures, spelled out."""
    own, best = measured.setup.plans, measured.best.odds.setup.plans if measured.best else ()
    lead = "Best play is not known for this game."
    if best:
        lead += f" Of the simple rules that were tried, go by {best[0].words}."
    blocks: list[Block] = [Text(lead, Tone.LEAD)]
    for plan in dict.fromkeys((*best, *own)):
        advice = measured.setup.game.advice(measured.setup, plan)
        whose = ", which this page's odds assume" * (plan in own)
        blocks += [Heading(capitalised(plan.words) + whose, 3), Text(f"{advice}.")]
    return Section("strategy", _TITLE, blocks, label="Advice")


def _charted(measured: MeasuredGame) -> Iterator[tuple[str, tuple[str, str | int], Policy]]:
    """Each bet's policy, or one seat's; with the ending of its files' names, and whose it is."""
    solutions = measured.solutions
    if solutions[0].aim.bet:
        for solution, stem in zip(solutions, bet_stems(solutions), strict=True):
            if solution.policy:
                yield stem, ("bet", solution.aim.bet), solution.policy
    elif sizes := {n: p.grid.values.size for n, p in enumerate(measured.policies) if p.grid}:
        # A later seat has more to go on, and so the fuller chart.
        seat = max(sizes, key=sizes.__getitem__)
        yield "", ("seat", seat + 1), measured.policies[seat]


def _cribs(policies: Sequence[Policy]) -> Iterator[Block]:
    alike: dict[tuple[str, ...], list[str]] = {}
    for seat, policy in enumerate(policies, 1):
        alike.setdefault(tuple(policy.crib), []).append(str(seat))
    for crib, seats in alike.items():
        yield Heading(f"Best play in seat{'s' * (len(seats) > 1)} {listing(seats)}", 3)
        yield Bullets(crib)


def _grid_rows(grid: Grid) -> Rows:
    """One cell of the chart a row."""

    def cell(value: float) -> str | None:
        if isnan(value):
            return None
        return (grid.names or {}).get(int(value), f"{value:g}")

    names = [file_stem(each.label).replace("-", "_") for each in (grid.down, grid.across)]
    return [
        {names[0]: down, names[1]: across, grid.column: cell(grid.values[row, column])}
        | ({} if grid.exceptions is None else {"exceptions": bool(grid.exceptions[row, column])})
        for row, down in enumerate(grid.down.ticks)
        for column, across in enumerate(grid.across.ticks)
    ]
