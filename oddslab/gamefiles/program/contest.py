"""A contest: each seat in turn plays to a score or a bust, and the best score takes the pot.

The seats that hold the best score so far are one number, with bit s - 1 set for seat s.
"""

from oddslab.gamefiles.design import BEST, BUST, REPLAY_LEFT, SPLIT, Line, Stage
from oddslab.gamefiles.expressions import Node
from oddslab.gamefiles.program.builder import Register, Value
from oddslab.gamefiles.program.game import GameWriter, Seen
from oddslab.gamefiles.program.ratios import Ratio
from oddslab.gamefiles.program.steps import (
    BEST_VARIABLE,
    END,
    HOLDERS_VARIABLE,
    SCORE_VARIABLE,
    SCORED_VARIABLE,
    SEAT_VARIABLE,
    WINNERS_VARIABLE,
    Program,
)

DEALT = "dealt"
"""What the note at the end of a deal is about."""


class ContestWriter(GameWriter):
    def program(self) -> Program:
        code = self.code
        code.labels[BEST_VARIABLE] = BEST
        start = self.enter(self.design.openings[0])
        if self.terms.one_turn:
            # The best score is given from outside, and is a fraction wherever a score can be.
            if SCORE_VARIABLE in code.needs.fractions:
                code.needs.fractions.add(BEST_VARIABLE)
            scored = code.variable(SCORED_VARIABLE)
            return code.program([start], at_end=lambda: (scored, *code.kept(SCORE_VARIABLE)))
        return code.program([start], shares=[share.number for share in self._shares()])

    def meaning(self, node: Node, place: int, seen: Seen) -> Ratio | None:
        if (node.kind, node.value) == ("name", BEST):
            return self.code.kept(BEST_VARIABLE)
        return super().meaning(node, place, seen)

    def finish(self, stage: Stage, line: Line | None, value: Ratio | None) -> None:
        code = self.code
        code.keep({SCORE_VARIABLE: value or Ratio(0)}, checked=True)
        code.store((code.variable(SCORED_VARIABLE, is_mask=True), value is not None))
        if self.terms.one_turn:
            code.go_to(END)
        else:
            code.go_on("turn ends", None, self._end_turn)

    def _shares(self) -> list[Register]:
        return [self.code.variable(f"#share {seat}") for seat in self.subjects]

    def _end_turn(self) -> None:
        code, pot, seats = self.code, self.design.pot, self.terms.seats
        assert pot
        scored, holders = code.variable(SCORED_VARIABLE), code.variable(HOLDERS_VARIABLE)
        score, best = code.kept(SCORE_VARIABLE), code.kept(BEST_VARIABLE)
        replaying = code.variable("#replaying", is_mask=True) if pot.ties != SPLIT else 0
        with code.when(code.no(scored | replaying)):
            code.count(BUST, self.subjects, Ratio(1), self.seat)
        own = code.entry([1 << seat for seat in range(seats)], self.seat, 1)
        beats = code.compare("<" if pot.lowest_wins else ">", score, best)
        leads = scored & (beats | code.equal(holders, 0))
        level = code.select(scored & code.compare("==", score, best), holders | own, holders)
        code.store((holders, code.select(leads, own, level)))
        with code.when(leads):
            code.keep({BEST_VARIABLE: score})
        code.keep(dict.fromkeys(self.design.kept, Ratio(0)))
        following = self.seat_at(1)
        opener = code.variable("#opener", 1) if pot.ties == REPLAY_LEFT else 1
        code.store((code.variable(SEAT_VARIABLE), following))
        with code.case(code.equal(following, opener)):
            code.go_on("deal ends", None, self._end_deal)
        code.go_to(self.enter(self.design.openings[0]))

    def _end_deal(self) -> None:
        code, pot, seats = self.code, self.design.pot, self.terms.seats
        assert pot
        holders = code.variable(HOLDERS_VARIABLE)
        code.note(DEALT, {"holders": Ratio(holders), BEST: code.kept(BEST_VARIABLE)})
        # If all are bust, all tie.
        tied = code.select(code.equal(holders, 0), 2**seats - 1, holders)
        holding = [code.truth(tied & 1 << seat) for seat in range(seats)]
        sharers: Value = sum(holding)
        with code.case(pot.ties == SPLIT or code.equal(sharers, 1)):
            shares = (code.select(holds, sharers, 0) for holds in holding)
            code.store(
                *zip(self._shares(), shares, strict=True), (code.variable(WINNERS_VARIABLE), tied)
            )
            code.go_to(END)
        code.keep({BEST_VARIABLE: Ratio(0)})
        code.store((holders, 0), (code.variable("#replaying", is_mask=True), 1))
        if pot.ties == REPLAY_LEFT:
            opener = self.seat_at(1)
            code.store((code.variable(SEAT_VARIABLE), opener), (code.variable("#opener"), opener))
        code.go_to(self.enter(self.design.openings[0]))
