"""Best play in One-Hundred, for a person."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from oddslab.exact.laps import Bools
from oddslab.games.one_hundred.whole_turns import AHEAD, ALONE, BEHIND, stands_by_seat
from oddslab.games.shared.policies import Row, spans
from oddslab.games.shared.thresholds import thresholds_of
from oddslab.model.best_play import Axis, Grid, Policy
from oddslab.model.game import Setup

_TOTALS_SHOWN = 8


def policy(setup: Setup, seat: int) -> Policy:
    stands = stands_by_seat(setup)[seat]
    places = {ALONE: ("alone", 0)}
    if seat:
        places |= {BEHIND: ("behind", 0), AHEAD: ("ahead", 0)}
        places |= {AHEAD + others: ("level", others) for others in range(1, seat + 1)}

    def rows() -> Iterator[Row]:
        for place, (name, others) in places.items():
            for total in range(1, setup["goal"] + 1):
                move = "stand" if stands[place, total] else "throw"
                yield {"place": name, "level_with": others, "total": total, "move": move}

    return Policy(list(_crib(stands, seat)), rows, _grid(stands, seat))


def _crib(stands: Bools, seat: int) -> Iterator[str]:
    def advice(place: int) -> str:
        if stands[place, 1:].all():
            return "stand at once"
        totals = spans(np.flatnonzero(stands[place]).tolist(), range(stands.shape[1]))
        return f"stand on {totals}" if totals else "throw"

    if not seat:
        yield f"{advice(ALONE).capitalize()}."
        return
    yield "Throw while you are behind the best standing total."
    yield f"When you are ahead of it, {advice(AHEAD)}."
    for text, run in groupby(range(1, seat + 1), lambda others: advice(AHEAD + others)):
        others = list(run)
        count = spans(others, range(seat + 2))
        who = "it" if len(others) == seat else f"{count} other{'s' * (others != [1])}"
        yield f"When you are level with {who}, {text}."
    yield f"If everyone before you is bust, {advice(ALONE)}."


def _grid(stands: Bools, seat: int) -> Grid:
    def lowest(best: int, leaders: int) -> tuple[float, bool]:
        """The threshold, and whether it has exceptions."""
        by_total = stands[AHEAD if best else ALONE].copy()
        by_total[: best + 1] = False
        by_total[best] = stands[AHEAD + leaders, best]
        least, exceptions = thresholds_of(by_total, np.arange(size))
        return float(least) if least < size else np.nan, bool(exceptions)

    size = stands.shape[1]
    bests = range(max(1, size - _TOTALS_SHOWN), size) if seat else range(0)
    counts = range(1, max(seat, 1) + 1)
    cells = np.array([[lowest(best, leaders) for best in (0, *bests)] for leaders in counts])
    return Grid(
        Axis("Best standing total", ["none", *bests]),
        Axis("Players on it", counts if seat else ["none"]),
        cells[..., 0],
        "Stand on this total or more",
        exceptions=cells[..., 1] > 0,
    )
