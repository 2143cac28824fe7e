"""How a party's evening turns out: its figures, and what is read from their distributions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from oddslab.base.money import GP, in_gp
from oddslab.base.progress import SILENT, Progress
from oddslab.commands.night.d100 import FACES, MOST_ROWS, D100Row, d100_table, faces_of
from oddslab.commands.night.measuring import FAN_EVENINGS, FEW_EVENINGS, swing_of
from oddslab.commands.night.metrics import DIP, NET, PURSE
from oddslab.commands.party.metrics import after_cell, party_gauges, sum_cell
from oddslab.commands.party.plan import Party
from oddslab.model.game import Game, Setup
from oddslab.model.job import Job
from oddslab.model.metrics import Cell, Gauge, Key, Kind, Value
from oddslab.model.tally import Tally
from oddslab.simulate.effort import Effort
from oddslab.simulate.estimates import quantiles_of
from oddslab.simulate.odds import Figure, Odds
from oddslab.simulate.simulation import simulate

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
_FEWEST_ROWS = 5


class Purses(NamedTuple):
    by_character: list[list[list[float]]]
    """In gp, the purse at each of `LEVELS`: at the start, and after each table."""
    evenings: int


@dataclass(frozen=True)
class PartyOdds(Odds):
    @cached_property
    def figures(self) -> dict[Key, Figure]:
        """The mean of a rounded amount is taken from its exact sum, so that the means balance."""
        figures = dict(super().figures)
        assert self.simulation
        counts, by_key = self.simulation.tally.counts, {gauge.key: gauge for gauge in self.gauges}
        for key, figure in figures.items():
            gauge, estimate = by_key[key], figure.estimate
            if estimate and (exact_sum := counts.get(sum_cell(gauge.cell))):
                mean = float(gauge.value(0) + Fraction(exact_sum[1], self.rounds * GP))
                low, high = (end + mean - estimate.mean for end in (estimate.low, estimate.high))
                moved = replace(estimate, mean=mean, low=low, high=high)
                figures[key] = replace(figure, estimate=moved)
        return figures


@dataclass(frozen=True)
class MeasuredParty:
    party: Party
    odds: Odds
    effort: Effort

    def d100(self, who: int) -> list[tuple[D100Row, bool]]:
        """Each row, and whether the character passes out in it. Those rows come first."""
        assert self.odds.simulation
        counts, saves = self.odds.simulation.tally.counts, self.party.saves(who)
        net = self.odds.figures[NET.name, self.party.characters[who].name].gauge.cell
        nets: tuple[dict[int, int], ...] = ({}, {}) if saves else (dict(counts[net]), {})
        for fate, count in counts[Cell("fate", who)].items() if saves else ():
            nets[fate % 2][fate // 2] = count
        fallen = round(len(FACES) * sum(nets[True].values()) / self.odds.rounds)
        rows = []
        for is_out, faces in ((True, FACES[:fallen]), (False, FACES[fallen:])):
            if faces:
                shown = faces_of(list(nets[is_out]), list(nets[is_out].values()), faces)
                most = max(round(MOST_ROWS * len(faces) / len(FACES)), _FEWEST_ROWS)
                rows += [(row, is_out) for row in d100_table(shown, most)]
        return rows

    def purses(self) -> Purses:
        """Plays a few thousand evenings more, noting every purse after every table."""
        party, evenings = self.party, min(self.odds.rounds, FAN_EVENINGS)
        effort = Effort(self.effort.seed, evenings, threads=self.effort.threads)
        counts = simulate(
            self.odds.setup, effort, SILENT, lambda _: _job(party, True), ()
        ).tally.counts
        by_character = []
        for who, character in enumerate(party.characters):
            nets: list[dict[Value, int]] = [{0: 1}]
            nets += [dict(counts[after_cell(n + 1, who)].items()) for n in range(len(party.tables))]
            by_character.append(
                [
                    [
                        float(character.purse + found.value) / GP
                        for found in quantiles_of(net, LEVELS)
                    ]
                    for net in nets
                ]
            )
        return Purses(by_character, evenings)


def _job(party: Party, follows: bool = False) -> Job:
    from oddslab.commands.party.job import party_job

    return party_job(party, follows)


def measure_party(party: Party, effort: Effort, progress: Progress = SILENT) -> MeasuredParty:
    # Figures belong to a game, so the evening passes for one. It needs no rules of its own.
    setup = Setup(Game(id=party.id, name=party.title, rules=lambda *_: None, trusted=True), {})
    gauges, certain = party_gauges(party)
    run = simulate(setup, effort, progress, lambda _: _job(party), gauges)
    gauges = _allowing_for_the_unseen(party, gauges, run.tally)
    odds = PartyOdds(setup, gauges, effort.seed, run, certain, partial=run.partial)
    return MeasuredParty(party, odds, effort)


def _allowing_for_the_unseen(party: Party, gauges: Sequence[Gauge], tally: Tally) -> list[Gauge]:
    """Widens each interval of money by a swing, as `night` does, for evenings too rare to see."""
    reach: dict[str, Value] = {}
    for who, character in enumerate(party.characters):
        reach[character.name] = max(
            (
                swing_of(place.setup, place.evening)
                * ceil(max(place.plays, FEW_EVENINGS) / tally.rounds)
                for _, place in party.visits(who)
                if place.evening
            ),
            default=0,
        )
    everyone = sum(reach.values()) * max(Fraction(t.seats, len(t.places)) for t in party.tables)

    def widened(gauge: Gauge) -> Gauge:
        numbers, extra = tally.counts[gauge.cell], reach.get(gauge.subject, everyone) + in_gp(1)
        low, high = gauge.value(min(numbers)), gauge.value(max(numbers))
        least = min(low, 0) if gauge.metric in (DIP, PURSE) else low - extra
        return replace(gauge, bounds=(least, high + extra))

    return [widened(g) if g.metric.kind is Kind.MONEY and not g.bounds else g for g in gauges]
