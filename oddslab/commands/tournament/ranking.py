"""Every strategy against every other, from every seat.

In a pairing, one seat plays the strategy and all the others play its opponent; the result is the
mean over the seats that it could take. A strategy's score is its mean over the same opponents for
all, itself included. Each line-up has a seed of its own, so errors add as squares between them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import combinations
from math import hypot
from statistics import NormalDist
from typing import Any

from oddslab.base.errors import CannotFinish
from oddslab.base.progress import SILENT, STOPS, Progress
from oddslab.commands.shared.many_runs import measure_each
from oddslab.commands.tournament.entrants import Entrant, Field, LineUp, line_up
from oddslab.model.aim import Aim, aims_of
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import Z95, Estimate
from oddslab.simulate.odds import Figure, Odds

Weights = Mapping[tuple[LineUp, int], Fraction]
"""A weighted sum of figures, each from a line-up and a seat."""

_ROUNDING = 1e-9
_FIXED_TOTALS = {"win": 1, "lose": 1, "net": 0}
"""What a metric adds up to over the seats, in each round of a game without a bank."""


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    score: Figure
    rank: int
    """Shared by all whom the figures cannot put in order."""
    ahead_of: Sequence[Entrant]
    """Those that it beats beyond the error."""


@dataclass(frozen=True)
class Tournament:
    field: Field
    seed: int
    line_ups: Mapping[LineUp, Odds]
    unplayed: Sequence[Entrant] = ()
    """Those that were left out because the tournament was stopped early."""

    @property
    def aim(self) -> Aim:
        return self.field.aim

    @cached_property
    def by_aim(self) -> list["Tournament"]:
        """Itself, or in a game against the house one ranking for each bet that has choices."""
        if not self.aim.bet:
            return [self]
        aims = aims_of(next(iter(self.line_ups.values())).setup.game)
        return [replace(self, field=replace(self.field, aim=aim)) for aim in aims]

    @cached_property
    def with_fair_dice(self) -> "Tournament | None":
        fair = {seated: odds.fair for seated, odds in self.line_ups.items() if odds.fair}
        return replace(self, line_ups=fair) if fair else None

    def result(self, entrant: Entrant, opponent: Entrant | None = None) -> Figure:
        """Against one opponent, or without one against them all."""
        weights = self._weights(entrant, opponent)
        figures = [self._figure(*place) for place in weights]
        exact: Any = None
        if all(figure.exact is not None for figure in figures):
            exact = sum(w * (f.exact or 0) for w, f in zip(weights.values(), figures, strict=True))
        return Figure(figures[0].gauge, self._estimate(weights), exact)

    def rounds(self, entrant: Entrant, opponent: Entrant | None = None) -> int:
        seatings = {seated for seated, _ in self._weights(entrant, opponent)}
        return sum(self.line_ups[seated].rounds for seated in seatings)

    @cached_property
    def standings(self) -> list[Standing]:
        """Best first. A new rank begins only where all above are clearly ahead of all below."""
        scores = {entrant: self.result(entrant) for entrant in self.field.entrants}
        order = sorted(scores, key=lambda e: scores[e].best, reverse=self.aim.more_is_better)
        pairs = list(combinations(order, 2))
        # Bonferroni's bound: one chance in 20, at most, that any order claimed is due to luck.
        z = NormalDist().inv_cdf(1 - 0.025 / len(pairs))
        clear = {pair for pair in pairs if self._apart(*pair, scores, z)}
        standings, rank = [], 1
        for place, entrant in enumerate(order):
            if all((above, below) in clear for above in order[:place] for below in order[place:]):
                rank = place + 1
            beaten = [other for other in order if (entrant, other) in clear]
            standings.append(Standing(entrant, scores[entrant], rank, beaten))
        return standings

    def _apart(
        self, first: Entrant, second: Entrant, scores: Mapping[Entrant, Figure], z: float
    ) -> bool:
        weights: dict[tuple[LineUp, int], Fraction] = defaultdict(Fraction)
        for sign, entrant in ((1, first), (-1, second)):
            if scores[entrant].exact is None:
                for place, weight in self._weights(entrant).items():
                    weights[place] += sign * weight
        gap = self._estimate(weights)
        allowed = gap.margin * z / Z95 if gap else 0
        one, other = scores[first].best, scores[second].best
        return abs(one - other) > allowed + _ROUNDING * max(1, abs(one))

    def _weights(self, entrant: Entrant, opponent: Entrant | None = None) -> Weights:
        opponents, seats = [opponent] if opponent else self.field.opponents, self.field.seats
        return {
            (line_up(entrant, other, seat, seats), seat): Fraction(1, seats * len(opponents))
            for other in opponents
            for seat in range(seats)
        }

    def _figure(self, seated: LineUp, seat: int) -> Figure:
        return self.line_ups[seated].figures[self.aim.key(seat)]

    def _estimate(self, weights: Weights) -> Estimate | None:
        """The estimate of a weighted sum.

        The seats of one line-up are not independent, so their errors are added in full, which is
        the worst case. Between line-ups, errors add as squares.
        """
        by_line_up: dict[LineUp, list[tuple[float, Estimate]]] = defaultdict(list)
        for (seated, seat), weight in weights.items():
            if estimate := self._figure(seated, seat).estimate:
                by_line_up[seated].append((float(weight), estimate))
        if not by_line_up:
            return None
        every = [term for terms in by_line_up.values() for term in terms]
        mean = sum(weight * estimate.mean for weight, estimate in every)
        se = below = above = 0.0
        for terms in by_line_up.values():
            if self._is_fixed(terms):
                continue
            se = hypot(se, sum(abs(w) * (e.se or 0) for w, e in terms))
            below = hypot(below, sum(w * (e.mean - (e.low if w > 0 else e.high)) for w, e in terms))
            above = hypot(above, sum(w * ((e.high if w > 0 else e.low) - e.mean) for w, e in terms))
        return Estimate(
            mean,
            se if all(estimate.se is not None for _, estimate in every) else None,
            mean - below,
            mean + above,
            min(estimate.rounds for _, estimate in every),
            max(estimate.spread for _, estimate in every),
        )

    def _is_fixed(self, terms: Sequence[tuple[float, Estimate]]) -> bool:
        """True for the shares of all the seats in one pot, whose sum has no error at all."""
        total = _FIXED_TOTALS.get(self.aim.metric.name)
        whole = len(terms) == self.field.seats and len({weight for weight, _ in terms}) == 1
        return whole and total is not None and abs(sum(e.mean for _, e in terms) - total) < 1e-13


def hold_tournament(field: Field, effort: Effort, progress: Progress = SILENT) -> Tournament:
    runs = [
        (setup, replace(effort, seed=_seed_for(seated, effort.seed)))
        for seated, setup in field.setups.items()
    ]
    line_ups: dict[LineUp, Odds] = {}
    progress.begin(f"A tournament of {runs[0][0].game.title}", len(runs))
    try:
        with closing(measure_each(runs, progress)) as summaries:
            for seated, odds in zip(field.setups, summaries, strict=True):
                aimed_at = odds.of_metric(field.aim.metric.name)
                if not odds.rounds and any(figure.exact is None for figure in aimed_at):
                    raise CannotFinish(
                        f"There are no exact values of {field.aim.metric.name} for "
                        f"{odds.setup.strategy_text}. Simulate it instead."
                    )
                line_ups[seated] = odds
    except STOPS:
        # The line-ups come in an order that completes the first entrants' pairings first.
        waiting = [max(map(field.entrants.index, s)) for s in field.setups if s not in line_ups]
        if not waiting or min(waiting) < 2:
            raise
        played, unplayed = field.entrants[: min(waiting)], field.entrants[min(waiting) :]
        return Tournament(replace(field, entrants=played), effort.seed, line_ups, unplayed)
    return Tournament(field, effort.seed, line_ups)


def _seed_for(seated: LineUp, seed: int) -> int:
    """A line-up's own seed, which does not depend on who else takes part.

    It has 48 bits, so that a spreadsheet keeps all of its digits.
    """
    digest = sha256(ascii((seed, [entrant.name for entrant in seated])).encode()).digest()
    return int.from_bytes(digest[:6])
