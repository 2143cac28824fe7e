"""From a file and its terms to a program."""

from copy import deepcopy
from functools import lru_cache

from oddslab.gamefiles.design import BET, CONTEST, TURNS
from oddslab.gamefiles.program.bets import BetsWriter
from oddslab.gamefiles.program.contest import ContestWriter
from oddslab.gamefiles.program.game import GameWriter
from oddslab.gamefiles.program.stages import Stages
from oddslab.gamefiles.program.steps import Program
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.program.turns import TurnsWriter
from oddslab.gamefiles.program.writer import Needs

_WRITERS: dict[str, type[GameWriter]] = {
    BET: BetsWriter,
    CONTEST: ContestWriter,
    TURNS: TurnsWriter,
}

Parts = tuple[tuple[str, int], ...]
"""For some metrics, a number of parts of which their counters must count a multiple."""


@lru_cache(maxsize=16)
def program_for(terms: Terms, parts: Parts) -> Program:
    needs = Needs(parts=dict(parts))
    while True:
        before = deepcopy(needs)
        game = _WRITERS[terms.design.kind](terms, needs)
        game.enter = Stages(game).enter
        program = game.program()
        if needs == before:
            return program
