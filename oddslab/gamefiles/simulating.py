"""Choosing how to simulate a game file, and playing one round of it in plain Python."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from oddslab.exact.budget import NoExactAnswer
from oddslab.gamefiles.cells import DRINKS, bets_behind, numbers_in
from oddslab.gamefiles.design import BET
from oddslab.gamefiles.machine import FIRST_LOOK, Machine
from oddslab.gamefiles.paying import ways_by_ending
from oddslab.gamefiles.playing.job import FileJob, Shares, file_job
from oddslab.gamefiles.playing.sweeps import Copy, SeededWriter, SweepWriter, write_steps
from oddslab.gamefiles.playing.tables import Table, table_of
from oddslab.gamefiles.program.operations import Place
from oddslab.gamefiles.program.steps import WINNERS_VARIABLE
from oddslab.model.job import Job
from oddslab.model.metrics import THROWS_COUNTED, Cell
from oddslab.model.pot import WIN

MAX_UNLISTED_THROWS = 1_000_000
"""A game that is too large to list may never end, so it is given up on sooner."""


def fastest_job(machine: Machine, cells: Sequence[Cell], in_order: bool = False) -> Job:
    """With `in_order` it is one that can deal its rounds, or one of a single throw."""
    if not (table := _table(machine, tuple(cells))):
        return interpreted_job(machine, tuple(cells))
    if not (in_order and table.has_stages) and (job := table.job(cells)):
        return job
    return file_job(machine.design.file, tuple(cells), table.sweep(), {}, table.outcomes)


@lru_cache(maxsize=8)
def interpreted_job(machine: Machine, cells: tuple[Cell, ...], seeded: bool = False) -> FileJob:
    """Follows the file's own lines in every round, and needs no list of states."""
    program, code = machine.program, (SeededWriter if seeded else SweepWriter)(machine.loading)
    bets = bets_behind(machine.design, cells)
    copies = {bet: Copy(code, program, program.starts[bet]) for bet in bets}
    over = write_steps(code, list(copies.values()), machine.terms.seats)
    played = {bet: copy.__getitem__ for bet, copy in copies.items()}
    wins = tuple(Cell(WIN.name, seat) for seat in range(machine.terms.seats))
    outcomes, winners = None, []
    if WINNERS_VARIABLE in program.variables and cells[: len(wins)] == wins:
        # One number then stands for all the seats' shares, which need not be worked out in play.
        outcomes, winners = Shares(len(wins)), [copies[0][program.variables[WINNERS_VARIABLE]]]
    others = cells[len(wins) * len(winners) :]
    steps = [copy.at for copy in copies.values()]
    sweep = code.finish(steps, over, lambda: [*winners, *numbers_in(machine, code, played, others)])
    stages = {s.number: Place(s.stage.path, s.stage.title) for s in program.steps if s.stage}
    job = file_job(machine.design.file, cells, sweep, stages, outcomes)
    return job if machine.explored else replace(job, cap=MAX_UNLISTED_THROWS)


def counting_job(machine: Machine) -> FileJob:
    """Counts the throws that it takes to settle every bet, or to play the game for a pot."""
    program, code = machine.program, SweepWriter(machine.loading)
    throws = code.throws = code.lasting()
    copies = [Copy(code, program, start) for start in program.starts]
    over = write_steps(code, copies, machine.terms.seats)
    sweep = code.finish([copy.at for copy in copies], over, lambda: [throws])
    job = file_job(machine.design.file, (THROWS_COUNTED,), sweep, {})
    return job if machine.explored else replace(job, cap=MAX_UNLISTED_THROWS)


@lru_cache(maxsize=4)
def _table(machine: Machine, cells: tuple[Cell, ...]) -> Table | None:
    design = machine.design
    counts_more = any(line.mark or line.tally for line in design.every_line())
    if design.kind != BET or design.has_choices or design.decks or counts_more:
        return None
    order = [Cell(bet.counter) for bet in machine.pay_tables.bets]
    bets = [order.index(cell) for cell in cells if cell in order]
    if set(cells) - {*order, Cell(DRINKS)}:
        return None
    if machine.explored is None or sorted(bets) != bets_behind(design, cells):
        return None
    with suppress(NoExactAnswer):
        states = machine.played(4 * FIRST_LOOK)
        numbers = list(map(machine.pay_tables.number_of, ways_by_ending(states, 0)))
        return table_of(states, bets, np.array(numbers), Cell(DRINKS) in cells, machine.loading)
    return None
