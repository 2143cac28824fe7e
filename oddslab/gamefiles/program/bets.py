"""Bets against the house. The program plays one bet, and each bet has its own first step."""

from oddslab.gamefiles.design import Line, Stage
from oddslab.gamefiles.program.game import GameWriter
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.gamefiles.program.steps import END, Program


class BetsWriter(GameWriter):
    def finish(self, stage: Stage, line: Line | None, value: Ratio | None) -> None:
        self.settle("", line, value)
        self.code.go_to(END)

    def program(self) -> Program:
        starts = [self.enter(opening) for opening in self.design.openings]
        return self.code.program(starts, [self.settled()])
