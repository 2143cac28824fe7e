"""From the entries that a listed game makes on its sheet, to its figures and its players' aims."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from oddslab.base.errors import InputError
from oddslab.base.progress import Progress
from oddslab.exact.chain import Floats
from oddslab.exact.distribution import Number, total_of
from oddslab.exact.machine.best_play import Aims
from oddslab.exact.machine.flow import flow_from
from oddslab.exact.machine.graph import Graph, Parts, parts_from
from oddslab.model.aim import aims_of
from oddslab.model.game import Setup
from oddslab.model.metrics import Cell, Gauge, Key, Kind, Value
from oddslab.model.sheet import limits_of
from oddslab.steps.listing import START, Listing
from oddslab.steps.sheet import Entry


def _single_entries(setup: Setup) -> set[Cell]:
    """The cells whose value is not a plain sum, and which may so have one entry in a round."""
    sums = [m for m in setup.game.metrics if not m.value and m.kind is not Kind.CHANCE]
    return {gauge.cell for gauge in setup.gauges if gauge.metric not in sums}


def check_entries(setup: Setup, listing: Listing) -> None:
    """Entries are added up, which is right only if none is written over an earlier one."""
    graph, single, limits = listing.graph, _single_entries(setup), limits_of(setup)
    assert limits
    touching: dict[Cell, list[int]] = defaultdict(list)
    writing: dict[Cell, list[int]] = defaultdict(list)
    endings = ((~ending, entries) for ending, entries in enumerate(listing.at_the_end))
    for state, entries in (*listing.on_the_way, *endings):
        for cell, number, is_written in entries:
            if number and (cell.seat or 0) >= setup.seats:
                raise limits.slip(
                    f"write sheet.{cell.counter} past the last seat. Count seats from 0"
                )
            if cell in limits.chances or (state < 0 and is_written):
                limits.check(cell, number, number)
            if number and state >= 0:
                touching[cell].append(state)
            if is_written or (number and cell in single):
                writing[cell].append(state)
    for cell in (cell for cell in touching if cell in writing):
        later = parts_from(graph, graph.targets[graph.first[touching[cell]]].tolist()).states
        if np.isin(writing[cell], graph.targets[graph.moves_of(later)[0]]).any():
            raise InputError(
                f"The step of {setup.game.id} can write sheet.{cell.counter} when an earlier step "
                "has put a number there, so the result depends on more than its state. "
                + ("Keep" if cell in single else "Only add to it; or keep")
                + " that number in `state`, and write it once, as the round ends."
            )


def exact_means(
    setup: Setup, listing: Listing, graph: Graph, parts: Parts, progress: Progress
) -> dict[Key, Number]:
    """`graph` is the listing's, with every choice made."""
    single = _single_entries(setup)

    def counted(entry: Entry) -> tuple[Hashable, int]:
        """A sum is counted by its amount, and any other entry by how often it has each number."""
        return (
            ((entry.cell, entry.number), 1) if entry.cell in single else (entry.cell, entry.number)
        )

    found: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
    for state, entries in listing.on_the_way:
        for counter, amount in (counted(entry) for entry in entries if entry.number):
            found[counter].append((graph.first[state], amount))
    counts = {counter: tuple(np.array(pairs, np.int64).T) for counter, pairs in found.items()}
    flow = flow_from(replace(graph, counts=counts), parts, START, progress)
    terms = defaultdict(list, {counter: [mean] for counter, mean in flow.means.items()})
    for ending, chance in flow.endings.items():
        for counter, amount in map(counted, listing.at_the_end[ending]):
            terms[counter].append(chance * amount)
    numbers = [counter for counter in terms if not isinstance(counter, Cell)]

    def mean_of(gauge: Gauge) -> Number:
        if gauge.cell not in single:
            return total_of([Fraction(0), *terms[gauge.cell]])
        own = (n for cell, n in numbers if cell == gauge.cell)  # type: ignore[misc, has-type]
        changes = (total_of(terms[gauge.cell, n]) * _change(gauge, n) for n in own)
        return total_of([Fraction(blank_value(gauge)), *changes])

    return {gauge.key: mean_of(gauge) for gauge in setup.gauges if gauge.listed}


def blank_value(gauge: Gauge) -> Value:
    """If nothing is entered. A bet may have no line for that, and then something always is."""
    with suppress(KeyError):
        return gauge.value(0)
    return 0


def _change(gauge: Gauge, number: int) -> Value:
    return gauge.value(number) - blank_value(gauge) if number else 0


def aimed_at(setup: Setup, seat: int) -> Gauge:
    key = aims_of(setup.game)[0].key(seat)
    return next(gauge for gauge in setup.gauges if gauge.key == key)


def aims_for(setup: Setup, listing: Listing, seats: list[int]) -> tuple[Aims, Floats]:
    """For these seats, from 0. The second result is by seat, from 1: what to add to its column's
    value, once that has its sign, to make the change in its figure (negated if less is better)."""
    sign = 1 if aims_of(setup.game)[0].more_is_better else -1
    gauges = list({g.key: g for g in (aimed_at(setup, seat) for seat in seats)}.values())

    def worth(every: Iterable[tuple[Entry, ...]]) -> Floats:
        rows = [
            [sum(_change(g, e.number) for e in entries if e.cell == g.cell) for g in gauges]
            for entries in every
        ]
        return np.reshape(sign * np.array(rows, float), (-1, len(gauges)))

    payoffs, on_the_way = worth(listing.at_the_end), worth(e for _, e in listing.on_the_way)
    columns, signs = np.zeros(setup.seats + 1, np.int64), np.ones(setup.seats + 1)
    offsets = np.zeros(setup.seats + 1)
    if len(gauges) == 2 and not np.ptp(payoffs.sum(axis=1)) and not on_the_way.sum(axis=1).any():
        # What one of two gains the other loses, so they share a column.
        signs[seats[1] + 1], offsets[seats[1] + 1] = -1, payoffs[0].sum()
        payoffs, on_the_way = payoffs[:, :1], on_the_way[:, :1]
    elif len(gauges) > 1:
        columns[np.array(seats) + 1] = range(len(seats))
    if not on_the_way.any():
        return Aims(payoffs, columns, signs), offsets
    gains = np.zeros((payoffs.shape[1], len(listing.graph.first)))
    gains[:, [state for state, _ in listing.on_the_way]] = on_the_way.T
    return Aims(payoffs, columns, signs, gains), offsets
