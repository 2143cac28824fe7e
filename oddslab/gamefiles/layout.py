"""A file's game under one setup: where play begins, and how a whole round can end."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from math import lcm
from typing import NamedTuple

from oddslab.gamefiles.design import BEST, PLAYERS, SEAT, Contest, Design
from oddslab.gamefiles.expressions import Exact, simplest
from oddslab.gamefiles.machine import MAX_MOVES, Machine
from oddslab.gamefiles.throws import Throw
from oddslab.model.game import Setup
from oddslab.rolling.loading import FAIR, Loading

MAX_JOINT_MOVES = 20_000_000
"""Moves times bets."""

_MAX_DRINK_PARTS = 10**11

Joint = tuple[int, ...]
"""Each bet's state or ending; or, in a contest, one player's."""


class Step(NamedTuple):
    """One throw of a round. Every bet that is waiting for those dice moves on it."""

    throw: Throw
    targets: list[int]
    """Steps from 0, and outcome N as ~N."""
    drinks: list[Exact]


class Layout:
    def __init__(self, design: Design, settings: Mapping[str, Exact], loading: Loading) -> None:
        self.design = design
        self.machine = Machine(design, settings, loading)
        self.starts: list[int] = []
        """Each bet's first state."""
        self.scores: list[Exact | None] = [None]
        """By rank, from a bust up to the best."""
        self.deals: list[dict[int, int]] = []
        """For each seat of a contest, its first state by the rank of the best score so far."""
        if design.contest:
            self._deal(design.contest, int(settings[PLAYERS]))
        else:
            self.starts = [self.machine.enter(opening, {}) for opening in design.openings]
        self.steps: list[Step] = []
        self.outcomes: list[Joint] = []
        self.numbers: dict[Joint, int] = {}
        """Of each step and outcome."""
        firsts = [(start,) for deal in self.deals for start in deal.values()]
        self._link(firsts or [tuple(self.starts)])
        self.drink_parts = self._drink_parts() if design.has_drinks else 1
        """Counters are whole, so they count parts of a drink: this many make one."""

    @cached_property
    def ranks(self) -> dict[Exact | None, int]:
        return {score: rank for rank, score in enumerate(self.scores)}

    def _deal(self, contest: Contest, seats: int) -> None:
        """Follows the best score round the table, and whether one player alone can hold it."""
        machine, (opening,) = self.machine, self.design.openings

        def merit(score: Exact | None) -> tuple[bool, Exact]:
            return score is not None, -(score or 0) if contest.lowest_wins else score or 0

        bests: set[Exact | None] = {None}
        lone: set[Exact | None] = set()
        scores_from: dict[int, set[Exact | None]] = {}
        starts = []
        for seat in range(1, seats + 1):
            facing: dict[int, list[Exact | None]] = {}
            for best in sorted(bests, key=merit):
                start = machine.enter(opening, {SEAT: seat, BEST: best or 0})
                facing.setdefault(start, []).append(best)
            starts.append(facing)
            bests, was_lone, lone = set(), lone, set()
            for start, faced in facing.items():
                if start not in scores_from:
                    states, endings = machine.reach(start)
                    machine.spend(opening, sum(len(machine.rows[s].targets) + 20 for s in states))
                    scores_from[start] = {machine.endings[ending].value for ending in endings}
                machine.spend(opening, 10 * (len(faced) + len(scores_from[start])))
                worst = min(map(merit, scores_from[start]))
                leading = {score for score in scores_from[start] if merit(score) > merit(faced[0])}
                bests |= leading | {best for best in faced if worst <= merit(best)}
                lone |= leading | {
                    best for best in faced if best in was_lone and worst < merit(best)
                }
        if contest.replays_ties and not lone:
            message = 'Every deal is a tie, so the game cannot end. Use ties = "split".'
            raise self.design.file.error(("contest", "ties"), message, opening.title)
        self.scores = sorted({None, *(ending.value for ending in machine.endings)}, key=merit)
        self.deals = [
            {self.ranks[best]: start for start, faced in facing.items() for best in faced}
            for facing in starts
        ]

    def throw_for(self, joint: Sequence[int]) -> tuple[Throw, list[bool]]:
        """The first open bet's throw, and which bets are waiting for it."""
        machine = self.machine
        wanted = [machine.throws[machine.states[at].stage] if at >= 0 else None for at in joint]
        throw = next(filter(None, wanted))
        return throw, [other is throw for other in wanted]

    def _link(self, firsts: Iterable[Joint]) -> None:
        waiting = list(dict.fromkeys(firsts))
        self.numbers = {joint: number for number, joint in enumerate(waiting)}
        moves = 0
        for joint in waiting:
            throw, moving = self.throw_for(joint)
            moves += len(throw.results)
            if moves > MAX_MOVES or moves * len(joint) > MAX_JOINT_MOVES:
                raise self.design.file.error(
                    ("bets",),
                    f"Played side by side, these bets pass the limit of {MAX_MOVES:,} moves "
                    f"({MAX_JOINT_MOVES:,} for all bets together). Put some in another file.",
                )
            rows = [
                self.machine.rows[at] if on else None for at, on in zip(joint, moving, strict=True)
            ]
            columns = [
                row.targets if row else repeat(at) for at, row in zip(joint, rows, strict=True)
            ]
            targets = []
            for following in zip(*columns, strict=False):
                if following not in self.numbers:
                    ended = max(following) < 0
                    self.numbers[following] = ~len(self.outcomes) if ended else len(waiting)
                    (self.outcomes if ended else waiting).append(following)
                targets.append(self.numbers[following])
            drinks = zip(*(row.drinks for row in rows if row), strict=True)
            self.steps.append(Step(throw, targets, list(map(sum, drinks))))

    def _drink_parts(self) -> int:
        parts, amounts = 1, {drinks for step in self.steps for drinks in step.drinks}
        most = max(1, *amounts)
        for amount in amounts:
            parts = lcm(parts, amount.denominator)
            if parts * most > _MAX_DRINK_PARTS:
                stage, line = next(
                    (s, line) for s in self.design.every_stage for line in s.lines if line.drinks
                )
                message = "The drinks come in fractions too fine to count. Round them with //."
                raise self.design.error(stage, message, line)
        return parts


def layout_for(design: Design, setup: Setup) -> Layout:
    settings = tuple((name.lower(), simplest(value)) for name, value in setup.values.items())
    return _layout(design, settings, setup.loading if design.explodes else FAIR)


@lru_cache(maxsize=8)
def _layout(design: Design, settings: tuple[tuple[str, Exact], ...], loading: Loading) -> Layout:
    return Layout(design, dict(settings), loading)
