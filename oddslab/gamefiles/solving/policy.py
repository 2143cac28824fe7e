"""Best play in a game file, as lookups that a program can follow."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from oddslab.base.progress import SILENT, supplied_progress
from oddslab.exact.budget import NoExactAnswer
from oddslab.exact.chain import Floats
from oddslab.exact.machine.best_play import Aims, Best, best_play
from oddslab.gamefiles.design import BET, TURNS
from oddslab.gamefiles.program.operations import Lookup
from oddslab.gamefiles.program.steps import Choice
from oddslab.gamefiles.program.terms import Decisions, SolvedPlay
from oddslab.gamefiles.solving.states import States
from oddslab.rolling.stack import Ints


class Positions(NamedTuple):
    """Every position in which one choice can come up, and what best play does there."""

    choice: Choice
    names: tuple[str, ...]
    """The variables that make up a position."""
    rows: Ints
    """By position and variable."""
    taken: Ints
    """By position: the option's place, and then each pick."""
    states: Ints
    step: int


@dataclass(frozen=True, eq=False)
class Solved:
    states: States
    """With the choices left open."""
    best: Best

    @cached_property
    def positions(self) -> list[Positions]:
        program, listing = self.states.program, self.states.listing
        names = {register: name for name, register in program.variables.items()}
        found = []
        for step in program.steps:
            states, rows = listing.rows_of(step.number)
            if isinstance(step.event, Choice) and len(states):
                taken = listing.results_of(step.number, self.best.moves[states])
                live = tuple(names[register] for register in step.live)
                found.append(Positions(step.event, live, rows, taken, states, step.number))
        return found

    @cached_property
    def play(self) -> SolvedPlay:
        program = self.states.program
        return SolvedPlay(
            {
                at.choice.key: Decisions(
                    {name: program.initial[program.variables[name]] for name in at.names},
                    tuple(Lookup(at.rows, answers) for answers in at.taken.T),
                )
                for at in self.positions
            }
        )

    @cached_property
    def played(self) -> States:
        return self.states.taking(self.best.moves)

    def worth(self, seat: int) -> Floats:
        """By state or ending: a bet's mean profit, or a choosing seat's share of the pot."""
        aims = _aims(self.states)
        values: Floats = self.best.values[aims.columns[seat + 1]]
        return values if aims.signs[seat + 1] > 0 else 1 - values


@lru_cache(maxsize=4)
def solved(states: States) -> Solved | NoExactAnswer:
    """For states that are all listed. A search that fails is remembered too, as it is slow."""
    progress, parts = supplied_progress() or SILENT, states.parts(states.starts)
    try:
        return Solved(states, best_play(states.graph, parts, _aims(states), progress))
    except NoExactAnswer as reason:
        return reason


def _aims(states: States) -> Aims:
    program, terms = states.program, states.terms
    columns, signs = np.zeros(terms.seats + 1, np.int64), np.ones(terms.seats + 1)
    if terms.design.kind == BET:
        profits = [program.profit(*row) for row in states.listing.endings(program.settled[0])]
        return Aims(np.array(profits, float)[:, None], columns, signs)
    sharers = np.array(states.listing.endings(program.shares))
    shares = (sharers > 0) / np.maximum(sharers, 1)
    choosing = [seat for seat, play in enumerate(terms.plays) if play is None]
    if len(choosing) > 1 and terms.design.kind != TURNS and terms.seats > 2:
        return Aims(shares, np.maximum(np.arange(terms.seats + 1) - 1, 0), signs)
    # One seat chooses; or two do, and then what one gains the other loses.
    signs[choosing[0] + 2 :] = -1
    return Aims(shares[:, choosing[:1]], columns, signs)
