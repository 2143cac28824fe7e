"""A program's states, listed once and kept for whoever asks next."""

import threading
from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from oddslab.base.progress import SILENT, Progress
from oddslab.exact.machine.flow import Flow, flow_from
from oddslab.exact.machine.graph import Graph, Parts, parts_from
from oddslab.gamefiles.program.steps import (
    BEST_VARIABLE,
    END,
    SCORE_VARIABLE,
    SCORED_VARIABLE,
    SEAT_VARIABLE,
    Program,
)
from oddslab.gamefiles.program.terms import Terms
from oddslab.gamefiles.solving.listing import Listing, Slow
from oddslab.rolling.loading import Loading
from oddslab.rolling.stack import Ints

Score = Fraction | int | None
"""None is a bust."""

_WORTH_KEEPING = 10_000
_SECONDS_A_MOVE_REACHED = 2e-8


class States:
    """Listed from the first step of each bet, or of the game."""

    def __init__(
        self, terms: Terms, program: Program, loading: Loading, deepest: Loading, counting: bool
    ) -> None:
        self.terms, self.program, self.loading = terms, program, loading
        self._dice = loading, deepest, counting
        self._lock = threading.RLock()
        self._begin()

    def _begin(self) -> None:
        self.listing = Listing(self.program, *self._dice)
        self.starts: list[int] = []
        self._parts: dict[tuple[int, ...], Parts] = {}
        self._flows: dict[int, Flow] = {}

    def require(self, seconds: float, progress: Progress = SILENT) -> None:
        """Raises TooLarge unless all can be listed in that time, and InputError for a mistake."""
        with self._lock:
            try:
                self._explore(seconds, progress)
            except KeyboardInterrupt:
                # It may have stopped half-way through a batch.
                self._begin()
                raise

    def _explore(self, seconds: float, progress: Progress) -> None:
        self.starts = self.starts or [int(self.listing.enter(s)[0]) for s in self.program.starts]
        self.listing.explore(seconds, progress)

    @cached_property
    def graph(self) -> Graph:
        return self.listing.graph()

    def taking(self, moves: Ints) -> "States":
        """The same states, where each that has a choice is left only its own one of `moves`."""
        played = copy(self)
        played.graph = self.graph.taking(moves)
        played._parts, played._flows = {}, {}
        return played

    def parts(self, starts: Sequence[int]) -> Parts:
        key = tuple(starts)
        if key not in self._parts:
            self._parts[key] = parts_from(self.graph, key)
        return self._parts[key]

    def flow(self, start: int, progress: Progress = SILENT) -> Flow:
        if start in self._flows:
            return self._flows[start]
        flow = flow_from(self.graph, self.parts([start]), start, progress)
        if self.listing.moves > _WORTH_KEEPING:
            self._flows[start] = flow
        return flow

    def endings_from(self, start: int) -> list[int]:
        targets = self.graph.targets[self.graph.moves_of(self.parts([start]).states)[0]]
        return np.unique(~targets[targets < 0]).tolist()  # type: ignore[no-any-return]


class TurnStates(States):
    """Listed from each seat's turn in a contest, facing each best score that it can meet."""

    def _begin(self) -> None:
        super()._begin()
        self.deals: list[dict[Score, int]] = []
        """By seat: its first state by the best score so far. None stands for any other."""
        self._bests: set[Score] = {None}
        self._following = 0.0

    def merit(self, score: Score) -> tuple[bool, Fraction | int]:
        assert self.terms.design.pot
        return score is not None, -(score or 0) if self.terms.design.pot.lowest_wins else score or 0

    @property
    def scores(self) -> list[Score]:
        """By ending."""
        names = SCORED_VARIABLE, SCORE_VARIABLE, f"{SCORE_VARIABLE}/"
        variables = [self.program.variables[n] for n in names if n in self.program.variables]
        rows = self.listing.endings([v for v in variables if v in self.program.steps[END].live])
        return [(Fraction(*r[1:]) if len(r) > 2 else r[1]) if r[0] else None for r in rows]

    def _explore(self, seconds: float, progress: Progress) -> None:
        """Seat by seat, since which scores can be the best depends on the seats before."""
        first = self.program.steps[self.program.starts[0]]
        seat, best, bottom = (
            self.program.variables.get(name, -1)
            for name in (SEAT_VARIABLE, BEST_VARIABLE, f"{BEST_VARIABLE}/")
        )
        while True:
            self.listing.explore(seconds - self._following, progress)
            if len(self.deals) == self.terms.seats:
                break
            if self.deals and best in first.live:
                self._follow_bests(seconds)
            bests = [Fraction(score or 0) for score in self._bests]
            columns = {
                seat: len(self.deals) + 1,
                best: np.array([score.numerator for score in bests]),
                bottom: np.array([score.denominator for score in bests]),
            }
            starts = self.listing.enter(first.number, len(bests), columns).tolist()
            self.deals.append(dict(zip(self._bests, starts, strict=True)))
        self.starts = list(dict.fromkeys(s for deal in self.deals for s in deal.values()))

    def _follow_bests(self, seconds: float) -> None:
        graph, scores, deal = self.listing.graph(), self.scores, self.deals[-1]
        cost = len(deal) * (self.listing.states + len(scores)) * _SECONDS_A_MOVE_REACHED
        if self.listing.seconds + self._following + cost > seconds:
            raise Slow("its states take more than a moment to list")
        self._following += cost
        bests: set[Score] = set()
        for best, start in deal.items():
            targets = graph.targets[graph.moves_of(parts_from(graph, [start]).states)[0]]
            reached = (scores[ending] for ending in np.unique(~targets[targets < 0]).tolist())
            bests.update(max(best, score, key=self.merit) for score in reached)
        self._bests = bests


@lru_cache(maxsize=6)
def states_of(
    terms: Terms, program: Program, loading: Loading, deepest: Loading, counting: bool
) -> States:
    return (TurnStates if terms.one_turn else States)(terms, program, loading, deepest, counting)
