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

        The answer depends on the settings alone, because it decides which rounds share a stream.
        """

    def play(self, source: np.random.SeedSequence, rounds: int, halt: Halt = never) -> Tally:
        """Exactly `rounds` rounds, unless `halt()` turns true, after which nobody reads them."""
