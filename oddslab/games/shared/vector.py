"""Giving a game a vector kernel. `rolling.vector` says how one is written."""

from collections.abc import Callable

from oddslab.model.game import Rules, Setup
from oddslab.model.job import Job
from oddslab.model.sheet import table_for


def vector_path(kernel: Rules, suits: Callable[[Setup], bool]) -> Callable[[Setup], Job | None]:
    """A game's `fast`. The kernel gets the rules' table, under fair dice and settings that suit it:
    strategies that it knows, and numbers that stay far inside 16 bits."""

    def fast(setup: Setup) -> Job | None:
        if setup.loading or not suits(setup):
            return None
        from oddslab.simulate.vector import VectorJob

        return VectorJob(kernel, table_for(setup), setup.cells, trusted=setup.game.trusted)

    return fast
