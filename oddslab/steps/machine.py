"""A game in steps under one setup: which listings it needs, and best play in them.

In an *open* listing some seats' choices are left to the solver: everyone's with fair dice, for
`optimal`; or one seat's at the real table, for `best-reply`. In a *played* one all are made.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.progress import SILENT, Progress, supplied_progress
from oddslab.base.words import one_line, quoted
from oddslab.exact.budget import Budget, NeverEnds, NoExactAnswer, TooLarge
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number
from oddslab.exact.machine.best_play import Aims, Best, best_play
from oddslab.exact.machine.graph import parts_from
from oddslab.jit.fingerprint import identity_of
from oddslab.model.best_play import BEST_REPLY, OPTIMAL, SOLVED
from oddslab.model.game import Setup
from oddslab.model.metrics import Key
from oddslab.model.strategies import Plan, Strategy
from oddslab.rolling.stack import Ints, PlainRow
from oddslab.steps import counting
from oddslab.steps.choices import Choices, gathered, key_of, option_in
from oddslab.steps.listing import START, Chooser, Listing, Place, TooMuchWork, list_states
from oddslab.steps.terms import RANDOM, game_of, settings_offered

MAX_WORK = 12_000_000
_FIRST_LOOK = 2000
_WORK_A_SECOND = 100_000

Plays = tuple[Plan | None, ...]
"""By seat. None leaves its choices open."""


@dataclass(frozen=True, eq=False)
class Solved:
    listing: Listing
    aims: Aims
    offsets: Floats
    """As `counting.aims_for` gives them."""
    best: Best

    def options_in(self, states: Ints) -> Ints:
        return self.best.moves[states] - self.listing.graph.first[states]

    @cached_property
    def keyed(self) -> dict[Place, tuple[Ints, Ints]]:
        """The keys of each choice's positions, and the best option in each."""
        return {
            place: (
                np.broadcast_to(key_of([*at.before.T, *at.seen.T]), len(at.states)),
                self.options_in(at.states),
            )
            for place, at in self.listing.positions.items()
        }


@dataclass(unsafe_hash=True)
class Machine:
    """It remembers what it has worked out, and what it has failed to."""

    key: Hashable
    setup: Setup = field(compare=False)
    plays: Plays = field(compare=False)
    _listing: Listing | None = field(default=None, compare=False)
    _too_little: int = field(default=0, compare=False)

    def listed(self, most_work: int, progress: Progress) -> Listing:
        if self._listing is None and most_work > self._too_little:
            choosers = [_chooser(self.setup, *seated) for seated in enumerate(self.plays)]
            try:
                listing = list_states(self.setup, choosers, most_work, progress)
            except TooMuchWork:
                self._too_little = most_work
            else:
                self._check(listing)
                self._listing = listing
        # A listing that is at hand is refused too, so that no answer depends on earlier questions.
        if self._listing and self._listing.work <= most_work:
            return self._listing
        if most_work < MAX_WORK:
            raise TooLarge(
                "its states take more than a moment to list. The method 'exact' tries for longer"
            )
        raise TooLarge(
            "its states are too many to list (a number in `state` "
            "that only counts belongs on the sheet, and one that can grow for ever needs a cap)"
        )

    def _check(self, listing: Listing) -> None:
        counting.check_entries(self.setup, listing)
        if listing.stuck is None:
            return
        if self.setup.loading or any(self.plays):
            raise NeverEnds("with these strategies and dice a round can go on for ever")
        raise InputError(
            f"A round of {self.setup.game.id} cannot end once its state is {listing.stuck}. "
            "Give the step a way to return True from there."
        )

    @cached_property
    def solved(self) -> Solved | str:
        """Or why not, as a clause."""
        progress = supplied_progress() or SILENT
        seats = [seat for seat, play in enumerate(self.plays) if play is None]
        progress.begin(f"Listing the states of {self.setup.game.title}")
        try:
            listing = self.listed(MAX_WORK, progress)
            aims, offsets = counting.aims_for(self.setup, listing, seats)
            best = best_play(listing.graph, listing.parts, aims, progress)
            return Solved(listing, aims, offsets, best)
        except NoExactAnswer as reason:
            return str(reason)


def _machine(setup: Setup, plays: Plays) -> Machine:
    players = [play and (play.name, identity_of(play.function)) for play in plays]
    key = game_of(setup).digest, tuple(setup.values.items()), setup.loading, *players
    return _first_alike(Machine(key, setup, plays))


@lru_cache(maxsize=8)
def _first_alike(machine: Machine) -> Machine:
    return machine


def _open(setup: Setup, strategy: Strategy) -> Machine:
    if strategy is OPTIMAL:
        return _machine(setup.with_fair_dice(), (None,) * setup.seats)
    return _machine(setup, tuple(None if p.strategy is strategy else p for p in setup.plans))


def first_look(setup: Setup) -> None:
    """Finds most slips in a step at once, even in a game that will only be simulated."""
    with suppress(NoExactAnswer):
        _open(setup, OPTIMAL).listed(_FIRST_LOOK, SILENT)


def obstacle(setup: Setup) -> str:
    """Why the best play that some seat asks for cannot be worked out, as a clause, or ""."""
    wanted = (s for s in SOLVED if any(plan.strategy is s for plan in setup.plans))
    found = (_open(setup, strategy).solved for strategy in wanted)
    return next((reason for reason in found if isinstance(reason, str)), "")


def solved_for(setup: Setup, strategy: Strategy) -> Solved:
    found = _open(setup, strategy).solved
    if isinstance(found, str):
        raise InputError(f"Best play cannot be worked out here: {found}. Give another strategy.")
    return found


def best_choices(setup: Setup, seats: Iterable[int]) -> Choices:
    """Of those among these seats that play `optimal` or `best-reply`."""
    return gathered(
        [
            part
            for seat in seats
            if setup.plans[seat].strategy in SOLVED
            for place, part in solved_for(setup, setup.plans[seat].strategy).keyed.items()
            if place.seat == seat
        ]
    )


def exact_means(setup: Setup, budget: Budget) -> dict[Key, Number]:
    strategies = {plan.strategy for plan in setup.plans}
    if BEST_REPLY in strategies or (strategies == {OPTIMAL} and not setup.loading):
        # The search for best play has listed this very table already.
        solved = solved_for(setup, BEST_REPLY if BEST_REPLY in strategies else OPTIMAL)
        listing, graph = solved.listing, solved.listing.graph.taking(solved.best.moves)
        parts = parts_from(graph, [START])
    else:
        most_work = min(int(budget.seconds * _WORK_A_SECOND), MAX_WORK)
        machine = _machine(setup, setup.plans or (None,) * setup.seats)
        listing = machine.listed(most_work, budget.progress)
        graph, parts = listing.graph, listing.parts
    return counting.exact_means(setup, listing, graph, parts, budget.progress)


def _chooser(setup: Setup, seat: int, plan: Plan | None) -> Chooser | None:
    if plan is None:
        return None
    if plan.strategy is RANDOM:
        return lambda *_: None
    if plan.function:
        return _own_chooser(setup, seat, plan)
    choices = best_choices(setup, [seat])
    return lambda before, state, seen, options: option_in(choices, before + seen)


def _own_chooser(setup: Setup, seat: int, plan: Plan) -> Chooser:
    function, decision, offered = plan.function, setup.game.decision, settings_offered(setup)
    assert function
    assert decision
    places = {name: list(decision.facts).index(name) for name in function.wanted.values()}

    def choose(before: list[int], state: Ints, seen: list[int], options: int) -> int:
        facts: Any = (state, seen, seat, options, *offered)
        given = {name: facts[place] for name, place in places.items()}
        for name in given.keys() & decision.rows:
            given[name] = np.array(given[name], np.int64).view(PlainRow)
        try:
            answer = function(**given)
            if answer in range(options):
                return int(answer)
            fault = f"returns {answer}. Make it return a whole number from 0 to {options - 1}"
        except Exception as error:
            fault = f"fails: {one_line(error)[:200]}. Make it give an answer in every position"
        position = ", ".join(f"{name}={np.asarray(fact).tolist()}" for name, fact in given.items())
        raise InputError(f"The strategy {quoted(function.name)}, given ({position}), {fault}.")

    return choose
