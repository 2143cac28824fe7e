"""A game file under one setup: which programs it needs, and how far their states can be listed.

Up to three versions of a file's program are written. The *open* one leaves choices to the solver,
which finds best play in it. The *played* one makes every choice, by a strategy or by that best
play, and is what is simulated and solved. A contest also has a version of a single turn.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from oddslab.base.errors import CannotFinish
from oddslab.base.progress import SILENT, Progress, supplied_progress
from oddslab.exact.budget import NeverEnds, TooLarge
from oddslab.exact.distribution import Number
from oddslab.gamefiles.design import BET, CONTEST, REPLAY_LEFT, TURNS, Design
from oddslab.gamefiles.paying import PayTables, Way
from oddslab.gamefiles.program.operations import FAIL
from oddslab.gamefiles.program.steps import Program
from oddslab.gamefiles.program.terms import Play, Terms
from oddslab.gamefiles.program.writer import finer
from oddslab.gamefiles.program.writing import Parts, program_for
from oddslab.gamefiles.solving.listing import MAX_SECONDS, TooFine
from oddslab.gamefiles.solving.policy import Solved, solved
from oddslab.gamefiles.solving.states import States, states_of
from oddslab.model.best_play import BEST_REPLY, OPTIMAL
from oddslab.rolling.loading import FAIR, Loading

FIRST_LOOK = 0.5
"""How long every game is explored before it is played, in the listing's own seconds."""
_LOOK_AT_EVERY_CHOICE = 0.15
_LOOK_FOR_PAYOUTS = 2.0
_LOOK_FOR_BEST_PLAY = MAX_SECONDS / 2
_USUAL_PARTS = 2520
"""Halves to tenths are whole numbers of these."""

_WAYS_TO_END = {BET: "pays or result", CONTEST: "score or result", TURNS: '"win" or "out"'}


@dataclass(frozen=True)
class Machine:
    design: Design
    settings: tuple[tuple[str, tuple[Fraction, ...]], ...]
    strategies: tuple[str, ...]
    """By seat. In a game without choices each is ""."""
    loading: Loading
    chances_by_way: list[dict[Way, Number]] = field(default_factory=list, init=False, compare=False)
    """For each bet, once `exact` has found them. The figures and the warnings both need them."""

    def _terms(self, plays: tuple[Play, ...], one_turn: bool = False) -> Terms:
        rolls = frozenset(die.roll for die in self.loading.dice if die.roll)
        return Terms(
            self.design, self.settings, plays, rolls, self.loading.differs_by_seat, one_turn
        )

    def _states(self, terms: Terms, loading: Loading, parts: Parts | None = None) -> States:
        """Without `parts`, counters that would need some are left out."""
        program = program_for(terms, parts or ())
        deepest = self.loading if any(pool.explodes for pool in self.design.pools) else FAIR
        return states_of(terms, program, loading, deepest, bool(parts) or not _unsure(program))

    @cached_property
    def _by_turns(self) -> bool:
        """Whether each turn of a contest depends on those before only through the best score."""
        design = self.design
        in_seat_order = design.pot is not None and design.pot.ties != REPLAY_LEFT
        return design.kind == CONTEST and in_seat_order and not design.decks

    def _play(self, strategy: str) -> Play:
        if strategy in (OPTIMAL.name, BEST_REPLY.name):
            return self.best_play(strategy).play
        return strategy

    def _open(self, strategy: str) -> States:
        """`optimal` is everyone's best with fair dice; `best-reply`, one seat's at this table."""
        if strategy == OPTIMAL.name:
            terms = replace(self._terms((None,) * len(self.strategies)), loaded_seats=False)
            return self._states(terms, FAIR)
        plays = (None if own == strategy else self._play(own) for own in self.strategies)
        return self._states(self._terms(tuple(plays)), self.loading)

    def obstacle(self, strategy: str) -> str:
        """Why `optimal` or `best-reply` cannot be worked out, as a clause, or ""."""
        if strategy == OPTIMAL.name and self.design.kind == TURNS and len(self.strategies) > 2:
            return "optimal exists only for two players in a game of turns"
        try:
            states = self._open(strategy)
            states.require(_LOOK_FOR_BEST_PLAY, supplied_progress() or SILENT)
        except TooLarge as reason:
            return str(reason).replace("more than a moment", "too long")
        self._check_that_it_ends(states)
        found = solved(states)
        return "" if isinstance(found, Solved) else str(found)

    def best_play(self, strategy: str) -> Solved:
        found = self.obstacle(strategy) or solved(self._open(strategy))
        if not isinstance(found, Solved):
            raise CannotFinish(
                f"{self.design.file.name}: Best play cannot be worked out, since {found}. "
                "Write a strategy under [strategies], and name it with --strategy."
            )
        return found

    @cached_property
    def terms(self) -> Terms:
        """Of the played program."""
        return self._terms(tuple(map(self._play, self.strategies)))

    @cached_property
    def _solving_terms(self) -> Terms:
        has_marks = any(line.mark for line in self.design.every_line())
        named = all(isinstance(play, str) for play in self.terms.plays)
        return replace(self.terms, one_turn=self._by_turns and named and not has_marks)

    @cached_property
    def _parts(self) -> Parts:
        """A counter whose fractions are worked out in play needs the listing to say how fine."""
        unsure = _unsure(program_for(self.terms, ()))
        parts = {name: program_for(self.terms, ()).parts.get(name, 1) for name in sorted(unsure)}
        while parts:
            try:
                self._states(self._solving_terms, self.loading, (*parts.items(),)).require(
                    FIRST_LOOK
                )
                break
            except TooFine as fine:
                if not (more := finer(parts[fine.metric], fine.bottom)):
                    raise fine.error from None
                parts[fine.metric] = more
            except TooLarge:
                parts = {name: finer(now, _USUAL_PARTS) or now for name, now in parts.items()}
                break
        return (*parts.items(),)

    @cached_property
    def program(self) -> Program:
        return program_for(self.terms, self._parts)

    @property
    def _solved_as_played(self) -> str:
        """The strategy, if any, whose search for best play has listed this very table already."""
        is_optimal = set(self.strategies) == {OPTIMAL.name} and not self.loading
        name = BEST_REPLY.name if BEST_REPLY.name in self.strategies else OPTIMAL.name * is_optimal
        return name if name and not _unsure(self._open(name).program) else ""

    def played(self, seconds: float, progress: Progress = SILENT) -> States:
        """The played program's states, with the real dice. Raises TooLarge if they are too many."""
        if self._solved_as_played:
            return self.best_play(self._solved_as_played).played
        states = self._states(self._solving_terms, self.loading, self._parts)
        try:
            states.require(seconds, progress)
        except TooFine as fine:
            raise fine.error from None
        if states.parts(states.starts).trap >= 0:
            if self.loading:
                raise NeverEnds("with these settings and dice a round can go on for ever")
            self._check_that_it_ends(states)
        return states

    @cached_property
    def explored(self) -> States | None:
        """All that can happen with fair dice and any choices; or else with these strategies."""
        payouts = (line.pays for line in self.design.every_line() if line.pays)
        fixed = {"min", "max", *(name for name, _ in self.settings)}
        nodes = (node for payout in payouts for node in payout.nodes)
        is_fixed = all(node.value in fixed for node in nodes if node.kind in ("name", "call"))
        seconds = FIRST_LOOK if is_fixed else _LOOK_FOR_PAYOUTS
        if self.design.has_choices:
            opened = self._terms((None,) * len(self.strategies), self._by_turns)
            if OPTIMAL.name in self.strategies and not self._by_turns:
                seconds = _LOOK_FOR_BEST_PLAY
            elif not self.design.bets:
                seconds = _LOOK_AT_EVERY_CHOICE
            with suppress(TooLarge):
                return self._explore(
                    self._states(replace(opened, loaded_seats=False), FAIR), seconds
                )
        if self._solved_as_played:
            return self._open(self._solved_as_played)
        with suppress(TooLarge, TooFine):
            played = self._states(self._solving_terms, FAIR, self._parts)
            return self._explore(played, max(seconds, FIRST_LOOK))
        return None

    def _explore(self, states: States, seconds: float) -> States:
        states.require(seconds, supplied_progress() or SILENT)
        self._check_that_it_ends(states)
        return states

    def _check_that_it_ends(self, states: States) -> None:
        if (trap := states.parts(states.starts).trap) < 0 or states.loading:
            return
        step, values = states.listing.whereabouts(trap)
        stage = step.stage or self.design.openings[0]
        named = [
            play for play in dict.fromkeys(states.terms.plays) if play and isinstance(play, str)
        ]
        fix = f"Add a line with {_WAYS_TO_END[self.design.kind]} that can apply"
        if named:
            fix = f"Change the strategy {' or '.join(named)}, or a{fix[1:]}"
        if self.design.kind == CONTEST and not states.terms.one_turn:
            fix += ', or use ties = "split" if every deal is a tie'
        message = f"The game cannot end once it is here{states.program.kept(values)}. {fix}."
        raise self.design.error(stage, message)

    @cached_property
    def pay_tables(self) -> PayTables:
        return PayTables(self.terms, self.program, self.explored)


def _unsure(program: Program) -> set[str]:
    """The counters whose fractions are worked out in play."""
    operations = (operation for step in program.steps for operation in step.operations)
    return {o.detail.counter for o in operations if o.code == FAIL and o.detail.counter}


@lru_cache(maxsize=8)
def machine_for(
    design: Design,
    settings: tuple[tuple[str, tuple[Fraction, ...]], ...],
    strategies: tuple[str, ...],
    loading: Loading,
) -> Machine:
    return Machine(design, settings, strategies, loading)
