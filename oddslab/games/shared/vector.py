"""Giving a game a vector kernel. `rolling.vector` says how one is written."""

from collections.abc import Callable

import numpy as np

from oddslab.model.game import Setup
from oddslab.model.job import Job
from oddslab.model.sheet import table_for
from oddslab.rolling.repeated_faces import fits_lanes, repeated_faces
from oddslab.rolling.stack import Ints
from oddslab.rolling.vector import Lanes, all_lanes


def vector_path(
    kernel: Callable[..., None], suits: Callable[[Setup], bool] = lambda setup: True
) -> Callable[[Setup], Job | None]:
    """A game's `fast`. The kernel gets the rules' table, under settings that suit it: those that
    keep its numbers far inside 16 bits."""

    def fast(setup: Setup) -> Job | None:
        if not (fits_lanes(setup.loading) and suits(setup)):
            return None
        from oddslab.simulate.vector import VectorJob

        job = VectorJob(kernel, table_for(setup), setup.cells, repeated_faces(setup.loading))
        # `suits` reckons with fair dice. Loaded ones can make a round much longer.
        unbounded = {gauge.cell for gauge in setup.gauges if not gauge.bounds}
        return job if not setup.loading or job.has_room_to_spare(unbounded) else None

    return fast


def of_seat(values: Ints, seat: Lanes) -> Lanes:
    """`values[seat]` for a seat that differs from lane to lane. It is quicker than a look-up."""
    found = all_lanes(values[0])
    for anyone in range(1, len(values)):
        if values[anyone] != values[0]:
            found = np.where(seat == anyone, values[anyone], found)
    return found


def to_the_left(seat: Lanes, seats: int) -> Lanes:
    return np.where(seat == seats - 1, 0, seat + 1)
