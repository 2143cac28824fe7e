"""A unit of simulation that any thread, process or machine can carry out."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from oddslab.model.tally import Tally

Halt = Callable[[], bool]


def never() -> bool:
    return False


class Job(Protocol):
    """It can be pickled, and played by several threads at once."""

    def chunk_rounds(self) -> int:
        """Compiles what it needs, and says how many rounds take some tens of milliseconds.

        The answer must depend on the settings alone, and never on the clock. Each chunk has its
        own random stream, so the size of a chunk decides what a seed gives.
        """

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        """Plays exactly `rounds`. Once `halt()` is true it may stop, as the tally is discarded."""
