"""`Rounds` inside compiled code: writing down the rounds that end, and starting new ones.

Keeping the first rounds to end would favour short ones. So a round takes a ticket as it begins,
before any of its dice are thrown. The ticket is its place among the results, and play goes on until
every ticket has been handed in. Once they run out, lanes play on for a place that nobody reads.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import overload_method

from oddslab.jit.dice import inlined
from oddslab.jit.options import INLINED
from oddslab.jit.vector_bits import Bits
from oddslab.jit.vector_memory import rows_of
from oddslab.jit.vectors import lane_bits, lowest_bit
from oddslab.rolling.dice import MAX_THROWS
from oddslab.rolling.vector import WIDTH

WANTED, BEGUN, ENDED = range(3)


class Tickets(NamedTuple):
    source: Bits
    sheet: Any
    """The sheet's memory, a row after another."""
    places: Any
    """The row of each cell."""
    results: Any
    """By cell and ticket, with room for WIDTH more than are wanted."""
    held: Any
    """Each lane's ticket."""
    counts: Any
    """Of the rounds that are WANTED, BEGUN and ENDED."""
    renewed: Any
    """One row, which is 1 in the lanes that are fresh."""


@inlined
def begin(rounds: Tickets, wanted: int) -> None:
    rounds.counts[WANTED], rounds.counts[BEGUN] = wanted, WIDTH
    rounds.renewed[0] = 1
    for lane in range(WIDTH):
        rounds.held[lane] = min(lane, wanted)
    for place in rounds.places:
        rows_of(rounds.sheet)[place] = 0


def _go_on(rounds: Any) -> Any:
    counts = rounds.counts
    if rounds.source.drawn[0] + MAX_THROWS > rounds.source.limit:
        # This has taken long, so begin no more, and let the caller see if it should stop.
        counts[WANTED] = min(counts[WANTED], counts[BEGUN])
    return counts[ENDED] < counts[WANTED]


def _end_some(rounds: Any, over: Any) -> None:
    counts, rows, lanes = rounds.counts, rows_of(rounds.sheet), lane_bits(over)
    while lanes:
        lane = np.uint64(lowest_bit(lanes))
        lanes &= lanes - 1
        ticket = rounds.held[lane]
        for cell in range(len(rounds.places)):
            number = rounds.sheet[rounds.places[cell] * np.uint64(WIDTH) + lane]
            rounds.results[cell, np.uint64(ticket)] = number
        counts[ENDED] += ticket < counts[WANTED]
        rounds.held[lane] = min(counts[BEGUN], counts[WANTED])
        counts[BEGUN] += 1
    for place in rounds.places:
        rows[place] = np.where(over, 0, rows[place])
    rounds.renewed[0] = over


def _end_all(rounds: Any, over: Any) -> None:
    counts, rows = rounds.counts, rows_of(rounds.sheet)
    for cell in range(len(rounds.places)):
        place = rounds.places[cell]
        rows_of(rounds.results[cell])[counts[ENDED] // WIDTH], rows[place] = rows[place], 0
    counts[ENDED] += WIDTH
    counts[BEGUN] += WIDTH


def _method(name: str) -> Any:
    return overload_method(types.BaseNamedTuple, name, jit_options=INLINED, strict=False)


@_method("go_on")
def _choose_go_on(rounds: Any) -> Any:
    return _go_on if rounds.instance_class is Tickets else None


@_method("fresh")
def _choose_fresh(rounds: Any) -> Any:
    return (lambda rounds: rounds.renewed[0] > 0) if rounds.instance_class is Tickets else None


@_method("end")
def _choose_end(rounds: Any, over: Any) -> Any:
    if rounds.instance_class is not Tickets:
        return None
    return _end_all if isinstance(over, types.Boolean) else _end_some
